//! Which cue plays each part.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CueId;

/// The sounds and tunes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    /// The tune of the title and menus.
    pub title: CueId,
    /// The tune of the character select.
    pub select: CueId,
    /// A character is chosen.
    pub chosen: CueId,
    /// A stage is won.
    pub victory: CueId,
    /// A stage is lost.
    pub defeat: CueId,
    /// A page turns.
    pub page: CueId,
    /// "Ready, go".
    pub ready: CueId,
    /// The frame moves.
    pub step: CueId,
    /// A turn begins.
    pub turn: CueId,
    /// A turn or Build is refused.
    pub refuse: CueId,
    /// Cubes land.
    pub land: CueId,
    /// A row rises.
    pub rise: CueId,
    /// A burst starts to shake.
    pub chain: CueId,
    /// A cube joins a chain.
    pub join: CueId,
    /// An item fires.
    pub item: CueId,
    /// A burst clears.
    pub clear: CueId,
    /// A combo.
    pub cheer: CueId,
    /// A deep combo.
    pub big_cheer: CueId,
    /// An attack is sent.
    pub attack: CueId,
    /// An attack is announced.
    pub warning: CueId,
    /// An attack lands.
    pub hit: CueId,
    /// Each of the clock's last seconds.
    pub hurry: CueId,
    /// A new level.
    pub level: CueId,
    /// The stack reaches the top.
    pub top_out: CueId,
    /// A menu's cursor moves.
    pub menu_move: CueId,
    /// A choice is made.
    pub menu_ok: CueId,
    /// A screen is left.
    pub menu_back: CueId,
}
