//! A board to practise on, outside the story and the records.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, LocalId, Seconds, StageId, Text};

/// A board on which the player chooses the attacks that come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PracticeBoard {
    /// A stage whose cubes are turned.
    pub stage: StageId,
    /// The player picks any of these, and they come in turn.
    #[schemars(length(max = 8))]
    pub attacks: Vec<PracticeAttack>,
    /// The player picks the time between attacks from these; the first is the default.
    #[schemars(length(min = 1, max = 20))]
    pub gaps_s: Vec<Seconds>,
}

/// An attack to practise against: whatever a chain of this colour and size sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PracticeAttack {
    /// Stays the same when it is renamed or moved.
    pub id: LocalId,
    /// Shown in menus.
    pub name: Text,
    /// The chain's colour.
    pub color: Color,
    /// The chain's size.
    #[schemars(range(min = 1, max = 128))]
    pub cells: u32,
}
