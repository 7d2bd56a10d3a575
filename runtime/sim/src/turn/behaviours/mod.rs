//! The behaviours of kinds of cube, one to a file. A simple stage has none of these systems: its items and greys
//! need only what `joining.rs` does.

mod armor;
mod exits;
mod fixed;
mod floating;
mod matching;
mod on_clear;
mod scenery;
mod timer;

use bevy_ecs::{prelude::*, query::QueryFilter, system::RunSystemOnce};

use super::{
    CellSet, Happening, Phase, Tuning,
    board::{Board, CubeCell, Grid, Maker},
    clearing,
    happening::Log,
    turning,
};
use crate::{
    events::CubeEffects,
    kinds::{Aftermath, Counts},
    rewind::Rewindable,
};

pub(super) use self::timer::Echo;

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    use Phase::*;
    world.insert_state(Counts::new(&world.resource::<Tuning>().objectives()));
    world.insert_state(Echo(false));
    if world.resource::<Grid>().is_simple {
        return;
    }
    // Each index is made afresh before the phases that read it, since the phases before may have moved its cubes.
    schedule.add_systems((
        fixed::index.after(Input).before(Turning),
        timer::count_moves.after(turning::begin).before(turning::advance),
        (floating::index, scenery::index).chain().after(Turning).before(Falling),
        matching::index.after(Attacks).before(Joining),
        (
            armor::take_hits,
            (on_clear::act, matching::index, floating::index).chain().run_if(clearing::is_over),
        )
            .chain()
            .after(Joining)
            .before(Clearing),
        (matching::index, floating::index, scenery::index).chain().after(Landing).before(Chains),
        (timer::count_bursts, armor::take_hits, exits::leave).chain().in_set(Exits),
        (timer::count, timer::act).chain().in_set(Timers),
    ));
}

/// Makes the indexes of a board that has just been laid out.
pub(super) fn index_at_start(world: &mut World) {
    if !world.resource::<Grid>().is_simple {
        // The grid that they write to is there, so running them cannot fail.
        let _ = world.run_system_once(matching::index);
        let _ = world.run_system_once(floating::index);
        let _ = world.run_system_once(scenery::index);
    }
}

fn cells_of<F: QueryFilter>(cubes: &Query<&CubeCell, F>, grid: &Grid) -> CellSet {
    cubes.iter().map(|place| grid.geometry.index(place.0)).collect()
}

/// All that cubes' actions can change.
#[derive(bevy_ecs::system::SystemParam)]
struct ActionTargets<'w, 's> {
    board: Board<'w, 's>,
    counts: ResMut<'w, Counts>,
    effects: ResMut<'w, CubeEffects>,
    log: ResMut<'w, Log>,
}

impl ActionTargets<'_, '_> {
    fn take_on(&mut self, maker: &mut Maker, mut aftermath: Aftermath) {
        self.board.take_on(maker, &aftermath);
        let changed = aftermath.recolored.iter().chain(&aftermath.converted);
        self.log.0.extend(changed.copied().map(Happening::Changed));
        self.counts.is_lost |= aftermath.is_lost;
        self.effects.0.append(&mut aftermath.effects);
    }
}
