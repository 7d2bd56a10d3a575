//! Finding a value on a form: scrolling to it, flashing it, and giving its help.

use egui::{Align, Rect, Ui, style::ScrollAnimation, vec2};
use rorocube_schemas::ron::{Step, ValuePath};

use super::{Form, Slot};
use crate::{locale::translate, style};

/// A value that the designer has been sent to.
pub(crate) struct Reveal {
    pub path: ValuePath,
    /// Whether a text field there takes the caret.
    pub focus: bool,
    /// Frames since, and the time of the first.
    pub frames: u32,
    pub since: f64,
}

impl Reveal {
    /// Whether it is still being unfolded and scrolled to.
    pub fn is_fresh(&self, ui: &Ui) -> bool {
        self.frames < 3 || ui.input(|input| input.time) - self.since < 0.25
    }
}

impl Form<'_, '_> {
    /// The position of the list's item that holds the value being revealed.
    pub fn sought_in(&self, list: &Slot) -> Option<usize> {
        match self.reveal?.path.0.strip_prefix(&list.path.0[..])? {
            [Step::Index(index), ..] => Some(*index),
            _ => None,
        }
    }

    /// Lets the place where a value was drawn give its help, and be found.
    pub fn mark(&mut self, ui: &mut Ui, slot: &Slot, area: Rect) {
        const FLASH: f64 = 1.5;
        if self.help.is_none() && !slot.shape.doc.is_empty() && ui.rect_contains_pointer(area) {
            let name = slot
                .path
                .0
                .iter()
                .rev()
                .find_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
            self.help = Some(format!(
                "{}:  {}",
                name.map_or("", String::as_str),
                translate(&slot.shape.doc)
            ));
        }
        let Some(reveal) = self.reveal.take_if(|reveal| reveal.path.is_within(&slot.path)) else {
            return;
        };
        if reveal.is_fresh(ui) {
            // At once, since a long list finds its items' heights only as they come into view. With no
            // alignment egui scrolls by a distance, and would go twice as far when asked in two frames.
            let align = (!ui.is_rect_visible(area)).then_some(Align::Center);
            ui.scroll_to_rect_animation(
                area.with_max_y(area.bottom().min(area.top() + 200.0)).expand2(vec2(0.0, 40.0)),
                align,
                ScrollAnimation::none(),
            );
        }
        let left = 1.0 - (ui.input(|input| input.time) - reveal.since) / FLASH;
        if left > 0.0 {
            ui.painter().rect_filled(
                area.expand(2.0),
                4.0,
                style::ACCENT.gamma_multiply(0.3 * left as f32),
            );
            ui.ctx().request_repaint();
        }
    }
}
