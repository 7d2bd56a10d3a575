//! The family of falling pieces: steer each into the well, and fill rows.
//!
//! The piece in hand is a resource, and its cells become entities when it comes to rest.

mod clearing;
mod dealing;
mod items;
mod piece;
mod sinking;
mod steering;
mod well;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use rorocube_schemas::model::{Block, Cell, FallSetup};

pub use self::{
    items::Spell,
    piece::Piece,
    well::{Snapshot, Well},
};
use crate::{
    engine::{self, WorldRules},
    grid::{self, EntityGrid},
    rewind::Rewindable,
    stage::{Clock, Judge, Level, Tally},
};

/// The order of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// The press moves, turns or drops the piece.
    Steering,
    /// The piece sinks, and comes to rest.
    Sinking,
    /// Full rows clear and score.
    Clearing,
    /// The items in the cleared rows act, and lasting items wear off.
    Items,
    /// The next piece enters.
    Dealing,
    /// Clock, goals and losing.
    Stage,
}

/// Something that happened in a well.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// A press moved the piece a cell.
    Stepped,
    /// The piece turned.
    Turned,
    /// A move or a turn was blocked.
    Bumped,
    /// The piece dropped at once.
    Dropped,
    /// The piece came to rest.
    Locked(Piece),
    /// Rows cleared.
    Cleared {
        /// The blocks that the rows held, from the bottom left, row by row.
        blocks: Vec<(Cell, Block)>,
        /// The points that the rows scored.
        points: u64,
    },
    /// The item at this position of the ruleset's list acted, from this cell.
    Acted(usize, Cell),
    /// The next level began.
    LevelUp,
}

type Tuning = engine::Tuning<FallSetup>;
type Log = engine::Log<Happening>;
type Blocks<'w, 's> = grid::Cells<'w, 's, Block>;

/// Set once a new piece has had no room, or rising rows have pushed a block out.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
struct Overflowed(bool);

impl WorldRules for FallSetup {
    type Happening = Happening;

    fn plugin(world: &mut World, schedule: &mut Schedule) {
        use Phase::*;
        schedule.configure_sets((Steering, Sinking, Clearing, Items, Dealing, Stage).chain());
        grid::plugin::<Block>(world, world.resource::<Tuning>().rules.well);
        world.insert_state(Overflowed::default());
        for plugin in
            [steering::plugin, sinking::plugin, clearing::plugin, items::plugin, dealing::plugin]
        {
            plugin(world, schedule);
        }
        schedule.add_systems((run_clock, judge).chain().in_set(Stage));
    }

    fn lay_out(world: &mut World) {
        let setup = world.resource::<Tuning>().0.clone();
        world.resource_mut::<Tally>().score = setup.terms.score.into();
        world.resource_mut::<Level>().0 = setup.rules.level_at(setup.terms.score.into());
        // Both systems' resources have just been inserted, so neither can fail.
        let _ = world.run_system_once(dealing::draw_board);
        let _ = world.run_system_once(dealing::enter);
    }
}

fn run_clock(tuning: Res<Tuning>, mut clock: ResMut<Clock>) {
    clock.tick(tuning.terms.clock_s, false);
}

fn judge(
    tuning: Res<Tuning>,
    grid: Res<EntityGrid>,
    (overflowed, full): (Res<Overflowed>, Res<clearing::Full>),
    mut judge: Judge,
) {
    let standing = judge.standing(tuning.terms.clock_s, grid.count());
    judge.rule(standing, &tuning.terms.goals, overflowed.0, || !full.rows.is_empty());
}
