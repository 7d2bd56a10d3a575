//! Seeking to any tick of a recorded game.

use rorocube_schemas::model::Setup;

use crate::{Family, Play, Ticks, play::Checkpoint, tape::Tape};

/// The ticks between checkpoints, until a long run doubles the interval.
const FIRST_INTERVAL: u32 = 2 * Ticks::PER_SECOND;
/// Past this many checkpoints, every other one is dropped, so that their memory is bounded in a
/// run of any length.
const MOST_CHECKPOINTS: usize = 256;

/// A game's inputs, played again from the start under one setup, with checkpoints along the way.
pub struct Timeline<F: Family = Setup> {
    /// A private copy of the game, which plays the recording again to make the checkpoints.
    scout: Play<F>,
    /// Each checkpoint, with the score at that moment: at tick 0, then every `interval` as far
    /// as `scout` has got.
    checkpoints: Vec<(Checkpoint, u64)>,
    /// The ticks between checkpoints, and so the most that a seek simulates once they are made.
    interval: u32,
}

impl<F: Family> Timeline<F> {
    /// A timeline of the run that `play` has recorded.
    pub fn new(play: &Play<F>) -> Self {
        Self::starting(play.setup().clone(), play.seed(), play.tape.clone())
    }

    fn starting(setup: F, seed: u64, tape: Tape) -> Self {
        let scout = Play::from_tape(setup, seed, tape);
        Self {
            checkpoints: vec![(scout.checkpoint(), scout.score())],
            scout,
            interval: FIRST_INTERVAL,
        }
    }

    /// A new timeline that plays the same recording under another setup.
    pub fn under(&self, setup: F) -> Self {
        Self::starting(setup, self.scout.seed(), self.scout.tape.clone())
    }

    /// Switches to `play`'s current recording, keeping the checkpoints from before the first difference.
    pub fn follow(&mut self, play: &Play<F>) {
        let parting = self.scout.tape.parts_from(&play.tape);
        if play.seed() != self.scout.seed()
            || play.setup() != self.setup()
            || parting == Some(Ticks::ZERO)
        {
            *self = Self::new(play);
            return;
        }
        self.scout.tape.clone_from(&play.tape);
        if let Some(parting) = parting.filter(|parting| *parting <= self.scout.tick()) {
            self.checkpoints.truncate(parting.0.div_ceil(self.interval) as usize);
            self.scout.restore(&self.checkpoints[self.checkpoints.len() - 1].0);
        }
    }

    /// Makes checkpoints for this many more ticks, and tells whether any are left to make.
    pub fn prepare(&mut self, ticks: Ticks) -> bool {
        let until = self.scout.tick() + ticks;
        while self.scout.is_behind() && self.scout.tick() < until {
            self.scout.step_recorded();
            if self.scout.tick().0.is_multiple_of(self.interval) {
                self.checkpoints.push((self.scout.checkpoint(), self.scout.score()));
            }
            if self.checkpoints.len() > MOST_CHECKPOINTS {
                self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
                self.interval *= 2;
            }
        }
        self.scout.is_behind()
    }

    /// The game after `tick` ticks, or at its end if that comes first. It carries the rest of the recording.
    pub fn seek(&mut self, tick: Ticks) -> Play<F> {
        let mut play =
            Play::from_tape(self.setup().clone(), self.scout.seed(), self.scout.tape.clone());
        self.move_to(&mut play, tick);
        play
    }

    /// [Follows](Self::follow) `play`, and moves it in place to `tick`, earlier or later. It keeps its whole recording.
    pub fn rewind(&mut self, play: &mut Play<F>, tick: Ticks) {
        self.follow(play);
        self.move_to(play, tick);
    }

    fn move_to(&mut self, play: &mut Play<F>, tick: Ticks) {
        self.prepare(tick - self.scout.tick());
        let nearest = ((tick.0 / self.interval) as usize).min(self.checkpoints.len() - 1);
        play.restore(&self.checkpoints[nearest].0);
        while play.is_behind() && play.tick() < tick {
            play.step_recorded();
        }
    }

    /// The tick that the making of checkpoints has reached.
    pub fn prepared(&self) -> Ticks {
        self.scout.tick()
    }

    /// How long the recording is.
    pub fn length(&self) -> Ticks {
        self.scout.tape.length
    }

    /// The stage and rules that the recording is played under.
    pub fn setup(&self) -> &F {
        self.scout.setup()
    }

    /// The first side's score over time, as far as it has been prepared.
    pub fn scores(&self) -> Vec<(Ticks, u64)> {
        let at = |(index, (_, score)): (u32, &(_, u64))| (Ticks(self.interval) * index, *score);
        let last = (self.scout.tick(), self.scout.score());
        (0..).zip(&self.checkpoints).map(at).chain([last]).collect()
    }
}
