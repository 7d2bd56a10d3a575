//! The game on a desktop: its window, speakers, gamepads and save folder.

pub mod console;
mod deprecated;
mod devices;
mod home;
mod keyboard;
mod output;
mod pads;
mod replays;
mod store;
mod window;

pub use rorocube_game::PSEUDO_LANGUAGE;
pub use rorocube_pads::Pad;

#[allow(deprecated)]
pub use self::deprecated::*;
pub use self::{
    devices::Devices,
    home::{home, save_folder},
    replays::ReplayFolder,
    store::Store,
    window::{Opening, run, window_options},
};
