//! The types of content. They hold what a designer wrote, and never any running state.
//!
//! Doc comments here are the help that the editor, the messages and the reference show.

mod art;
mod attacks;
mod audio;
mod behaviour;
mod bot;
mod campaign;
mod character;
mod cube;
mod cube_kind;
mod cube_kinds;
mod dialogue;
mod difficulty;
mod drawing;
mod event;
mod fall;
mod free_play;
mod game;
mod goal;
mod help;
mod identity;
mod ids;
mod inherit;
mod layout;
mod locale;
mod looks;
mod mark;
mod moment;
mod objectives;
mod piece;
mod play_style;
mod playthrough;
mod pointer;
mod puzzle;
mod reach;
mod replay;
mod rules;
mod scenario;
mod screen_style;
mod setup;
mod skin;
mod skin_style;
mod solo;
mod sounds;
mod stage;
mod story;
mod story_style;
mod swap;
mod tall;
mod text;
mod text_scales;
mod theme;
mod two_players;
mod units;
mod words;

pub(crate) use self::inherit::merge;
pub use self::{
    art::*, attacks::*, audio::*, behaviour::*, bot::*, campaign::*, character::*, cube::*,
    cube_kind::*, cube_kinds::*, dialogue::*, difficulty::*, drawing::*, event::*, fall::*,
    free_play::*, game::*, goal::*, help::*, identity::*, ids::*, inherit::*, layout::*, looks::*,
    mark::*, moment::*, objectives::*, piece::*, play_style::*, playthrough::*, pointer::*,
    puzzle::*, reach::*, replay::*, rules::*, scenario::*, screen_style::*, setup::*, skin::*,
    skin_style::*, solo::*, sounds::*, stage::*, story::*, story_style::*, swap::*, tall::*,
    text::*, text_scales::*, theme::*, two_players::*, units::*, words::*,
};
