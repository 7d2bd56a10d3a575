//! The figures of a game of swaps.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BoardSize, Cell, Drawing, Inheritable, Millis, SoloTerms};
use crate::{Code, Fault, Kind};

/// Every figure of a game of swaps. Times round up to whole ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapRules {
    /// The board.
    pub board: BoardSize,
    /// How many kinds of piece there are.
    #[schemars(range(min = 3, max = 9))]
    pub kinds: u8,
    /// The fewest pieces that make a line.
    #[schemars(range(min = 3, max = 4))]
    pub shortest_line: u8,
    /// A line of n scores this, times n, times n - 1.
    #[schemars(range(max = 1_000_000))]
    pub points: u32,
    /// A swap, and likewise its slide back.
    #[schemars(range(max = 60_000))]
    pub swap_ms: Millis,
    /// From a line's clear to the fall that follows.
    #[schemars(range(max = 60_000))]
    pub clear_ms: Millis,
    /// How long a piece takes to fall one row.
    #[schemars(range(max = 60_000))]
    pub row_ms: Millis,
    /// A reshuffle.
    #[schemars(range(max = 60_000))]
    pub shuffle_ms: Millis,
    /// A player who makes no swap for this long gets a hint.
    pub hint_ms: Millis,
}

impl Inheritable for SwapRules {
    const KIND: Kind = Kind::SwapRules;
}

/// A kind of piece in a game of swaps, from 0. It is drawn as a digit from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jewel(pub u8);

impl Jewel {
    /// Its digit on a drawn board.
    pub fn digit(self) -> char {
        char::from(b'1' + self.0)
    }
}

impl SwapRules {
    /// What a line of this length scores.
    pub fn points_for(&self, length: u32) -> u64 {
        u64::from(self.points) * u64::from(length) * u64::from(length.saturating_sub(1))
    }

    /// The piece that a digit stands for.
    pub fn jewel(&self, word: &str) -> Option<Jewel> {
        (0..self.kinds).map(Jewel).find(|jewel| word.chars().eq([jewel.digit()]))
    }

    fn legend(&self) -> String {
        format!("pieces are digits from 1 to {}", self.kinds)
    }

    /// The pieces of a drawn board, which must be full; or what is wrong with the drawing.
    pub fn jewels(&self, drawing: &Drawing) -> Result<Vec<(Cell, Jewel)>, Vec<Fault>> {
        let jewels = drawing.read(self.board, |word| self.jewel(word), &self.legend())?;
        if jewels.len() < self.board.cells().count() {
            let help = format!("fill all {} rows: {}", self.board.height, self.legend());
            return Err(vec![Fault::new(Code::BadBoard, "this board has empty cells", help)]);
        }
        Ok(jewels)
    }
}

/// A stage of swaps, as the rules see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapSetup {
    /// The ruleset, with the stage's overrides applied.
    pub rules: Arc<SwapRules>,
    /// The stage's own part.
    pub terms: SoloTerms,
}

impl SwapSetup {
    pub(crate) fn continues_as(&self, next: &Self) -> bool {
        let pieces = |rules: &SwapRules| (rules.board, rules.kinds, rules.shortest_line);
        pieces(&self.rules) == pieces(&next.rules) && self.terms.opens_as(&next.terms)
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let drawn = self.terms.board.as_ref().and_then(|drawing| self.rules.jewels(drawing).err());
        let dealt =
            self.terms.misdealt(|name| self.rules.jewel(name).is_some(), &self.rules.legend());
        drawn.into_iter().flatten().map(|fault| fault.at("board")).chain(dealt).collect()
    }
}
