//! The game's colours, timings and effects.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AttackLooks, Between, BoardStyle, CubeLooks, HudStyle, Key, LanguageId, Layout, Millis,
    Percent, Pictures, PointerStyle, Rgba, ScreenStyle, Seconds, SkinStyle, Sounds, SpriteId,
    TallTheme, TextScales, keyed_map,
};
use crate::{Code, Fault};

/// The game's look and sound. It is kept in `theme.ron`, which need only say what differs from the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// The colours of text and shading.
    pub palette: Palette,
    /// The sizes of text, in canvas units.
    pub text: TextSizes,
    /// Where things go on the canvas.
    pub layout: Layout,
    /// How long things take.
    pub timing: Timing,
    /// When characters react.
    pub moods: Moods,
    /// Particles and pop-ups.
    pub effects: Effects,
    /// The cubes' pictures.
    pub cubes: CubeLooks,
    /// The attacks' pictures.
    pub attacks: AttackLooks,
    /// The other pictures.
    pub pictures: Pictures,
    /// The sounds and tunes.
    pub sounds: Sounds,
    /// The sizes of particular kinds of text, as multiples of the sizes in `text`.
    pub text_scales: TextScales,
    /// The details of the menus and the other screens outside play.
    pub screens: ScreenStyle,
    /// The details of a board of cubes, and of its effects.
    pub board: BoardStyle,
    /// The details of the figures and banners around a board in play.
    pub hud: HudStyle,
    /// What all the skins of falling pieces and of swaps share.
    pub skins: SkinStyle,
    /// How fingers and the mouse play. Distances are in cells of the board.
    pub pointer: PointerStyle,
    /// Pictures of words, for each language that has any.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<LanguageId, DrawnWords>")]
    pub drawn_words: BTreeMap<LanguageId, DrawnWords>,
    /// The screens in a window that is taller than it is wide, such as an upright phone's.
    pub tall: TallTheme,
}

/// Pictures of words in one language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DrawnWords {
    /// In place of `pictures.logo`, and of the game's name under it.
    pub logo: Option<SpriteId>,
    /// In place of the word for stage, during play.
    pub stage: Option<SpriteId>,
    /// In place of the word for level, during play.
    pub level: Option<SpriteId>,
}

/// The colours of text and shading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// Text on light panels, and outlines.
    pub ink: Rgba,
    /// Lesser text on light panels.
    pub faint: Rgba,
    /// Text on dark panels.
    pub paper: Rgba,
    /// Highlights and scores.
    pub accent: Rgba,
    /// Extra time and progress.
    pub good: Rgba,
    /// Warnings.
    pub danger: Rgba,
    /// Laid over the background of the pause.
    pub shade: Rgba,
    /// Alternate columns of the board.
    pub grid: Rgba,
}

/// The sizes of text. Text that would overflow its box is drawn smaller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextSizes {
    /// "Ready, go" and the like.
    #[schemars(range(min = 4, max = 200))]
    pub banner: f32,
    /// A screen's name.
    #[schemars(range(min = 4, max = 200))]
    pub heading: f32,
    /// Dialogue and buttons.
    #[schemars(range(min = 4, max = 200))]
    pub body: f32,
    /// Labels and bubbles.
    #[schemars(range(min = 4, max = 200))]
    pub small: f32,
    /// Text that has to shrink below this share of its size is reported as overflowing.
    pub shrinks_to: Percent,
}

/// How long things take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    /// From one screen to the next.
    #[schemars(range(max = 10_000))]
    pub fade_ms: Millis,
    /// Between the letters of a page of dialogue.
    #[schemars(range(max = 1000))]
    pub letter_ms: Millis,
    /// An actor's entrance or exit.
    #[schemars(range(max = 10_000))]
    pub entrance_ms: Millis,
    /// A chosen character's cheer.
    #[schemars(range(max = 10_000))]
    pub chosen_ms: Millis,
    /// The stage's number, while the board builds itself.
    #[schemars(range(max = 10_000))]
    pub stage_ms: Millis,
    /// "Ready". Play starts as it ends.
    #[schemars(range(max = 10_000))]
    pub ready_ms: Millis,
    /// "Go".
    #[schemars(range(max = 10_000))]
    pub go_ms: Millis,
    /// From the end of play to the results.
    #[schemars(range(max = 10_000))]
    pub finish_ms: Millis,
    /// The frame's move from cell to cell, and a built row's rise.
    #[schemars(range(max = 1000))]
    pub glide_ms: Millis,
    /// The frame's shudder at a refused turn.
    #[schemars(range(max = 10_000))]
    pub nudge_ms: Millis,
    /// The start and the end of a shake, when cubes look startled.
    #[schemars(range(max = 10_000))]
    pub startled_ms: Millis,
    /// One flash of a blind frame, or of a warning.
    #[schemars(range(min = 1, max = 10_000))]
    pub flash_ms: Millis,
    /// A character's happy or excited pose.
    #[schemars(range(max = 10_000))]
    pub cheer_ms: Millis,
    /// A character's shout.
    #[schemars(range(max = 10_000))]
    pub bubble_ms: Millis,
    /// An attack's flight.
    #[schemars(range(max = 10_000))]
    pub bolt_ms: Millis,
    /// Between the presses of a demonstration.
    #[schemars(range(max = 10_000))]
    pub demo_step_ms: Millis,
    /// Before and after a demonstration.
    #[schemars(range(max = 10_000))]
    pub demo_rest_ms: Millis,
    /// A notice, such as that there is no sound device.
    #[schemars(range(max = 60_000))]
    pub notice_ms: Millis,
    /// How far a key goes back or on in a replay.
    pub seek_s: Seconds,
    /// The speeds that a replay can be watched at, as multiples, from the slowest.
    #[schemars(length(min = 1, max = 20), inner(range(min = 0.01, max = 32)))]
    pub replay_speeds: Vec<f32>,
}

/// When characters react.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Moods {
    /// A stack this high worries them.
    #[schemars(range(min = 1, max = 64))]
    pub worried_rows: u8,
    /// A clear of this many cubes excites them.
    pub excited_cells: u32,
    /// A chain of this many cubes gets a pop-up.
    pub chain_popup_cells: u32,
    /// From this step on, a combo gets the second cheer.
    pub big_cheer_steps: u32,
    /// The clock turns red and ticks from here down.
    pub hurry_s: Seconds,
}

/// Particles and pop-ups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effects {
    /// From each cube that clears, in its colour.
    pub shards: Particles,
    /// From each cube that joins a chain, and from an item that fires.
    pub sparks: Particles,
    /// Over a winner. Their own pictures replace the sprite.
    pub confetti: Particles,
    /// "N combo", "N chain" and points. Distances are in cubes.
    pub popup: Motion,
    /// Banners and extra time, stretched to their own lengths. Distances are in cubes.
    pub zoom: Motion,
}

/// A spray of small pictures. Distances are in cubes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    /// Each one's picture.
    pub sprite: SpriteId,
    /// How many.
    #[schemars(range(max = 500))]
    pub count: u32,
    /// How long each lasts.
    #[schemars(range(min = 1, max = 60_000))]
    pub life_ms: Millis,
    /// Its width.
    pub size: Between<f32>,
    /// At the start, each second.
    pub speed: Between<f32>,
    /// What each second adds to its speed downward.
    pub gravity: f32,
    /// The most degrees that it turns each second.
    pub spin: f32,
}

/// A movement that plays once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    /// How long it takes.
    #[schemars(range(min = 1, max = 60_000))]
    pub length_ms: Millis,
    /// How it moves.
    pub keys: Vec<Key>,
}

impl Theme {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let fault =
            |message, help, place: &str| Fault::new(Code::Contradiction, message, help).at(place);
        let layouts = [
            ("layout/duel/sides", Some(&self.layout.duel)),
            ("tall/layout/duel/sides", Some(&self.tall.layout.duel)),
            ("hud/two_players/sides", self.hud.two_players.as_ref()),
        ];
        let lopsided =
            layouts.into_iter().filter(|(_, layout)| layout.is_some_and(|it| it.sides.len() < 2));
        let faults = lopsided
            .map(|(place, _)| fault("a duel has two boards", "add a side for the second", place));
        let incomplete = self.made_tall().err().map(|error| {
            Fault::new(Code::MissingField, error.to_string(), "see the content reference")
                .at("tall")
        });
        faults.chain(incomplete).collect()
    }
}
