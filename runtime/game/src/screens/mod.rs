//! The screens. Each draws itself, reads the frame's presses, and says where to go next.

mod bindings;
mod cast_select;
mod champion;
mod chooser;
mod crowd;
mod ending;
mod free_play;
mod goal_list;
mod goals;
mod help;
mod hud;
mod leaderboard;
mod levels;
mod lobby;
mod map;
mod more_games;
mod name_entry;
mod pause;
mod play;
mod question;
mod replay_actions;
mod replays;
mod results;
mod routes;
mod rows;
mod script;
mod seat;
mod settings;
mod showcase;
mod stage_select;
mod stars;
mod start_menu;
mod title;
mod viewer;
mod welcome;

use egui::Pos2;
use rorocube_schemas::{Content, model::CueId};
use rorocube_sim::{Inspection, Play, Ticks};

pub use self::play::Overlay;

pub(crate) use self::{
    bindings::Bindings,
    cast_select::CastSelect,
    ending::Ending,
    free_play::{FreeDuel, Practice},
    help::{About, Pages, Topics},
    leaderboard::{Leaderboard, ranked},
    levels::Levels,
    lobby::Lobby,
    map::MapScreen,
    more_games::MoreGames,
    name_entry::NameEntry,
    pause::Pause,
    play::{moment_screen, play_screen, shouting_screen},
    question::{Question, Stakes},
    replay_actions::ReplayActions,
    replays::Replays,
    results::Results,
    script::Script,
    settings::SettingsScreen,
    stage_select::StageSelect,
    start_menu::StartMenu,
    title::{Loading, Title},
    viewer::Viewer,
    welcome::first_choices,
};
use crate::{
    ScreenInfo, archive::Recorder, context::FrameContext, controls::InputMode, flow::Route,
    keysets::Keyset, mode::Mode, save::SaveWriter,
};

pub(crate) trait Screen {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go>;

    fn screen_info(&self) -> ScreenInfo;

    /// Adapts the screen to reloaded content. Gives `false` if what the screen shows no longer exists.
    fn reload(&mut self, _content: &Content) -> bool {
        true
    }

    /// The music for this screen. `None` keeps the music of the screen below, and `Some(None)` is silence.
    fn tune<'a>(&self, _content: &'a Content) -> Option<Option<&'a CueId>> {
        None
    }

    /// Whether the picture fades when this screen opens or closes.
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

    /// Whether it is the loading screen, whose colour stays until the next screen has its pictures.
    fn is_loading(&self) -> bool {
        false
    }

    /// Whether it is the replay viewer, which another replay replaces.
    fn is_viewer(&self) -> bool {
        false
    }

    /// Gives a host control of the game, if this is the play screen.
    fn directed(&mut self) -> Option<&mut dyn Directed> {
        None
    }

    /// Gives a host the scene, if this is a script.
    fn script(&mut self) -> Option<&mut Script> {
        None
    }

    /// Saves the replay and the score of an unfinished game, because the screen is about to be dropped.
    fn abandon(&self, _recorder: &mut Recorder, _save: &mut SaveWriter, _content: &Content) {}

    /// Puts an unfinished game aside in the save, in place of abandoning it. Says whether it had one that can be.
    fn suspend(&self, _recorder: &Recorder, _save: &mut SaveWriter, _content: &Content) -> bool {
        false
    }

    fn keyset(&self, _content: &Content) -> Keyset {
        Keyset::Main
    }

    fn input_mode(&self) -> InputMode<'_> {
        if self.is_in_play() { InputMode::Play } else { InputMode::Menu }
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if self.is_in_play() { RepaintPolicy::Busy } else { RepaintPolicy::Looping }
    }

    /// Called when the player may have stopped watching, as when the window loses focus. A game in
    /// play pauses.
    fn interrupt(&mut self, _content: &Content) -> Option<Go> {
        None
    }
}

/// Whether a screen needs new frames while the player does nothing.
#[derive(Clone, Copy)]
pub(crate) enum RepaintPolicy {
    /// A game or a sequence is running, so every frame is drawn.
    Busy,
    /// Only looping animations move, so drawing may stop after a while.
    Looping,
    /// Nothing moves, so drawing stops almost at once.
    Paused,
}

/// What a host can do to a stage in play.
pub(crate) trait Directed {
    /// Has the next frame skip any countdown, and run this many ticks.
    fn skip(&mut self, ticks: Ticks);

    /// Replaces the screen's game with `play`, and goes on from the tick that `play` has reached.
    fn resume(&mut self, play: Play, mode: Mode, content: &Content);

    /// Moves the game, in place, to an earlier or a later tick of its recording.
    fn rewind(&mut self, tick: Ticks, content: &Content);

    /// Makes the timeline's checkpoints for this many more ticks, so that rewinding to them is
    /// quick. Gives the number of ticks covered so far.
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
    /// The same, with the game put aside for later.
    Suspend,
    /// Out of a stage, and into this screen.
    Again(Box<dyn Screen>),
    Home,
    Quit,
}

impl Go {
    fn into(screen: impl Screen + 'static) -> Self {
        Self::Into(Box::new(screen))
    }

    /// To the next screen of a campaign, or back if there is none.
    fn onward(route: Option<Route>, content: &Content) -> Self {
        route.map_or(Self::Back, |route| Self::Instead(route.open(content)))
    }
}

fn named(screen: &'static str) -> ScreenInfo {
    ScreenInfo { screen, ..ScreenInfo::default() }
}
