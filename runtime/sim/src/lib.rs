//! The rules. Content, a seed and inputs go in; entities and happenings come out.
//!
//! Nothing here reads a file or a clock, or uses a float, so the same game comes out everywhere.
//! A [`Play`] holds one [`turn::Side`] for each board, and each side is a `bevy_ecs` world.

mod memory;
mod play;
mod random;
pub mod scenario;
mod tape;
mod time;
mod timeline;
pub mod turn;

pub use memory::Inspection;
pub use play::{Outcome, Play};
pub use random::{Random, Stream};
pub use time::Ticks;
pub use timeline::Timeline;
