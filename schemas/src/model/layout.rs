//! Where things go on the canvas.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A box on the canvas: left, top, width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Area(
    /// From the canvas's left edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub f32,
    /// From the canvas's top edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub f32,
    /// The width.
    #[schemars(range(min = 1, max = 4000))]
    pub f32,
    /// The height.
    #[schemars(range(min = 1, max = 4000))]
    pub f32,
);

/// Where things go. The canvas is scaled to fit the window, and backgrounds fill the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub width: f32,
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub height: f32,
    /// The height of a button or a line of a list.
    #[schemars(range(min = 10, max = 400))]
    pub row: f32,
    /// Between buttons, and inside panels.
    #[schemars(range(min = 0, max = 100))]
    pub gap: f32,
    /// The well's edge around a board.
    #[schemars(range(min = 0, max = 100))]
    pub rim: f32,
    /// Menus in general.
    pub page: PageLayout,
    /// The title.
    pub title: TitleLayout,
    /// The character select.
    pub cast: CastLayout,
    /// Scripts.
    pub dialogue: DialogueLayout,
    /// Play on one board.
    pub solo: PlayLayout,
    /// Play on two.
    pub duel: PlayLayout,
    /// The results.
    pub results: ResultsLayout,
    /// The congratulations.
    pub ending: EndingLayout,
    /// A puzzle, where it differs from play on one board.
    pub puzzle: PuzzleLayout,
    /// The first player's half of the screen before a match. The second's is its mirror image.
    pub lobby: LobbyLayout,
    /// The height of the bar under a replay.
    #[schemars(range(min = 20, max = 400))]
    pub replay_bar: f32,
}

/// A puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PuzzleLayout {
    /// What the character says.
    pub tip: Area,
    /// The buttons that undo, hint and start again.
    pub buttons: Area,
}

/// One player's half of the screen before a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LobbyLayout {
    /// The character.
    pub portrait: Area,
    /// The choices.
    pub panel: Area,
}

/// Menus in general.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageLayout {
    /// The screen's name.
    pub heading: Area,
    /// The panel of settings, help or stages.
    pub sheet: Area,
    /// A list of buttons, centred in this.
    pub menu: Area,
    /// A line about the button under the cursor.
    pub note: Area,
    /// The text above a question's answers.
    pub question: Area,
    /// The button that leaves.
    pub back: Area,
    /// Which keys confirm and go back.
    pub hint: Area,
    /// A passing notice.
    pub notice: Area,
}

/// The title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TitleLayout {
    /// The logo.
    pub logo: Area,
    /// The game's name in the player's language.
    pub name: Area,
    /// The buttons.
    pub menu: Area,
    /// The characters, in the order of the cast.
    pub cast: Vec<Area>,
    /// The loading bar.
    pub progress: Area,
}

/// The character select.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CastLayout {
    /// The row of all the characters.
    pub cards: Area,
    /// The one under the cursor, when there is no opponent.
    pub alone: Area,
    /// The one under the cursor, before a duel.
    pub player: Area,
    /// Their first opponent.
    pub opponent: Area,
    /// The line about them.
    pub about: Area,
}

/// Scripts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DialogueLayout {
    /// The actor on the left.
    pub left: Area,
    /// The actor on the right.
    pub right: Area,
    /// The name plate of the left.
    pub left_name: Area,
    /// The name plate of the right.
    pub right_name: Area,
    /// The box.
    pub text_box: Area,
    /// The words in it.
    pub text: Area,
    /// A demonstration.
    pub demo: Area,
    /// The button that skips the script.
    pub skip: Area,
}

/// Play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayLayout {
    /// The logo.
    pub logo: Area,
    /// The stage's number, or the level.
    pub stage: Area,
    /// The clock.
    pub clock: Area,
    /// The goals, or the best score.
    pub goals: Option<Area>,
    /// A reminder of the keys.
    pub keys: Option<Area>,
    /// The button that pauses.
    pub pause: Area,
    /// One for each board.
    #[schemars(length(min = 1, max = 2))]
    pub sides: Vec<SideLayout>,
}

/// One player's part of the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideLayout {
    /// The board and its waiting row, as large as fits.
    pub board: Area,
    /// The score.
    pub score: Area,
    /// The character.
    pub portrait: Area,
    /// Their name plate.
    pub name: Area,
    /// Their shouts.
    pub bubble: Area,
}

/// The results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResultsLayout {
    /// The played character.
    pub portrait: Area,
    /// What they say.
    pub bubble: Area,
    /// The figures.
    pub panel: Area,
    /// The buttons.
    pub menu: Area,
}

/// The congratulations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EndingLayout {
    /// The played character.
    pub player: Area,
    /// The rest of the cast, in order.
    pub others: Vec<Area>,
    /// The thanks.
    pub thanks: Area,
}
