//! Ticks in which only time passes, and which need no run of the schedule.
//!
//! Nine ticks in ten are such, and asking every rule whether it has work costs far more than counting the timers
//! on. So after each whole tick, each rule says how long it is sure to have none. A test plays with and without lulls,
//! and compares the whole state at every tick.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Input, TurnSetup};

use super::{
    Frame, Happening, Phase, Tuning,
    attacks::Attacks,
    board::{Board, Grid},
    chains::Burst,
    combos::Combo,
    feed::Feed,
    gravity,
    happening::Log,
    stage::{self, Hazards},
    turning::Turns,
};
use crate::{
    Tally, Ticks,
    engine::Press,
    events::Answered,
    rewind::Rewindable,
    stage::{Clock, Level},
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Lull::default());
    // Puzzles and kinds of cube have rules that look at every tick.
    if world.resource::<Grid>().is_simple && world.resource::<Tuning>().turn_limit.is_none() {
        schedule.add_systems(foresee.after(Phase::Limits));
    }
}

/// How many of the coming ticks change nothing but timers, and which timers run in them.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lull {
    ticks: Ticks,
    /// Whether the press and the log are still those of an earlier tick.
    is_cluttered: bool,
    turn_runs: bool,
    /// The sub-pixels that each falling cube sinks in a tick.
    sinking: u32,
    feed_runs: bool,
    attacks_run: bool,
    burst_runs: bool,
    clock_runs: bool,
    hazards_run: bool,
    /// It decides which hazards are in force.
    level: u32,
}

/// What a tick in a lull came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passed {
    /// Only time passed.
    Quietly,
    /// The frame was told to move, too.
    Moving,
}

#[derive(SystemParam)]
struct Timers<'w> {
    turns: Res<'w, Turns>,
    feed: Res<'w, Feed>,
    attacks: Res<'w, Attacks>,
    burst: Res<'w, Burst>,
    clock: Res<'w, Clock>,
    hazards: Res<'w, Hazards>,
}

fn foresee(
    (tuning, combo, log): (Res<Tuning>, Res<Combo>, Res<Log>),
    (tally, level, answered): (Res<Tally>, Res<Level>, Res<Answered>),
    Timers { turns, feed, attacks, burst, clock, hazards }: Timers,
    board: Board,
    mut lull: ResMut<Lull>,
) {
    let (rules, grid) = (&tuning.rules, &board.grid);
    let is_turning = turns.current.is_some();
    let has_work = log.0.iter().any(|happening| matches!(happening, Happening::Earned(_)))
        || !burst.is_shaking() && grid.falling.is_empty() && (grid.stirred || combo.step > 0)
        || !attacks.due.is_empty() && !is_turning && combo.step == 0
        || !tuning.terms.events.is_empty() && !answered.is_current(&tally, &level);
    if has_work {
        *lull = Lull::default();
        return;
    }
    let (fall, sinking) = gravity::lull(&board, turns.solid, rules);
    let feed_runs = feed.runs(&tuning, &burst, &board);
    let clock_runs = !(burst.is_shaking() && rules.chains.stops_clock);
    let lulls = [
        turns.lull(rules),
        fall,
        feed.lull(&tuning, feed_runs, is_turning),
        attacks.lull(&tuning),
        burst.lull(&rules.chains),
        stage::lull(&tuning, &clock),
        if clock_runs { hazards.lull(&tuning, &level) } else { Ticks::FOREVER },
    ];
    *lull = Lull {
        ticks: lulls.into_iter().fold(Ticks::FOREVER, Ticks::min),
        is_cluttered: true,
        turn_runs: is_turning,
        sinking,
        feed_runs,
        attacks_run: !attacks.announced.is_empty() || !attacks.effects.is_empty(),
        burst_runs: burst.is_shaking(),
        clock_runs,
        hazards_run: clock_runs && !tuning.terms.hazards.is_empty(),
        level: level.0,
    };
}

/// Runs a tick, if the board is in a lull and the press can only move the frame.
pub(super) fn pass(world: &mut World, setup: &TurnSetup, input: Option<Input>) -> Option<Passed> {
    let mut stored = world.resource_mut::<Lull>();
    let lull = *stored;
    if lull.ticks == Ticks::ZERO || matches!(input, Some(Input::Cw | Input::Ccw | Input::Build)) {
        return None;
    }
    (stored.ticks, stored.is_cluttered) = (lull.ticks - Ticks(1), input.is_some());
    if lull.is_cluttered || input.is_some() {
        world.resource_mut::<Log>().0.clear();
        world.resource_mut::<Press>().0 = input;
    }
    if let Some(input) = input {
        move_frame(world, input);
    }
    count(world, setup, &lull);
    Some(if input.is_some() { Passed::Moving } else { Passed::Quietly })
}

/// Makes the next tick a whole one, because something from outside has changed the board.
pub(crate) fn interrupt(world: &mut World) {
    *world.resource_mut() = Lull::default();
}

fn move_frame(world: &mut World, input: Input) {
    let (frame, attacks) = (*world.resource::<Frame>(), world.resource::<Attacks>());
    let moved = frame.moved(attacks.obeyed(input), &world.resource::<Grid>().geometry, attacks);
    if moved != frame {
        *world.resource_mut() = moved;
        world.resource_mut::<Log>().push(Happening::Moved);
    }
}

fn count(world: &mut World, setup: &TurnSetup, lull: &Lull) {
    world.resource_mut::<Clock>().count(lull.clock_runs);
    if lull.turn_runs {
        world.resource_mut::<Turns>().current.iter_mut().for_each(|turn| turn.elapsed += Ticks(1));
    }
    if lull.sinking > 0 {
        gravity::sink(world, lull.sinking);
    }
    if lull.feed_runs {
        world.resource_mut::<Feed>().elapsed += Ticks(1);
    }
    if lull.attacks_run {
        let Attacks { announced, effects, .. } = world.resource_mut::<Attacks>().into_inner();
        announced.iter_mut().chain(effects).for_each(|pending| pending.elapsed += Ticks(1));
    }
    if lull.burst_runs {
        world.resource_mut::<Burst>().count();
    }
    if lull.hazards_run {
        world.resource_mut::<Hazards>().count(&setup.terms.hazards, lull.level);
    }
}
