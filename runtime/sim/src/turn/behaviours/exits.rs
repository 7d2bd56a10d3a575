//! Cubes that leave a still board when they are on its floor.

use bevy_ecs::prelude::*;

use crate::{
    Tally,
    kinds::{Counts, Exits, Fate, Kind, KindEvent},
    turn::{CellSet, Happening, Tuning, board::Board, happening::Log, stillness::Stillness},
};

pub(super) fn leave(
    (tuning, stillness): (Res<Tuning>, Stillness),
    leavers: Query<&Kind, With<Exits>>,
    (mut board, mut commands): (Board, Commands),
    (mut tally, mut counts, mut log): (ResMut<Tally>, ResMut<Counts>, ResMut<Log>),
) {
    if leavers.is_empty() || !stillness.is_still(&board.grid) {
        return;
    }
    let geometry = board.geometry();
    for index in geometry.floor(board.grid.traits.scenery) {
        let Some(&Kind(kind)) = board.grid.entity(index).and_then(|it| leavers.get(it).ok()) else {
            continue;
        };
        let points = tuning.cubes.get(kind).map_or(0, |kind| kind.points);
        tally.score = tally.score.saturating_add(points.into());
        counts.of_mut(kind).delivered += 1;
        board.despawn(&mut commands, CellSet::one(index));
        board.grid.departed += 1;
        log.push(Happening::Kind(KindEvent {
            cell: geometry.cell(index),
            kind,
            what: Fate::Delivered,
        }));
    }
}
