//! Which picture, sound and colour plays each part, and how effects move.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AttackKind, Between, CueId, Key, Layout, Millis, PerColor, Rgba, SpriteId};

/// The game's look and sound. It is kept in `theme.ron`.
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
    /// Laid over a screen behind a question.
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
    pub hurry_s: super::Seconds,
}

/// Particles and pop-ups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effects {
    /// From each cube that clears, in its colour.
    pub shards: Particles,
    /// From each cube that joins a chain, and from an attack.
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

/// The cubes' pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CubeLooks {
    /// Cubes with a colour.
    pub colors: PerColor<ColorLooks>,
    /// Greys.
    pub grey: Faces,
    /// A cube in a blind frame.
    pub blind: SpriteId,
    /// Pointing up; the game turns it.
    pub arrow: ItemLooks,
    /// The cross.
    pub cross: ItemLooks,
    /// The sun.
    pub sun: ItemLooks,
    /// Plays over a pair as it is glued.
    pub fuse: SpriteId,
}

/// One colour's pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ColorLooks {
    /// Of its particles.
    pub tint: Rgba,
    /// A plain cube.
    pub single: Faces,
    /// A plain cube in a turn.
    pub squeezed: SpriteId,
    /// A cube as it clears.
    pub bursting: SpriteId,
    /// Under an item.
    pub blank: SpriteId,
    /// Over the cube, when colour-blind symbols are on.
    pub symbol: SpriteId,
    /// A pair, side by side.
    pub wide: Faces,
    /// A pair, one above the other.
    pub tall: Faces,
    /// A rock.
    pub rock: Faces,
}

/// The states that every cube has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Faces {
    /// At rest.
    pub calm: SpriteId,
    /// About to shake, or about to clear.
    pub startled: SpriteId,
    /// In a chain.
    pub shaking: SpriteId,
}

/// An item's pictures, drawn over a blank cube.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemLooks {
    /// At rest.
    pub calm: SpriteId,
    /// In a chain.
    pub shaking: SpriteId,
}

/// The attacks' pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackLooks {
    /// The badge of greys.
    pub grey: SpriteId,
    /// The badge of a fence.
    pub fence: SpriteId,
    /// The badge of blindness.
    pub blind: SpriteId,
    /// The badge of glue.
    pub glue: SpriteId,
    /// The badge of a big frame.
    pub big_frame: SpriteId,
    /// The badge of rocks.
    pub rocks: SpriteId,
    /// The badge of a reversal.
    pub reverse: SpriteId,
    /// Flies from the attacker to the victim, pointing right.
    pub bolt: SpriteId,
    /// On the victim's board, until the attack lands.
    pub warning: SpriteId,
    /// On the board while the controls are reversed.
    pub reversed: SpriteId,
}

impl std::ops::Index<AttackKind> for AttackLooks {
    type Output = SpriteId;

    fn index(&self, kind: AttackKind) -> &SpriteId {
        [
            &self.grey,
            &self.fence,
            &self.blind,
            &self.glue,
            &self.big_frame,
            &self.rocks,
            &self.reverse,
        ][kind as usize]
    }
}

/// The pictures of the interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pictures {
    /// On the title, and beside the board.
    pub logo: SpriteId,
    /// The window's icon.
    pub icon: SpriteId,
    /// Behind the title.
    pub title_background: SpriteId,
    /// Behind the other menus.
    pub menu_background: SpriteId,
    /// A light panel.
    pub panel: SpriteId,
    /// A dark panel.
    pub dark_panel: SpriteId,
    /// A button.
    pub button: SpriteId,
    /// The button under the cursor.
    pub focused_button: SpriteId,
    /// Behind speech.
    pub bubble: SpriteId,
    /// A name plate, to be tinted.
    pub tag: SpriteId,
    /// A keycap.
    pub key: SpriteId,
    /// Around and behind a board.
    pub well: SpriteId,
    /// The 2x2 frame, with a twentieth of its side to spare all round.
    pub frame: SpriteId,
    /// A larger frame, likewise.
    pub large_frame: SpriteId,
    /// The diamond frame, likewise.
    pub diamond_frame: SpriteId,
    /// Beside the button under the cursor.
    pub pointer: SpriteId,
    /// At the end of a page.
    pub next: SpriteId,
    /// Points right, beside a setting.
    pub arrow: SpriteId,
    /// On a stage that is not open yet.
    pub lock: SpriteId,
    /// On a stage that has been won.
    pub star: SpriteId,
    /// Beside the clock.
    pub clock: SpriteId,
    /// Beside a record.
    pub medal: SpriteId,
    /// Behind "N combo".
    pub combo_popup: SpriteId,
    /// Behind "N chain".
    pub chain_popup: SpriteId,
    /// 0 to 9, to be tinted.
    #[schemars(length(min = 10, max = 10))]
    pub digits: Vec<SpriteId>,
    /// Goes with the digits.
    pub plus: SpriteId,
    /// Goes with the digits.
    pub minus: SpriteId,
    /// Goes with the digits.
    pub colon: SpriteId,
}

/// The sounds and tunes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    /// The tune of the title and menus.
    pub title: CueId,
    /// The tune of the character select.
    pub select: CueId,
    /// A character is chosen.
    pub chosen: CueId,
    /// A stage is won.
    pub victory: CueId,
    /// A stage is lost.
    pub defeat: CueId,
    /// A page turns.
    pub page: CueId,
    /// "Ready, go".
    pub ready: CueId,
    /// The frame moves.
    pub step: CueId,
    /// A turn begins.
    pub turn: CueId,
    /// A turn or Build is refused.
    pub refuse: CueId,
    /// Cubes land.
    pub land: CueId,
    /// A row rises.
    pub rise: CueId,
    /// A burst starts to shake.
    pub chain: CueId,
    /// A cube joins a chain.
    pub join: CueId,
    /// An item fires.
    pub item: CueId,
    /// A burst clears.
    pub clear: CueId,
    /// A combo.
    pub cheer: CueId,
    /// A deep combo.
    pub big_cheer: CueId,
    /// An attack is sent.
    pub attack: CueId,
    /// An attack is announced.
    pub warning: CueId,
    /// An attack lands.
    pub hit: CueId,
    /// Each of the clock's last seconds.
    pub hurry: CueId,
    /// A new level.
    pub level: CueId,
    /// The stack reaches the top.
    pub top_out: CueId,
    /// A menu's cursor moves.
    pub menu_move: CueId,
    /// A choice is made.
    pub menu_ok: CueId,
    /// A screen is left.
    pub menu_back: CueId,
}
