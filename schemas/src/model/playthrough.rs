//! A path through the story, and what should come of it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CampaignId, CharacterId, Condition, DialogueId, LocalId, StageId};

/// A scenario for the story: what a new player decides, and what should come of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Playthrough {
    /// Plays this script alone; without it, the whole game from its menu.
    pub dialogue: Option<DialogueId>,
    /// Who is played in that script; without it, the first of the cast.
    pub player: Option<CharacterId>,
    /// What the player decides, in order.
    #[serde(default)]
    pub steps: Vec<Decision>,
    /// The ids of lines that must be shown, in this order. Others may come between them.
    #[serde(default)]
    pub shows: Vec<LocalId>,
    /// The ids of lines that must not be shown.
    #[serde(default)]
    pub hides: Vec<LocalId>,
    /// What must hold at the end.
    pub holds: Option<Condition>,
    /// The id of the ending that must have been reached last.
    pub ending: Option<LocalId>,
}

/// One thing that a player decides, or brings about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Decision {
    /// Takes the option with this id.
    Choose(LocalId),
    /// Begins this campaign from the menu, as this character.
    Start(CampaignId, CharacterId),
    /// Takes up this campaign where it was left.
    Resume(CampaignId),
    /// Picks this stage in the stage select.
    Pick(StageId),
    /// Sets off the stage's moment with this id, which changes a variable.
    Cause(LocalId),
    /// Wins the stage, with this many stars.
    Win(#[schemars(range(max = 3))] u32),
    /// Loses the stage.
    Lose,
    /// Plays the stage again, from its results.
    Retry,
    /// Goes on from the results of a win.
    Continue,
    /// Goes back to the menu.
    Leave,
}

/// As it is written in RON.
impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choose(id) => write!(f, "Choose(\"{id}\")"),
            Self::Start(campaign, player) => write!(f, "Start(\"{campaign}\", \"{player}\")"),
            Self::Resume(id) => write!(f, "Resume(\"{id}\")"),
            Self::Pick(id) => write!(f, "Pick(\"{id}\")"),
            Self::Cause(id) => write!(f, "Cause(\"{id}\")"),
            Self::Win(_) | Self::Lose | Self::Retry | Self::Continue | Self::Leave => {
                write!(f, "{self:?}")
            }
        }
    }
}
