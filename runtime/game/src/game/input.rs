//! What the host tells the game of keys, gamepads, fingers and the mouse.

use egui::{Event, Rect, TouchPhase, Ui};
use rorocube_schemas::model::PadButton;

use super::Game;
use crate::{Device, Target, controls::Switch, pointers::Role};

impl Game {
    pub(super) fn read_keys(&mut self, ui: &Ui, listening: bool) {
        let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
        if listening && ui.input(|input| input.events.iter().any(is_press)) {
            self.device = Device::Keys;
        }
        for controls in self.players.iter_mut().chain([&mut self.controls]) {
            match listening && ui.input(|input| input.focused) {
                true => {
                    ui.input(|input| controls.read_keys(&input.events, &mut self.save.settings))
                }
                false => controls.release_keys(),
            }
        }
    }

    pub(super) fn read_pointers(&mut self, ui: &Ui, area: Rect) {
        self.pointers.read(ui, area);
        self.pointers.targets.clear();
        for contact in self.pointers.changes.iter().filter(|it| it.phase != TouchPhase::Move) {
            self.device = contact.id.device();
            if let Some(Role::Key(control, player)) = contact.role {
                let controls = player.map_or(&mut self.controls, |side| &mut self.players[side]);
                controls.change(Switch::Drawn(control), !contact.is_over());
            }
        }
    }

    /// Has hints name this device's controls, until the player uses another.
    pub fn set_device(&mut self, device: Device) {
        self.device = device;
    }

    /// What could be tapped or clicked in the last frame, the topmost last.
    pub fn targets(&self) -> &[Target] {
        &self.pointers.targets
    }

    /// Tells the game of a button going down or up, on the gamepad with this number. Any gamepad controls the
    /// game, except that in a match 0 is the first player's and 1 the second's.
    pub fn pad_button(&mut self, pad: usize, button: PadButton, down: bool) {
        self.still = 0.0;
        self.device = if down { Device::Pad } else { self.device };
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
        self.pointers.release_all();
        if let Some(go) = self.screens.last_mut().and_then(|screen| screen.interrupt(&self.content))
        {
            self.go(go);
        }
    }
}
