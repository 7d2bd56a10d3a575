//! What a stage asks for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, CubeId, Seconds};
use crate::ron::ValuePath;

/// Something to achieve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    /// Reach this many points.
    Score(#[schemars(range(min = 1))] u32),
    /// Clear a chain of this many cells.
    Chain(#[schemars(range(min = 1, max = 128))] u32),
    /// Reach this step of a combo.
    Combo(#[schemars(range(min = 1, max = 1000))] u32),
    /// Clear this many bursts.
    Bursts(#[schemars(range(min = 1))] u32),
    /// Reach this level.
    Level(#[schemars(range(min = 2))] u32),
    /// Last this long.
    Survive(Seconds),
    /// Leave no cube on the board.
    EmptyBoard,
    /// Clear this many cubes of a colour. Among swaps, red, yellow, blue, orange, purple and green are pieces 1 to 6.
    ClearColor(Color, #[schemars(range(min = 1))] u32),
    /// Clear this many cubes of a kind. One that its last hit changes counts too.
    ClearKind(CubeId, #[schemars(range(min = 1))] u32),
    /// Clear a cube in each of the stage's `marked` cells.
    ClearMarked,
    /// Have this many cubes of a kind that `exits` or `escapes` leave the board.
    Deliver(CubeId, #[schemars(range(min = 1))] u32),
    /// Have the timers of cubes of a kind run out this many times.
    SetOff(CubeId, #[schemars(range(min = 1))] u32),
    /// Leave no cube of a kind on the board.
    RidOf(CubeId),
    /// Have this many cubes of a kind on the board at once.
    OnBoard(CubeId, #[schemars(range(min = 1))] u32),
    /// Take no more than this many turns or swaps. The stage is lost when they run out, unless it can be won another way.
    WithinTurns(#[schemars(range(min = 1, max = 9999))] u32),
    /// All of these.
    All(#[schemars(length(min = 1, max = 100))] Vec<Goal>),
    /// Any one of these.
    Any(#[schemars(length(min = 1, max = 100))] Vec<Goal>),
}

impl Goal {
    /// The goals that it combines, if it is `All` or `Any`.
    pub fn parts(&self) -> &[Self] {
        if let Self::All(parts) | Self::Any(parts) = self { parts } else { &[] }
    }

    /// The goals that are not `All` or `Any` within a list, each with its path from the list.
    pub fn leaves(goals: &[Self]) -> Vec<(ValuePath, &Self)> {
        let mut leaves = Vec::new();
        for (index, goal) in goals.iter().enumerate() {
            let within = match goal {
                Self::All(_) => "All",
                Self::Any(_) => "Any",
                _ => {
                    leaves.push((index.to_string().into(), goal));
                    continue;
                }
            };
            let inner = Self::leaves(goal.parts()).into_iter();
            leaves.extend(inner.map(|(path, it)| (format!("{index}/{within}/{path}").into(), it)));
        }
        leaves
    }

    /// The kind of cube that it is about.
    pub fn kind(&self) -> Option<CubeId> {
        match self {
            Self::ClearKind(kind, _)
            | Self::Deliver(kind, _)
            | Self::SetOff(kind, _)
            | Self::RidOf(kind)
            | Self::OnBoard(kind, _) => Some(*kind),
            _ => None,
        }
    }

    /// Whether the score, the level, the clock and the number of cubes are enough to judge it.
    pub fn is_simple(&self) -> bool {
        use Goal::*;
        matches!(
            self,
            Score(_) | Chain(_) | Combo(_) | Bursts(_) | Level(_) | Survive(_) | EmptyBoard
        )
    }

    /// The most turns in which all of these goals can hold, if they set any limit.
    pub fn turn_allowance(goals: &[Self]) -> Option<u32> {
        goals.iter().filter_map(Self::own_allowance).min()
    }

    fn own_allowance(&self) -> Option<u32> {
        match self {
            Self::WithinTurns(turns) => Some(*turns),
            Self::All(parts) => Self::turn_allowance(parts),
            Self::Any(parts) => {
                parts.iter().try_fold(0, |most, part| Some(part.own_allowance()?.max(most)))
            }
            _ => None,
        }
    }
}
