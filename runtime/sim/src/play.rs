//! One game of one stage, on one board or two.

use std::sync::Arc;

use rorocube_schemas::{
    limits,
    model::{Input, Presses, Replay, Setup},
};

use crate::{
    Ticks,
    turn::{Happening, Loss, Side, Verdict},
};

/// How a game ended, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its goals were reached, or its opponent lost.
    Won,
    /// It lost.
    Lost(Loss),
    /// Both sides ended alike on one tick.
    Draw,
}

/// A game in progress. It keeps its inputs, so that it can be saved as a replay.
pub struct Play {
    setup: Arc<Setup>,
    seed: u64,
    tick: Ticks,
    sides: Vec<Side>,
    presses: Vec<Presses>,
    retuned: bool,
}

impl Play {
    /// The start of a game.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let count = 1 + usize::from(setup.duel);
        let sides = (0..count).map(|side| Side::new(setup.clone(), seed, side)).collect();
        Self {
            setup,
            seed,
            tick: Ticks::ZERO,
            sides,
            presses: vec![Presses::new(); count],
            retuned: false,
        }
    }

    /// Runs one tick, with at most one press for each side. It does nothing once the game has ended.
    pub fn step(&mut self, inputs: &[Option<Input>]) {
        if self.outcome().is_some() {
            return;
        }
        self.tick += Ticks(1);
        for (index, side) in self.sides.iter_mut().enumerate() {
            let input = inputs.get(index).copied().flatten();
            self.presses[index].extend(input.map(|input| (self.tick.0, input)));
            side.step(input);
        }
        if let [first, second] = &mut self.sides[..] {
            pass_attacks(first, second);
            pass_attacks(second, first);
        }
    }

    /// Takes new content: in place if the game can go on under it, or else from the start with the
    /// same seed. Tells whether it started again.
    pub fn retune(&mut self, setup: Arc<Setup>) -> bool {
        if !self.setup.continues_as(&setup) {
            *self = Self::new(setup, self.seed);
            return true;
        }
        self.retuned |= self.tick > Ticks::ZERO && self.setup != setup;
        self.sides.iter_mut().for_each(|side| side.retune(setup.clone()));
        self.setup = setup;
        false
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.sides[0].verdict(), self.sides.get(1).and_then(Side::verdict)) {
            (None, None) => None,
            (Some(Verdict::Won), Some(Verdict::Won))
            | (Some(Verdict::Lost(_)), Some(Verdict::Lost(_))) => Some(Outcome::Draw),
            (Some(Verdict::Won), _) | (None, Some(Verdict::Lost(_))) => Some(Outcome::Won),
            (Some(Verdict::Lost(loss)), _) => Some(Outcome::Lost(loss)),
            (None, Some(Verdict::Won)) => Some(Outcome::Lost(Loss::Outrun)),
        }
    }

    /// The boards; the player's is first.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// One board, to send it an attack from outside the game.
    pub(crate) fn side_mut(&mut self, index: usize) -> &mut Side {
        &mut self.sides[index]
    }

    /// The ticks run so far.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// What it was started with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stage and rules in force.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Sixteen hex digits that stand for the state of every board.
    pub fn hash(&self) -> String {
        let words = self.sides.iter().flat_map(|side| side.snapshot().fingerprint());
        let bytes: Vec<u8> = words.chain([self.tick.0.into()]).flat_map(u64::to_le_bytes).collect();
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }

    /// The game so far, as a replay. One that spans a change of content is first played again under
    /// the new, so that the replay matches itself.
    pub fn record(&self, stage: &str, pace: Option<&str>) -> Replay {
        if self.retuned {
            let again = crate::Playback::from_presses(
                self.setup.clone(),
                self.seed,
                self.presses.clone(),
                self.tick,
            );
            return again.finish().record(stage, pace);
        }
        Replay {
            format: limits::REPLAY_FORMAT,
            stage: stage.to_owned(),
            pace: pace.map(str::to_owned),
            seed: self.seed,
            ticks: self.tick.0,
            hash: self.hash(),
            setup: Setup::clone(&self.setup),
            inputs: self.presses.iter().map(|presses| Replay::encode(presses)).collect(),
        }
    }
}

fn pass_attacks(from: &Side, to: &mut Side) {
    for happening in from.happenings() {
        if let Happening::Sent(attack) = happening {
            to.receive(*attack);
        }
    }
}
