//! What makes a stage a puzzle: counted turns, each on a still board, and no Build.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Input, PuzzleTurn};

use super::{Frame, Happening, Phase, Tuning, board::Grid, happening::Log, stillness::Stillness};
use crate::{
    Loss, Ticks, Verdict,
    engine::Press,
    rewind::Rewindable,
    stage::{BoardVerdict, Clock},
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Taken { turns: Vec::new(), asked: None, is_still: true });
    // Only puzzles get these systems. That is safe, because a stage that a reload makes a
    // puzzle starts again.
    if world.resource::<Tuning>().turn_limit.is_some() {
        schedule.add_systems((refuse.before(Phase::Input), count.after(Phase::Limits)));
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Taken {
    /// Each turn, and the ticks that had run before it.
    pub turns: Vec<(PuzzleTurn, Ticks)>,
    /// The last turn that the player pressed, which may yet be refused.
    asked: Option<PuzzleTurn>,
    /// Nothing turned, fell or shook at the end of the last tick.
    pub is_still: bool,
}

fn refuse(
    frame: Res<Frame>,
    mut taken: ResMut<Taken>,
    mut press: ResMut<Press>,
    mut log: ResMut<Log>,
) {
    let is_barred = |input: &mut Input| {
        *input == Input::Build || matches!(input, Input::Cw | Input::Ccw) && !taken.is_still
    };
    if press.0.take_if(is_barred).is_some() {
        log.push(Happening::Refused);
    } else if let Some(way @ (Input::Cw | Input::Ccw)) = press.0 {
        taken.asked = Some(PuzzleTurn::new(frame.corner, way == Input::Cw));
    }
}

fn count(
    (tuning, clock, log): (Res<Tuning>, Res<Clock>, Res<Log>),
    (stillness, grid): (Stillness, Res<Grid>),
    mut taken: ResMut<Taken>,
    mut verdict: ResMut<BoardVerdict>,
) {
    let begun = taken.asked.filter(|_| log.0.contains(&Happening::TurnBegan));
    taken.turns.extend(begun.map(|turn| (turn, clock.played - Ticks(1))));
    taken.is_still = stillness.is_still(&grid);
    if taken.is_still && tuning.turn_limit.is_some_and(|limit| taken.turns.len() as u32 >= limit) {
        verdict.0.get_or_insert(Verdict::Lost(Loss::OutOfTurns));
    }
}
