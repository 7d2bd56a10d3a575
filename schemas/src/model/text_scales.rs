//! The sizes of particular kinds of text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The sizes of particular kinds of text, as multiples of the sizes in `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TextScales {
    /// The names of keys in play, the foot of a replay's bar, and the replays' folder, as a multiple of
    /// `text.small`.
    #[schemars(range(min = 0.25, max = 4))]
    pub caption: f32,
    /// A menu's reminder of its keys, and the best score on a stage's card, as a multiple of `text.small`.
    #[schemars(range(min = 0.25, max = 4))]
    pub footnote: f32,
    /// What the character says in a puzzle, as a multiple of `text.small`.
    #[schemars(range(min = 0.25, max = 4))]
    pub tip: f32,
    /// Shouts in play, the line about a character or a game, the choices before a match, and the
    /// credits, as a multiple of `text.small`.
    #[schemars(range(min = 0.25, max = 4))]
    pub remark: f32,
    /// The rows of lists, such as the settings and the leaderboard, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub list: f32,
    /// A question, and a chapter's name in the stage select, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub subheading: f32,
    /// The words of a script, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub dialogue: f32,
    /// The title of a page of help, as a multiple of `text.heading`.
    #[schemars(range(min = 0.25, max = 4))]
    pub help_title: f32,
    /// The words of a page of help, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub help_text: f32,
    /// What the character says at the results, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub results_bubble: f32,
    /// The labels of the results' figures, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub results_label: f32,
    /// The line of the results that announces a record or a puzzle solved in par, as a multiple of `text.body`.
    #[schemars(range(min = 0.25, max = 4))]
    pub praise: f32,
}
