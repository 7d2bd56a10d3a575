//! What the tests, the benchmarks and the gallery share. Anything that goes wrong here is a failed test.
#![allow(clippy::unwrap_used)]

mod archive;
mod designer;
mod display;
mod limits;
mod player;
mod project;
mod tour;

pub use self::{
    designer::Designer,
    display::Display,
    limits::past_each_limit,
    player::Player,
    project::{Project, changed, repository, shipped, turning, with_files},
    tour::tour,
};
