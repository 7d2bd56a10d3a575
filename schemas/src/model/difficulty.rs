//! Difficulties: the ones that a game offers, and what each changes in a stage.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Band, BotId, Color, CubeId, DifficultyId, Event, FallRules, Goal, Hazard, Inheriting, LocalId,
    NewDifficultyId, Opponent, Overrides, Pace, PerMille, Percent, Rules, Seconds, Stage,
    SwapRules, Text, keyed_map,
};
use crate::{Code, Fault, ron::ValuePath};

impl DifficultyId {
    /// The difficulty at which every stage is as its file has it. Every game has it, listed or not.
    pub const ORIGINAL: &str = "original";

    /// See [`Self::ORIGINAL`].
    pub fn original() -> Self {
        Self::ORIGINAL.into()
    }

    /// Whether it is [`Self::ORIGINAL`].
    pub fn is_original(&self) -> bool {
        self.0 == Self::ORIGINAL
    }

    /// Where a stage's file has its figures for this difficulty.
    pub fn place(&self) -> ValuePath {
        match self.is_original() {
            true => ValuePath::default(),
            false => ValuePath::from("difficulties").key(&self.0),
        }
    }
}

/// The difficulties that a player can choose between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulties {
    /// The easiest first. Each has its own records. At "original", every stage is as its file has it.
    #[schemars(length(min = 1, max = 10))]
    pub levels: Vec<Difficulty>,
    /// What a new player is offered; without it, the first.
    pub suggested: Option<DifficultyId>,
    /// The pace that a new player is offered; without it, the first.
    pub suggested_pace: Option<LocalId>,
    /// After this many losses in a row, a stage is offered at an easier difficulty; without it, never.
    #[schemars(range(min = 1, max = 100))]
    pub easier_after_losses: Option<u32>,
}

/// A difficulty that a player can choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// As stages, `--difficulty` and the save name it.
    pub id: NewDifficultyId,
    /// Shown in menus.
    pub name: Text,
    /// One line, shown while it is being chosen.
    pub about: Text,
}

impl Difficulties {
    pub(super) fn faults(&self, paces: &[Pace]) -> Option<Fault> {
        let id = self.suggested_pace.as_ref().filter(|id| paces.iter().all(|it| it.id != **id))?;
        let help = crate::suggest(&id.0, paces.iter().map(|pace| pace.id.0.as_str()));
        let fault = Fault::new(Code::UnknownId, format!("there is no pace `{id}`"), help);
        Some(fault.at("difficulties/suggested_pace"))
    }
}

/// What differs in a stage at one difficulty. A list replaces the stage's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variation {
    /// In place of the stage's goals.
    #[schemars(length(max = 100))]
    pub goals: Option<Vec<Goal>>,
    /// In place of what loses the stage.
    #[schemars(length(max = 100))]
    pub lose_when: Option<Vec<Goal>>,
    /// In place of the stage's clock.
    #[schemars(range(min = 1))]
    pub clock_s: Option<Seconds>,
    /// In place of the colours in use at the start.
    #[schemars(length(min = 3, max = 6))]
    pub colors: Option<Vec<Color>>,
    /// In place of the speed steps at the start.
    #[schemars(range(max = 1000))]
    pub speed_steps: Option<u32>,
    /// In place of the scripted attacks.
    #[schemars(length(max = 100))]
    pub hazards: Option<Vec<Hazard>>,
    /// In place of the stage's events.
    #[schemars(length(max = 1000))]
    pub events: Option<Vec<Event>>,
    /// The chances of new cubes that differ from the stage's.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<CubeId, PerMille>")]
    pub feed_cubes: BTreeMap<CubeId, PerMille>,
    /// The figures of the rules that differ from the stage's.
    #[serde(default)]
    pub overrides: Overrides<Rules>,
    /// The same, in a game of falling pieces.
    pub fall: Option<Inheriting<FallRules>>,
    /// The same, in a game of swaps.
    pub swap: Option<Inheriting<SwapRules>>,
    /// What differs in a duel's opponent.
    pub opponent: Option<OpponentChanges>,
    /// How each of these bots is meant to fare at this difficulty. The stage's own bands do not apply to it.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<BotId, Band>")]
    pub balance: BTreeMap<BotId, Band>,
}

/// What differs in a duel's opponent at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OpponentChanges {
    /// How they play.
    pub bot: Option<BotId>,
    /// How fast they think and press, as a percentage of their bot's own pace.
    #[schemars(range(min = 1, max = 1000))]
    pub speed: Option<u32>,
}

/// How much harder than the stage before it a campaign's stage may be, for one bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SteepestStep {
    /// The difficulty that it holds for; without it, "original".
    pub difficulty: Option<DifficultyId>,
    /// Who plays.
    pub bot: BotId,
    /// The most points that the bot's win rate may fall by, from one stage to the next.
    pub fall: Percent,
}

impl SteepestStep {
    /// Whether it holds for this difficulty.
    pub fn is_for(&self, difficulty: &DifficultyId) -> bool {
        self.difficulty.as_ref().map_or(difficulty.is_original(), |own| own == difficulty)
    }
}

impl Stage {
    /// The stage as it is under a variation.
    pub(crate) fn varied(&self, variation: &Variation) -> Self {
        fn extended<T: Clone>(
            own: &Option<Inheriting<T>>,
            changes: &Option<Inheriting<T>>,
        ) -> Option<Inheriting<T>> {
            let (own, Some(changes)) = (own.as_ref()?, changes) else { return own.clone() };
            let extends = changes.extends.clone().or(own.extends.clone());
            Some(Inheriting { extends, own: own.own.under(&changes.own) })
        }
        let Variation { goals, lose_when, colors, hazards, events, .. } = variation.clone();
        let mut terms = (*self.terms).clone();
        terms.goals = goals.unwrap_or(terms.goals);
        terms.lose_when = lose_when.unwrap_or(terms.lose_when);
        terms.colors = colors.unwrap_or(terms.colors);
        terms.hazards = hazards.unwrap_or(terms.hazards);
        terms.events = events.unwrap_or(terms.events);
        terms.clock_s = variation.clock_s.or(terms.clock_s);
        terms.speed_steps = variation.speed_steps.unwrap_or(terms.speed_steps);
        terms.feed_cubes.extend(&variation.feed_cubes);
        let changes = variation.opponent.as_ref();
        let opponent = self.opponent.clone().map(|own| Opponent {
            bot: changes.and_then(|it| it.bot.clone()).unwrap_or(own.bot),
            speed: changes.and_then(|it| it.speed).unwrap_or(own.speed),
            character: own.character,
        });
        Self {
            terms: Arc::new(terms),
            overrides: self.overrides.under(&variation.overrides),
            fall: extended(&self.fall, &variation.fall),
            swap: extended(&self.swap, &variation.swap),
            opponent,
            balance: variation.balance.clone(),
            difficulties: BTreeMap::new(),
            ..self.clone()
        }
    }

    pub(super) fn variation_faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (id, variation) in &self.difficulties {
            let mut own = super::stage::band_faults(&variation.balance);
            if id.is_original() {
                let message = "at `original`, a stage is as its own fields have it";
                own.push(Fault::new(Code::Contradiction, message, "change those instead"));
            }
            let idle = [
                ("fall", variation.fall.is_some() && self.fall.is_none()),
                ("swap", variation.swap.is_some() && self.swap.is_none()),
                ("opponent", variation.opponent.is_some() && self.opponent.is_none()),
            ];
            own.extend(idle.into_iter().filter(|it| it.1).map(|(field, _)| {
                let message = format!("the stage has no `{field}` to change");
                Fault::new(Code::Contradiction, message, "take it out").at(field)
            }));
            faults.extend(
                own.into_iter().map(|fault| fault.at(ValuePath::from("difficulties").key(&id.0))),
            );
        }
        faults
    }
}
