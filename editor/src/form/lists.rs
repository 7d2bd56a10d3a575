//! Lists and maps: their items, and adding and removing them.

use std::{collections::BTreeSet, ops::RangeInclusive};

use egui::{Frame, TextEdit, Ui};
use rorocube_schemas::{Kind, Role, Shape, ron::Edit};
use serde_json::Value;

use super::{Form, Slot, is_simple, named};

impl Form<'_> {
    pub(super) fn list_ui(
        &mut self,
        ui: &mut Ui,
        slot: &Slot,
        shape: &Shape,
        lengths: RangeInclusive<usize>,
    ) {
        let items = slot.written.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let is_script =
            self.document.current.kind == Some(Kind::Dialogue) && slot.path.0.len() == 1;
        for (index, written) in items.iter().enumerate() {
            let item = Slot {
                path: slot.path.index(index),
                shape,
                written: Some(written),
                fallback: None,
                removable: false,
            };
            let buttons_ui = |form: &mut Self, ui: &mut Ui| {
                if items.len() > *lengths.start()
                    && named(ui.small_button("Remove"), format!("remove {}", item.path)).clicked()
                {
                    form.edits.push(Edit::Remove(item.path.clone()));
                }
                if is_script
                    && named(ui.small_button("Show in the game"), format!("show {}", item.path))
                        .clicked()
                {
                    form.beat_to_show = Some(index);
                }
            };
            if is_simple(shape) {
                ui.horizontal(|ui| {
                    self.line_ui(ui, &item);
                    buttons_ui(self, ui);
                });
            } else {
                Frame::group(ui.style()).show(ui, |ui| {
                    ui.set_min_width(ui.available_width());
                    self.body_ui(ui, &item);
                    ui.horizontal(|ui| buttons_ui(self, ui));
                });
            }
        }
        if items.len() < *lengths.end()
            && named(ui.button("Add"), format!("add to {}", slot.path)).clicked()
        {
            self.edits.push(Edit::Set(slot.path.index(items.len()), self.blank(shape)));
        }
    }

    pub(super) fn map_ui(&mut self, ui: &mut Ui, slot: &Slot, role: Role, shape: &Shape) {
        let entries = [slot.written, slot.fallback]
            .into_iter()
            .flatten()
            .filter_map(Value::as_object)
            .flat_map(|map| map.keys().cloned());
        // Text has a place for every language, written or not.
        let is_text = role == Role::Refers(Kind::Language);
        let languages = if is_text { self.ids(Kind::Language) } else { Vec::new() };
        let mut seen = BTreeSet::new();
        for key in entries
            .chain(languages.into_iter().map(|(code, _)| code))
            .filter(|key| seen.insert(key.clone()))
        {
            let (written, fallback) = (
                slot.written.and_then(|map| map.get(&key)),
                slot.fallback.and_then(|map| map.get(&key)),
            );
            self.slot_ui(
                ui,
                &key,
                &Slot { path: slot.path.key(&key), shape, written, fallback, removable: !is_text },
            );
        }
        if is_text {
            return;
        }
        ui.horizontal(|ui| {
            let id = ui.make_persistent_id((&slot.path, "new key"));
            let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            named(
                ui.add(TextEdit::singleline(&mut key).hint_text("A new id").desired_width(140.0)),
                format!("new key of {}", slot.path),
            );
            let add =
                ui.add_enabled(!key.is_empty() && !seen.contains(&key), egui::Button::new("Add"));
            if named(add, format!("add to {}", slot.path)).clicked() {
                self.edits
                    .push(Edit::Set(slot.path.key(&std::mem::take(&mut key)), self.blank(shape)));
            }
            ui.data_mut(|data| data.insert_temp(id, key));
        });
    }
}
