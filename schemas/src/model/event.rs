//! A stage's events: what sets each off, and what follows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, CubeId, Goal, Reward, Scale, Seconds};

/// When something happens, something follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// What sets it off.
    pub when: Trigger,
    /// What follows, in order.
    #[schemars(length(min = 1, max = 100))]
    pub then: Vec<Effect>,
}

/// What sets an event off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    /// A chain clears. n is its cells.
    Chain(Sizes),
    /// A combo ends. n is its steps.
    Combo(Sizes),
    /// Each time that this many more bursts have cleared.
    EveryBursts(#[schemars(range(min = 1))] u32),
    /// Each time that the clock has run this much longer.
    EverySeconds(#[schemars(range(min = 1, max = 86_400))] u32),
    /// The score reaches this.
    AtScore(#[schemars(range(min = 1))] u32),
    /// This level begins.
    AtLevel(#[schemars(range(min = 2))] u32),
    /// Each time that this many more turns or swaps have been made.
    EveryTurns(#[schemars(range(min = 1))] u32),
    /// Each time that a cube of this kind is cleared or broken.
    Cleared(CubeId),
    /// Each time that a cube of this kind exits or escapes.
    Delivered(CubeId),
    /// Each time that this comes to hold.
    Holds(Goal),
}

/// Which sizes count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    /// The least that counts.
    #[schemars(range(min = 1, max = 1000))]
    pub min: u32,
    /// The most; without it, there is no most.
    #[schemars(range(min = 1, max = 1000))]
    pub max: Option<u32>,
}

impl Sizes {
    /// Whether `n` counts.
    pub fn contains(&self, n: u32) -> bool {
        n >= self.min && self.max.is_none_or(|most| n <= most)
    }
}

/// What an event does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Puts time on the clock. n is the trigger's, or else 0.
    AddSeconds(Scale),
    /// Adds to the score. n is the trigger's, or else 0.
    AddPoints(Scale),
    /// Makes the feed one step faster.
    SpeedStep,
    /// Begins the next level.
    LevelUp,
    /// Brings a colour into use.
    AddColor(Color),
    /// Puts an item in the waiting row; or, among swaps, makes the next new piece one.
    Give(Reward),
    /// Announces one scripted attack of this strength.
    Attack(#[schemars(range(max = 1000))] u32),
    /// Takes this off both bounds of every hazard's gap.
    QuickenAttacks(Seconds),
    /// Adds this to every hazard's strength.
    StrengthenAttacks(#[schemars(range(max = 1000))] u32),
    /// Drops this many cubes of a kind in from the top; or, among swaps, makes the next new pieces that kind.
    DropCubes(CubeId, #[schemars(range(min = 1, max = 128))] u32),
    /// Makes this many plain cubes, picked at random, into a kind.
    ConvertCubes(CubeId, #[schemars(range(min = 1, max = 128))] u32),
    /// Allows this many more turns or swaps under `WithinTurns`.
    AddTurns(#[schemars(range(min = 1, max = 1000))] u32),
    /// Loses the stage.
    LoseStage,
    /// Stops the feed for this much more of the time in which it would run. Build still raises the stack.
    PauseFeed(Seconds),
}

impl Event {
    /// Whether it does without the counts of turns, colours and kinds, and cannot end the game.
    pub(super) fn is_simple(&self) -> bool {
        use Trigger::*;
        !matches!(self.when, EveryTurns(_) | Cleared(_) | Delivered(_) | Holds(_))
            && !self.then.iter().any(|it| matches!(it, Effect::LoseStage | Effect::AddTurns(_)))
    }

    pub(super) fn named_kinds(&self) -> impl Iterator<Item = CubeId> {
        let awaited = match &self.when {
            Trigger::Cleared(kind) | Trigger::Delivered(kind) => vec![*kind],
            Trigger::Holds(goal) => {
                let leaves = Goal::leaves(std::slice::from_ref(goal));
                leaves.into_iter().filter_map(|(_, goal)| goal.kind()).collect()
            }
            _ => Vec::new(),
        };
        self.then.iter().filter_map(Effect::made_kind).chain(awaited)
    }
}

impl Effect {
    /// The kind of cube that it brings into play.
    pub fn made_kind(&self) -> Option<CubeId> {
        match self {
            Self::Give(reward) => Some(reward.kind()),
            Self::DropCubes(kind, _) | Self::ConvertCubes(kind, _) => Some(*kind),
            _ => None,
        }
    }

    /// Whether it acts on the waiting row's pace or colours, or on attacks, which a game of swaps lacks.
    pub fn is_for_turning(&self) -> bool {
        use Effect::*;
        matches!(
            self,
            SpeedStep
                | PauseFeed(_)
                | AddColor(_)
                | Attack(_)
                | QuickenAttacks(_)
                | StrengthenAttacks(_)
        )
    }
}
