//! The screens. Each draws itself, reads the frame's presses, and says where to go next.

mod bindings;
mod cast_select;
mod ending;
mod help;
mod hud;
mod leaderboard;
mod pause;
mod playing;
mod question;
mod results;
mod script;
mod seat;
mod settings;
mod stage_select;
mod title;

use rorocube_schemas::{Content, model::CueId};
use rorocube_sim::Play;

pub(crate) use self::{
    bindings::Bindings,
    cast_select::CastSelect,
    ending::Ending,
    help::{About, Pages, Topics},
    leaderboard::Leaderboard,
    pause::Pause,
    playing::Playing,
    question::Question,
    results::Results,
    script::Script,
    settings::SettingsScreen,
    stage_select::StageSelect,
    title::{Loading, StartMenu, Title},
};
use crate::{Whereabouts, scene::Scene};

pub(crate) trait Screen {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go>;

    fn whereabouts(&self) -> Whereabouts;

    /// Takes new content, and tells whether what it shows still exists.
    fn reload(&mut self, _content: &Content) -> bool {
        true
    }

    /// Its tune, or its silence; or nothing, to leave that to the screen under it.
    fn tune<'a>(&self, _content: &'a Content) -> Option<Option<&'a CueId>> {
        None
    }

    /// Whether coming to it, or leaving it, is a fade.
    fn fades(&self) -> bool {
        true
    }

    fn play(&self) -> Option<&Play> {
        None
    }

    /// The screen itself, if it is a stage in play.
    fn playing(&mut self) -> Option<&mut Playing> {
        None
    }

    /// What to do when the player is called away.
    fn interrupt(&mut self) -> Option<Go> {
        None
    }
}

/// A change of screen.
pub(crate) enum Go {
    /// To a screen from which going back returns here.
    Into(Box<dyn Screen>),
    /// To a screen that takes this one's place.
    Instead(Box<dyn Screen>),
    Back,
    /// Out of a stage, to the menu that led to it.
    Leave,
    Home,
    Quit,
}

impl Go {
    fn into(screen: impl Screen + 'static) -> Self {
        Self::Into(Box::new(screen))
    }

    /// To the next screen of a campaign, or back if there is none.
    fn onward(screen: Option<Box<dyn Screen>>) -> Self {
        screen.map_or(Self::Back, Self::Instead)
    }
}

fn named(screen: &'static str) -> Whereabouts {
    Whereabouts { screen, ..Whereabouts::default() }
}
