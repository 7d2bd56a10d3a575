//! The screens. Each draws itself, reads the frame's presses, and says where to go next.

mod bindings;
mod cast_select;
mod champion;
mod ending;
mod help;
mod hud;
mod leaderboard;
mod lobby;
mod more_games;
mod pause;
mod play;
mod question;
mod replays;
mod results;
mod rows;
mod script;
mod seat;
mod settings;
mod showcase;
mod stage_select;
mod title;
mod viewer;

use egui::Pos2;
use rorocube_schemas::{Content, model::CueId};
use rorocube_sim::{Inspection, Play, Ticks};

pub use self::play::Overlay;

pub(crate) use self::{
    bindings::Bindings,
    cast_select::CastSelect,
    ending::Ending,
    help::{About, Pages, Topics},
    leaderboard::Leaderboard,
    lobby::Lobby,
    more_games::MoreGames,
    pause::Pause,
    play::{play_screen, shouting_screen},
    question::Question,
    replays::Replays,
    results::Results,
    script::Script,
    settings::SettingsScreen,
    stage_select::StageSelect,
    title::{Loading, StartMenu, Title},
    viewer::Viewer,
};
use crate::{
    Save, Whereabouts,
    archive::Recorder,
    controls::Hearing,
    keysets::Keyset,
    scene::Scene,
};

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

    /// Whether it shows a game of any family, whose time a host may stop or speed up.
    fn is_in_play(&self) -> bool {
        self.play().is_some()
    }

    /// The screen itself, if it is a stage in play.
    fn directed(&mut self) -> Option<&mut dyn Directed> {
        None
    }

    /// Keeps what there is of an unfinished game, because the screen is about to be dropped.
    fn abandon(&self, _recorder: &mut Recorder, _save: &mut Save, _content: &Content) {}

    fn keyset(&self, _content: &Content) -> Keyset {
        Keyset::Main
    }

    fn hearing(&self) -> Hearing<'_> {
        if self.is_in_play() { Hearing::Play } else { Hearing::Menu }
    }

    fn pulse(&self) -> Pulse {
        if self.is_in_play() { Pulse::Busy } else { Pulse::Looping }
    }

    /// What to do when the player is called away.
    fn interrupt(&mut self) -> Option<Go> {
        None
    }
}

/// What a screen does while it is left alone.
#[derive(Clone, Copy)]
pub(crate) enum Pulse {
    /// It is getting somewhere.
    Busy,
    /// Its animations only go round.
    Looping,
    /// Nothing that anyone is watching.
    Paused,
}

/// What a host can do to a stage in play.
pub(crate) trait Directed {
    /// Has the next frame skip any countdown, and run this many ticks.
    fn skip(&mut self, ticks: Ticks);

    /// Takes up a game wherever it stands.
    fn resume(&mut self, play: Play, pace: usize, content: &Content);

    /// Moves the game, in place, to an earlier or a later tick of its recording.
    fn rewind(&mut self, tick: Ticks, content: &Content);

    /// Makes this many more ticks quick to rewind to, and tells how many now are.
    fn prepare(&mut self, ticks: Ticks) -> Ticks;

    /// Changes the game from outside, between ticks.
    fn meddle(&mut self, content: &Content, change: &mut dyn FnMut(&mut Play));

    /// The entity at a point of the theme's canvas.
    fn inspect(&self, point: Pos2) -> Option<Inspection>;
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
