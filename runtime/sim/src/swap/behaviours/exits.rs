//! Pieces that leave a still tray when they are on its floor, or at its top.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, CubeKinds, LinkedKind};

use crate::{
    Matrix, Tally,
    kinds::{Counts, Fate, KindEvent},
    swap::{Doing, Happening, Log, Piece, Tuning, cascade::Cascade, pieces::Pieces},
};

/// The pieces that exit and have nothing under them but scenery, and those that escape and have nothing else above.
pub(in crate::swap) fn leavers<'a>(
    pieces: &Matrix<Piece>,
    kinds: &'a CubeKinds,
) -> Vec<(Cell, &'a LinkedKind)> {
    let kind = |cell| kinds.of(pieces.get(cell)?.token);
    let is_played = |cell: &Cell| kind(*cell).is_none_or(|kind| kind.scenery.is_none());
    let ends = |x| {
        let column = (0..pieces.size().height).map(move |y| Cell(x, y)).filter(is_played);
        let out = |cell: Option<Cell>, leaves: fn(&LinkedKind) -> bool| {
            Some((cell?, kind(cell?).filter(|it| leaves(it))?))
        };
        [
            out(column.clone().next(), |it| it.exits),
            out(column.clone().next_back(), |it| it.escapes),
        ]
    };
    let mut leavers: Vec<_> = (0..pieces.size().width).flat_map(ends).flatten().collect();
    leavers.dedup_by_key(|(cell, _)| *cell);
    leavers
}

pub(super) fn leave(
    tuning: Res<Tuning>,
    mut cascade: ResMut<Cascade>,
    mut pieces: Pieces,
    (mut tally, mut counts, mut log): (ResMut<Tally>, ResMut<Counts>, ResMut<Log>),
) {
    let leavers = leavers(&pieces.read(), &tuning.terms.cubes);
    if leavers.is_empty() {
        return;
    }
    for &(cell, kind) in &leavers {
        tally.score = tally.score.saturating_add(kind.points.into());
        counts.of_mut(kind.id).delivered += 1;
        log.push(Happening::Kind(KindEvent { cell, kind: kind.id, what: Fate::Delivered }));
    }
    pieces.cells.rearrange(|cell| leavers.iter().all(|(own, _)| *own != cell).then_some(cell));
    cascade.begin(Doing::Clearing(Vec::new()));
}
