//! The widgets of numbers, text and references. Showing a value never changes it.

use egui::{ComboBox, DragValue, TextEdit, TextStyle, Ui};
use rorocube_schemas::{
    Form as Layout, Kind, Role,
    model::{Actor, Rgba},
    ron::ValuePath,
};
use rorocube_tools::list;
use serde_json::{Value, json};

use super::{Form, Slot, named};

/// Left beside a text field for its buttons.
const BUTTON_ROOM: f32 = 64.0;

impl Form<'_> {
    pub(super) fn leaf_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let shape = slot.shape.unwrapped();
        let shown = slot.shown().cloned().unwrap_or_else(|| self.blank(shape));
        let unit = if shape.unit.is_empty() { String::new() } else { format!(" {}", shape.unit) };
        let number_ui = |ui: &mut Ui, drag: DragValue| {
            named(ui.add(drag.clamp_existing_to_range(false).suffix(&unit)), &slot.path).changed()
        };
        let changed = match shape.form {
            Layout::Bool => {
                let mut on = shown == true;
                named(ui.checkbox(&mut on, ""), &slot.path).changed().then(|| json!(on))
            }
            Layout::Int(min, max) => {
                // Beyond this a float, which the widget works in, could not hold the number exactly.
                const EXACT: i128 = 1 << 53;
                let mut number = shown.as_i64().unwrap_or(EXACT as i64);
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
            Layout::Text(role) => self
                .text_ui(ui, &slot.path, role, shown.as_str().unwrap_or_default())
                .map(Value::from),
            _ => None,
        };
        if let Some(value) = changed.filter(|value| Some(value) != slot.shown()) {
            self.set(slot, value);
        }
    }

    fn text_ui(&self, ui: &mut Ui, path: &ValuePath, role: Role, shown: &str) -> Option<String> {
        let mut text = shown.to_owned();
        let edit = match role {
            Role::Refers(kind) => return picker_ui(ui, path, shown, || self.ids(kind)),
            Role::Actor => {
                let player = (Actor::PLAYER.to_owned(), "Whoever is being played".to_owned());
                return picker_ui(ui, path, shown, || {
                    [vec![player], self.ids(Kind::Character)].concat()
                });
            }
            Role::Color => {
                let mut rgba = Rgba::parse(shown).unwrap_or_default();
                return named(ui.color_edit_button_srgba_unmultiplied(&mut rgba.0), path)
                    .changed()
                    .then(|| rgba.into());
            }
            Role::BoardRow => TextEdit::singleline(&mut text).font(TextStyle::Monospace),
            Role::Plain => TextEdit::multiline(&mut text).desired_rows(1),
            _ => TextEdit::singleline(&mut text),
        };
        let width = (ui.available_width() - BUTTON_ROOM).max(BUTTON_ROOM);
        named(ui.add(edit.id_salt(path).desired_width(width)), path).changed().then_some(text)
    }

    /// Each id of a kind, and its file.
    pub(super) fn ids(&self, kind: Kind) -> Vec<(String, String)> {
        list::of_kind(self.sources, kind)
            .into_iter()
            .map(|listing| (listing.id, listing.file))
            .collect()
    }

    pub(super) fn first_id(&self, kind: Kind) -> String {
        self.ids(kind).into_iter().next().unwrap_or_default().0
    }
}

/// A drop-down of names, each with a hint. Gives one that differs from `current`.
pub(super) fn picker_ui(
    ui: &mut Ui,
    path: &ValuePath,
    current: &str,
    options: impl FnOnce() -> Vec<(String, String)>,
) -> Option<String> {
    let shown =
        ComboBox::from_id_salt(path).selected_text(current).height(360.0).show_ui(ui, |ui| {
            let picks = |(name, hint): &(String, String)| {
                ui.selectable_label(name == current, name).on_hover_text(hint).clicked()
            };
            options().into_iter().filter(picks).last()
        });
    named(shown.response, path);
    shown.inner.flatten().map(|(name, _)| name).filter(|name| name != current)
}
