//! What is kept for a player between one start of the game and the next.

mod file;
mod merge;
mod renames;
mod writer;

use std::collections::BTreeMap;

use rorocube_schemas::{
    Content,
    model::{
        Binding, CampaignId, CharacterId, Defaults, LanguageId, LocalId, Millis, Percent, Renaming,
        SkinId, StageId,
    },
};
use rorocube_story::Progress;
use serde::{Deserialize, Serialize};

pub use self::file::SaveError;
pub(crate) use self::writer::{Placing, SaveWriter};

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
    /// Best scores and leaderboards, by pace, since scores at different paces do not compare.
    pub(crate) records: BTreeMap<String, Records>,
    pub(crate) skins: BTreeMap<SkinId, SkinChoices>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    pub best: BTreeMap<StageId, u64>,
    /// Each campaign's leaderboard, the highest score first.
    pub leaderboards: BTreeMap<CampaignId, Vec<Entry>>,
}

/// A row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub character: CharacterId,
    pub score: u64,
    pub level: u32,
    pub seconds: u32,
    /// Its replay's name in the archive.
    #[serde(default)]
    pub replay: Option<String>,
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
    /// The position of the chosen pace in the content's list.
    pub(crate) fn pace(&self, content: &Content) -> usize {
        content.pace(self.settings.pace.as_deref())
    }

    pub(crate) fn records(&self, content: &Content) -> Option<&Records> {
        self.records.get(&content.game.paces[self.pace(content)].id.0)
    }

    /// The pace that a stage's best score is kept under. Paces do not change the other games.
    fn pace_of<'a>(&self, content: &'a Content, stage: &StageId) -> &'a String {
        let has_paces = content.stages.get(stage).is_none_or(|stage| stage.family().has_paces());
        &content.game.paces[if has_paces { self.pace(content) } else { 0 }].id.0
    }

    pub(crate) fn best(&self, content: &Content, stage: &StageId) -> u64 {
        let records = self.records.get(self.pace_of(content, stage));
        records.and_then(|records| records.best.get(stage)).copied().unwrap_or(0)
    }

    /// Whether a puzzle has been won in no more turns than its par.
    pub(crate) fn has_met_par(&self, content: &Content, stage: &StageId) -> bool {
        let puzzle = content.stages.get(stage).and_then(|stage| stage.stage.puzzle.as_ref());
        puzzle.zip(self.fewest_turns.get(stage)).is_some_and(|(puzzle, turns)| *turns <= puzzle.par)
    }
}
