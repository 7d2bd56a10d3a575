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
mod game;
mod help;
mod ids;
mod inherit;
mod layout;
mod looks;
mod replay;
mod rules;
mod scenario;
mod setup;
mod sounds;
mod stage;
mod text;
mod theme;
mod units;
mod words;

pub use self::{
    art::*, attacks::*, audio::*, bot::*, campaign::*, character::*, cube::*, dialogue::*,
    drawing::*, game::*, help::*, ids::*, inherit::*, layout::*, looks::*, replay::*, rules::*,
    scenario::*, setup::*, sounds::*, stage::*, text::*, theme::*, units::*, words::*,
};
