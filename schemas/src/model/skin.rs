//! The look and sound of a game of falling pieces or of swaps.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Area, CueId, DrawnButton, LocalId, Millis, Motion, Particles, Percent, Rgba, Setup, SpriteId,
    TallSkin, Text, keyed_map, repeated_ids,
};
use crate::{Code, Fault};

/// The look and sound of a game of falling pieces or of swaps. Boxes are on its own canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Skin {
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub width: f32,
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub height: f32,
    /// Fills the window around the canvas; without it, the scene's picture does.
    pub surround: Option<Rgba>,
    /// Of text.
    pub ink: Rgba,
    /// Of headings and figures.
    pub accent: Rgba,
    /// Around text that lies over the board.
    pub outline: Rgba,
    /// The size of labels, which other text is in proportion to.
    #[schemars(range(min = 4, max = 200))]
    pub text: f32,
    /// Behind the start, the pause, the results and the dialogs.
    pub panel: SpriteId,
    /// The buttons; without it, the theme's.
    pub buttons: Option<ButtonLooks>,
    /// The board.
    pub board: BoardLooks,
    /// Where the start, the pause and the results are shown.
    pub card: Area,
    /// Where help and the dialogs are shown.
    pub dialog: Area,
    /// What is shown around the board.
    #[schemars(length(max = 100))]
    pub readouts: Vec<Readout>,
    /// The buttons around the board.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub shortcuts: Vec<Shortcut>,
    /// The buttons that are part of the background's picture.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub drawn_buttons: Vec<DrawnButton>,
    /// Its layout in a window that is taller than it is wide; without it, the same canvas is fitted there.
    pub tall: Option<TallSkin>,
    /// The menu bar.
    pub menu_bar: Option<MenuBar>,
    /// The player picks one of these; the first is the default.
    #[schemars(length(min = 1, max = 100))]
    pub scenes: Vec<SkinScene>,
    /// By their ids in the ruleset.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<LocalId, ItemLook>")]
    pub items: BTreeMap<LocalId, ItemLook>,
    /// How solid an item is while a block hides it.
    #[serde(default)]
    pub item_opacity: Percent,
    /// Between such a block and its item, so that a faint item can be made out.
    pub item_backing: Option<SpriteId>,
    /// Draws items larger than their blocks, on a mark that tells good from bad.
    pub item_marks: Option<ItemMarks>,
    /// From each piece that clears. Distances are in cells.
    pub burst: Option<Particles>,
    /// Points, where they are scored. Distances are in cells.
    pub popup: Motion,
    /// From the end of play to the results.
    #[schemars(range(max = 10_000))]
    pub finish_ms: Millis,
    /// The sounds. One that is left out is silent.
    pub sounds: SkinSounds,
    /// How to play.
    pub help: Text,
}

/// What tells a helpful item from a harmful one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemMarks {
    /// Behind an item that removes blocks, or slows the fall.
    pub good: SpriteId,
    /// Behind any other.
    pub bad: SpriteId,
    /// The size of the mark, in cells.
    #[schemars(range(min = 0.1, max = 4))]
    pub size: f32,
    /// The size of the item, in cells.
    #[schemars(range(min = 0.1, max = 4))]
    pub item_size: f32,
}

/// The faces of buttons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ButtonLooks {
    /// A button.
    pub face: SpriteId,
    /// Of text.
    pub ink: Rgba,
    /// The button under the cursor.
    pub focused_face: SpriteId,
    /// Of text on that.
    pub focused_ink: Rgba,
}

/// How a board looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardLooks {
    /// The cells, as large as fits.
    pub area: Area,
    /// Behind and around them.
    pub picture: SpriteId,
    /// How far that reaches past them.
    #[schemars(range(min = 0, max = 100))]
    pub rim: f32,
    /// Lines between the cells, which the player can hide.
    pub grid: Option<Rgba>,
    /// Around the piece that is picked for a swap, and those of a hint.
    pub selected: Option<SpriteId>,
    /// Around the piece that the keys are at.
    pub cursor: Option<SpriteId>,
}

/// Something that is shown around the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Readout {
    /// What it shows, from the top.
    #[schemars(length(min = 1, max = 10))]
    pub shows: Vec<Reading>,
    /// Where.
    pub area: Area,
    /// Behind it.
    pub picture: Option<SpriteId>,
}

/// What a readout can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Reading {
    /// The score.
    Score,
    /// The best score.
    Best,
    /// The stage's number, or the level.
    Level,
    /// The clock.
    Time,
    /// The goals, or the best score where there are none.
    Goal,
    /// The next piece.
    NextPiece,
    /// The items in force.
    Items,
    /// A reminder of the keys.
    Keys,
    /// The rows cleared, in a game of falling pieces.
    Lines,
}

/// A button beside the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shortcut {
    /// What it does.
    pub does: Order,
    /// Where.
    pub area: Area,
    /// In place of its name: one picture while the sound is on, and one while it is off.
    pub pictures: Option<(SpriteId, SpriteId)>,
}

/// What a button or a menu can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Order {
    /// Starts a new game.
    New,
    /// Pauses, or goes on.
    Pause,
    /// Leaves the game.
    ExitGame,
    /// Opens the dialog of keys.
    Keys,
    /// Opens the dialog of scenes.
    Scene,
    /// Hides or shows the grid.
    Grid,
    /// Turns the sound off or on.
    Sound,
    /// Opens the help.
    Help,
    /// Opens the dialog of aids, in a game of falling pieces.
    Aids,
}

/// A row of menus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MenuBar {
    /// Where.
    pub area: Area,
    /// Behind it and its menus.
    pub fill: Rgba,
    /// From the left.
    #[schemars(length(min = 1, max = 10))]
    pub menus: Vec<Menu>,
}

/// A menu of the bar. One with a single entry does that at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    /// Stays the same when the menu is renamed or moved.
    pub id: LocalId,
    /// Shown in the bar.
    pub name: Text,
    /// The letter that opens it.
    pub key: String,
    /// From the top: what each does, and its letter.
    #[schemars(length(min = 1, max = 10))]
    pub entries: Vec<(Order, String)>,
}

/// A background, the pieces that go with it, and a tune.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkinScene {
    /// Names it in the save.
    pub id: LocalId,
    /// Shown in the dialog of scenes.
    pub name: Text,
    /// Fills the canvas.
    pub background: SpriteId,
    /// For each shape or kind of piece, in the ruleset's order. Shapes go round a shorter list.
    #[schemars(length(min = 1, max = 64))]
    pub pieces: Vec<SpriteId>,
    /// Plays during the game.
    pub tune: CueId,
}

/// How an item looks and sounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemLook {
    /// Its icon.
    pub picture: SpriteId,
    /// Plays when it acts.
    pub sound: CueId,
    /// What it does, in a few words.
    pub text: Text,
}

/// The sounds of a game of falling pieces or of swaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkinSounds {
    /// A piece moves a cell, or is picked.
    pub step: Option<CueId>,
    /// A piece drops at once.
    pub drop: Option<CueId>,
    /// A piece turns, or two are swapped.
    pub turn: Option<CueId>,
    /// A move is blocked, or a swap slides back.
    pub bump: Option<CueId>,
    /// A piece comes to rest.
    pub land: Option<CueId>,
    /// Rows or lines clear.
    pub clear: Option<CueId>,
    /// The board is reshuffled.
    pub shuffle: Option<CueId>,
    /// A new level.
    pub level: Option<CueId>,
    /// The game is paused.
    pub pause: Option<CueId>,
    /// The game is lost.
    pub over: Option<CueId>,
}

impl Skin {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut faults = repeated_ids("scenes", self.scenes.iter().map(|scene| Some(&scene.id)));
        let menus = self.menu_bar.as_ref().map_or(&[][..], |bar| &bar.menus);
        faults.extend(repeated_ids("menu_bar/menus", menus.iter().map(|menu| Some(&menu.id))));
        for (index, menu) in menus.iter().enumerate() {
            let entries = menu
                .entries
                .iter()
                .enumerate()
                .map(|(at, entry)| (format!("entries/{at}/1"), &entry.1));
            for (place, key) in [("key".to_owned(), &menu.key)].into_iter().chain(entries) {
                if !matches!(key.as_bytes(), [b'A'..=b'Z']) {
                    let fault = Fault::new(
                        Code::WrongType,
                        format!("`{key}` is not a menu's key"),
                        "use one capital letter, from A to Z",
                    );
                    faults.push(fault.at(format!("menu_bar/menus/{index}/{place}")));
                }
            }
        }
        faults
    }

    /// What it lacks to show a stage.
    pub(crate) fn shortfall(&self, setup: &Setup) -> Option<Fault> {
        let (message, help) = match setup {
            Setup::Fall(fall) => {
                let item =
                    fall.rules.items.iter().find(|item| !self.items.contains_key(&item.id))?;
                (
                    format!("this skin has no look for the item `{}`", item.id),
                    "add it to the skin's `items`",
                )
            }
            Setup::Swap(swap) => {
                let kinds = usize::from(swap.rules.kinds);
                let scene = self.scenes.iter().find(|scene| scene.pieces.len() < kinds)?;
                (
                    format!("this skin's scene `{}` has fewer than {kinds} pieces", scene.id),
                    "give each kind a picture",
                )
            }
            Setup::Turn(_) => return None,
        };
        Some(Fault::new(Code::Contradiction, message, help))
    }
}
