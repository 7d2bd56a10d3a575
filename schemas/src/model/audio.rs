//! Sounds and tunes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Millis, NewCueId, Percent, keyed_map};

/// A manifest of sounds. There can be any number, and their ids are shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Audio {
    /// The `.sf2` instruments that play this manifest's MIDI files.
    pub soundfont: Option<AssetPath>,
    /// By id.
    #[schemars(schema_with = "keyed_map::<NewCueId, Cue>")]
    pub cues: BTreeMap<NewCueId, Cue>,
}

/// A sound or a tune.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// A WAV, Ogg or MIDI file, relative to the manifest.
    pub file: AssetPath,
    /// How loud it plays.
    #[serde(default = "full")]
    pub volume: Percent,
    /// Whether it repeats. MIDI repeats from controller 117 back to controller 116.
    #[serde(default)]
    pub looping: bool,
    /// The shortest that the file may be.
    pub min_ms: Option<Millis>,
    /// The longest that the file may be.
    pub max_ms: Option<Millis>,
}

fn full() -> Percent {
    Percent(100)
}
