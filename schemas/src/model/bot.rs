//! How a computer player plays.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Inheritable, Millis, Percent};
use crate::Kind;

/// A computer player: its pace, its skill and its taste.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BotProfile {
    /// How it chooses turns.
    pub brain: Brain,
    /// From one key press to the next.
    #[schemars(range(min = 1, max = 10_000))]
    pub key_ms: Millis,
    /// How long it thinks before each plan.
    #[schemars(range(min = 1, max = 60_000))]
    pub plan_ms: Millis,
    /// The chance that it turns the wrong way.
    pub slips: Percent,
    /// When it builds and levels.
    pub stack: StackHabits,
    /// How far it looks ahead.
    pub search: SearchBudget,
    /// What it likes in the boards that it imagines.
    pub weights: Weights,
    /// How it places falling pieces.
    pub fall: FallHabits,
    /// How it chooses swaps.
    pub swap: SwapHabits,
}

/// How a bot places falling pieces. A negative weight is a dislike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallHabits {
    /// Whether it thinks where the next piece will go too.
    pub foresees: bool,
    /// Each row cleared.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub row: i32,
    /// Each row of height at which a piece comes to rest.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub height: i32,
    /// Each empty cell that is left with a block above it.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub hole: i32,
    /// Each side of a block, or of the well, that is left open.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub edge: i32,
    /// Each helpful item that it sets off, and as much against each harmful one. Without it, it does not see items.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub item: Option<i32>,
}

/// How a bot chooses swaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapHabits {
    /// How many of the board's moves it notices.
    #[schemars(range(min = 1, max = 1000))]
    pub notices: u32,
    /// Whether it thinks what will fall into line afterwards.
    pub foresees: bool,
}

impl BotProfile {
    /// The same player, thinking and pressing at this percentage of its pace.
    pub fn at_speed(&self, percent: u32) -> Self {
        let paced = |time: Millis| Millis((time.0 * 100 / percent.max(1)).max(1));
        Self { key_ms: paced(self.key_ms), plan_ms: paced(self.plan_ms), ..self.clone() }
    }
}

impl Inheritable for BotProfile {
    const KIND: Kind = Kind::Bot;
}

/// How a bot chooses turns.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Brain {
    /// Works down a list: build, level, gather four, bring more, arrange a combo.
    Priorities,
    /// Beam search, guided by the weights.
    Search,
}

/// When a bot builds and levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StackHabits {
    /// It builds no column higher than this.
    #[schemars(range(max = 63))]
    pub build_to: u8,
    /// A column under this height is low.
    #[schemars(range(max = 63))]
    pub low_rows: u8,
    /// It starts building when this many columns are low.
    #[schemars(range(min = 1, max = 64))]
    pub low_columns: u8,
    /// A column above this height is in danger.
    #[schemars(range(min = 1, max = 63))]
    pub level_above: u8,
    /// The priority list levels such a column down to this.
    #[schemars(range(min = 1, max = 63))]
    pub level_to: u8,
}

/// How far a bot looks ahead. It counts boards, not time, so that a game replays exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchBudget {
    /// Boards imagined for one plan, spread over the thinking time. A tray of swaps with more than 128 cells counts as several.
    #[schemars(range(min = 1, max = 200_000))]
    pub nodes: u32,
    /// Boards kept after each turn.
    #[schemars(range(min = 1, max = 1000))]
    pub beam: u32,
    /// The most turns in one plan.
    #[schemars(range(min = 1, max = 12))]
    pub turns: u32,
}

/// The worth of each feature of an imagined board. A negative weight is a dislike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// What clears are worth on one board.
    pub solo: ClearWeights,
    /// What they are worth in a duel, where points win nothing.
    pub duel: ClearWeights,
    /// What each attack sent in a duel is worth.
    pub attacks: AttackWeights,
    /// How much of a colour's best attack, cube for cube, it counts as spent when it clears that colour.
    pub thrift: Percent,
    /// Each second put on the clock.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub extra_second: i32,
    /// Each two touching cubes of one colour that are left.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub touching: i32,
    /// Each three of one colour that are left joined.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub three: i32,
    /// Each item left.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub item: i32,
    /// Each cell of a pair or rock left.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub bonded: i32,
    /// Each cube left just above `level_above`, and three times as much for each row further.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub danger: i32,
    /// Each row of difference between neighbouring columns.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub uneven: i32,
    /// Each second spent while nothing shakes.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub second: i32,
    /// Each second spent while cubes shake.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub shaking_second: i32,
    /// Each cube's worth of progress toward goals of colours, kinds and marked cells, among swaps too. Without it, a burst's.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub goal: Option<i32>,
}

/// The worth of clears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClearWeights {
    /// Each 10 points scored.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub points: i32,
    /// Each cube cleared.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub cleared: i32,
    /// Each burst, under way or ready to follow.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub burst: i32,
    /// Each further step of a combo.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub combo: i32,
}

/// The worth of attacks: for each grey, row, pair or rock, and otherwise for the whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackWeights {
    /// Each grey.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub grey: i32,
    /// Each row of fence.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub fence: i32,
    /// Blindness.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub blind: i32,
    /// Each pair glued.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub glue: i32,
    /// A big frame.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub big_frame: i32,
    /// Each rock.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub rocks: i32,
    /// A reversal.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub reverse: i32,
}
