//! ROROCUBE's own family of rules: turn cubes in a frame until enough of a colour touch.
//!
//! Each rule is a file, with its state and a `plugin` function that adds its systems to one of the
//! phases below. State counts what has happened, and never copies a figure from content: that is
//! why new figures apply at once.

mod attacks;
mod behaviours;
mod board;
mod cells;
mod chains;
mod clearing;
mod combos;
mod dealing;
mod feed;
mod frame;
mod gravity;
mod groups;
mod happening;
mod items;
mod joining;
pub(crate) mod lull;
mod puzzle;
mod rewards;
mod side;
mod snapshot;
mod stage;
mod stillness;
mod turning;
mod view;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::TurnSetup;

use crate::engine::{self, Origin, WorldRules};

pub use self::{
    attacks::Pending,
    board::{Cause, Motion},
    cells::{CellSet, Geometry},
    clearing::burst_points,
    frame::Frame,
    gravity::{fall_time, subpixels},
    groups::Matchable,
    happening::{Clear, ClearedChain, Happening},
    items::item_targets,
    side::{Revision, Side, SideView},
    snapshot::{CubeState, KindState, Shake, Snapshot},
    turning::Turn,
    view::{SeenCube, View},
};

/// The order of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// The press moves the frame, or asks for a turn or a row.
    Input,
    Turning,
    Falling,
    /// New cubes join the waiting row.
    Dealing,
    /// Earned items are put on cubes in the waiting row.
    Gifts,
    Rising,
    /// Announced attacks come due, and lasting ones wear off.
    Attacks,
    /// Shaking chains grow.
    Joining,
    Clearing,
    /// A combo that has no next step ends.
    Combos,
    /// Greys, rocks and glue land, before any complete group can start to shake.
    Landing,
    /// New chains start to shake.
    Chains,
    /// Cubes that have reached the floor leave a still board.
    Exits,
    /// The frame takes its size, and leaves the fence.
    Fitting,
    /// Clock, events, hazards, goals and losing.
    Stage,
    /// Cubes' timers count, and those that have run out act on a still board.
    Timers,
    /// A board that is still, with no turn left, loses.
    Limits,
}

impl WorldRules for TurnSetup {
    type Happening = Happening;

    fn plugin(world: &mut World, schedule: &mut Schedule) {
        use Phase::*;
        let setup = world.resource::<Tuning>().0.clone();
        board::plugin(world, Geometry::new(&setup.rules.board), setup.objectives().is_simple());
        schedule.configure_sets(
            (
                Input, Turning, Falling, Dealing, Gifts, Rising, Attacks, Joining, Clearing,
                Combos, Landing, Chains, Exits, Fitting, Stage, Timers, Limits,
            )
                .chain(),
        );
        let plugins = [
            frame::plugin,
            turning::plugin,
            gravity::plugin,
            dealing::plugin,
            feed::plugin,
            rewards::plugin,
            attacks::plugin,
            joining::plugin,
            clearing::plugin,
            combos::plugin,
            chains::plugin,
            behaviours::plugin,
            stage::plugin,
            puzzle::plugin,
            lull::plugin,
        ];
        for plugin in plugins {
            plugin(world, schedule);
        }
    }

    fn lay_out(world: &mut World) {
        let level = world.resource::<Tuning>().terms.level.unwrap_or(1);
        world.resource_mut::<crate::stage::Level>().0 = level;
        dealing::lay_out(world);
    }
}

type Tuning = engine::Tuning<TurnSetup>;
