//! Maps: their entries, and adding one.

use egui::{Button, Key, RichText, TextEdit, Ui};
use rorocube_schemas::{Role, Shape, model::is_id, ron::Edit};

use super::{Form, Slot};
use crate::widgets::named;

impl Form<'_, '_> {
    pub(super) fn map_ui(&mut self, ui: &mut Ui, slot: &Slot, role: Role, shape: &Shape) {
        slot.entries().iter().for_each(|(key, entry)| self.slot_ui(ui, key, entry));
        if let Some(key) = self.new_key_ui(ui, slot, role) {
            self.edits.push(Edit::Set(slot.path.key(&key), self.blank(shape)));
        }
    }

    /// Gives a key that the map does not have yet, once one has been picked or typed.
    pub fn new_key_ui(&mut self, ui: &mut Ui, slot: &Slot, role: Role) -> Option<String> {
        let (name, is_new) = (format!("add to {}", slot.path), |key: &str| {
            slot.entries().iter().all(|(known, _)| *known != key)
        });
        let row = ui.horizontal(|ui| {
            if let Role::Refers(kind) = role {
                return self.pick_ui(
                    ui,
                    &name,
                    RichText::new(t!("common.add-one")),
                    kind,
                    Vec::new(),
                );
            }
            let id = ui.make_persistent_id((&slot.path, "new key"));
            let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let field = ui.add(
                TextEdit::singleline(&mut key).hint_text(t!("common.new-id")).desired_width(140.0),
            );
            let is_entered = named(field, format!("new key of {}", slot.path)).lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            let is_valid = is_id(&key) && is_new(&key);
            let is_clicked =
                named(ui.add_enabled(is_valid, Button::new(t!("common.add-one"))), &name).clicked();
            let added = (is_valid && (is_clicked || is_entered)).then(|| std::mem::take(&mut key));
            ui.data_mut(|data| data.insert_temp(id, key));
            added
        });
        row.inner.filter(|key| is_new(key))
    }
}
