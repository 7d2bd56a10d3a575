//! Playing recorded inputs back.

use std::{iter::Peekable, sync::Arc, vec};

use rorocube_schemas::{
    Fault,
    model::{Input, Presses, Replay, Setup},
};

use crate::{Play, Ticks};

/// A recorded game, being played again.
pub struct Playback {
    play: Play,
    presses: Vec<Peekable<vec::IntoIter<(u32, Input)>>>,
    length: Ticks,
}

impl Playback {
    /// The start of a replay under `setup`: its own, or the current content's.
    pub fn new(replay: &Replay, setup: Arc<Setup>) -> Result<Self, Fault> {
        Ok(Self::from_presses(setup, replay.seed, replay.presses()?, Ticks(replay.ticks)))
    }

    pub(crate) fn from_presses(
        setup: Arc<Setup>,
        seed: u64,
        presses: Vec<Presses>,
        length: Ticks,
    ) -> Self {
        let presses = presses.into_iter().map(|side| side.into_iter().peekable()).collect();
        Self { play: Play::new(setup, seed), presses, length }
    }

    /// Runs to the end of the recording, or of the game if that comes first.
    pub fn finish(mut self) -> Play {
        while self.play.tick() < self.length && self.play.outcome().is_none() {
            let tick = self.play.tick().0 + 1;
            let mut inputs = [None; 2];
            for (input, presses) in inputs.iter_mut().zip(&mut self.presses) {
                *input = presses.next_if(|press| press.0 == tick).map(|press| press.1);
            }
            self.play.step(&inputs);
        }
        self.play
    }
}

/// Whether a game played back ended as the recorded one did.
pub fn matches_recording(play: &Play, replay: &Replay) -> bool {
    play.tick().0 == replay.ticks && play.hash() == replay.hash
}
