//! What a stage adds to the rules. All of it is read from the stage's terms.

mod events;
mod hazards;
mod verdict;

use bevy_ecs::prelude::*;

use super::{Phase, Tuning};
use crate::{Tally, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(events::Answered::default());
    world.insert_state(hazards::Hazards::default());
    let has_hazards = |tuning: Res<Tuning>| !tuning.terms.hazards.is_empty();
    // `events::fire` keeps track of the score even on a stage with no events. Otherwise an event that a
    // reload adds would fire for a score that was passed long ago.
    let may_fire = |tuning: Res<Tuning>, tally: Res<Tally>| {
        !tuning.terms.events.is_empty() || tally.is_changed()
    };
    // Events come after the clock, so that time earned at 0 s is in before the verdict.
    schedule.add_systems(
        (
            verdict::run_clock,
            events::fire.run_if(may_fire),
            hazards::run.run_if(has_hazards),
            verdict::judge,
        )
            .chain()
            .in_set(Phase::Stage),
    );
}
