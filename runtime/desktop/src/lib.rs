//! The game on a desktop: its window, speakers, gamepads and save folder.

mod keyboard;
mod midi;
mod pads;
mod speakers;
mod store;
mod window;

pub use self::{
    pads::Pads,
    speakers::Speakers,
    store::{Store, home},
    window::{Devices, run, window_options},
};
