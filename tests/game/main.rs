//! The game, end to end.
#![allow(clippy::unwrap_used)]

mod journey;
mod other_games;
mod pictures;
mod playing;
mod puzzles;
mod reloading;
mod replays;
mod resting;
mod saves;
mod sound;
mod two_players;
mod window;
