//! What `roro` does, as a library that the editor uses too.

pub mod balance;
pub mod check;
mod deprecated;
pub mod diff;
mod html;
pub mod list;
pub mod project;
pub mod puzzle;
pub mod reference;
pub mod sheet;
pub mod ship;
pub mod shot;
pub mod simulate;
pub mod sound;
pub mod story;
pub mod suite;
pub mod template;
pub mod tune;
pub mod web;

pub use rorocube_game::PSEUDO_LANGUAGE;
