//! The proportions and animations that all skins share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Percent;

/// What all the skins of falling pieces and of swaps share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SkinStyle {
    /// The sizes of text, as multiples of each skin's own `text`.
    pub text: SkinTextScales,
    /// The rows and columns of cards, dialogs, readouts and menus. Lengths are multiples of each skin's
    /// own `text`.
    pub layout: SkinLayout,
    /// How pieces and buttons move.
    pub animation: SkinAnimation,
}

/// The sizes of text, as multiples of each skin's own `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SkinTextScales {
    /// The heading of a card or a dialog.
    #[schemars(range(min = 0.25, max = 4))]
    pub heading: f32,
    /// The label of a figure on the card of the start or the results.
    #[schemars(range(min = 0.25, max = 4))]
    pub card_label: f32,
    /// A figure on the card of the start or the results.
    #[schemars(range(min = 0.25, max = 4))]
    pub card_figure: f32,
    /// The line of the results that announces a record.
    #[schemars(range(min = 0.25, max = 4))]
    pub praise: f32,
    /// A figure beside the board, such as the score.
    #[schemars(range(min = 0.25, max = 4))]
    pub readout_figure: f32,
    /// What an item in force does, beside the board.
    #[schemars(range(min = 0.25, max = 4))]
    pub readout_item: f32,
    /// The reminder of the keys, and the names of the scenes.
    #[schemars(range(min = 0.25, max = 4))]
    pub caption: f32,
    /// The words that tell how to play.
    #[schemars(range(min = 0.25, max = 4))]
    pub help_text: f32,
    /// What each item does, in the help.
    #[schemars(range(min = 0.25, max = 4))]
    pub help_item: f32,
    /// The points that pop up where they are scored.
    #[schemars(range(min = 0.25, max = 4))]
    pub points: f32,
    /// A banner across the board, such as that of a new level.
    #[schemars(range(min = 0.25, max = 4))]
    pub banner: f32,
}

/// The rows and columns of cards, dialogs, readouts and menus. Lengths are multiples of each skin's
/// own `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SkinLayout {
    /// The height of a line of figures on a card.
    #[schemars(range(min = 0.5, max = 10))]
    pub card_line_height: f32,
    /// How much taller a card is for each of its buttons.
    #[schemars(range(min = 0.5, max = 10))]
    pub card_button_height: f32,
    /// The height of an item's row beside the board, if there is room.
    #[schemars(range(min = 0.5, max = 10))]
    pub item_row_height: f32,
    /// A goal or the clock, on the panel that a stage gets when its skin has no readout for them.
    #[schemars(range(min = 1, max = 10))]
    pub terms_row_height: f32,
    /// The height of a row of the reminder of the keys, if there is room.
    #[schemars(range(min = 0.5, max = 10))]
    pub key_row_height: f32,
    /// In the reminder of the keys, the share of a row's width that the key takes. Its name takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub key_share: Percent,
    /// The height of a row of items in the help, if there is room.
    #[schemars(range(min = 0.5, max = 10))]
    pub help_row_height: f32,
    /// How many items are side by side in the help.
    #[schemars(range(min = 1, max = 6))]
    pub help_columns: u8,
    /// The width of each menu's name in the menu bar.
    #[schemars(range(min = 1, max = 50))]
    pub menu_name_width: f32,
    /// The width of the list that drops from the menu bar.
    #[schemars(range(min = 1, max = 50))]
    pub menu_list_width: f32,
}

/// How pieces and buttons move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SkinAnimation {
    /// How fast a lost board is bricked up or turns black and white. At 1 it takes about all of the
    /// skin's `finish_ms`, and at 2 half.
    #[schemars(range(min = 0.1, max = 50))]
    pub loss_speed: f32,
    /// The degrees that each block of a full row turns as it shrinks away.
    #[schemars(range(min = -720, max = 720))]
    pub clear_turn: f32,
    /// How much the piece that is picked for a swap swells as it pulses.
    pub picked_pulse: Percent,
    /// The degrees that the two pieces of a hinted swap rock to each side.
    #[schemars(range(min = 0, max = 180))]
    pub hint_turn: f32,
    /// How solid the marks around a hinted swap are, at the faintest point of their pulse.
    pub hint_opacity: Percent,
    /// How solid the ghost is that shows where a falling piece will land.
    pub ghost_opacity: Percent,
    /// The size of a picture button beside the board while the mouse is over it, as a multiple of its
    /// usual size.
    #[schemars(range(min = 0.25, max = 4))]
    pub hover_scale: f32,
}
