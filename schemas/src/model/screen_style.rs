//! The proportions, counts and tints of the screens outside play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Millis, PerMille, Percent, Rgba};

/// The details of the menus and the other screens outside play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ScreenStyle {
    /// The rows of lists, such as the settings and the replays.
    pub lists: ListStyle,
    /// The screens of settings and controls.
    pub settings: SettingsStyle,
    /// How characters are drawn outside play.
    pub characters: CharacterStyle,
    /// The screen where a stage is picked.
    pub stage_select: StageSelectStyle,
    /// The rows of a leaderboard.
    pub leaderboard: LeaderboardStyle,
    /// The list of replays, and the bar under a replay.
    pub replays: ReplayStyle,
    /// The share of a help page's width that its demonstration takes.
    #[schemars(range(min = 5, max = 95))]
    pub help_demo_share: Percent,
    /// The share of the About panel's height that the logo takes.
    #[schemars(range(min = 5, max = 95))]
    pub about_logo_share: Percent,
    /// Before a match, the share of the width of a panel's top row that the player's name takes. Their
    /// keys take the rest.
    #[schemars(range(min = 5, max = 95))]
    pub lobby_name_share: Percent,
    /// The share of the width of a row of the results that its label takes. The figure takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub results_label_share: Percent,
    /// The least height of anything that is tapped, in canvas units.
    #[schemars(range(min = 0, max = 400))]
    pub least_button: f32,
    /// The height of the line about a game under "More games", as a multiple of `layout.row`.
    #[schemars(range(min = 0.2, max = 10))]
    pub more_games_about_height: f32,
    /// The second player's part of the screen before a match; without it, the first's mirror image.
    pub lobby_second: Option<super::LobbyLayout>,
    /// The look of choices, prompts, marked words and maps.
    pub story: super::StoryStyle,
}

/// The rows of lists, such as the settings and the replays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListStyle {
    /// How solid the strip behind a row is, while the cursor is elsewhere. Its colour is `palette.faint`.
    pub row_opacity: Percent,
    /// The share of a row's width that its label takes. The value takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub label_share: Percent,
}

/// The screens of settings and controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SettingsStyle {
    /// How much one press changes the volume of the music or the effects.
    #[schemars(range(min = 1))]
    pub volume_step: Percent,
    /// How much one press changes the wait before a held key repeats.
    #[schemars(range(min = 1, max = 1000))]
    pub repeat_delay_step_ms: Millis,
    /// How much one press changes the time between a held key's repeats.
    #[schemars(range(min = 1, max = 500))]
    pub repeat_every_step_ms: Millis,
    /// The most keys that are shown for one control, beside its gamepad button.
    #[schemars(range(min = 1, max = 6))]
    pub keys_shown: u8,
}

/// How characters are drawn outside play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CharacterStyle {
    /// On the title, how far each character's animation runs ahead of the one before, so that they do
    /// not move in step.
    #[schemars(range(max = 10_000))]
    pub title_stagger_ms: Millis,
    /// At the congratulations, how far each character's animation runs ahead of the one before.
    #[schemars(range(max = 10_000))]
    pub ending_stagger_ms: Millis,
    /// Multiplies the colours of an actor in a script while the other one speaks. White changes nothing.
    pub listener_tint: Rgba,
    /// Multiplies the colours of the characters on the cards that the cursor is not on. White changes nothing.
    pub card_tint: Rgba,
    /// The share of a character card's height that the portrait takes. The name plate takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub card_portrait_share: Percent,
    /// The width of the whole character on a card, as a multiple of the portrait's height.
    #[schemars(range(min = 0.25, max = 8))]
    pub card_figure_width: f32,
    /// The height of the whole character on a card, as a multiple of the portrait's height. Only the top shows.
    #[schemars(range(min = 0.25, max = 8))]
    pub card_figure_height: f32,
    /// How many rows the character cards are in.
    #[schemars(range(min = 1, max = 10))]
    pub card_rows: u8,
}

/// The screen where a stage is picked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StageSelectStyle {
    /// How many chapters are in view at once, one to a row. A longer campaign scrolls.
    #[schemars(range(min = 1, max = 12))]
    pub chapters_shown: u8,
    /// A row has room for at least this many stages, so that the cards of short chapters are not too wide.
    #[schemars(range(min = 1, max = 12))]
    pub min_columns: u8,
    /// The most stages of a chapter that are in view at once, whatever `min_columns` is. A longer
    /// chapter scrolls.
    #[schemars(range(min = 1, max = 12))]
    pub max_columns: u8,
    /// The share of a row's width that the chapter's name takes. Its stages take the rest.
    #[schemars(range(min = 5, max = 95))]
    pub name_share: Percent,
    /// Whether a chapter's name is above its stages. `name_share` is then a share of the row's height.
    pub name_above: bool,
    /// Multiplies the colours of the card of a stage that is not open yet. White changes nothing.
    pub locked_tint: Rgba,
    /// How solid the card of a stage that is not open yet is, while the cursor is elsewhere.
    pub locked_opacity: Percent,
}

/// The rows of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LeaderboardStyle {
    /// The column of the row's number.
    pub place: ColumnSpan,
    /// The column of the character's head.
    pub portrait: ColumnSpan,
    /// The column of the player's name and the date.
    pub name: ColumnSpan,
    /// The column of the level that was reached.
    pub level: ColumnSpan,
    /// The column of the game's length.
    pub time: ColumnSpan,
    /// The column of the score.
    pub score: ColumnSpan,
    /// The column of the arrow that marks a result with a replay.
    pub arrow: ColumnSpan,
    /// The height of the whole character, as a multiple of the row's height. Only the top shows.
    #[schemars(range(min = 0.25, max = 8))]
    pub figure_height: f32,
    /// How solid the number of a row with no result is.
    pub empty_opacity: Percent,
    /// The most characters in a player's name.
    #[schemars(range(min = 1, max = 40))]
    pub name_length: u8,
    /// How many columns the letters are in, where a name is entered.
    #[schemars(range(min = 1, max = 20))]
    pub letter_columns: u8,
}

/// The list of replays, and the bar under a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReplayStyle {
    /// How many rows one page of the list has.
    #[schemars(range(min = 1, max = 30))]
    pub rows_per_page: u8,
    /// The share of a row's width that the stage's name takes.
    #[schemars(range(min = 5, max = 95))]
    pub name_share: Percent,
    /// The column of the date, within the part of a row that is right of its label.
    pub date: ColumnSpan,
    /// The column of the game's length, within the part of a row that is right of its label.
    pub time: ColumnSpan,
    /// The column of the score, within the part of a row that is right of its label.
    pub score: ColumnSpan,
    /// The share of the width of a replay's bar that its progress takes. The time takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub progress_share: Percent,
    /// The share of the width of a replay's bar that the stage's name takes. The reminder of the keys
    /// takes the rest.
    #[schemars(range(min = 5, max = 95))]
    pub title_share: Percent,
    /// How many rows the buttons of a replay's bar are in.
    #[schemars(range(min = 1, max = 4))]
    pub button_rows: u8,
}

/// Where a column lies across a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ColumnSpan {
    /// Where the column starts, as a share of the row's width.
    pub left: PerMille,
    /// The column's width, as a share of the row's width.
    #[schemars(range(min = 1))]
    pub width: PerMille,
}

impl ColumnSpan {
    /// The column's left and right edges, where the row runs from 0 to 1.
    pub fn edges(self) -> (f32, f32) {
        (self.left.fraction(), PerMille(self.left.0.saturating_add(self.width.0)).fraction())
    }
}
