//! Winning and losing.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Goal;

use super::{Clock, Level};
use crate::{
    Ticks,
    turn::{Cause, Happening, Tally, Tuning, board::Board, chains::Burst, happening::Log},
};

/// How one side's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It reached the stage's goals.
    Won,
    /// It lost.
    Lost(Loss),
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A cube came to rest in the top row.
    ToppedOut,
    /// The clock ran out.
    TimeUp,
    /// The opponent reached the goals first.
    Outrun,
}

#[derive(Resource, Clone, Default)]
pub struct Standing {
    pub verdict: Option<Verdict>,
}

/// How far a goal has got, and where it is reached.
pub fn goal_progress(
    goal: &Goal,
    tally: &Tally,
    level: u32,
    played: Ticks,
    cubes: u32,
) -> (u64, u64) {
    let (reached, needed) = match *goal {
        Goal::Score(points) => return (tally.score, points.into()),
        Goal::Chain(cells) => (tally.largest_chain, cells),
        Goal::Combo(steps) => (tally.deepest_combo, steps),
        Goal::Bursts(count) => (tally.bursts, count),
        Goal::Level(wanted) => (level, wanted),
        Goal::Survive(time) => (played.0 / Ticks::PER_SECOND, time.0),
        Goal::EmptyBoard => (tally.cells, tally.cells + cubes),
    };
    (reached.into(), needed.into())
}

pub(super) fn judge(
    (tuning, clock, level): (Res<Tuning>, Res<Clock>, Res<Level>),
    tally: Res<Tally>,
    burst: Res<Burst>,
    board: Board,
    log: Res<Log>,
    mut standing: ResMut<Standing>,
) {
    let (goals, grid) = (&tuning.terms.goals, &board.grid);
    let reached = |goal| {
        let (reached, needed) =
            goal_progress(goal, &tally, level.0, clock.played, grid.filled.size());
        reached >= needed
    };
    let clearing = || burst.is_shaking() || board.falls_by(grid.falling, Cause::Clear);
    // A waiting group that starts as the combo ends was not under way at 0 s.
    let combo_ended =
        || log.0.iter().any(|happening| matches!(happening, Happening::ComboEnded(_)));
    // A turning cube keeps its starting cell in the grid, so it counts there.
    let at_the_top = (grid.filled - grid.falling).meets(grid.geometry.top_row());

    standing.verdict = if !goals.is_empty() && goals.iter().all(reached) {
        Some(Verdict::Won)
    } else if at_the_top && !clearing() && !board.falls_by(grid.falling, Cause::Attack) {
        Some(Verdict::Lost(Loss::ToppedOut))
    } else if clock.left(&tuning) == Some(Ticks::ZERO) && (!clearing() || combo_ended()) {
        Some(Verdict::Lost(Loss::TimeUp))
    } else {
        None
    };
}
