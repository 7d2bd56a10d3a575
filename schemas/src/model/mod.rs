//! The types of content. They hold what a designer wrote, and never any running state.
//!
//! Doc comments here are the help that the editor, the messages and the reference show.

mod art;
mod attacks;
mod audio;
mod bot;
mod campaign;
mod character;
mod cube;
mod dialogue;
mod drawing;
mod fall;
mod game;
mod help;
mod ids;
mod inherit;
mod layout;
mod looks;
mod piece;
mod puzzle;
mod replay;
mod rules;
mod scenario;
mod setup;
mod skin;
mod solo;
mod sounds;
mod stage;
mod swap;
mod text;
mod theme;
mod two_players;
mod units;
mod words;

pub use self::{
    art::*, attacks::*, audio::*, bot::*, campaign::*, character::*, cube::*, dialogue::*,
    drawing::*, fall::*, game::*, help::*, ids::*, inherit::*, layout::*, looks::*, piece::*,
    puzzle::*, replay::*, rules::*, scenario::*, setup::*, skin::*, solo::*, sounds::*, stage::*,
    swap::*, text::*, theme::*, two_players::*, units::*, words::*,
};
