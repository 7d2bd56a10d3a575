//! A board, some inputs, and what should come of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Cell, Color, Drawing, FallRules, Goal, Inheriting, Millis, Overrides, Rules, RulesetId,
    StageId, SwapRules,
};

/// A board, some inputs, and what should come of them. A `Settle` ends every scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The ruleset; it may be left out when `stage` is given.
    pub rules: Option<RulesetId>,
    /// Makes it a game of falling pieces: the ruleset that it extends, and the figures that differ.
    pub fall: Option<Inheriting<FallRules>>,
    /// Makes it a game of swaps: the ruleset that it extends, and the figures that differ.
    pub swap: Option<Inheriting<SwapRules>>,
    /// Plays under this stage's colours, goals, clock, hazards and events.
    pub stage: Option<StageId>,
    /// The figures that differ from the ruleset's.
    #[serde(default)]
    pub overrides: Overrides<Rules>,
    /// The starting board; without it, the stage's, or else an empty one.
    pub board: Option<Drawing>,
    /// What wins it; without this, the stage's goals, or else nothing.
    #[schemars(length(max = 100))]
    pub goals: Option<Vec<Goal>>,
    /// The frame's bottom-left cell.
    #[serde(default)]
    pub frame: Cell,
    /// Whether the waiting row fills and rises by itself. Build works either way.
    #[serde(default)]
    pub feed: bool,
    /// The first new pieces: digits for swaps, or for falling pieces a shape and perhaps an item, such as "T apple".
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub dealt: Vec<String>,
    /// The points at the start of a game of falling pieces or of swaps.
    #[serde(default)]
    pub score: u32,
    /// Fixes everything random.
    #[serde(default = "first_seed")]
    pub seed: u64,
    /// What happens, in order.
    #[serde(default)]
    pub steps: Vec<ScenarioStep>,
    /// What should come of it.
    pub expect: Option<Expectation>,
}

impl Scenario {
    /// The fields that a game of falling pieces or of swaps has no use for.
    pub const TURNING_ONLY: [&str; 4] = ["rules", "overrides", "frame", "feed"];
    /// The fields that only such a game has a use for.
    pub const SOLO_ONLY: [&str; 2] = ["dealt", "score"];
}

fn first_seed() -> u64 {
    1
}

/// One step of a scenario. A press takes one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum ScenarioStep {
    /// Moves the frame left.
    Left,
    /// Moves the frame right.
    Right,
    /// Moves the frame up.
    Up,
    /// Moves the frame down.
    Down,
    /// Turns clockwise.
    Cw,
    /// Turns anticlockwise.
    Ccw,
    /// Raises the next row.
    Build,
    /// Clicks the piece at this column and row, in a game of swaps.
    Pick(#[schemars(range(max = 63))] u8, #[schemars(range(max = 63))] u8),
    /// Lets time pass.
    Wait(Millis),
    /// Runs until nothing turns, falls, shakes or is about to.
    Settle,
    /// Receives the attack of a chain of this colour and size. It takes no time.
    Attack(Color, #[schemars(range(min = 1, max = 128))] u32),
}

/// Any of the fields that `roro run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    /// How long it took.
    pub ticks: Option<u32>,
    /// The points at the end.
    pub score: Option<u64>,
    /// Whether the game was lost.
    pub lost: Option<bool>,
    /// Whether the stage's goals were reached.
    pub won: Option<bool>,
    /// The frame's bottom-left cell at the end.
    pub frame: Option<Cell>,
    /// The frame's side at the end.
    pub frame_side: Option<u8>,
    /// The board at the end.
    pub board: Option<Drawing>,
    /// How many cubes are in the waiting row.
    pub waiting: Option<u32>,
    /// How many cells of the board are filled.
    pub cubes: Option<u32>,
    /// What is left on the stage's clock.
    pub clock_ticks: Option<u32>,
    /// The level reached.
    pub level: Option<u32>,
    /// The speed steps in force.
    pub speed_steps: Option<u32>,
    /// Every burst, in order.
    pub bursts: Option<Vec<ExpectedBurst>>,
    /// What a duel would have sent, in order.
    pub attacks: Option<Vec<ExpectedAttack>>,
    /// "arrow", "cross", "sun" or another kind's id, as earned; or the items of falling pieces, as they act.
    pub rewards: Option<Vec<String>>,
    /// The kinds of attack, or the items, in force at the end.
    pub effects: Option<Vec<String>>,
    /// The cells of the falling piece, or the piece that is picked, from the bottom left.
    pub piece: Option<Vec<Cell>>,
    /// The steps that the falling piece has glided below those cells.
    pub glided: Option<u8>,
    /// The two cells of the hint, if one is shown.
    pub hint: Option<Vec<Cell>>,
    /// How many times the board was reshuffled.
    pub shuffles: Option<u32>,
}

/// Any of a burst's fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedBurst {
    /// When it cleared.
    pub tick: Option<u32>,
    /// Its step in the combo.
    pub combo: Option<u32>,
    /// What it scored.
    pub points: Option<u64>,
    /// From the lowest, then leftmost.
    pub chains: Option<Vec<ExpectedChain>>,
}

/// Any of a chain's fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedChain {
    /// Its letter.
    pub color: Option<String>,
    /// Its size.
    pub cells: Option<u32>,
}

/// Any of an attack's fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectedAttack {
    /// "grey", "fence", "blind", "glue", "big_frame", "rocks", "reverse", "drop" or "infect".
    pub kind: Option<String>,
    /// Greys, rows, pairs, rocks or the frame's side.
    pub amount: Option<u32>,
    /// How long it lasts.
    pub ms: Option<u32>,
}
