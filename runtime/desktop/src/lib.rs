//! The game on a desktop: its window, speakers, gamepads and save folder.

mod devices;
mod keyboard;
mod midi;
mod pads;
mod replays;
mod speakers;
mod store;
mod window;

pub use self::{
    devices::Devices,
    pads::Pad,
    replays::ReplayFolder,
    speakers::Speakers,
    store::{Store, home},
    window::{Opening, run, window_options},
};
