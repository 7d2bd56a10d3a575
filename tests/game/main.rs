//! The game, end to end.
#![allow(clippy::unwrap_used)]

mod journey;
mod other_games;
mod pictures;
mod playing;
mod reloading;
mod saves;
mod sound;
mod window;
