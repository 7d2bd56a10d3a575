//! The game as a player meets it: screens, dialogue and animation, drawn into any egui `Ui`.
//!
//! A host makes a [`Game`], calls [`Game::ui`] each frame, and carries out what it asks for: sounds,
//! saves and quitting. The player's window, the editor's preview and a [`Camera`] are all such hosts.
//! [`LiveContent`] feeds any of them content that follows the files.

mod archive;
mod board;
mod camera;
mod controls;
mod deprecated;
mod destination;
mod easel;
mod flow;
mod game;
mod keysets;
mod live;
mod paint;
mod raster;
mod ruler;
mod save;
mod scene;
mod screens;
mod words;

pub use archive::{Archive, Filed};
pub use camera::Camera;
pub use controls::is_key_name;
#[allow(deprecated)]
pub use deprecated::*;
pub use destination::Destination;
pub use easel::Easel;
pub use game::{Game, Launch, Notice, Whereabouts};
pub use live::{LiveContent, WatchError};
pub use paint::{Omission, Picture, Repertoire, validate_font};
pub use ruler::Ruler;
pub use save::{Save, Settings};
pub use screens::Overlay;
