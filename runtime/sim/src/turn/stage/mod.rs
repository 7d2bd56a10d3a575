//! What a stage adds to the rules. All of it is read from the stage's terms.

mod events;
mod hazards;
mod verdict;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Goal, Seconds, Trigger};

pub(super) use self::hazards::Hazards;
use super::{Phase, Tuning, board::Grid};
use crate::{Tally, Ticks, rewind::Rewindable, stage::Clock};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    crate::events::plugin(world);
    world.insert_state(Hazards::default());
    let has_hazards = |tuning: Res<Tuning>| !tuning.terms.hazards.is_empty();
    // `events::fire` keeps track of the score even on a stage with no events. Otherwise an event that a
    // reload adds would fire for a score that was passed long ago.
    let may_fire = |tuning: Res<Tuning>, tally: Res<Tally>| {
        !tuning.terms.events.is_empty() || tally.is_changed()
    };
    // Events come after the clock, so that time earned at 0 s is in before the verdict.
    let (clock, hazards) = (verdict::run_clock, hazards::run.run_if(has_hazards));
    if world.resource::<Grid>().is_simple {
        let systems = (clock, events::fire.run_if(may_fire), hazards, verdict::judge);
        schedule.add_systems(systems.chain().in_set(Phase::Stage));
    } else {
        let systems =
            (clock, verdict::take_census, events::fire_counted, hazards, verdict::judge_counted);
        schedule.add_systems((
            systems.chain().in_set(Phase::Stage),
            verdict::run_out_of_turns.in_set(Phase::Limits),
        ));
    }
}

/// The coming ticks in which the clock does not run out, and the time meets no goal and sets off no event.
pub(super) fn lull(tuning: &Tuning, clock: &Clock) -> Ticks {
    let goals = tuning.terms.goals.iter().filter_map(|goal| match *goal {
        Goal::Survive(time) if clock.played < time.into() => Some(clock.played.short_of(time)),
        _ => None,
    });
    let events = tuning.terms.events.iter().filter_map(|event| match event.when {
        Trigger::EverySeconds(period) => Some(clock.counted.short_of_multiple(Seconds(period))),
        _ => None,
    });
    let left = clock.left(tuning.terms.clock_s).map(|left| Ticks::ZERO.short_of(left));
    goals.chain(events).chain(left).fold(Ticks::FOREVER, Ticks::min)
}
