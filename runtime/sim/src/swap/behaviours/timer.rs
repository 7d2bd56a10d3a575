//! Pieces that act if they are left on the tray.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::CubeKinds;

use crate::{
    Matrix,
    events::CubeEffects,
    kinds::{Aftermath, Beat, Counts, Fate, KindEvent},
    stage::BoardVerdict,
    swap::{
        Doing, Happening, Log, Piece, Swap, Tuning, cascade::Cascade, dealing::Dealer,
        pieces::Pieces,
    },
};

/// Has each piece's timer count a beat.
pub(in crate::swap) fn count(pieces: &mut Matrix<Piece>, beat: Beat, kinds: &CubeKinds) {
    if kinds.is_standard() {
        return;
    }
    *pieces = pieces.map(|mut piece| {
        kinds.of(piece.token).into_iter().for_each(|kind| piece.wear.count(beat, kind));
        Some(piece)
    });
}

/// Has each piece's timer count a swap that has made a line, and those of the two swapped count that they moved.
pub(in crate::swap) fn count_swap(pieces: &mut Matrix<Piece>, swap: Swap, kinds: &CubeKinds) {
    count(pieces, Beat::Turn, kinds);
    for cell in [swap.0, swap.1] {
        let Some(mut piece) = pieces.get(cell) else { continue };
        kinds.of(piece.token).into_iter().for_each(|kind| piece.wear.count(Beat::Move, kind));
        pieces.replace(cell, Some(piece));
    }
}

/// Runs the timers that are due, and then makes the conversions that effects have asked for.
pub(super) fn act(
    (tuning, verdict): (Res<Tuning>, Res<BoardVerdict>),
    (mut cascade, mut dealer): (ResMut<Cascade>, ResMut<Dealer>),
    mut entities: Pieces,
    (mut counts, mut effects, mut log): (ResMut<Counts>, ResMut<CubeEffects>, ResMut<Log>),
) {
    if verdict.0.is_some() {
        return;
    }
    let (kinds, mut pieces) = (&tuning.terms.cubes, entities.read());
    count(&mut pieces, Beat::Tick, kinds);
    let left = |piece: Piece| piece.wear.countdown(kinds.of(piece.token)?);
    let due: Vec<_> = pieces.filled().filter(|(_, piece)| left(*piece) == Some(0)).collect();
    let mut aftermath = Aftermath::new(pieces.tokens());
    for &(cell, mut piece) in &due {
        if kinds.of(piece.token).and_then(|kind| kind.timer.as_ref()).is_some_and(|it| it.repeats())
        {
            piece.wear.elapsed = 0;
            pieces.replace(cell, Some(piece));
        }
        let Some(kind) = aftermath.time_out(cell, kinds) else { continue };
        counts.of_mut(kind).timed_out += 1;
        log.push(Happening::Kind(KindEvent { cell, kind, what: Fate::TimedOut }));
    }
    dealer.convert(&mut aftermath, kinds, cascade.is_lively());
    pieces.take_on(&aftermath);
    if pieces != entities.read() || !aftermath.exchanged.is_empty() {
        entities.cells.rearrange(|cell| Some(aftermath.destination(cell)));
        entities.change(&pieces, kinds);
    }
    log.0.extend(
        aftermath.recolored.iter().chain(&aftermath.converted).copied().map(Happening::Changed),
    );
    counts.is_lost |= aftermath.is_lost;
    effects.0.append(&mut aftermath.effects);
    let changes = [&aftermath.recolored, &aftermath.converted, &aftermath.kindled];
    if changes.iter().all(|cells| cells.is_empty()) && aftermath.exchanged.is_empty() {
        // The tray stays still, so that a press on this very tick is not lost.
        return cascade.wait_for_player();
    }
    // Pieces that have changed places slide, as they do after a swap that is undone.
    cascade.begin(if aftermath.exchanged.is_empty() {
        Doing::Falling(0)
    } else {
        Doing::Returning
    });
    (cascade.kindled, cascade.is_echo) = (aftermath.kindled, true);
}
