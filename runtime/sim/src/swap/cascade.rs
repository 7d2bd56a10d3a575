//! What follows a swap: it slides back, or lines clear, pieces fall, and new lines clear in turn.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::SwapRules;

use super::{
    Happening, Jewels, Line, Log, Phase, Swap, Tuning, dealing::Dealer, lines, moves, swapped,
};
use crate::{Tally, Ticks, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    // The board starts as if it had just fallen into place, so that a stage's drawn board is checked for
    // lines and moves like any other.
    world.insert_state(Cascade { doing: Doing::Falling(0), elapsed: Ticks::ZERO, step: 0 });
    schedule.add_systems(advance.in_set(Phase::Cascade));
}

/// What the pieces are doing. A moving piece already counts as being in its new cell when the move starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doing {
    /// The pieces wait for the player.
    Nothing,
    /// Two pieces change places.
    Swapping(Swap),
    /// Two swapped pieces slide back, having made no line.
    Returning,
    /// These lines have just gone.
    Clearing(Vec<Line>),
    /// Pieces fall, the furthest by this many rows.
    Falling(u8),
    /// The pieces are reshuffled, because no move was left.
    Shuffling,
}

impl Doing {
    /// How long this activity lasts. For `Nothing`, that is the time until a hint is shown.
    pub fn length(&self, rules: &SwapRules) -> Ticks {
        match self {
            Self::Nothing => rules.hint_ms.into(),
            Self::Swapping(_) | Self::Returning => rules.swap_ms.into(),
            Self::Clearing(_) => rules.clear_ms.into(),
            Self::Falling(rows) => Ticks::from(rules.row_ms) * u32::from(*rows),
            Self::Shuffling => rules.shuffle_ms.into(),
        }
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Cascade {
    pub doing: Doing,
    pub elapsed: Ticks,
    /// The clears since the last swap.
    step: u32,
}

impl Cascade {
    pub fn swap(&mut self, swap: Swap, jewels: &mut Jewels) {
        jewels.rearrange(|cell| Some(swapped(swap, cell)));
        *self = Self { doing: Doing::Swapping(swap), elapsed: Ticks::ZERO, step: 0 };
    }
}

fn advance(
    tuning: Res<Tuning>,
    mut cascade: ResMut<Cascade>,
    mut dealer: ResMut<Dealer>,
    mut jewels: Jewels,
    mut tally: ResMut<Tally>,
    mut log: ResMut<Log>,
) {
    let (rules, Cascade { doing, elapsed, step }) = (&*tuning.rules, &mut *cascade);
    if !elapsed.advance_to(doing.length(rules)) || *doing == Doing::Nothing {
        return;
    }
    let board = jewels.read();
    let found = lines(&board, rules.shortest_line);
    *elapsed = Ticks::ZERO;
    *doing = match *doing {
        Doing::Clearing(_) => Doing::Falling(dealer.refill(&mut jewels, &tuning)),
        _ if !found.is_empty() => {
            let is_lined = |cell| found.iter().any(|line| line.cells.contains(&cell));
            let lengths = found.iter().map(|line| line.cells.len() as u32);
            let points = lengths.clone().map(|length| rules.points_for(length)).sum();
            let cells = rules.board.cells().filter(|cell| is_lined(*cell)).count() as u32;
            *step += 1;
            tally.note(points, cells, lengths.max().unwrap_or(0), *step);
            jewels.rearrange(|cell| (!is_lined(cell)).then_some(cell));
            log.push(Happening::Cleared(found.clone(), *step));
            Doing::Clearing(found)
        }
        Doing::Swapping(swap) => {
            jewels.rearrange(|cell| Some(swapped(swap, cell)));
            log.push(Happening::Undone);
            Doing::Returning
        }
        _ if moves(&board, rules.shortest_line).next().is_some() => Doing::Nothing,
        _ => {
            dealer.reshuffle(&mut jewels, rules);
            log.push(Happening::Shuffled);
            Doing::Shuffling
        }
    };
}
