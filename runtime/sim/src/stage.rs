//! What every family's stages share: the score, the clock, the level, and winning or losing.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Goal, Objectives, Seconds};

use crate::{Ticks, kinds::Counts, rewind::Rewindable};

pub(crate) fn plugin(world: &mut World) {
    world.insert_state(Tally::default());
    world.insert_state(Clock::default());
    world.insert_state(Level(1));
    world.insert_state(BoardVerdict::default());
}

/// What a board has achieved so far. A burst is all that clears at once, and a chain is a group of
/// cubes, a row of blocks or a line.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Points.
    pub score: u64,
    /// Bursts cleared.
    pub bursts: u32,
    /// Cells cleared.
    pub cells: u32,
    /// The cells of the largest chain.
    pub largest_chain: u32,
    /// The highest combo step.
    pub deepest_combo: u32,
}

impl Tally {
    /// Counts a burst.
    pub fn note(&mut self, points: u64, cells: u32, largest_chain: u32, step: u32) {
        *self = Self {
            score: self.score.saturating_add(points),
            bursts: self.bursts + 1,
            cells: self.cells.saturating_add(cells),
            largest_chain: self.largest_chain.max(largest_chain),
            deepest_combo: self.deepest_combo.max(step),
        };
    }
}

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(crate) struct Clock {
    /// The time since the game began, including any while the clock was stopped.
    pub played: Ticks,
    /// The time for which the clock has run.
    pub counted: Ticks,
    /// Extra time earned.
    pub earned: Ticks,
    /// Whether the clock ran in this tick.
    pub running: bool,
}

impl Clock {
    pub fn left(&self, length: Option<Seconds>) -> Option<Ticks> {
        Some(Ticks::from(length?) + self.earned - self.counted)
    }

    pub fn tick(&mut self, length: Option<Seconds>, stopped: bool) {
        self.count(!stopped && self.left(length) != Some(Ticks::ZERO));
    }

    pub fn count(&mut self, runs: bool) {
        self.played += Ticks(1);
        self.counted += Ticks(runs.into());
        self.running = runs;
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Level(pub u32);

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(crate) struct BoardVerdict(pub Option<Verdict>);

/// How one board's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The board reached the stage's goals.
    Won,
    /// The board lost.
    Lost(Loss),
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The stack reached the top.
    ToppedOut,
    /// The clock ran out.
    TimeUp,
    /// The turns or swaps ran out.
    OutOfTurns,
    /// Something else came first: the opponent reached the goals, or a cube, an effect or a condition lost the stage.
    Outrun,
}

/// How a board stands, in any family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// What has been achieved.
    pub tally: Tally,
    /// The level, counted from 1.
    pub level: u32,
    /// The time since the game began.
    pub played: Ticks,
    /// The time left on the stage's clock. `None` if the stage has no clock.
    pub clock_left: Option<Ticks>,
    /// The filled cells.
    pub filled: u32,
}

impl Default for Standing {
    /// An empty board with no clock, before its first tick.
    fn default() -> Self {
        Self { tally: Tally::default(), level: 1, played: Ticks::ZERO, clock_left: None, filled: 0 }
    }
}

impl Standing {
    pub(crate) fn of(world: &World, clock_s: Option<Seconds>, filled: u32) -> Self {
        Self::new(world.resource(), world.resource(), world.resource(), clock_s, filled)
    }

    pub(crate) fn new(
        tally: &Tally,
        level: &Level,
        clock: &Clock,
        clock_s: Option<Seconds>,
        filled: u32,
    ) -> Self {
        Self {
            tally: *tally,
            level: level.0,
            played: clock.played,
            clock_left: clock.left(clock_s),
            filled,
        }
    }

    /// Progress toward a goal, as the amount reached and the amount needed. A goal of turns, colours or kinds
    /// needs a [`Progress`](crate::kinds::Progress).
    pub fn progress(&self, goal: &Goal) -> (u64, u64) {
        Counts::default().measure(self, goal)
    }

    /// The standing of a level 1 board with no clock, for checking goals without running a game.
    pub fn untimed(tally: Tally, filled: u32) -> Self {
        Self { tally, level: 1, played: Ticks::ZERO, clock_left: None, filled }
    }

    /// Whether there are goals, and all of them are reached.
    pub fn reaches(&self, goals: &[Goal]) -> bool {
        Counts::default().reaches(self, goals)
    }

    /// What is left on the clock, in whole seconds rounded up.
    pub fn seconds_left(&self) -> Option<u32> {
        self.clock_left.map(|left| left.0.div_ceil(Ticks::PER_SECOND))
    }

    /// The numbers that a replay's hash covers.
    pub(crate) fn fingerprint(&self) -> [u64; 4] {
        let clock = self.clock_left.map_or(0, |left| u64::from(left.0) + 1);
        [self.tally.score, self.tally.bursts.into(), self.level.into(), clock]
    }
}

/// Decides whether a board has won or lost. Each family supplies the facts that depend on its own rules.
#[derive(SystemParam)]
pub(crate) struct Judge<'w> {
    tally: Res<'w, Tally>,
    level: Res<'w, Level>,
    clock: Res<'w, Clock>,
    verdict: ResMut<'w, BoardVerdict>,
}

impl Judge<'_> {
    pub fn standing(&self, clock_s: Option<Seconds>, filled: u32) -> Standing {
        Standing::new(&self.tally, &self.level, &self.clock, clock_s, filled)
    }

    /// Sets the board's verdict. Reaching the goals wins, even on a tick that would otherwise lose. With the
    /// clock at 0 s, the loss waits while a clear is `under_way`, so that the clear still counts.
    pub fn rule(
        &mut self,
        standing: Standing,
        goals: &[Goal],
        topped_out: bool,
        under_way: impl FnOnce() -> bool,
    ) {
        self.rule_on(standing, standing.reaches(goals), topped_out, under_way);
    }

    /// The same, for a stage that reads the counts. One of its own ways to lose comes before its goals.
    pub fn rule_counted(
        &mut self,
        (counts, standing): (&Counts, Standing),
        objectives: &Objectives,
        topped_out: bool,
        under_way: impl FnOnce() -> bool,
    ) {
        self.rule_on(standing, counts.reaches(&standing, objectives.goals), topped_out, under_way);
        if counts.loses(&standing, objectives.lose_when) {
            self.verdict.0 = Some(Verdict::Lost(Loss::Outrun));
        }
    }

    fn rule_on(
        &mut self,
        standing: Standing,
        is_won: bool,
        topped_out: bool,
        under_way: impl FnOnce() -> bool,
    ) {
        self.verdict.0 = if is_won {
            Some(Verdict::Won)
        } else if topped_out {
            Some(Verdict::Lost(Loss::ToppedOut))
        } else if standing.clock_left == Some(Ticks::ZERO) && !under_way() {
            Some(Verdict::Lost(Loss::TimeUp))
        } else {
            None
        };
    }
}
