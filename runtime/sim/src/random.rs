//! Randomness that is the same on every machine.

use rand_core::Rng;
use rand_pcg::Pcg32;

/// What a stream of numbers is for. Each is separate, so that drawing from one never shifts another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// New cubes and pieces. Both sides of a duel draw the same numbers.
    Feed,
    /// The directions of new arrows, and the items that pieces hide.
    Items,
    /// The attacks on one side, and the holes in rows that rise.
    Attacks(usize),
    /// The bot that plays one side.
    Bot(usize),
}

/// One stream of PCG32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg32);

impl Random {
    /// The start of a stream.
    pub fn new(seed: u64, stream: Stream) -> Self {
        let number = match stream {
            Stream::Feed => 0,
            Stream::Items => 1,
            Stream::Attacks(side) => 2 + 2 * side as u64,
            Stream::Bot(side) => 3 + 2 * side as u64,
        };
        // The seed is hashed with the stream's number, because PCG's output is correlated between streams
        // that start from one state, and between nearby states.
        Self(Pcg32::new(xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), number), number))
    }

    /// A raw 32-bit random number, which [`Self::scale`] can fit to a range that is not known yet.
    pub(crate) fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A roll as a number from 0 to just under `bound`.
    pub(crate) fn scale(roll: u32, bound: u32) -> u32 {
        ((u64::from(roll) * u64::from(bound)) >> 32) as u32
    }

    /// A random number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        Self::scale(self.roll(), bound)
    }

    /// One of `choices` at random, or `None` if there are none.
    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count();
        choices.nth(self.below(count as u32) as usize)
    }
}
