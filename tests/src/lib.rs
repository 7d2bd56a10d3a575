//! What the tests, the benchmarks and the gallery share. Anything that goes wrong here is a failed test.
#![allow(clippy::unwrap_used)]

mod display;
mod player;
mod project;
mod tour;

pub use self::{
    display::Display,
    player::Player,
    project::{Project, changed, repository, shipped, with_files},
    tour::tour,
};
