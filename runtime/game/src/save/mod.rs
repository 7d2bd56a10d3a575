//! What is kept for a player between one start of the game and the next.

mod file;
mod merge;
mod records;
mod renames;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::{
    Content,
    model::{
        Binding, CampaignId, CharacterId, Defaults, DifficultyId, LanguageId, LocalId, Millis,
        Percent, Renaming, SkinId, StageId,
    },
};
use rorocube_story::Progress;
use serde::{Deserialize, Serialize};

pub use self::file::SaveError;
pub(crate) use self::{
    records::{Entry, Placing, Records, Suspended, has_paces},
    writer::SaveWriter,
};
use crate::mode::Mode;

/// Settings, progress and records. Ids that the content no longer has are kept, and ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    /// What the player has chosen.
    pub settings: Settings,
    #[serde(flatten)]
    pub(crate) progress: Progress,
    /// A game whose scene after it has not been read to its end, and may change a variable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) owed: Option<OwedScene>,
    /// The fewest turns that each puzzle has been won in.
    pub(crate) fewest_turns: BTreeMap<StageId, u32>,
    /// For each campaign that is climbed in order: the stage to go on from, and as whom.
    pub(crate) climbs: BTreeMap<CampaignId, (StageId, CharacterId)>,
    /// Best scores and leaderboards, by `Mode::key`, since scores at different paces or difficulties do not compare.
    pub(crate) records: BTreeMap<String, Records>,
    pub(crate) skins: BTreeMap<SkinId, SkinChoices>,
    /// Each campaign's game that has been put aside for later.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) suspended: BTreeMap<CampaignId, Suspended>,
    /// The stage that was lost last, at what difficulty, and how many times in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) losses: Option<(StageId, DifficultyId, u32)>,
    /// The names of the replays that the player has marked to keep.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) kept_replays: BTreeSet<String>,
    /// The content's renamings that have been applied to all this.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) renamed: Vec<Renaming>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwedScene {
    pub campaign: CampaignId,
    pub stage: StageId,
    pub player: CharacterId,
    pub won: bool,
    pub score: u64,
}

/// What the player has chosen in one of the other games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SkinChoices {
    pub scene: Option<LocalId>,
    pub hides_grid: bool,
    pub bindings: Option<Vec<Binding>>,
    #[serde(flatten)]
    pub aids: Aids,
}

/// What a player of falling pieces may turn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Aids {
    /// Shows where the piece will land.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ghost: bool,
    /// Has the anticlockwise control turn pieces back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub turn_back: bool,
    /// Shows the rows cleared.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub line_count: bool,
}

/// What the player has chosen. Where there is no choice, the content's default holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The player's language. `None` until it is chosen at the first start.
    pub language: Option<LanguageId>,
    /// Whether all sound is off.
    pub muted: bool,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    pub(crate) music: Option<Percent>,
    pub(crate) effects: Option<Percent>,
    pub(crate) pace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difficulty: Option<DifficultyId>,
    /// The name that was last put on a leaderboard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    pub(crate) symbols: bool,
    pub(crate) reduced_motion: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) auto_advance: bool,
    pub(crate) repeat_delay_ms: Option<Millis>,
    pub(crate) repeat_every_ms: Option<Millis>,
    pub(crate) bindings: Option<Vec<Binding>>,
    pub(crate) player_bindings: [Option<Vec<Binding>>; 2],
    /// What keys say on this player's keyboard, where that differs from a US one.
    pub(crate) key_labels: BTreeMap<String, String>,
}

impl Settings {
    /// How loud music and effects are, each from 0 to 1.
    pub fn volumes(&self, defaults: &Defaults) -> (f32, f32) {
        let level = |chosen: Option<Percent>, default| {
            if self.muted { 0.0 } else { chosen.unwrap_or(default).0.min(100) as f32 / 100.0 }
        };
        (level(self.music, defaults.music), level(self.effects, defaults.effects))
    }

    /// Notes what is printed on the key that a US keyboard calls `place`.
    pub fn label_key(&mut self, place: egui::Key, label: &str) {
        if place.symbol_or_name() == label {
            self.key_labels.remove(place.name());
        } else {
            self.key_labels.insert(place.name().to_owned(), label.to_owned());
        }
    }

    /// The delay before a held direction repeats, and the time between repeats.
    pub(crate) fn repeat(&self, defaults: &Defaults) -> (Millis, Millis) {
        (
            self.repeat_delay_ms.unwrap_or(defaults.repeat_delay_ms),
            self.repeat_every_ms.unwrap_or(defaults.repeat_every_ms),
        )
    }
}

impl Save {
    /// How many times in a row a stage has just been lost.
    pub(crate) fn losses_of(&self, stage: &StageId, mode: &Mode) -> u32 {
        let own = self.losses.as_ref().filter(|it| (&it.0, &it.1) == (stage, &mode.difficulty));
        own.map_or(0, |(.., count)| *count)
    }

    /// Whether a puzzle has been won in no more turns than its par.
    pub(crate) fn has_met_par(&self, content: &Content, stage: &StageId) -> bool {
        let puzzle = content.stages.get(stage).and_then(|stage| stage.stage.puzzle.as_ref());
        puzzle.zip(self.fewest_turns.get(stage)).is_some_and(|(puzzle, turns)| *turns <= puzzle.par)
    }
}
