//! How fingers and the mouse play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Control, Millis, Percent};

/// How fingers and the mouse play. Distances are in cells of the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PointerStyle {
    /// A touch that moves this far is a swipe, and not a tap.
    #[schemars(range(min = 0.1, max = 5))]
    pub swipe: f32,
    /// A swipe down that goes this far within `flick_ms` drops a falling piece.
    #[schemars(range(min = 0.5, max = 20))]
    pub flick: f32,
    /// The longest that a flick takes.
    #[schemars(range(min = 1, max = 5000))]
    pub flick_ms: Millis,
    /// How many turns may wait for the frame to reach their places.
    #[schemars(range(min = 1, max = 10))]
    pub turns_ahead: u8,
    /// How solid the arrow is that shows which way the frame will turn.
    pub arrow_opacity: Percent,
}

/// Where the Build button is, while the player uses a finger or the mouse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BuildButtons {
    /// Play on one board.
    pub solo: Area,
    /// Play on two.
    pub duel: Area,
    /// In a match, the first player's. The second's is its mirror image.
    pub two_players: Area,
}

/// A button that is part of a picture. It works like a key, for as long as it is held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DrawnButton {
    /// What it does.
    pub control: Control,
    /// Where.
    pub area: Area,
}
