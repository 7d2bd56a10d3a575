//! Stages in order, and the screens around them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CharacterId, DialogueId, LocalId, SpriteId, StageId, Text};

/// An entry of the Start menu: stages, and how a player goes through them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// Shown in the Start menu.
    pub name: Text,
    /// One line, shown beside the name.
    pub about: Text,
    /// Its picture in the "More games" menu.
    pub card: Option<SpriteId>,
    /// Who is played; without it, the player picks.
    pub player: Option<CharacterId>,
    /// Whether the player picks a stage, rather than climbing them in order.
    #[serde(default)]
    pub stage_select: bool,
    /// Whether each result goes on a leaderboard.
    #[serde(default)]
    pub leaderboard: bool,
    /// Plays before the first stage.
    pub opening: Option<DialogueId>,
    /// Plays after the last is won, and leads to the congratulations.
    pub ending: Option<DialogueId>,
    /// Winning a stage opens the next. Winning a chapter's first also opens the next chapter.
    #[schemars(length(min = 1))]
    pub chapters: Vec<Chapter>,
}

/// A row of the stage select.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// Stays the same when the chapter is renamed or moved.
    pub id: LocalId,
    /// Shown beside its stages.
    pub name: Text,
    /// In order.
    #[schemars(length(min = 1))]
    pub stages: Vec<StageId>,
}

impl Campaign {
    /// Every stage, in order.
    pub fn stages(&self) -> impl Iterator<Item = &StageId> {
        self.chapters.iter().flat_map(|chapter| &chapter.stages)
    }
}
