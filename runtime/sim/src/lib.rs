//! The rules. Content, a seed and inputs go in; entities and happenings come out.
//!
//! Nothing here reads a file or a clock, or uses a float, so the same game comes out everywhere.
//! A [`Play`] holds one [`turn::Side`] for each board, and each side is a `bevy_ecs` world.

mod play;
mod random;
mod replay;
pub mod scenario;
mod time;
pub mod turn;

pub use play::{Outcome, Play};
pub use random::{Random, Stream};
pub use replay::{Playback, matches_recording};
pub use time::Ticks;
