//! Dialogue inside a stage, and the stars that a stage can earn. The rules read none of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Cell, Condition, Goal, LocalId, PuzzleTurn, Seconds, Text, VariableId};

/// Something that is said, or remembered, at most once in each game of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Moment {
    /// Stays the same when the moment is changed or moved.
    pub id: LocalId,
    /// What sets it off.
    pub when: Milestone,
    /// It happens only if this held as the game began.
    pub only_if: Option<Condition>,
    /// What follows, in order. Variables change when the game ends.
    #[schemars(length(min = 1, max = 100))]
    pub then: Vec<Reaction>,
}

/// A point in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Milestone {
    /// The game begins.
    Start,
    /// The player achieves this.
    Reached(Goal),
    /// The clock is down to this.
    TimeLeft(Seconds),
    /// This many cells of the player's board are filled.
    Filled(#[schemars(range(min = 1, max = 4096))] u32),
    /// The game is won.
    Won,
    /// The game is lost.
    Lost,
}

/// What a moment does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Reaction {
    /// A few words, while play goes on.
    Bark(Bark),
    /// Holds the game until the player has done something.
    Prompt(Prompt),
    /// Sets or clears a flag.
    Set(VariableId, bool),
    /// Adds to a counter, as far as its bounds allow.
    Add(VariableId, i32),
}

/// A few words, while play goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bark {
    /// Stays the same when the line is reworded or moved.
    pub id: LocalId,
    /// The speaker, or "player"; without it, the narrator.
    pub who: Option<Actor>,
    /// The words.
    pub text: Text,
}

/// Holds the game until the player has done something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prompt {
    /// Stays the same when the line is reworded or moved.
    pub id: LocalId,
    /// The speaker, or "player"; without it, the narrator.
    pub who: Option<Actor>,
    /// The cells that it points at, each as a column and a row from the bottom left.
    #[serde(default)]
    #[schemars(length(max = 128))]
    pub cells: Vec<Cell>,
    /// What the player must do. Until then, time passes only while their presses act.
    #[serde(default)]
    pub wait_for: Task,
    /// The words.
    pub text: Text,
}

/// What a prompt waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Task {
    /// A tap or a key, once it has been read.
    #[default]
    Read,
    /// A step in any direction.
    Move,
    /// A turn, anywhere.
    Turn,
    /// This very turn, which is marked on the board. Any other is refused.
    TurnAt(PuzzleTurn),
    /// A press of Build.
    Build,
    /// Any clear.
    Clear,
}

/// What earns a star, when the stage is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Star {
    /// The win itself.
    Win,
    /// Achieving this on the way.
    Reach(Goal),
    /// Winning in no more time than this.
    Within(Seconds),
    /// Winning with at least this on the clock.
    TimeLeft(Seconds),
    /// Solving a puzzle in no more turns than its par.
    Par,
}

impl Milestone {
    /// Whether it is the game's end.
    pub fn is_result(&self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

impl Reaction {
    /// The id, the speaker and the words of a bark or a prompt.
    pub fn line(&self) -> Option<(&LocalId, Option<&Actor>, &Text)> {
        match self {
            Self::Bark(Bark { id, who, text }) | Self::Prompt(Prompt { id, who, text, .. }) => {
                Some((id, who.as_ref(), text))
            }
            Self::Set(..) | Self::Add(..) => None,
        }
    }
}
