//! Sounds and tunes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Millis, NewCueId, Percent, keyed_map};
use crate::{Code, Fault, ron::ValuePath};

/// A manifest of sounds. There can be any number, and their ids are shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Audio {
    /// The `.sf2` instruments that play this manifest's MIDI files, in place of the default ones.
    pub soundfont: Option<AssetPath>,
    /// By id.
    #[schemars(schema_with = "keyed_map::<NewCueId, Cue>")]
    pub cues: BTreeMap<NewCueId, Cue>,
}

/// A sound or a tune.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// A WAV, Ogg Vorbis, MP3, FLAC or MIDI file, relative to the manifest.
    pub file: AssetPath,
    /// How loud it plays.
    #[serde(default = "full")]
    pub volume: Percent,
    /// Whether it repeats: between the loop points here, or else those in the file, or else whole.
    #[serde(default)]
    pub looping: bool,
    /// Where each repeat starts, so that what comes before is heard once.
    pub loop_start_ms: Option<Millis>,
    /// Where it goes back to the start of the loop.
    pub loop_end_ms: Option<Millis>,
    /// The shortest that the file may be.
    pub min_ms: Option<Millis>,
    /// The longest that the file may be.
    pub max_ms: Option<Millis>,
}

fn full() -> Percent {
    Percent(100)
}

impl Cue {
    fn fault(&self) -> Option<Fault> {
        let (message, help, field) = match (self.loop_start_ms, self.loop_end_ms) {
            (None, None) => return None,
            _ if !self.looping => {
                ("this cue has loop points, and does not loop", "add `looping: true`", "looping")
            }
            (start, Some(end)) if end <= start.unwrap_or_default() => (
                "this loop does not end after it starts",
                "make `loop_end_ms` the greater",
                "loop_end_ms",
            ),
            _ => return None,
        };
        Some(Fault::new(Code::Contradiction, message, help).at(field))
    }
}

impl Audio {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let placed = |(id, cue): (&NewCueId, &Cue)| {
            Some(cue.fault()?.at(ValuePath::from("cues").key(&id.0)))
        };
        self.cues.iter().filter_map(placed).collect()
    }
}
