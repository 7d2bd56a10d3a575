//! What a family gives to be played inside a skin: its board's picture, sounds and controls.

use egui::Rect;
use rorocube_bots::Runner;
use rorocube_schemas::model::{BoardSize, Control, CueId, FamilyKind, Input, Reading, Skin, Word};
use rorocube_sim::{Play, kinds::KindEvent};

use super::{SkinContext, effects::Effects, field::Field};
use crate::{
    context::FrameContext, controls::InputMode, paint::Canvas, save::Aids, screens::play::Session,
};

pub(in crate::screens::play) trait BoardPresenter {
    fn family(&self) -> FamilyKind;

    fn size(&self, play: &Play) -> Option<BoardSize>;

    /// The first control of each of the game's moves, and the move's name.
    fn moves<'a>(&self, context: &FrameContext<'a>, play: &Play) -> Vec<(Control, &'a str)>;

    /// Passes this frame's keys and pointer to the runner.
    fn read_input(&mut self, context: &FrameContext, field: &Field, runner: &mut Runner);

    /// The press, if any, that a gesture calls for in the tick that is about to run.
    fn steer(&mut self, _context: &FrameContext, _play: &Play) -> Option<Input> {
        None
    }

    /// What the gesture for each control is called.
    fn gestures(&self, _play: &Play) -> Vec<(Control, Word)> {
        Vec::new()
    }

    /// Starts the effects of the tick that has just run, and gives its sounds.
    fn observe<'a>(&mut self, play: &Play, skin: &'a Skin, effects: &mut Effects)
    -> Vec<&'a CueId>;

    /// What happened to pieces of kinds in the tick that has just run.
    fn kind_events<'a>(&self, _play: &'a Play) -> Vec<&'a KindEvent> {
        Vec::new()
    }

    /// Draws the pieces. `now` is the clock of the effects, in seconds.
    fn draw(
        &self,
        canvas: &mut Canvas,
        skin_context: SkinContext,
        field: &Field,
        session: &Session,
        now: f32,
    );

    /// Takes the player's choice of aids, if the family has any.
    fn set_aids(&mut self, _aids: Aids) {}

    /// Forgets what the pointer was doing, because another game has begun.
    fn reset(&mut self) {}

    /// Draws a reading that only some families have, such as the next piece.
    fn reading_ui(
        &self,
        _scene: &mut FrameContext,
        _dress: SkinContext,
        _game: (&Play, &Effects),
        _reading: Reading,
        _area: Rect,
    ) {
    }

    fn input_mode<'a>(&self, _play: &'a Play) -> InputMode<'a> {
        InputMode::Play
    }
}
