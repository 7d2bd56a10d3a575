//! Goes from one screen to another.

use super::Game;
use crate::screens::Go;

impl Game {
    pub(super) fn go(&mut self, go: Go) {
        let leaving_fades = self.screen_fades();
        let was_loading = self.screens.last().is_some_and(|screen| screen.is_loading());
        self.still = 0.0;
        let kept = match go {
            Go::Into(_) | Go::Quit => self.screens.len(),
            Go::Instead(_) | Go::Back => self.screens.len() - 1,
            Go::Leave | Go::Suspend | Go::Again(_) => self
                .screens
                .iter()
                .position(|screen| screen.screen_info().stage.is_some())
                .unwrap_or(1),
            Go::Home => 1,
        };
        self.leave_screens(kept, matches!(go, Go::Suspend));
        match go {
            Go::Into(screen) | Go::Instead(screen) | Go::Again(screen) => self.screens.push(screen),
            Go::Quit => self.quitting = true,
            Go::Back | Go::Leave | Go::Suspend | Go::Home => {}
        }
        let fades = leaving_fades && self.screen_fades();
        self.since_change = if fades { 0.0 } else { f32::MAX };
        self.is_veiled = fades || was_loading;
    }

    fn screen_fades(&self) -> bool {
        self.screens.last().is_none_or(|screen| screen.fades())
    }
}
