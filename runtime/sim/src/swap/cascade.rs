//! What follows a swap: it slides back, or lines clear, pieces fall, and new lines clear in turn.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, SwapRules};

use super::{
    Happening, Line, Log, Phase, Swap, Tuning, behaviours, clearing::Clearing, dealing::Dealer,
    lines, pieces::Pieces, swapped,
};
use crate::{
    Tally, Ticks,
    events::CubeEffects,
    kinds::{Beat, Counts},
    rewind::Rewindable,
};

/// After this many falls with no chance for the player to move, no kind enters and no piece acts until there is one.
/// Kinds that bring each other back could otherwise keep a cascade going for ever.
const LIVELY_FALLS: u32 = 50;
/// A tray that has no move after this many reshuffles in a row has too few free pieces ever to have one.
const MOST_SHUFFLES: u32 = 3;

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    // The board starts as if it had just fallen into place, so that a stage's drawn board is checked for
    // lines and moves like any other.
    world.insert_state(Cascade::new(Doing::Falling(0)));
    // Fetching the pieces costs more than most ticks' work, so they are fetched only when something is due.
    let is_due = |tuning: Res<Tuning>, cascade: Res<Cascade>| {
        cascade.doing != Doing::Nothing && cascade.elapsed >= cascade.doing.length(&tuning.rules)
    };
    let count_time = |mut cascade: ResMut<Cascade>| cascade.elapsed += Ticks(1);
    schedule.add_systems((count_time, advance.run_if(is_due)).chain().in_set(Phase::Cascade));
}

/// What the pieces are doing. A moving piece already counts as being in its new cell when the move starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doing {
    /// The pieces wait for the player.
    Nothing,
    /// Two pieces change places.
    Swapping(Swap),
    /// Two swapped pieces slide back, having made no line; or pieces that timers have moved slide to their places.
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
    /// The falls since the player last had a chance to move.
    falls: u32,
    /// The reshuffles in a row that have given no move.
    shuffles: u32,
    /// The pieces whose timers have asked for them to be cleared.
    pub kindled: Vec<Cell>,
    /// Whether timers set off what is under way, so that they do not count its bursts.
    pub is_echo: bool,
}

impl Cascade {
    fn new(doing: Doing) -> Self {
        Self {
            doing,
            elapsed: Ticks::ZERO,
            step: 0,
            falls: 0,
            shuffles: 0,
            kindled: Vec::new(),
            is_echo: false,
        }
    }

    pub fn swap(&mut self, swap: Swap, pieces: &mut Pieces) {
        pieces.cells.rearrange(|cell| Some(swapped(swap, cell)));
        *self = Self::new(Doing::Swapping(swap));
    }

    pub fn begin(&mut self, doing: Doing) {
        (self.doing, self.elapsed) = (doing, Ticks::ZERO);
    }

    /// Notes that the tray has come to rest, with nothing left to act.
    pub fn wait_for_player(&mut self) {
        (self.falls, self.is_echo) = (0, false);
    }

    /// Whether kinds still enter, and pieces still act.
    pub fn is_lively(&self) -> bool {
        self.falls < LIVELY_FALLS
    }

    /// Whether reshuffling has failed to give the player a move.
    pub fn is_stuck(&self) -> bool {
        self.shuffles >= MOST_SHUFFLES
    }
}

fn advance(
    tuning: Res<Tuning>,
    (mut cascade, mut dealer): (ResMut<Cascade>, ResMut<Dealer>),
    mut entities: Pieces,
    (mut tally, mut counts, mut effects): (ResMut<Tally>, ResMut<Counts>, ResMut<CubeEffects>),
    mut log: ResMut<Log>,
) {
    if matches!(cascade.doing, Doing::Clearing(_)) {
        cascade.falls += 1;
        let rows = dealer.refill(&mut entities, &tuning, cascade.is_lively());
        return cascade.begin(Doing::Falling(rows));
    }
    let (rules, kinds, mut pieces) = (&*tuning.rules, &tuning.terms.cubes, entities.read());
    let found = lines(&pieces.jewels(kinds), rules.shortest_line);
    let swap = if let Doing::Swapping(swap) = cascade.doing { Some(swap) } else { None };
    let next = if !found.is_empty() || !cascade.kindled.is_empty() {
        counts.turns += u32::from(swap.is_some());
        swap.into_iter().for_each(|swap| behaviours::count_swap(&mut pieces, swap, kinds));
        if !cascade.is_echo {
            behaviours::count(&mut pieces, Beat::Burst, kinds);
        }
        let (is_lively, kindled) = (cascade.is_lively(), std::mem::take(&mut cascade.kindled));
        let clearing =
            Clearing { setup: &tuning, pieces: &mut pieces, counts: &mut counts, swap, is_lively };
        let mut done = clearing.run(&found, &kindled);
        (cascade.step, cascade.shuffles) = (cascade.step + 1, 0);
        done.note_in(&mut tally, (&found, cascade.step), rules);
        if !tuning.is_simple() {
            entities.change(&pieces, kinds);
        }
        entities.cells.rearrange(|cell| pieces.get(cell).map(|_| cell));
        effects.0.append(&mut done.effects);
        log.push(Happening::Cleared(found.clone(), cascade.step));
        let is_lined = |cell: &Cell| found.iter().any(|line| line.cells.contains(cell));
        let cells: Vec<_> =
            done.cleared.iter().map(|it| it.cell).filter(|it| !is_lined(it)).collect();
        if !cells.is_empty() || done.bonus > 0 {
            log.push(Happening::Took { cells, points: done.bonus });
        }
        log.0.extend(done.events.into_iter().map(Happening::Kind));
        log.0.extend(done.changed.into_iter().map(Happening::Changed));
        Doing::Clearing(found)
    } else if let Some(swap) = swap {
        entities.cells.rearrange(|cell| Some(swapped(swap, cell)));
        log.push(Happening::Undone);
        Doing::Returning
    } else if pieces.first_swap(kinds, rules.shortest_line).is_some() {
        cascade.shuffles = 0;
        Doing::Nothing
    } else if cascade.is_stuck() {
        Doing::Nothing
    } else {
        // A board of plain pieces always has a move in some order, so it is reshuffled until one is found.
        cascade.shuffles += u32::from(!tuning.is_simple());
        dealer.reshuffle(&mut entities, &tuning);
        log.push(Happening::Shuffled);
        Doing::Shuffling
    };
    cascade.begin(next);
}
