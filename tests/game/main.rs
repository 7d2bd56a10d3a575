//! The game, end to end.
#![allow(clippy::unwrap_used)]

mod difficulties;
mod free_play;
mod journey;
mod lettering;
mod loading;
mod other_games;
mod own_game;
mod picture_files;
mod pictures;
mod playing;
mod pointing;
mod portrait;
mod puzzles;
mod rebinding;
mod records;
mod reloading;
mod replays;
mod resting;
mod saves;
mod sound;
mod sound_files;
mod story;
mod two_players;
mod window;
