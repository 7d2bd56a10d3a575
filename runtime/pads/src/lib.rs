//! Gamepads. They are numbered in the order that they are first used, and in a match that number says which
//! player a gamepad belongs to.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, EventType, GamepadId};
use rorocube_game::{Game, Notice};
use rorocube_schemas::model::{PadButton, Word};

/// How far a stick must lean to press a direction, and how far it must come back to let go. The gap between
/// the two keeps a wobbling stick from pressing again and again.
const LEAN: (f32, f32) = (0.6, 0.35);

/// The gamepads that are in use, each at its number.
#[derive(Default)]
pub struct Pads {
    used: Vec<Option<(GamepadId, Pad)>>,
}

impl Pads {
    /// Passes on all that has happened since the last frame.
    pub fn pass_on(&mut self, events: impl IntoIterator<Item = gilrs::Event>, game: &mut Game) {
        for gilrs::Event { id, event, .. } in events {
            let known =
                self.used.iter().position(|slot| slot.as_ref().is_some_and(|(own, _)| *own == id));
            let is_meant = matches!(event, EventType::ButtonPressed(..))
                || matches!(event, EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, lean, _) if lean.abs() >= LEAN.0);
            let free = || self.used.iter().position(Option::is_none).unwrap_or(self.used.len());
            let Some(number) = known.or(is_meant.then(free)) else { continue };
            self.used.resize_with(self.used.len().max(number + 1), || None);
            let (_, pad) = self.used[number].get_or_insert_with(|| (id, Pad::new(number)));
            match event {
                EventType::ButtonPressed(button, _) => pad.button(button, true, game),
                EventType::ButtonReleased(button, _) => pad.button(button, false, game),
                EventType::AxisChanged(axis, value, _) => pad.axis(axis, value, game),
                EventType::Disconnected => {
                    if let Some((_, pad)) = self.used[number].take() {
                        pad.unplugged(game);
                    }
                }
                _ => {}
            }
        }
    }
}

/// What is held on one gamepad. The d-pad and the stick are tracked apart, so that releasing one does not
/// release a direction that the other still holds.
pub struct Pad {
    number: usize,
    buttons: BTreeSet<PadButton>,
    leaning: BTreeSet<PadButton>,
}

impl Pad {
    /// The state of the gamepad with this number, counted from 0, with nothing held.
    pub fn new(number: usize) -> Self {
        Self { number, buttons: BTreeSet::new(), leaning: BTreeSet::new() }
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
        hold(&mut self.buttons, &self.leaning, (self.number, button), down, game);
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
            hold(&mut self.leaning, &self.buttons, (self.number, direction), lean >= needed, game);
        }
    }

    /// A gamepad was unplugged.
    pub fn unplugged(self, game: &mut Game) {
        game.interrupt();
        game.notify(Notice { word: Word::NoticePadGone, detail: String::new() });
    }
}

fn hold(
    own: &mut BTreeSet<PadButton>,
    other: &BTreeSet<PadButton>,
    (pad, button): (usize, PadButton),
    down: bool,
    game: &mut Game,
) {
    let changed = if down { own.insert(button) } else { own.remove(&button) };
    if changed && !other.contains(&button) {
        game.pad_button(pad, button, down);
    }
}
