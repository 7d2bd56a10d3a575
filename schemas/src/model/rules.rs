//! The figures of the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AttackTable, AttackTableId, BoardSize, CubeId, Inheritable, Millis, Percent, Reward, Scale,
    Speed,
};
use crate::{Code, Fault, Kind, limits};

/// Every figure of the game's rules. Times round up to whole ticks, of which there are 60 a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The well.
    pub board: BoardRules,
    /// The waiting row, and how it rises.
    pub feed: FeedRules,
    /// The frame that turns cubes.
    pub frame: FrameRules,
    /// How fast cubes fall.
    pub falling: FallingRules,
    /// What matches, and how long it shakes.
    pub chains: ChainRules,
    /// What a burst is worth.
    pub score: ScoreRules,
    /// The items that play earns.
    pub rewards: RewardRules,
    /// What chains send in a duel, and what scripted attacks draw from.
    pub attacks: AttackTableId,
}

impl Rules {
    /// The kinds of cube that its rewards and these attacks bring into play.
    pub(crate) fn dealt_kinds<'a>(
        &'a self,
        attacks: &'a AttackTable,
    ) -> impl Iterator<Item = CubeId> + 'a {
        let earned =
            self.rewards.combos.iter().flat_map(|row| &row.items).chain(&self.rewards.waited);
        let sent = attacks.rows.values().filter_map(|row| row.effect.made_kind());
        earned.map(|reward| reward.kind()).chain(sent)
    }
}

impl Inheritable for Rules {
    const KIND: Kind = Kind::Ruleset;
}

/// The well.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardRules {
    /// Columns. A board has at most 128 cells.
    #[schemars(range(min = 2, max = 64))]
    pub width: u8,
    /// Rows. A cube at rest in the top one loses the game.
    #[schemars(range(min = 2, max = 64))]
    pub height: u8,
    /// A cube's side in design pixels, which speeds are given in.
    #[schemars(range(min = 1, max = 1000))]
    pub cube_px: u32,
    /// The rows dealt to a stage that draws no board.
    #[schemars(range(max = 63))]
    pub starting_rows: u8,
}

impl BoardRules {
    /// Its width and height.
    pub fn size(&self) -> BoardSize {
        BoardSize { width: self.width, height: self.height }
    }
}

/// The waiting row, and how it rises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FeedRules {
    /// Between one new cube and the next.
    #[schemars(range(min = 1))]
    pub cube_ms: Millis,
    /// From a full row to the start of its slide.
    pub wait_ms: Millis,
    /// The slide up. The rise takes effect at its end.
    pub slide_ms: Millis,
    /// What one speed step leaves of those three times.
    #[schemars(range(min = 1))]
    pub speed_step: Percent,
    /// Speed steps never make a whole row quicker than this.
    pub fastest_cycle_ms: Millis,
}

/// The frame that turns cubes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FrameRules {
    /// Cells along its side.
    #[schemars(range(min = 2, max = 11))]
    pub side: u8,
    /// One turn.
    #[schemars(range(min = 1, max = 60_000))]
    pub turn_ms: Millis,
}

/// How fast cubes fall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallingRules {
    /// Of a cube with nothing under it.
    #[schemars(range(min = 1))]
    pub speed: Speed,
    /// How many times as fast the cubes of an attack fall.
    #[schemars(range(min = 1, max = 100))]
    pub attack_times: u32,
}

/// What matches, and how long it shakes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChainRules {
    /// The fewest cubes of one colour that make a chain. A pair or rock counts as one.
    #[schemars(range(min = 2, max = 128))]
    pub cubes: u32,
    /// From the start of a burst to its clear.
    #[schemars(range(min = 1, max = 60_000))]
    pub shake_ms: Millis,
    /// How long a cube must touch a shaking chain of its colour to join it.
    #[schemars(range(max = 60_000))]
    pub join_ms: Millis,
    /// What that adds to the shake.
    #[schemars(range(max = 60_000))]
    pub join_adds_ms: Millis,
    /// Between the joins of greys, and of the cubes that an item takes.
    #[schemars(range(max = 60_000))]
    pub take_ms: Millis,
    /// Whether the stage's clock and its attacks wait while cubes shake.
    pub stops_clock: bool,
}

/// What a burst is worth: the sum of its chains, times `together`, times its combo step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoreRules {
    /// Points for a chain of n cells.
    pub chain: Scale,
    /// Multiplies a burst that has two chains or more.
    #[schemars(range(min = 1, max = 1000))]
    pub together: u32,
}

/// The items that play earns. They appear in the waiting row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RewardRules {
    /// A combo earns every row that it has the steps for, once, when it ends.
    #[schemars(length(max = 100))]
    pub combos: Vec<ComboReward>,
    /// For each chain that was completed during a shake and waited its turn.
    #[schemars(length(max = 100))]
    pub waited: Vec<Reward>,
}

/// What a combo's depth adds to its reward.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ComboReward {
    /// The fewest steps that earn it.
    #[schemars(range(min = 2, max = 1000))]
    pub steps: u32,
    /// What it adds.
    #[schemars(length(max = 100))]
    pub items: Vec<Reward>,
}

impl Rules {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let BoardRules { width, height, starting_rows, .. } = self.board;
        let mut faults = Vec::new();
        if usize::from(width) * usize::from(height) > limits::BOARD_CELLS {
            let message =
                format!("{width}x{height} is more than the limit of {} cells", limits::BOARD_CELLS);
            faults.push(
                Fault::new(Code::Limit, message, "make the board narrower or lower")
                    .at("board/width"),
            );
        }
        if starting_rows >= height {
            let message =
                format!("{starting_rows} starting rows reach the top of a board of {height}");
            faults.push(
                Fault::new(Code::Contradiction, message, "deal fewer rows")
                    .at("board/starting_rows"),
            );
        }
        if self.frame.side > width.min(height) {
            let message =
                format!("a frame of {} does not fit a board of {width}x{height}", self.frame.side);
            faults.push(
                Fault::new(Code::Contradiction, message, "make the frame smaller").at("frame/side"),
            );
        }
        faults
    }
}
