//! The widgets of numbers, strings and choices. Showing a value never changes it.

use egui::{DragValue, TextEdit, TextStyle, Ui};
use rorocube_schemas::{Form as Layout, Role, model::Rgba, ron::Edit};
use serde_json::{Value, json};

use super::{Form, Slot};
use crate::{
    locale::translate,
    names::label,
    widgets::{Choice, named, picker_ui},
};

impl Form<'_, '_> {
    pub(super) fn leaf_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let shape = slot.shape.unwrapped();
        let shown = slot.shown().unwrap_or(&Value::Null);
        let unit = if shape.unit.is_empty() { String::new() } else { format!(" {}", shape.unit) };
        let number_ui = |ui: &mut Ui, drag: DragValue| {
            named(ui.add(drag.clamp_existing_to_range(false).suffix(&unit)), &slot.path).changed()
        };
        let changed = match shape.form {
            Layout::Bool => {
                let mut on = *shown == true;
                named(ui.checkbox(&mut on, ""), &slot.path).changed().then(|| json!(on))
            }
            Layout::Int(min, max) => {
                // Beyond this a float, which the widget works in, could not hold the number exactly.
                const EXACT: i128 = 1 << 53;
                let mut number =
                    shown.as_i64().unwrap_or(if shown.is_u64() { EXACT as i64 } else { 0 });
                let speed = (number.unsigned_abs() as f64 / 100.0).max(0.1);
                let drag = DragValue::new(&mut number)
                    .range(min.max(-EXACT) as i64..=max.min(EXACT) as i64)
                    .speed(speed);
                number_ui(ui, drag).then(|| json!(number))
            }
            Layout::Float(min, max) => {
                let mut number = shown.as_f64().unwrap_or_default();
                let speed = if max - min <= 200.0 { 0.02 } else { 0.5 };
                number_ui(ui, DragValue::new(&mut number).range(min..=max).speed(speed))
                    .then(|| json!(number))
            }
            Layout::Text(role @ (Role::Refers(_) | Role::Actor | Role::Path)) => {
                return self.reference_ui(ui, slot, role);
            }
            Layout::Text(role) => {
                string_ui(ui, slot, role, shown.as_str().unwrap_or_default()).map(Value::from)
            }
            _ => None,
        };
        if let Some(value) = changed.filter(|value| Some(value) != slot.shown()) {
            self.set(slot, value);
        }
    }

    /// Picks a choice. What the old one carried is kept, if the new one takes the same.
    pub fn choice_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let Layout::Enum(variants) = &slot.shape.unwrapped().form else { return };
        let (chosen, carried) = slot.choice().unwrap_or_default();
        let choices = || {
            let choice = |variant: &rorocube_schemas::Variant| Choice {
                hint: translate(&variant.doc).to_owned(),
                ..Choice::labelled(&variant.name, label(&variant.name))
            };
            variants.iter().map(choice).collect()
        };
        let picked = picker_ui(ui, &slot.path.to_string(), label(chosen), choices, None)
            .filter(|name| name != chosen);
        if let Some(variant) =
            variants.iter().find(|variant| Some(&variant.name) == picked.as_ref())
        {
            let kept = carried.filter(|old| {
                variant.payload.as_ref().is_some_and(|new| new.form == old.shape.form)
            });
            let value = match kept.and_then(|old| old.written) {
                Some(carried) => json!({ &variant.name: carried }),
                None => variant.blank(&|role| self.some_id(role)),
            };
            self.edits.push(Edit::Set(slot.path.clone(), value));
        }
    }
}

fn string_ui(ui: &mut Ui, slot: &Slot, role: Role, shown: &str) -> Option<String> {
    /// Left beside the field for its buttons and remarks.
    const ROOM: f32 = 90.0;
    let mut text = shown.to_owned();
    let edit = match role {
        Role::Color => {
            let mut rgba = Rgba::parse(shown).unwrap_or_default();
            return named(ui.color_edit_button_srgba_unmultiplied(&mut rgba.0), &slot.path)
                .changed()
                .then(|| rgba.into());
        }
        Role::Plain if shown.contains('\n') => TextEdit::multiline(&mut text).desired_rows(1),
        Role::Plain => TextEdit::singleline(&mut text),
        _ => TextEdit::singleline(&mut text).font(TextStyle::Monospace),
    };
    let width = (ui.available_width() - ROOM).clamp(ROOM, 240.0);
    named(ui.add(edit.id_salt(&slot.path).desired_width(width)), &slot.path)
        .changed()
        .then_some(text)
}
