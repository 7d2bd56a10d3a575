//! What stands beside a value: its name, its range, and where it comes from.

use egui::{Align, Color32, RichText, Ui, vec2};
use rorocube_schemas::Form as Layout;

use super::Slot;
use crate::style;

/// The room for a field's name.
const LABEL_WIDTH: f32 = 120.0;

/// Bright where the file says it, and dim where it is a default or inherited.
pub(super) fn name_color(ui: &Ui, slot: &Slot) -> Color32 {
    if slot.written.is_some() {
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    }
}

pub(super) fn name_ui(ui: &mut Ui, name: &str, slot: &Slot) {
    let width = LABEL_WIDTH.min(ui.available_width() / 3.0);
    ui.allocate_ui_with_layout(
        vec2(width, ui.spacing().interact_size.y),
        egui::Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(RichText::new(name).color(name_color(ui, slot))).truncate());
        },
    );
}

/// A number's range, and where a value comes from if the file does not say it.
pub(super) fn remarks_ui(ui: &mut Ui, slot: &Slot) {
    /// A bound this high is only there to keep arithmetic safe.
    const FAR: f64 = 100_000.0;
    let bounds = match slot.shape.unwrapped().form {
        Layout::Int(min, max) => Some((min as f64, max as f64)),
        Layout::Float(min, max) => Some((min, max)),
        _ => None,
    };
    let range =
        bounds.filter(|(min, _)| *min > -FAR && !slot.is_unset()).map(|(min, max)| {
            match max < FAR {
                true => t!("labels.least-to-most", least = min, most = max),
                false => t!("labels.least-or-more", least = min),
            }
        });
    if let Some(range) = range {
        ui.label(RichText::new(range).small().weak());
    }
    if slot.written.is_none() && slot.shown().is_some() && slot.inherits {
        ui.label(RichText::new(t!("labels.inherited")).small().color(style::ACCENT));
    } else if slot.written.is_none()
        && slot.shown().is_some_and(|value| !value.is_array() && !value.is_object())
    {
        ui.label(RichText::new(t!("labels.default")).small().weak().italics());
    }
}
