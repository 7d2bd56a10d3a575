//! The game as a player meets it: screens, dialogue and animation, drawn into any egui `Ui`.
//!
//! A host makes a [`Game`], calls [`Game::ui`] each frame, and carries out what it asks for: sounds,
//! saves and quitting. The player's window, the editor's preview and a `HeadlessRenderer` are all such hosts.
//! [`rorocube_assets::LiveContent`] feeds any of them content that follows the files.

mod archive;
mod board;
mod context;
mod controls;
mod deprecated;
mod destination;
mod flow;
mod game;
mod journey;
mod keysets;
mod mode;
mod paint;
mod pointers;
mod save;
mod screens;
mod speech;
mod sprite_painter;
mod text_fit;
mod widgets;
mod words;

pub use archive::{Archive, Filed};
pub use controls::is_key_name;
#[allow(deprecated)]
pub use deprecated::*;
pub use destination::Destination;
pub use game::{FileRequest, Form, Game, Launch, Notice, ScreenInfo};
pub use paint::{GlyphCoverage, PSEUDO_LANGUAGE, set_word_finder};
pub use pointers::{Device, Target};
pub use save::{Save, SaveError, Settings};
pub use screens::Overlay;
pub use sprite_painter::SpritePainter;
pub use text_fit::TextFit;
