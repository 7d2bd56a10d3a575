//! While an input method is composing, the editing keys are its own.
//!
//! Some systems pass them on as well. A Backspace that ends a composition would then also delete
//! committed text, and the Enter that picks a candidate would start a new line.

use egui::{Context, Event, ImeEvent, Key};

#[derive(Default)]
pub(crate) struct Composition {
    is_under_way: bool,
}

impl Composition {
    /// Takes those keys out of this frame's input.
    pub fn guard(&mut self, ctx: &Context) {
        let has_field = ctx.memory(|memory| memory.focused().is_some());
        ctx.input_mut(|input| {
            self.is_under_way &= has_field && !input.pointer.any_pressed();
            let mut has_keys = self.is_under_way;
            for event in &input.events {
                match event {
                    Event::Ime(ImeEvent::Preedit { text, .. }) => {
                        self.is_under_way = !text.is_empty()
                    }
                    Event::Ime(ImeEvent::Commit(_)) => self.is_under_way = false,
                    _ => {}
                }
                has_keys |= self.is_under_way;
            }
            let is_for_it = |event: &Event| {
                use Key::*;
                matches!(
                    event,
                    Event::Key {
                        key: Backspace
                            | Delete
                            | Enter
                            | Escape
                            | ArrowLeft
                            | ArrowRight
                            | ArrowUp
                            | ArrowDown,
                        ..
                    }
                )
            };
            input.events.retain(|event| !(has_keys && is_for_it(event)));
        });
    }
}
