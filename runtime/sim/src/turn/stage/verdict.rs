//! The clock, winning and losing.

use bevy_ecs::prelude::*;

use crate::{
    stage::{Clock, Judge},
    turn::{Cause, Happening, Tuning, board::Board, chains::Burst, happening::Log},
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
    let (terms, grid) = (&tuning.terms, &board.grid);
    let clearing = || burst.is_shaking() || board.falls_by(grid.falling, Cause::Clear);
    // A complete group that only starts to shake as a combo ends was not under way at 0 s, so
    // it cannot put off the loss.
    let combo_ended =
        || log.0.iter().any(|happening| matches!(happening, Happening::ComboEnded(_)));
    // A turning cube keeps its starting cell in the grid, so it counts there.
    let at_the_top = (grid.filled - grid.falling).meets(grid.geometry.top_row());
    let topped_out = at_the_top && !clearing() && !board.falls_by(grid.falling, Cause::Attack);
    let standing = judge.standing(terms.clock_s, grid.filled.size());
    judge.rule(standing, &terms.goals, topped_out, || clearing() && !combo_ended());
}
