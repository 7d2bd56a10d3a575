//! Fingers and the mouse, as contacts that begin, move and end.
//!
//! egui follows only one finger, and a player may have a thumb on a button while the other swipes.

use egui::{Event, PointerButton, Pos2, Rect, TouchPhase, Ui, Vec2, emath::TSTransform};
use rorocube_schemas::model::Control;

/// What a player is using. Hints name its controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// A keyboard.
    #[default]
    Keys,
    /// A gamepad.
    Pad,
    /// A mouse.
    Mouse,
    /// A touch screen.
    Touch,
}

impl Device {
    pub(crate) fn is_pointer(self) -> bool {
        matches!(self, Self::Mouse | Self::Touch)
    }
}

/// Something on screen that can be tapped or clicked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// What a screen reader calls it.
    pub name: String,
    /// Where it is in the window.
    pub area: Rect,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A contact that begins on it is no gesture.
    Button,
    /// It works like a key while it is held; in a match, one of this player's.
    Key(Control, Option<usize>),
    /// It takes gestures.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContactId {
    Finger(u64),
    Mouse { is_secondary: bool },
}

impl ContactId {
    pub fn device(self) -> Device {
        match self {
            Self::Finger(_) => Device::Touch,
            Self::Mouse { .. } => Device::Mouse,
        }
    }
}

/// One change to a finger on the screen, or to a mouse button that is down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub id: ContactId,
    pub phase: TouchPhase,
    pub start: Pos2,
    pub at: Pos2,
    /// Seconds since it began.
    pub age: f32,
    /// What it began on.
    pub role: Option<Role>,
    began: f64,
}

impl Contact {
    pub fn moved(&self) -> Vec2 {
        self.at - self.start
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, TouchPhase::End | TouchPhase::Cancel)
    }

    pub fn transformed(self, by: TSTransform) -> Self {
        Self { start: by * self.start, at: by * self.at, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Pointers {
    /// This frame's changes, in order.
    pub changes: Vec<Contact>,
    /// Where the mouse has moved to in this frame, with no button down.
    pub hover: Option<Pos2>,
    /// What the last frame drew, the topmost last.
    pub targets: Vec<Target>,
    down: Vec<Contact>,
}

impl Pointers {
    /// Takes in a frame's events. Only contacts that begin in `area` count.
    pub fn read(&mut self, ui: &Ui, area: Rect) {
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        // Hosts also report the first finger as a mouse.
        let is_touched = events.iter().any(|event| matches!(event, Event::Touch { .. }))
            || self.down.iter().any(|contact| matches!(contact.id, ContactId::Finger(_)));
        let is_ours = |at| {
            area.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        (self.changes, self.hover) = (Vec::new(), None);
        for event in events {
            let (id, phase, at) = match event {
                Event::Touch { id, phase, pos, .. } => (ContactId::Finger(id.0), phase, pos),
                _ if is_touched => continue,
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed,
                    ..
                } => {
                    let id = ContactId::Mouse { is_secondary: button == PointerButton::Secondary };
                    (id, if pressed { TouchPhase::Start } else { TouchPhase::End }, pos)
                }
                Event::PointerMoved(pos) => match self.down.first() {
                    Some(contact) => (contact.id, TouchPhase::Move, pos),
                    None => {
                        self.hover = Some(pos).filter(|pos| is_ours(*pos));
                        continue;
                    }
                },
                _ => continue,
            };
            if phase != TouchPhase::Start || is_ours(at) {
                self.change(id, phase, at, now);
            }
        }
    }

    fn change(&mut self, id: ContactId, phase: TouchPhase, at: Pos2, now: f64) {
        let earlier = self.down.extract_if(.., |contact| contact.id == id).last();
        let contact = match (phase, earlier) {
            (TouchPhase::Start, _) => {
                // Its end was missed, as when a button is let go outside the window.
                self.changes.extend(earlier.map(|it| Contact { phase: TouchPhase::Cancel, ..it }));
                let role =
                    self.targets.iter().rfind(|target| target.area.contains(at)).map(|it| it.role);
                Contact { id, phase, start: at, at, age: 0.0, role, began: now }
            }
            (_, Some(earlier)) => {
                Contact { phase, at, age: (now - earlier.began) as f32, ..earlier }
            }
            (_, None) => return,
        };
        self.changes.push(contact);
        self.down.extend((!contact.is_over()).then_some(contact));
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }
}
