//! A stage that is won in a few turns, with all the time in the world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Input, Text};

/// What makes a stage a puzzle: it has no feed, Build or rewards, and turns wait for a still board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The most turns that the player may take.
    #[schemars(range(min = 1, max = 30))]
    pub turn_limit: u32,
    /// The turns that earn a mark: the fewest that it can be done in.
    #[schemars(range(min = 1, max = 30))]
    pub par: u32,
    /// What the character says beside the board.
    pub tip: Option<Text>,
    /// The tools write this, so that checks need not search again.
    pub solution: Option<Solution>,
}

impl Puzzle {
    /// The fields of a stage that a puzzle has no use for.
    pub const IDLE_FIELDS: [&str; 6] =
        ["opponent", "clock_s", "feed", "speed_steps", "hazards", "events"];
}

/// A shortest way through a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    /// Of the board, the goals, the rules and these turns. If it no longer fits, the solution is stale.
    pub hash: String,
    /// In order.
    #[schemars(length(max = 30))]
    pub turns: Vec<PuzzleTurn>,
}

/// One turn, with the frame's bottom-left cell at a column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum PuzzleTurn {
    /// Turns clockwise.
    Cw(#[schemars(range(max = 63))] u8, #[schemars(range(max = 63))] u8),
    /// Turns anticlockwise.
    Ccw(#[schemars(range(max = 63))] u8, #[schemars(range(max = 63))] u8),
}

impl PuzzleTurn {
    /// At the frame's bottom-left cell.
    pub fn new(Cell(x, y): Cell, clockwise: bool) -> Self {
        if clockwise { Self::Cw(x, y) } else { Self::Ccw(x, y) }
    }

    /// The frame's bottom-left cell.
    pub fn corner(self) -> Cell {
        let (Self::Cw(x, y) | Self::Ccw(x, y)) = self;
        Cell(x, y)
    }

    /// Its direction.
    pub fn is_clockwise(self) -> bool {
        matches!(self, Self::Cw(..))
    }

    /// The next press toward making it, with the frame at `frame`.
    pub fn press_from(self, frame: Cell) -> Input {
        let Cell(x, y) = self.corner();
        match frame {
            Cell(from, _) if from > x => Input::Left,
            Cell(from, _) if from < x => Input::Right,
            Cell(_, from) if from > y => Input::Down,
            Cell(_, from) if from < y => Input::Up,
            _ if self.is_clockwise() => Input::Cw,
            _ => Input::Ccw,
        }
    }
}
