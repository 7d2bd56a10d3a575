//! The game on a desktop: its window, speakers, gamepads and save folder.

pub mod console;
mod deprecated;
mod devices;
mod keyboard;
mod output;
mod pads;
mod replays;
mod store;
mod window;

#[allow(deprecated)]
pub use self::deprecated::*;
pub use self::{
    devices::Devices,
    pads::Pad,
    replays::ReplayFolder,
    store::{Store, home},
    window::{Opening, run, window_options},
};
