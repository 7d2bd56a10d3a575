//! Duels between two people at one machine, and between two bots for the title.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Binding, BotId, LocalId, Seconds, StageId, Text};

/// A match between two people at one machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TwoPlayers {
    /// A duel. The second player takes its opponent's place.
    pub stage: StageId,
    /// The rounds that win the match.
    #[schemars(range(min = 1, max = 5))]
    pub wins: u32,
    /// Each player picks one of these; the first is the default.
    #[schemars(length(min = 1, max = 20))]
    pub handicaps: Vec<NamedHandicap>,
    /// The keys of the player on the left, and the buttons of the first gamepad.
    pub first_player: Vec<Binding>,
    /// The keys of the player on the right, and the buttons of the second gamepad.
    pub second_player: Vec<Binding>,
}

/// A handicap that a player can pick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedHandicap {
    /// Stays the same when it is renamed or moved.
    pub id: LocalId,
    /// Shown in menus.
    pub name: Text,
    /// What it does.
    #[serde(default)]
    pub burden: Handicap,
}

/// What makes one side of a duel harder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    /// More speed steps at the start.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub speed_steps: u32,
    /// More starting rows, as far as there is room.
    #[serde(default)]
    #[schemars(range(max = 63))]
    pub starting_rows: u8,
}

/// The duel between bots that the title idles into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Showcase {
    /// How long the title waits for a press.
    #[schemars(range(min = 1))]
    pub after_s: Seconds,
    /// The duels, which are shown in turn.
    #[schemars(length(min = 1))]
    pub stages: Vec<StageId>,
    /// Who plays against each one's opponent.
    pub bot: BotId,
}
