//! Pieces that leave a still tray when they are on its floor.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, CubeKinds, LinkedKind};

use crate::{
    Matrix, Tally,
    kinds::{Counts, Fate, KindEvent},
    swap::{Doing, Happening, Log, Piece, Tuning, cascade::Cascade, pieces::Pieces},
};

/// The pieces that exit, and have nothing under them but scenery.
pub(in crate::swap) fn leavers<'a>(
    pieces: &Matrix<Piece>,
    kinds: &'a CubeKinds,
) -> Vec<(Cell, &'a LinkedKind)> {
    let kind = |cell| kinds.of(pieces.get(cell)?.token);
    let lowest = |x| {
        let mut column = (0..pieces.size().height).map(|y| Cell(x, y));
        let cell = column.find(|cell| kind(*cell).is_none_or(|kind| kind.scenery.is_none()))?;
        Some((cell, kind(cell).filter(|kind| kind.exits)?))
    };
    (0..pieces.size().width).filter_map(lowest).collect()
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
