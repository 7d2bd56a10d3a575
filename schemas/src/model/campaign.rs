//! Stages in order, and the screens around them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    CharacterId, Condition, DialogueId, LocalId, Percent, SpriteId, StageId, SteepestStep, Text,
    keyed_map, repeated_ids,
};
use crate::{Code, Fault, ron::ValuePath};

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
    /// Other ways to end. The first that applies plays in place of `ending`.
    #[serde(default)]
    pub endings: Vec<CampaignEnding>,
    /// Is shown before each stage, or in place of the stage select.
    pub map: Option<Map>,
    /// Winning a stage opens the next. Winning a chapter's first also opens the next chapter.
    #[schemars(length(min = 1))]
    pub chapters: Vec<Chapter>,
    /// How much harder each stage may be than the one before. `roro balance` fails a steeper step, as a wall.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub steepest_steps: Vec<SteepestStep>,
}

/// A row of the stage select.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// Stays the same when the chapter is renamed or moved.
    pub id: LocalId,
    /// Shown beside its stages.
    pub name: Text,
    /// It is closed, or passed over, unless this holds. Its first stage then needs no other win.
    pub opens_when: Option<Condition>,
    /// Plays before its first stage.
    pub opening: Option<DialogueId>,
    /// In order.
    #[schemars(length(min = 1))]
    pub stages: Vec<StageId>,
}

/// One of a campaign's endings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CampaignEnding {
    /// Stays the same when the ending is renamed or moved.
    pub id: LocalId,
    /// Shown with the congratulations.
    pub name: Text,
    /// It applies as soon as this stage is won; without it, after the last.
    pub after: Option<StageId>,
    /// It applies only if this holds.
    pub when: Option<Condition>,
    /// Its script.
    pub dialogue: DialogueId,
}

/// A picture of the way through a campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Map {
    /// Behind the places.
    pub background: SpriteId,
    /// Where each of the campaign's stages is.
    #[schemars(schema_with = "keyed_map::<StageId, MapPlace>")]
    pub places: BTreeMap<StageId, MapPlace>,
}

/// A stage on a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MapPlace {
    /// How far across the map it is, and how far down.
    pub at: (Percent, Percent),
    /// The stages that roads lead here from; without any, the stage that opens it.
    #[serde(default)]
    pub from: Vec<StageId>,
    /// Is shown there once the stage is won.
    pub prize: Option<SpriteId>,
}

impl Campaign {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut faults = repeated_ids("chapters", self.chapters.iter().map(|it| Some(&it.id)));
        faults.extend(repeated_ids("endings", self.endings.iter().map(|it| Some(&it.id))));
        let places = ValuePath::from("map/places");
        let mapped = self.map.iter().flat_map(|map| map.places.keys());
        let ends = self.endings.iter().enumerate().filter_map(|(index, ending)| {
            Some((ending.after.as_ref()?, format!("endings/{index}/after").into()))
        });
        for (id, path) in mapped.map(|id| (id, places.key(&id.0))).chain(ends) {
            if self.stages().all(|own| own != id) {
                let message = format!("this campaign has no stage `{id}`");
                faults.push(
                    Fault::new(Code::IdleStory, message, "add it to a chapter, or take this out")
                        .at(path),
                );
            }
        }
        faults
    }

    /// Every stage, in order.
    pub fn stages(&self) -> impl Iterator<Item = &StageId> {
        self.chapters.iter().flat_map(|chapter| &chapter.stages)
    }
}
