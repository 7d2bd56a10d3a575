//! The look of choices, prompts, marked words and maps.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, LocalId, Millis, Rgba, keyed_map};

/// The look of choices, prompts, marked words and maps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StoryStyle {
    /// The options of a choice, from the bottom of this box up.
    pub choices: Area,
    /// A prompt during play.
    pub prompt: Area,
    /// Where a prompt goes instead, if it would cover a cell that it points at.
    pub low_prompt: Area,
    /// A bark, in a game that shows no characters.
    pub bark: Area,
    /// The stars that a stage offers, as it begins.
    pub stars: Area,
    /// The colours that {color.NAME} can name.
    #[schemars(schema_with = "keyed_map::<LocalId, Ink>")]
    pub colors: BTreeMap<LocalId, Ink>,
    /// How long {pause} holds a line.
    pub pause_ms: Millis,
    /// With Auto on, how long a page stays once its words are out.
    pub auto_ms: Millis,
    /// How much longer for each of its characters.
    pub auto_letter_ms: Millis,
    /// The box that a map's places are in.
    pub map: Area,
    /// The name of the place under the cursor.
    pub map_caption: Area,
    /// The width of a place on a map.
    #[schemars(range(min = 10, max = 400))]
    pub place_size: f32,
}

/// A colour of words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ink {
    /// On a light panel, as when someone speaks.
    pub on_light: Rgba,
    /// On a dark panel, as the narrator's is.
    pub on_dark: Rgba,
}
