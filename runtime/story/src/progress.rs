//! What a player has done, and the conditions that ask about it.

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::{
    Content,
    model::{
        CampaignId, CharacterId, CharacterLine, Condition, Counter, LocalId, Milestone, Occasion,
        Reaction, StageId, Star, VariableId,
    },
};
use serde::{Deserialize, Serialize};

/// The part of a save that the story reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// The stages that have been won.
    pub won: BTreeSet<StageId>,
    /// The most stars that one win of each stage has earned.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub stars: BTreeMap<StageId, u32>,
    /// The flags and counters that have been changed.
    #[serde(skip_serializing_if = "Variables::is_empty")]
    pub variables: Variables,
}

/// Stored values, with a flag as 0 or 1. They are fitted to the content as they are read, so a value outlasts
/// a version of the game that lacks its variable, or gives it narrower bounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variables(pub BTreeMap<VariableId, i32>);

/// Where in the game a condition is asked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The campaign being played, if any.
    pub campaign: Option<CampaignId>,
    /// The stage in hand, if any.
    pub stage: Option<StageId>,
    /// Who is being played.
    pub player: CharacterId,
}

/// All that a condition can ask about.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub(crate) content: &'a Content,
    pub(crate) progress: &'a Progress,
    pub(crate) variables: &'a Variables,
    pub(crate) setting: &'a Setting,
}

fn bounds(content: &Content, id: &VariableId) -> Counter {
    let declared = content.story.variables.get(id.0.as_str());
    declared.map_or(Counter { start: 0, min: 0, max: 0 }, |variable| variable.as_counter())
}

impl Variables {
    /// A variable's value.
    pub fn get(&self, content: &Content, id: &VariableId) -> i32 {
        let Counter { start, min, max } = bounds(content, id);
        self.0.get(id).map_or(start, |stored| (*stored).max(min).min(max))
    }

    /// Gives a variable a value, or the nearest that is within its bounds.
    pub fn set(&mut self, content: &Content, id: &VariableId, value: i32) {
        let Counter { min, max, .. } = bounds(content, id);
        self.0.insert(id.clone(), value.max(min).min(max));
    }

    pub(crate) fn add(&mut self, content: &Content, id: &VariableId, amount: i32) {
        self.set(content, id, self.get(content, id).saturating_add(amount));
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Progress {
    /// A stage's stars. A win from before the stage had any counts for those that winning alone earns.
    pub fn stars_of(&self, content: &Content, id: &StageId) -> u32 {
        let Some(stage) = content.stages.get(id).filter(|_| self.won.contains(id)) else {
            return 0;
        };
        let offered = &stage.stage.stars;
        let least = offered.iter().filter(|star| **star == Star::Win).count() as u32;
        self.stars.get(id).map_or(least, |stored| (*stored).clamp(least, offered.len() as u32))
    }

    /// Records a game's end: a win with its stars, or a loss. `caused` are the moments that play has set off.
    pub fn finish(
        &mut self,
        content: &Content,
        setting: &Setting,
        stars: Option<u32>,
        caused: &[LocalId],
    ) {
        let Some((id, stage)) =
            setting.stage.as_ref().and_then(|id| content.stages.get_key_value(id))
        else {
            return;
        };
        let facts = Facts::new(content, self, setting);
        let happened = stage.stage.moments.iter().filter(|moment| {
            facts.allow(&moment.only_if)
                && match moment.when {
                    Milestone::Start => true,
                    Milestone::Won => stars.is_some(),
                    Milestone::Lost => stars.is_none(),
                    _ => caused.contains(&moment.id),
                }
        });
        for reaction in Vec::from_iter(happened.flat_map(|moment| &moment.then)) {
            match reaction {
                Reaction::Set(flag, value) => self.variables.set(content, flag, (*value).into()),
                Reaction::Add(counter, amount) => self.variables.add(content, counter, *amount),
                Reaction::Bark(_) | Reaction::Prompt(_) => {}
            }
        }
        self.won.extend(stars.map(|_| id.clone()));
        if let Some(stars) = stars.filter(|stars| Some(stars) > self.stars.get(id).or(Some(&0))) {
            self.stars.insert(id.clone(), stars);
        }
    }
}

impl<'a> Facts<'a> {
    /// As they are for a player with this progress, at this place in the game.
    pub fn new(content: &'a Content, progress: &'a Progress, setting: &'a Setting) -> Self {
        Self { content, progress, variables: &progress.variables, setting }
    }

    /// Whether a condition holds.
    pub fn holds(&self, condition: &Condition) -> bool {
        let Self { content, progress, variables, setting } = self;
        match condition {
            Condition::Is(flag) => variables.get(content, flag) != 0,
            Condition::AtLeast(counter, least) => variables.get(content, counter) >= *least,
            Condition::AtMost(counter, most) => variables.get(content, counter) <= *most,
            Condition::Won(stage) => progress.won.contains(stage),
            Condition::Stars(stage, least) => progress.stars_of(content, stage) >= *least,
            Condition::TotalStars(least) => {
                progress.won.iter().map(|id| progress.stars_of(content, id)).sum::<u32>() >= *least
            }
            Condition::Playing(character) => setting.player == *character,
            Condition::InCampaign(id) => setting.campaign.as_ref() == Some(id),
            Condition::InDuel => {
                let stage = setting.stage.as_ref().and_then(|id| content.stages.get(id));
                stage.is_some_and(|stage| stage.stage.opponent.is_some())
            }
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }

    /// Whether a condition holds, or there is none.
    pub fn allow(&self, condition: &Option<Condition>) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition))
    }

    /// The lines that a character could say now, on an occasion.
    pub fn lines<'c>(
        &self,
        lines: &'c [CharacterLine],
        occasion: Occasion,
    ) -> impl Iterator<Item = &'c CharacterLine> {
        lines.iter().filter(move |line| line.when == occasion && self.allow(&line.only_if))
    }
}
