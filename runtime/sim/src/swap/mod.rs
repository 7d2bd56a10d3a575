//! The family of swaps: exchange two neighbours, so that three of a kind line up.

mod behaviours;
mod cascade;
mod clearing;
mod dealing;
mod foresight;
mod lines;
mod picking;
mod pieces;
mod stage;
mod tray;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use rorocube_schemas::model::{Cell, Seconds, SwapSetup, Token};

pub use self::{
    cascade::Doing,
    foresight::Foresight,
    lines::{Line, Swap, lines, moves},
    pieces::Piece,
    tray::{Snapshot, Tray},
};
use crate::{
    engine::{self, WorldRules},
    grid,
    kinds::{self, Counts, KindEvent},
    rewind::Rewindable,
    stage::Tally,
};

/// The order of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Pieces slide, clear, fall or are reshuffled.
    Cascade,
    /// Pieces that have reached the floor leave a still tray.
    Exits,
    /// The press moves the cursor, picks a piece, or begins a swap.
    Picking,
    /// Clock, events, goals and losing.
    Stage,
    /// Pieces' timers that have run out act on a still tray.
    Timers,
    /// A tray that is still, with no swap left, loses.
    Limits,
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
    /// A piece that cannot be swapped was clicked.
    Refused,
    /// The lines that have just cleared took more with them.
    Took {
        /// The pieces that went, and were in no line.
        cells: Vec<Cell>,
        /// What those, and the kinds that were cleared, add to the lines' points.
        points: u64,
    },
    /// Something happened to a piece of a kind.
    Kind(KindEvent),
    /// This piece changed its colour or its kind.
    Changed(Cell),
    /// The clock gained time.
    TimeAdded(Seconds),
}

type Tuning = engine::Tuning<SwapSetup>;
type Log = engine::Log<Happening>;

impl Log {
    /// Whether a piece has acted on this tick. Timers come after the verdict, so what they do is judged on the next.
    fn awaits_judgement(&self) -> bool {
        self.0.iter().any(|happening| matches!(happening, Happening::Kind(_)))
    }
}

impl WorldRules for SwapSetup {
    type Happening = Happening;

    fn plugin(world: &mut World, schedule: &mut Schedule) {
        use Phase::*;
        let setup = world.resource::<Tuning>().0.clone();
        grid::plugin::<Token>(world, setup.rules.board);
        kinds::plugin(world);
        world.insert_state(Counts::new(&setup.objectives()));
        for plugin in [dealing::plugin, cascade::plugin, picking::plugin, stage::plugin] {
            plugin(world, schedule);
        }
        if setup.is_simple() {
            schedule.configure_sets((Cascade, Picking, Stage).chain());
        } else {
            // The press comes last, so that no swap can slip in before a verdict or a timer.
            schedule.configure_sets((Cascade, Exits, Stage, Timers, Limits, Picking).chain());
            behaviours::plugin(world, schedule);
        }
    }

    fn lay_out(world: &mut World) {
        world.resource_mut::<Tally>().score = world.resource::<Tuning>().terms.score.into();
        // The system's resources have just been inserted, so running it cannot fail.
        let _ = world.run_system_once(dealing::fill_board);
    }
}

/// The cell where the piece in `cell` ends up after a swap.
pub(crate) fn swapped((first, second): Swap, cell: Cell) -> Cell {
    match cell {
        _ if cell == first => second,
        _ if cell == second => first,
        _ => cell,
    }
}
