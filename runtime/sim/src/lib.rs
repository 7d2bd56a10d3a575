//! The rules. Content, a seed and inputs go in; entities and happenings come out.
//!
//! Nothing here reads a file or a clock, or uses a float, so the same game comes out everywhere.
//! A [`Play`] holds the boards of one family of rules: [`turn`], [`fall`] or [`swap`]. Each board is
//! a `bevy_ecs` world, run by the same engine and judged by the same goals.

mod boards;
mod engine;
pub mod fall;
mod lattice;
mod memory;
mod play;
mod random;
pub mod scenario;
mod stage;
pub mod swap;
mod tape;
mod time;
mod timeline;
pub mod turn;

pub use lattice::Matrix;
pub use memory::Inspection;
pub use play::{Outcome, Play};
pub use random::{Random, Stream};
pub use stage::{Loss, Standing, Tally, Verdict};
pub use time::Ticks;
pub use timeline::Timeline;
