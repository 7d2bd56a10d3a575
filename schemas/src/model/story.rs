//! What a story remembers, and the questions that it can ask of that.

use std::{collections::BTreeMap, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CampaignId, CharacterId, NewVariableId, StageId, VariableId, keyed_map};
use crate::{Code, Fault, ron::ValuePath};

/// What the story remembers. It is kept in `story.ron`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Story {
    /// Flags and counters, by id. They are saved with the player's progress.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<NewVariableId, Variable>")]
    pub variables: BTreeMap<NewVariableId, Variable>,
    /// The check gives up exploring the story after this many million steps; without it, after 20.
    #[schemars(range(min = 1, max = 100_000))]
    pub budget: Option<u32>,
}

/// Something that the story remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Variable {
    /// Yes or no, and which it is for a new player.
    Flag(bool),
    /// A whole number that stays within its bounds.
    Counter(Counter),
}

/// A whole number that stays within its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    /// What it is for a new player.
    pub start: i32,
    /// The least that it can be.
    pub min: i32,
    /// The most that it can be.
    pub max: i32,
}

impl Variable {
    /// Its start and its bounds. A flag counts from 0 to 1.
    pub fn as_counter(self) -> Counter {
        match self {
            Self::Flag(start) => Counter { start: start.into(), min: 0, max: 1 },
            Self::Counter(counter) => counter,
        }
    }
}

/// A question about the player's progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    /// This flag is set.
    Is(VariableId),
    /// This counter is this much, or more.
    AtLeast(VariableId, i32),
    /// This counter is this much, or less.
    AtMost(VariableId, i32),
    /// This stage has been won.
    Won(StageId),
    /// This stage has earned this many stars, or more.
    Stars(StageId, #[schemars(range(max = 3))] u32),
    /// All the stages together have earned this many stars, or more.
    TotalStars(u32),
    /// This character is being played.
    Playing(CharacterId),
    /// This campaign is being played.
    InCampaign(CampaignId),
    /// The stage in hand is a duel.
    InDuel,
    /// This does not hold.
    Not(Box<Condition>),
    /// Every one of these holds.
    All(Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
}

impl Condition {
    /// Visits itself and every condition inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Not(inner) => inner.walk(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.walk(visit)),
            _ => {}
        }
    }
}

/// As it is written in RON.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |parts: &[Self]| Vec::from_iter(parts.iter().map(Self::to_string)).join(", ");
        match self {
            Self::Is(id) => write!(f, "Is(\"{id}\")"),
            Self::AtLeast(id, least) => write!(f, "AtLeast(\"{id}\", {least})"),
            Self::AtMost(id, most) => write!(f, "AtMost(\"{id}\", {most})"),
            Self::Won(id) => write!(f, "Won(\"{id}\")"),
            Self::Stars(id, least) => write!(f, "Stars(\"{id}\", {least})"),
            Self::TotalStars(least) => write!(f, "TotalStars({least})"),
            Self::Playing(id) => write!(f, "Playing(\"{id}\")"),
            Self::InCampaign(id) => write!(f, "InCampaign(\"{id}\")"),
            Self::InDuel => f.write_str("InDuel"),
            Self::Not(inner) => write!(f, "Not({inner})"),
            Self::All(parts) => write!(f, "All([{}])", listed(parts)),
            Self::Any(parts) => write!(f, "Any([{}])", listed(parts)),
        }
    }
}

impl Story {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let fault = |(id, variable): (&NewVariableId, &Variable)| {
            let Counter { start, min, max } = variable.as_counter();
            let message = format!("`{id}` starts at {start}, which is not from {min} to {max}");
            let fault = Fault::new(Code::Contradiction, message, "change `start`, `min` or `max`");
            (!(min..=max).contains(&start))
                .then(|| fault.at(ValuePath::from("variables").key(&id.0)))
        };
        self.variables.iter().filter_map(fault).collect()
    }
}
