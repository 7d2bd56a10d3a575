//! The clock, winning and losing.

use bevy_ecs::prelude::*;

use crate::{
    Loss, Verdict,
    kinds::{Counts, Kind},
    stage::{BoardVerdict, Clock, Judge},
    turn::{
        Cause, Happening, Tuning,
        board::{Board, CubeCell, Grid},
        chains::Burst,
        happening::Log,
        stillness::Stillness,
    },
};

pub(super) fn run_clock(tuning: Res<Tuning>, burst: Res<Burst>, mut clock: ResMut<Clock>) {
    clock.tick(tuning.terms.clock_s, burst.is_shaking() && tuning.rules.chains.stops_clock);
}

pub(super) fn judge(
    tuning: Res<Tuning>,
    burst: Res<Burst>,
    board: Board,
    log: Res<Log>,
    mut judge: Judge,
) {
    let standing = judge.standing(tuning.terms.clock_s, board.grid.filled.size());
    let under_way = || is_under_way(&burst, &board, &log);
    judge.rule(standing, &tuning.terms.goals, has_topped_out(&burst, &board), under_way);
}

/// The same on a stage that reads the counts.
pub(super) fn judge_counted(
    (tuning, burst, counts, log): (Res<Tuning>, Res<Burst>, Res<Counts>, Res<Log>),
    (board, stillness): (Board, Stillness),
    mut judge: Judge,
) {
    // A puzzle is judged only between turns, so that its answer does not hang on the order within a burst.
    if tuning.turn_limit.is_some() && !stillness.is_still(&board.grid) {
        return;
    }
    let standing = judge.standing(tuning.terms.clock_s, board.grid.cubes().size());
    let (topped_out, under_way) =
        (has_topped_out(&burst, &board), || is_under_way(&burst, &board, &log));
    judge.rule_counted((&counts, standing), &tuning.objectives(), topped_out, under_way);
}

pub(super) fn take_census(cubes: Query<&Kind, With<CubeCell>>, mut counts: ResMut<Counts>) {
    counts.take_census(cubes.iter().map(|kind| kind.0));
}

pub(super) fn run_out_of_turns(
    (tuning, counts): (Res<Tuning>, Res<Counts>),
    (grid, stillness): (Res<Grid>, Stillness),
    mut verdict: ResMut<BoardVerdict>,
) {
    if counts.turns_left(&tuning.terms.goals) == Some(0) && stillness.is_still(&grid) {
        verdict.0.get_or_insert(Verdict::Lost(Loss::OutOfTurns));
    }
}

fn is_clearing(burst: &Burst, board: &Board) -> bool {
    burst.is_shaking() || board.falls_by(board.grid.falling, Cause::Clear)
}

/// A complete group that only starts to shake as a combo ends was not under way at 0 s, so it cannot put off the loss.
fn is_under_way(burst: &Burst, board: &Board, log: &Log) -> bool {
    is_clearing(burst, board)
        && !log.0.iter().any(|happening| matches!(happening, Happening::ComboEnded(_)))
}

fn has_topped_out(burst: &Burst, board: &Board) -> bool {
    let grid = &board.grid;
    // A turning cube keeps its starting cell in the grid, so it counts there.
    (grid.cubes() - grid.falling).meets(grid.geometry.top_row())
        && !is_clearing(burst, board)
        && !board.falls_by(grid.falling, Cause::Attack)
}
