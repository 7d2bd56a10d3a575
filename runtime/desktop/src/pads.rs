//! Gamepads. All that are plugged in work the one set of controls.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, EventType, Gilrs};
use rorocube_game::{Game, Notice};
use rorocube_schemas::model::{PadButton, Word};

/// How far a stick must lean to press a direction, and how far it must come back to let go. Brushing
/// it does neither.
const LEAN: (f32, f32) = (0.6, 0.35);

/// What is held on the gamepads. The d-pad and the stick are kept apart, so that neither lets go for the other.
#[derive(Default)]
pub struct Pads {
    buttons: BTreeSet<PadButton>,
    leaning: BTreeSet<PadButton>,
}

impl Pads {
    /// Passes on all that has happened since the last frame.
    pub(crate) fn poll(&mut self, gilrs: &mut Gilrs, game: &mut Game) {
        while let Some(gilrs::Event { event, .. }) = gilrs.next_event() {
            match event {
                EventType::ButtonPressed(button, _) => self.button(button, true, game),
                EventType::ButtonReleased(button, _) => self.button(button, false, game),
                EventType::AxisChanged(axis, value, _) => self.axis(axis, value, game),
                EventType::Disconnected => self.unplugged(game),
                _ => {}
            }
        }
    }

    /// A button went down or up.
    pub fn button(&mut self, button: Button, down: bool, game: &mut Game) {
        let button = match button {
            Button::DPadLeft => PadButton::Left,
            Button::DPadRight => PadButton::Right,
            Button::DPadUp => PadButton::Up,
            Button::DPadDown => PadButton::Down,
            Button::South => PadButton::South,
            Button::East => PadButton::East,
            Button::West => PadButton::West,
            Button::North => PadButton::North,
            Button::LeftTrigger | Button::LeftTrigger2 => PadButton::LeftShoulder,
            Button::RightTrigger | Button::RightTrigger2 => PadButton::RightShoulder,
            Button::Select => PadButton::Select,
            Button::Start => PadButton::Start,
            _ => return,
        };
        hold(&mut self.buttons, &self.leaning, button, down, game);
    }

    /// A stick moved.
    pub fn axis(&mut self, axis: Axis, value: f32, game: &mut Game) {
        let ends = match axis {
            Axis::LeftStickX => [(PadButton::Left, -value), (PadButton::Right, value)],
            Axis::LeftStickY => [(PadButton::Down, -value), (PadButton::Up, value)],
            _ => return,
        };
        for (direction, lean) in ends {
            let needed = if self.leaning.contains(&direction) { LEAN.1 } else { LEAN.0 };
            hold(&mut self.leaning, &self.buttons, direction, lean >= needed, game);
        }
    }

    /// A gamepad was unplugged.
    pub fn unplugged(&mut self, game: &mut Game) {
        *self = Self::default();
        game.interrupt();
        game.notify(Notice { word: Word::NoticePadGone, detail: String::new() });
    }
}

fn hold(
    own: &mut BTreeSet<PadButton>,
    other: &BTreeSet<PadButton>,
    button: PadButton,
    down: bool,
    game: &mut Game,
) {
    let changed = if down { own.insert(button) } else { own.remove(&button) };
    if changed && !other.contains(&button) {
        game.pad_button(button, down);
    }
}
