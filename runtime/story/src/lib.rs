//! Runs scripts and campaigns over a player's progress. It draws nothing.
//!
//! [`Facts`] answer conditions. A [`Reading`] turns a script and the choices made in it into pages, and
//! changes nothing: its variables count once the caller stores them in [`Progress`]. A [`Walk`] takes a
//! player through the whole game, one decision at a time, with no stage really played.

mod campaign;
mod progress;
mod scene;
mod walk;

pub use campaign::{
    Onward, is_picked_from, key_stage, may_change_variables, players, scenes_before,
};
pub use progress::{Facts, Progress, Setting, Variables};
pub use scene::{Page, PageKind, Reading, Scene, Staging, Stop};
pub use walk::{Visit, Walk};
