//! Cubes that act as their burst clears. What they `Take` has joined their chains already.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Source;

use super::ActionTargets;
use crate::{
    kinds::{Aftermath, Kind, OnClear},
    turn::{Tuning, board::Maker, chains::Burst},
};

pub(super) fn act(
    (tuning, burst): (Res<Tuning>, Res<Burst>),
    actors: Query<&Kind, With<OnClear>>,
    mut targets: ActionTargets,
    commands: Commands,
) {
    let board = &targets.board;
    let mut aftermath = Aftermath::new(board.free_tokens());
    for chain in &burst.chains {
        for index in chain.cells.filter(|index| !board.marks(*index).struck) {
            let actor = board.grid.entity(index).and_then(|entity| actors.get(entity).ok());
            if let Some(kind) = actor.and_then(|kind| tuning.cubes.get(kind.0)) {
                let (cell, token) = (board.geometry().cell(index), board.cube(index).into());
                let source = Source { cell, token, color: chain.color.into() };
                aftermath.act(&kind.on_clear, source, &tuning.cubes);
            }
        }
    }
    targets.take_on(&mut Maker { commands, kinds: &tuning.cubes }, aftermath);
}
