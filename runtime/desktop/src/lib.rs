//! The game on a desktop: its window, speakers, gamepads and save folder.

mod keyboard;
mod midi;
mod pads;
mod replays;
mod speakers;
mod store;
mod window;

pub use self::{
    pads::Pad,
    replays::ReplayFolder,
    speakers::Speakers,
    store::{Store, home},
    window::{Devices, Opening, run, window_options},
};
