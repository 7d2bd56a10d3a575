//! What a stage adds to the rules. All of it is read from the stage's terms.

mod clock;
mod events;
mod hazards;
mod verdict;

use bevy_ecs::prelude::*;

pub use self::verdict::{Loss, Verdict, goal_progress};
pub(super) use self::{clock::Clock, events::Level, verdict::Standing};
use super::Phase;
use crate::memory::Keep;

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.keep(Clock::default());
    world.keep(Level::default());
    world.keep(events::Answered::default());
    world.keep(Standing::default());
    world.keep(hazards::Hazards::default());
    // Events come after the clock, so that time earned at 0 s is in before the verdict.
    schedule.add_systems(
        (clock::run, events::fire, hazards::run, verdict::judge).chain().in_set(Phase::Stage),
    );
}
