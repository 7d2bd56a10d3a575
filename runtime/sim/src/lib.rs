//! The rules. Content, a seed and inputs go in; entities and happenings come out.
//!
//! Nothing here reads a file or a clock, or uses a float, so the same game comes out everywhere.
//! A [`Play`] is a game of one [`Family`], and knows its boards only through [`Board`]. In [`turn`],
//! [`fall`] and [`swap`] each board is a `bevy_ecs` world, run by the same engine and judged by the same goals.

mod board;
mod deprecated;
mod engine;
mod events;
pub mod fall;
mod families;
mod grid;
pub mod kinds;
mod play;
mod random;
mod rewind;
pub mod scenario;
mod stage;
pub mod swap;
mod tape;
#[cfg(test)]
mod tests;
mod time;
mod timeline;
pub mod turn;

pub use board::{Board, Boards, Family, SavedBoard};
pub use families::PlayerView;
pub use grid::Matrix;
pub use play::{Outcome, Play};
pub use random::{Random, Stream};
pub use rewind::Inspection;
pub use stage::{Loss, Standing, Tally, Verdict};
pub use time::Ticks;
pub use timeline::Timeline;
