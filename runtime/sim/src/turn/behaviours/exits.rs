//! Cubes that leave a still board when they are on its floor, or on top of its stack.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::LinkedKind;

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
    let (floor, surface) =
        (geometry.floor(board.grid.traits.scenery), geometry.surface(board.grid.cubes()));
    for index in floor | surface {
        let Some(&Kind(kind)) = board.grid.entity(index).and_then(|it| leavers.get(it).ok()) else {
            continue;
        };
        let is_out =
            |it: &&LinkedKind| it.exits && floor.has(index) || it.escapes && surface.has(index);
        let Some(points) = tuning.cubes.get(kind).filter(is_out).map(|kind| kind.points) else {
            continue;
        };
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
