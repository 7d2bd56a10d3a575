//! The family of swaps: exchange two neighbours, so that three of a kind line up.

mod cascade;
mod dealing;
mod lines;
mod picking;
mod tray;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use rorocube_schemas::model::{Cell, Jewel, SwapSetup};

pub use self::{
    cascade::Doing,
    lines::{Line, Swap, lines, moves},
    tray::{Snapshot, Tray},
};
use crate::{
    engine::{self, WorldRules},
    grid::{self, EntityGrid},
    stage::{Clock, Judge, Tally},
};

/// The order of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Pieces slide, clear, fall or are reshuffled.
    Cascade,
    /// The press moves the cursor, picks a piece, or begins a swap.
    Picking,
    /// Clock, goals and losing.
    Stage,
}

/// Something that happened on a tray.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// A piece was picked or let go.
    Picked,
    /// A swap began.
    Swapped,
    /// A swap made no line, and began to slide back.
    Undone,
    /// Lines cleared, at this step of a cascade.
    Cleared(Vec<Line>, u32),
    /// No move was left, and the board was reshuffled.
    Shuffled,
}

type Tuning = engine::Tuning<SwapSetup>;
type Log = engine::Log<Happening>;
type Jewels<'w, 's> = grid::Cells<'w, 's, Jewel>;

impl WorldRules for SwapSetup {
    type Happening = Happening;

    fn plugin(world: &mut World, schedule: &mut Schedule) {
        schedule.configure_sets((Phase::Cascade, Phase::Picking, Phase::Stage).chain());
        grid::plugin::<Jewel>(world, world.resource::<Tuning>().rules.board);
        for plugin in [dealing::plugin, cascade::plugin, picking::plugin] {
            plugin(world, schedule);
        }
        schedule.add_systems((run_clock, judge).chain().in_set(Phase::Stage));
    }

    fn lay_out(world: &mut World) {
        world.resource_mut::<Tally>().score = world.resource::<Tuning>().terms.score.into();
        // The system's resources have just been inserted, so running it cannot fail.
        let _ = world.run_system_once(dealing::fill_board);
    }
}

fn run_clock(tuning: Res<Tuning>, mut clock: ResMut<Clock>) {
    clock.tick(tuning.terms.clock_s, false);
}

/// A cascade is played out before any verdict, so that all of it counts.
fn judge(
    tuning: Res<Tuning>,
    grid: Res<EntityGrid>,
    cascade: Res<cascade::Cascade>,
    mut judge: Judge,
) {
    if cascade.doing == Doing::Nothing {
        let standing = judge.standing(tuning.terms.clock_s, grid.count());
        judge.rule(standing, &tuning.terms.goals, false, || false);
    }
}

/// The cell where the piece in `cell` ends up after a swap.
fn swapped((first, second): Swap, cell: Cell) -> Cell {
    match cell {
        _ if cell == first => second,
        _ if cell == second => first,
        _ => cell,
    }
}
