//! The details of a board of cubes in play, and of the figures around it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Millis, PerMille, Percent, Rgba, SpriteId};

/// The details of a board of cubes, and of its effects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BoardStyle {
    /// The shading of the board's top row and waiting row.
    pub well: WellStyle,
    /// How the cubes move.
    pub cubes: CubeStyle,
    /// How the frame moves.
    pub frame: FrameStyle,
    /// The pop-ups of a clear: its points, "N combo" and "N chain".
    pub popups: PopupStyle,
    /// The signs of attacks, and their flight from board to board.
    pub attacks: AttackStyle,
    /// Over each cell that `ClearMarked` still asks for.
    pub marked: SpriteId,
    /// The height of the figure that a cube's timer shows, as a share of the cube's.
    pub countdown_size: Percent,
    /// How far a cube of a kind that has no `shaking` picture trembles in a chain, in degrees.
    #[schemars(range(min = 0, max = 45))]
    pub tremble: f32,
    /// How far confetti sways to each side as it falls, in the units of `effects.confetti`.
    #[schemars(range(min = 0, max = 10))]
    pub confetti_sway: f32,
    /// How fast confetti sways. At 6.28 it goes there and back once a second.
    #[schemars(range(min = 0, max = 50))]
    pub confetti_sway_speed: f32,
}

/// The shading of the board's top row and waiting row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WellStyle {
    /// How solid the warning strip behind the top row is. Its colour is `palette.danger`.
    pub top_row_opacity: Percent,
    /// How solid the warning strip is once the stack reaches `moods.worried_rows`.
    pub worried_opacity: Percent,
    /// The colour behind the waiting row.
    pub waiting_shade: Rgba,
    /// How bright the waiting row's cubes are before they rise, from 0 for black to 255 for their own colours.
    pub waiting_brightness: u8,
    /// The width of the gauges of a shake's time left, on each side of the board, in cubes. At 0 there are none.
    #[schemars(range(min = 0, max = 2))]
    pub shake_gauge_width: f32,
    /// Those gauges turn from `palette.good` to `palette.danger` when this little time is left.
    #[schemars(range(max = 60_000))]
    pub shake_hurry_ms: Millis,
}

/// How the cubes move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CubeStyle {
    /// How far each cube's animation runs ahead of the one before, so that they do not all blink together.
    #[schemars(range(max = 10_000))]
    pub stagger_ms: Millis,
    /// How far cubes draw in towards the frame's centre, halfway through a turn.
    pub turn_pull: Percent,
    /// How much cubes shrink, halfway through a turn.
    pub turn_shrink: Percent,
    /// The share of `timing.stage_ms` that one cube takes to appear, while the board builds itself.
    #[schemars(range(min = 1))]
    pub pop_share: Percent,
    /// How fast a lost board turns black and white. At 1 it takes all of `timing.finish_ms`, and at 2 half.
    #[schemars(range(min = 0.1, max = 50))]
    pub drain_speed: f32,
    /// The size, in cubes, of the picture that plays over a pair as it is glued.
    #[schemars(range(min = 0, max = 8))]
    pub fuse_size: f32,
}

/// How the frame moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FrameStyle {
    /// How many times the frame swings to one side or the other at a refused turn.
    #[schemars(range(max = 20))]
    pub nudge_swings: u8,
    /// How far the frame swings at a refused turn, in cubes. The swings die away from this.
    #[schemars(range(min = 0, max = 2))]
    pub nudge_distance: f32,
    /// The size of a blind frame while it flashes, as a multiple of its usual size.
    #[schemars(range(min = 0.25, max = 4))]
    pub blind_scale: f32,
}

/// The pop-ups of a clear: its points, "N combo" and "N chain".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PopupStyle {
    /// The box of the points that a clear scores.
    pub points: PopupBox,
    /// The box of the picture behind "N combo" or "N chain".
    pub picture: PopupBox,
    /// The box of the number in "N combo" or "N chain".
    pub count: PopupBox,
    /// The box of the word in "N combo" or "N chain".
    pub text: PopupBox,
    /// The size of the word in "N combo" or "N chain", in cubes.
    #[schemars(range(min = 0.1, max = 4))]
    pub text_size: f32,
    /// How far "N combo" is above "N chain" when a clear earns both, in cubes.
    #[schemars(range(min = 0, max = 8))]
    pub spacing: f32,
}

/// The box of one part of a pop-up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PopupBox {
    /// How far the box's centre is to the right of the pop-up's, in cubes.
    #[schemars(range(min = -8, max = 8))]
    pub x: f32,
    /// The box's width, in cubes.
    #[schemars(range(min = 0.1, max = 16))]
    pub width: f32,
    /// The box's height, in cubes.
    #[schemars(range(min = 0.1, max = 16))]
    pub height: f32,
}

/// The signs of attacks, and their flight from board to board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AttackStyle {
    /// The size of an attack's badge along the top of the board, in cubes.
    #[schemars(range(min = 0.1, max = 4))]
    pub badge_size: f32,
    /// From one badge's centre to the next, in cubes, for the attacks in force.
    #[schemars(range(min = 0, max = 4))]
    pub badge_spacing: f32,
    /// From one badge's centre to the next, in cubes, for the attacks on their way.
    #[schemars(range(min = 0, max = 4))]
    pub incoming_spacing: f32,
    /// The size of the badge of an attack on its way, in cubes.
    #[schemars(range(min = 0.1, max = 4))]
    pub incoming_size: f32,
    /// How solid the wash of `palette.danger` over the top of the board is, while an attack is on its way.
    pub alarm_opacity: Percent,
    /// How many rows that wash takes to fade out.
    #[schemars(range(min = 0, max = 64))]
    pub alarm_rows: f32,
    /// How solid the badge of an attack on its way is, between its flashes.
    pub incoming_opacity: Percent,
    /// How solid the sign on the board is, while the controls are reversed.
    pub reversed_opacity: Percent,
    /// How many bolts would fit across a board, so a larger figure makes them smaller.
    #[schemars(range(min = 1, max = 20))]
    pub bolts_across: f32,
    /// How high a bolt's flight arches. At 0 it is straight, and each 4 lifts its middle by the bolt's
    /// own size.
    #[schemars(range(min = 0, max = 40))]
    pub bolt_arc: f32,
    /// How many fading copies follow a bolt.
    #[schemars(range(max = 6))]
    pub bolt_trail: u8,
    /// How far each copy lags behind the one before, as a share of the flight's time.
    pub bolt_trail_gap: PerMille,
}

/// The details of the figures and banners around a board in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HudStyle {
    /// The colour of the empty part of a gauge, such as a goal's or a replay's.
    pub gauge_track: Rgba,
    /// How much the clock's digits swell at each second, once time is short.
    pub hurry_pulse: Percent,
    /// In a match, how solid the star of a round that is not won yet is.
    pub unlit_star_opacity: Percent,
    /// The share of the height under a goal's label that its figure takes. The gauge takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub goal_figure_share: Percent,
    /// In the reminder of the keys, the share of a row's width that the key takes. Its name takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub key_share: Percent,
    /// How far banners such as "Ready" are above the middle of the canvas, as a multiple of `text.banner`.
    #[schemars(range(min = -10, max = 10))]
    pub banner_lift: f32,
    /// The height of a goal in a list of them, as a multiple of its text's size.
    #[schemars(range(min = 1, max = 10))]
    pub goal_row_height: f32,
    /// How long each page of goals is shown, when they do not all fit.
    #[schemars(range(min = 100, max = 60_000))]
    pub goal_page_ms: Millis,
    /// Where the goals are told as a stage begins.
    pub briefing: super::Area,
    /// How many goals are told at once, there or on a skin's start card.
    #[schemars(range(min = 1, max = 20))]
    pub briefing_goals: u8,
    /// Whether a list of goals takes the logo's place, where the goals' own box is too narrow for sentences.
    pub goals_replace_logo: bool,
    /// Where the Build button is, while the player uses a finger or the mouse.
    pub build: super::BuildButtons,
    /// A match between two people; without it, the duel's layout.
    pub two_players: Option<super::PlayLayout>,
    /// What the count after a pause starts from. At 0 there is none.
    #[schemars(range(max = 9))]
    pub resume_count: u8,
    /// How long each number of that count is shown.
    #[schemars(range(min = 1, max = 10_000))]
    pub resume_step_ms: Millis,
    /// Whether a puzzle's buttons are side by side, and not in a column.
    pub puzzle_buttons_across: bool,
}
