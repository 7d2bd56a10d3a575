//! What the games of falling pieces and of swaps have in common.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, CubeId, CubeKinds, Drawing, Event, Goal, PerMille, Seconds, keyed_map};
use crate::{Code, Fault};

/// A board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardSize {
    /// Columns.
    #[schemars(range(min = 4, max = 64))]
    pub width: u8,
    /// Rows.
    #[schemars(range(min = 4, max = 64))]
    pub height: u8,
}

impl BoardSize {
    /// Every cell, from the bottom left, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell(x, y)))
    }

    /// The cell at a column and row, if the board has one there.
    pub fn cell(self, x: i32, y: i32) -> Option<Cell> {
        let (x, y) = (u8::try_from(x).ok()?, u8::try_from(y).ok()?);
        (x < self.width && y < self.height).then_some(Cell(x, y))
    }
}

/// What the rules read of a stage of falling pieces or of swaps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SoloTerms {
    /// The stage is won when all of these hold. With none, it goes on until it is lost.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub goals: Vec<Goal>,
    /// The stage is lost when this runs out.
    #[schemars(range(min = 1))]
    pub clock_s: Option<Seconds>,
    /// `roro sim` gives a run up after this long; without it, after 20 minutes.
    #[schemars(range(min = 1))]
    pub cap_s: Option<Seconds>,
    /// The starting board.
    pub board: Option<Drawing>,
    /// The first new pieces, in order.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub dealt: Vec<String>,
    /// The points at the start.
    #[serde(default)]
    pub score: u32,
    /// The stage is lost when any of these holds, even if its goals do too.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub lose_when: Vec<Goal>,
    /// The cells that `ClearMarked` asks for.
    pub marked: Option<Drawing>,
    /// The chance that a new cube or piece is of each of these kinds.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<CubeId, PerMille>")]
    pub feed_cubes: BTreeMap<CubeId, PerMille>,
    /// Extra time, escalation and gifts.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub events: Vec<Event>,
    /// The kinds of cube that it can meet, other than the standard ones.
    #[serde(default, skip_serializing_if = "CubeKinds::is_standard")]
    pub cubes: CubeKinds,
}

impl SoloTerms {
    /// Whether a game would start the same under both.
    pub(crate) fn opens_as(&self, other: &Self) -> bool {
        (self.board.as_ref().map(Drawing::words), &self.dealt, self.score)
            == (other.board.as_ref().map(Drawing::words), &other.dealt, other.score)
    }

    /// Faults for the entries of `dealt` that name no piece.
    pub(crate) fn misdealt(&self, is_piece: impl Fn(&str) -> bool, legend: &str) -> Vec<Fault> {
        let wrong = self.dealt.iter().enumerate().filter(|(_, name)| !is_piece(name));
        let fault = |(index, name)| {
            Fault::new(Code::UnknownId, format!("`{name}` is not a piece"), legend)
                .at(format!("dealt/{index}"))
        };
        wrong.map(fault).collect()
    }
}
