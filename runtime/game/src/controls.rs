//! From keys and gamepad buttons to presses, with the game's own key repeat.

use egui::Key;
use rorocube_schemas::model::{Binding, Control, FallRules, Millis, PadButton};

use crate::Settings;

/// Something that a player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    /// A physical key, named by what a US keyboard has in its place.
    Key(Key),
    Button(PadButton),
    /// A button on the screen, which needs no binding.
    Drawn(Control),
}

/// What menus answer to besides the player's bindings, so that no rebinding can lock them out.
pub(crate) const MENU_KEYS: [(Key, Control); 6] = [
    (Key::ArrowLeft, Control::Left),
    (Key::ArrowRight, Control::Right),
    (Key::ArrowUp, Control::Up),
    (Key::ArrowDown, Control::Down),
    (Key::Enter, Control::Cw),
    (Key::Escape, Control::Pause),
];

/// How key presses become controls on a screen: which keys count, and which repeat.
#[derive(Clone, Copy)]
pub(crate) enum InputMode<'a> {
    Menu,
    /// Every press counts, and the last direction repeats.
    Play,
    /// The rules say which of the held controls acts, and whether it repeats.
    Ranked(&'a FallRules),
}

/// One frame's input.
#[derive(Default)]
pub(crate) struct Presses {
    /// The controls that were pressed, in order, including key repeats.
    pub controls: Vec<Control>,
    /// The keys and buttons that went down, whether or not they are bound to a control.
    pub switches: Vec<Switch>,
    /// The controls that are still held down.
    pub held: Vec<Control>,
}

#[derive(Default)]
pub(crate) struct Controls {
    /// Changes since the last frame: each switch, and whether it went down.
    changes: Vec<(Switch, bool)>,
    /// The keys and buttons that are held, the latest last. Of the directions among them, only
    /// the latest repeats.
    held: Vec<Switch>,
    /// Seconds until the next key repeat.
    until_repeat: f32,
}

impl Switch {
    /// Whether it is a key that makes a shortcut of any other, so that it cannot be a control's.
    pub fn is_reserved(self) -> bool {
        use Key::*;
        matches!(
            self,
            Self::Key(ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight)
        )
    }

    pub fn is_in(self, binding: &Binding) -> bool {
        match self {
            Self::Key(key) => binding.keys.iter().any(|name| Key::from_name(name) == Some(key)),
            Self::Button(button) => binding.buttons.contains(&button),
            Self::Drawn(_) => false,
        }
    }
}

impl Controls {
    pub fn change(&mut self, switch: Switch, down: bool) {
        self.changes.push((switch, down));
    }

    /// Notes a frame's key events, and what they reveal of the keyboard's layout.
    pub fn read_keys(&mut self, events: &[egui::Event], settings: &mut Settings) {
        for event in events {
            let egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers } = *event
            else {
                continue;
            };
            let place = physical_key.unwrap_or(key);
            // A press with Ctrl, Alt or the command key is ignored: it is a shortcut for the
            // editor or the system.
            if !pressed || !(modifiers.ctrl || modifiers.alt || modifiers.command) {
                self.change(Switch::Key(place), pressed);
            }
            // Labels are learnt only for letters, since the keypad's digits read as arrows when
            // Num Lock is off.
            let is_letter =
                |key: Key| key.name().len() == 1 && key.name().chars().all(char::is_alphabetic);
            if pressed
                && modifiers.is_none()
                && physical_key.is_some()
                && (is_letter(place) || is_letter(key))
            {
                settings.label_key(place, key.symbol_or_name());
            }
        }
    }

    pub fn is_any_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// Lets go of all but the buttons on the screen, which work without the keyboard's focus.
    pub fn release_keys(&mut self) {
        self.held.retain(|switch| matches!(switch, Switch::Drawn(_)));
        self.changes.retain(|(switch, _)| matches!(switch, Switch::Drawn(_)));
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.changes.clear();
    }

    /// The presses of a frame that took `seconds`.
    pub fn take(
        &mut self,
        seconds: f32,
        bindings: &[Binding],
        (delay, every): (Millis, Millis),
        input_mode: InputMode,
    ) -> Presses {
        let control = |switch: Switch| {
            if let Switch::Drawn(control) = switch {
                return Some(control);
            }
            let fixed = MENU_KEYS
                .iter()
                .find(|(key, _)| switch == Switch::Key(*key))
                .map(|(_, control)| *control);
            let bound = bindings
                .iter()
                .find(|binding| switch.is_in(binding) && !switch.is_reserved())
                .map(|binding| binding.control);
            if matches!(input_mode, InputMode::Menu) {
                fixed.or(bound)
            } else {
                fixed.filter(|control| *control == Control::Pause).or(bound)
            }
        };
        let direction = |switch: &Switch| {
            control(*switch).filter(|control| {
                matches!(control, Control::Left | Control::Right | Control::Up | Control::Down)
            })
        };
        let controls =
            |held: &[Switch]| held.iter().filter_map(|switch| control(*switch)).collect::<Vec<_>>();
        let repeating = |held: &[Switch]| match input_mode {
            InputMode::Ranked(rules) => {
                rules.winner(&controls(held)).filter(|key| key.repeats).map(|key| key.control)
            }
            _ => held.iter().rev().find_map(direction),
        };
        let acts = |control: Control, held: &[Switch]| match input_mode {
            InputMode::Ranked(rules) => rules.key(control).is_none_or(|key| {
                rules.winner(&controls(held)).is_some_and(|winner| winner.does == key.does)
            }),
            _ => true,
        };

        let mut presses = Presses::default();
        self.until_repeat -= seconds;
        for (switch, down) in std::mem::take(&mut self.changes) {
            let before = repeating(&self.held);
            if !down {
                self.held.retain(|held| *held != switch);
            } else if !self.held.contains(&switch) {
                self.held.push(switch);
                presses.switches.push(switch);
                presses
                    .controls
                    .extend(control(switch).filter(|control| acts(*control, &self.held)));
            }
            if repeating(&self.held) != before {
                // A key that was outranked when it went down has yet to act, and does so at once.
                let is_freed = !down && matches!(input_mode, InputMode::Ranked(_));
                presses.controls.extend(repeating(&self.held).filter(|_| is_freed));
                self.until_repeat = delay.seconds();
            }
        }
        if self.until_repeat <= 0.0 {
            presses.controls.extend(repeating(&self.held));
            // At most one repeat is made per drawn frame, so that a stall does not release a flood of moves.
            self.until_repeat = (self.until_repeat + every.seconds()).max(0.0);
        }
        presses.held = controls(&self.held);
        presses
    }
}

/// Whether `name` is a key's name that a binding can use.
pub fn is_key_name(name: &str) -> bool {
    Key::from_name(name).is_some()
}
