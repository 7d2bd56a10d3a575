//! What the host tells the game of keys and gamepads.

use egui::Ui;
use rorocube_schemas::model::PadButton;

use super::Game;
use crate::controls::Switch;

impl Game {
    pub(super) fn read_keys(&mut self, ui: &Ui, listening: bool) {
        for controls in self.players.iter_mut().chain([&mut self.controls]) {
            match listening && ui.input(|input| input.focused) {
                true => {
                    ui.input(|input| controls.read_keys(&input.events, &mut self.save.settings))
                }
                false => controls.release_all(),
            }
        }
    }

    /// Tells the game of a button going down or up, on the gamepad with this number. Any gamepad controls the
    /// game, except that in a match 0 is the first player's and 1 the second's.
    pub fn pad_button(&mut self, pad: usize, button: PadButton, down: bool) {
        self.still = 0.0;
        for controls in self.players.get_mut(pad).into_iter().chain([&mut self.controls]) {
            controls.change(Switch::Button(button), down);
        }
    }

    /// Lets go of every key, and pauses if a stage is being played: the player has been called away.
    pub fn interrupt(&mut self) {
        self.players
            .iter_mut()
            .chain([&mut self.controls])
            .for_each(|controls| controls.release_all());
        if let Some(go) = self.screens.last_mut().and_then(|screen| screen.interrupt()) {
            self.go(go);
        }
    }
}
