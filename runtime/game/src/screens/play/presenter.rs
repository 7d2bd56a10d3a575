//! What a family of rules adds to the play screen: its picture, its sounds and its controls.

use egui::{Pos2, Rect};
use rorocube_schemas::{
    Content,
    model::{Cell, CharacterId, CueId, PuzzleTurn, Theme},
};
use rorocube_sim::{Family, Inspection, Play};

use super::Session;
use crate::{
    context::FrameContext,
    controls::InputMode,
    journey::Journey,
    keysets::Keyset,
    mode::Mode,
    screens::{Go, RepaintPolicy},
};

/// The play screen calls these in each frame: `age`, then `read_input`, and `steer` and `observe` for each tick, if the game runs,
/// then `draw`, and `controls_ui` unless the game is only being watched.
pub(crate) trait Presenter: 'static {
    type Family: Family;

    /// What is played at this stage, or `None` if the stage is of another family.
    fn setup(&self, journey: &Journey, content: &Content, mode: &Mode) -> Option<Self::Family>;

    /// Forgets its animations, because the game has begun or has jumped to another tick.
    fn reset(&mut self, session: &Session<Self::Family>, content: &Content);

    /// Lets its animations run for this many seconds.
    fn age(&mut self, context: &mut FrameContext, session: &Session<Self::Family>, seconds: f32);

    /// Passes this frame's keys and pointer to the session's runner.
    fn read_input(&mut self, context: &mut FrameContext, session: &mut Session<Self::Family>);

    /// Makes the press, if any, that a gesture calls for in the tick that is about to run.
    fn steer(&mut self, _context: &mut FrameContext, _session: &mut Session<Self::Family>) {}

    /// Starts the effects and sounds of the tick that has just run.
    fn observe(&mut self, context: &mut FrameContext, session: &Session<Self::Family>);

    fn draw(&mut self, context: &mut FrameContext, session: &Session<Self::Family>);

    /// Its buttons and menus, and where the player goes from them.
    fn controls_ui(
        &mut self,
        context: &mut FrameContext,
        session: &mut Session<Self::Family>,
    ) -> Option<Go>;

    /// Wraps the whole frame, so that a presenter can have a canvas of its own.
    fn on_canvas(
        &mut self,
        context: &mut FrameContext,
        _journey: &Journey,
        frame: impl FnOnce(&mut Self, &mut FrameContext) -> Option<Go>,
    ) -> Option<Go> {
        frame(self, context)
    }

    /// Whether ticks run now. They do not during a countdown, or under a card.
    fn is_running(&self, _session: &Session<Self::Family>, _content: &Content) -> bool {
        true
    }

    /// Whether the board is in view, so that a host may hold, speed up or inspect the game.
    fn shows_play(&self) -> bool {
        true
    }

    /// Goes past any countdown or opening card.
    fn skip_intro(&mut self) {}

    /// Shows the board, whatever was over it, because a host has put another game there.
    fn resume(&mut self) {}

    /// Applies reloaded rules to the game in play. If the game cannot go on under them, gives
    /// another to replace it.
    fn retune(
        &mut self,
        play: &mut Play<Self::Family>,
        setup: Self::Family,
    ) -> Retuned<Self::Family> {
        Retuned::of(play, setup)
    }

    /// Catches up with a game or content that has changed between ticks.
    fn refresh(&mut self, _session: &Session<Self::Family>, _content: &Content) {}

    /// The turns that have been taken, in a game that counts them. Such a game is not over when it is
    /// lost, since they can be taken back.
    fn turns_taken(&self, _play: &Play<Self::Family>) -> Option<u32> {
        None
    }

    /// Whether the presenter needs recorded results to leave a finished game. If it does not, a
    /// game that a host resumes at its end is left out of the save.
    fn needs_results(&self) -> bool {
        false
    }

    /// Pauses the game, as when the window loses focus.
    fn interrupt(
        &mut self,
        _session: &mut Session<Self::Family>,
        _content: &Content,
    ) -> Option<Go> {
        None
    }

    /// Whether a finished game's fanfare is over, so that a scene may follow.
    fn is_finished(&self, session: &Session<Self::Family>, theme: &Theme) -> bool {
        session.over >= Some(theme.timing.finish_ms.seconds())
    }

    /// Where the count after a pause is shown, on the canvas that the presenter draws on.
    fn board_area(&self) -> Option<Rect> {
        None
    }

    /// Where a cell of the player's board is, on the theme's canvas.
    fn cell_area(&self, _cell: Cell) -> Option<Rect> {
        None
    }

    /// The frame's bottom-left cell, in a game that has a frame.
    fn frame(&self, _play: &Play<Self::Family>) -> Option<Cell> {
        None
    }

    /// Shows where to make a turn, in such a game.
    fn mark_turn(
        &self,
        _context: &mut FrameContext,
        _session: &Session<Self::Family>,
        _turn: PuzzleTurn,
    ) {
    }

    /// The speech bubble for a bark, in a game that shows characters, and whether it is the speaker's own.
    fn bubble(
        &self,
        _theme: &Theme,
        _session: &Session<Self::Family>,
        _who: Option<&CharacterId>,
    ) -> Option<(Rect, bool)> {
        None
    }

    /// The entity at a point of the theme's canvas.
    fn inspect(&self, _play: &Play<Self::Family>, _point: Pos2) -> Option<Inspection> {
        None
    }

    fn tune<'a>(
        &self,
        _session: Option<&Session<Self::Family>>,
        _journey: &Journey,
        _content: &'a Content,
    ) -> Option<&'a CueId> {
        None
    }

    /// The name that a host sees for what is on screen.
    fn name(&self) -> &'static str {
        "play"
    }

    fn keyset(&self, _journey: &Journey, _content: &Content) -> Keyset {
        Keyset::Main
    }

    fn input_mode<'a>(&self, _play: &'a Play<Self::Family>) -> InputMode<'a> {
        InputMode::Play
    }

    fn repaint_policy(&self, _session: Option<&Session<Self::Family>>) -> RepaintPolicy {
        RepaintPolicy::Busy
    }
}

/// Whether a game goes on under reloaded rules, or is replaced by another.
pub(crate) enum Retuned<F: Family> {
    GoesOn,
    Replaced(Box<Play<F>>),
}

impl<F: Family> Retuned<F> {
    pub fn of(play: &mut Play<F>, setup: F) -> Self {
        if !play.setup().continues_as(&setup) {
            return Self::Replaced(Play::start(setup, play.seed()).into());
        }
        play.retune(setup);
        Self::GoesOn
    }
}
