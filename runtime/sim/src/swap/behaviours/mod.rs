//! The behaviours that act on a still tray. The rest act within a step of a cascade, which `clearing.rs` works out
//! at once, and in `pieces.rs`. A simple stage has none of these systems.

mod exits;
mod timer;

use bevy_ecs::prelude::*;

pub(super) use self::{
    exits::leavers,
    timer::{count, count_swap},
};
use super::{Doing, Phase, cascade::Cascade};

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    let is_still = |cascade: Res<Cascade>| cascade.doing == Doing::Nothing;
    schedule.add_systems((
        exits::leave.run_if(is_still).in_set(Phase::Exits),
        timer::act.run_if(is_still).in_set(Phase::Timers),
    ));
}
