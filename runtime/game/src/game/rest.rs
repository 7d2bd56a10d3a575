//! Asking for frames only while they would show something new, so that a paused game costs nothing.

use egui::Ui;

use super::Game;
use crate::screens::RepaintPolicy;

/// Seconds for which a paused game goes on drawing, so that fades and hovers can end.
const PAUSE_SETTLES: f32 = 0.5;
/// Seconds for which a dozing game goes on with its looping animations.
const LOOPS_LINGER: f32 = 3.0;

impl Game {
    /// Lets looping animations stop too, wherever nothing else has happened for a few seconds.
    pub fn let_doze(&mut self) {
        self.dozes = true;
    }

    pub(super) fn ask_for_frame(&mut self, ui: &Ui, elapsed: f32) {
        let repaint_policy =
            match self.screens.last().map_or(RepaintPolicy::Busy, |screen| screen.repaint_policy())
            {
                _ if self.held && self.is_in_play() => RepaintPolicy::Paused,

                repaint_policy => repaint_policy,
            };
        let lingers = match repaint_policy {
            RepaintPolicy::Paused => PAUSE_SETTLES,
            RepaintPolicy::Looping if self.dozes => LOOPS_LINGER,
            _ => f32::INFINITY,
        };
        let is_stirred = lingers.is_infinite()
            || ui.input(|input| !input.events.is_empty())
            || self.controls.is_any_held()
            || !self.notices.is_empty()
            || self.detail.is_some_and(|(detail, wanted, _)| detail != wanted);
        self.still = if is_stirred { 0.0 } else { self.still + elapsed };
        if self.still < lingers {
            ui.ctx().request_repaint();
        } else {
            // The time until the next frame is no time in the game.
            self.last_frame = None;
        }
    }
}
