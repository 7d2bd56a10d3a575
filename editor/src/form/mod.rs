//! A form for any value, generated from its shape. It knows no field by name.

mod labels;
mod leaves;
mod lines;
mod lists;
mod maps;
mod pattern;
mod pieces;
mod references;
mod reveal;
mod sizing;
mod slot;

use egui::{Align, CollapsingHeader, Rect, RichText, Ui, vec2};
use rorocube_schemas::{
    Form as Layout, Role, Shape, SourceFile,
    ron::{Edit, Step, ValuePath},
};
use rorocube_tools::{list, project::fresh_id};
use serde_json::{Value, json};

use self::{
    labels::{name_color, name_ui, remarks_ui},
    sizing::is_inline,
    slot::edit_value,
};
pub(crate) use self::{reveal::Reveal, slot::Slot};
use crate::{
    action::{Action, Gesture},
    context::PanelContext,
    documents::is_written,
    names::label,
    widgets::{Icon, named, problems_ui},
};

/// One frame of a file's form.
pub(crate) struct Form<'a, 'd> {
    pub context: &'a mut PanelContext<'d>,
    pub file: &'a SourceFile,
    /// What the designer changed, as one step of the history.
    pub edits: Vec<Edit>,
    /// What that step continues, if it is not simply the value that it sets.
    pub gesture: Option<Gesture>,
    /// A value to bring into view. The innermost thing drawn that holds it takes it.
    pub reveal: Option<&'a Reveal>,
    /// About the value under the pointer, or else the one with the caret.
    pub help: Option<String>,
}

impl Form<'_, '_> {
    /// Asks for the edits of this frame.
    pub fn finish(self) {
        let gesture = self.gesture.or_else(|| match &self.edits[..] {
            [Edit::Set(path, value)]
                if value.is_number()
                    || value.is_string()
                        && self
                            .file
                            .kind
                            .and_then(|kind| kind.shape().at(&path.0))
                            .is_some_and(is_typed) =>
            {
                Some(Gesture::Typing(path.to_string()))
            }
            _ => None,
        });
        if !self.edits.is_empty() {
            self.context.ask(Action::Edit {
                file: self.file.path.clone(),
                edits: self.edits,
                gesture,
            });
        }
    }

    /// Proposes a value. One that merely restores what was unwritten takes the field out again.
    pub fn set(&mut self, slot: &Slot, value: Value) {
        let was_written = || match self.context.documents.get(&self.file.path) {
            Some(document) => is_written(&document.base, &slot.path.0),
            None => slot.written.is_some(),
        };
        let restores = slot.removable && slot.fallback == Some(&value) && !was_written();
        self.edits.push(if restores {
            Edit::Remove(slot.path.clone())
        } else {
            Edit::Set(slot.path.clone(), value)
        });
    }

    /// The fields of a struct, but for those that the caller draws in its own way.
    pub fn fields_ui(&mut self, ui: &mut Ui, slot: &Slot, except: &[&str]) {
        for field in slot.fields().iter().filter(|field| !except.contains(&field.name.as_str())) {
            self.slot_ui(ui, &label(&field.name), &slot.field(field));
        }
    }

    /// A value with its name: on one line if it is small, and folding if it is not.
    pub fn slot_ui(&mut self, ui: &mut Ui, name: &str, slot: &Slot) {
        let is_text = slot.shape.is_text();
        let area = if slot.is_unset() || is_text || is_inline(slot.shape) {
            let row = ui.horizontal_top(|ui| {
                name_ui(ui, name, slot);
                if is_text {
                    if slot.inherits && slot.fallback.is_some() {
                        let room = egui::Vec2::splat(ui.spacing().interact_size.y);
                        ui.allocate_ui(room, |ui| {
                            ui.set_min_size(room);
                            self.reset_ui(ui, slot)
                        });
                    }
                    return self.text_ui(ui, slot);
                }
                ui.vertical(|ui| {
                    ui.horizontal_wrapped(|ui| {
                        self.optional_ui(ui, slot);
                        remarks_ui(ui, slot);
                    });
                    self.problems_within_ui(ui, &slot.path);
                });
            });
            row.response.rect
        } else {
            self.fold_ui(ui, name, slot)
        };
        self.mark(ui, slot, area);
    }

    fn fold_ui(&mut self, ui: &mut Ui, name: &str, slot: &Slot) -> Rect {
        /// A fold that holds more than this many bytes starts closed.
        const SMALL: usize = 700;
        let count = slot
            .shown()
            .and_then(Value::as_array)
            .map_or(String::new(), |items| format!("  ({})", items.len()));
        let title = RichText::new(format!("{name}{count}")).color(name_color(ui, slot));
        let is_sought = self
            .reveal
            .is_some_and(|reveal| reveal.is_fresh(ui) && reveal.path.is_within(&slot.path));
        // What has just been added is opened, and stays so.
        let id = ui.make_persistent_id((&slot.path, "was unset"));
        let is_new = ui.data_mut(|data| data.remove_temp::<bool>(id)).is_some();
        let is_small = match slot.written {
            Some(value) => ui.data_mut(|data| {
                *data.get_temp_mut_or_insert_with(id.with("small"), || {
                    value.to_string().len() < SMALL
                })
            }),
            None => !slot.inherits && !matches!(slot.shape.unwrapped().form, Layout::Struct(_)),
        };
        let header = CollapsingHeader::new(title)
            .id_salt(&slot.path)
            .default_open(is_small)
            .open((is_sought || is_new).then_some(true));
        let shown = header.show(ui, |ui| self.body_ui(ui, slot));
        let head = named(shown.header_response, format!("fold {}", slot.path)).rect;
        let beside = Rect::from_min_size(
            head.right_top(),
            vec2(ui.max_rect().right() - head.right(), head.height()),
        );
        let mut beside = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(beside)
                .layout(egui::Layout::left_to_right(Align::Center)),
        );
        self.reset_ui(&mut beside, slot);
        remarks_ui(&mut beside, slot);
        problems_ui(ui, &self.context.problems_at(&self.file.path, &slot.path));
        head.union(beside.min_rect())
    }

    /// The problems of a value and of all that is in it.
    pub fn problems_within_ui(&self, ui: &mut Ui, path: &ValuePath) {
        let own = self
            .context
            .problems
            .of(&self.file.path)
            .filter(|problem| problem.path.is_within(path));
        problems_ui(ui, &own.collect::<Vec<_>>());
    }

    /// A small value, or the button that adds it; and the one that takes it out.
    pub fn optional_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        if !slot.is_unset() {
            self.inline_ui(ui, slot);
        } else if let Layout::Text(role @ (Role::Refers(_) | Role::Actor)) =
            slot.shape.unwrapped().form
        {
            self.reference_ui(ui, slot, role);
        } else if named(Icon::Add.framed_ui(ui, &t!("form.set-this")), format!("add {}", slot.path))
            .clicked()
        {
            self.edits.push(Edit::Set(slot.path.clone(), self.blank(slot.shape)));
            if !is_inline(slot.shape) {
                ui.data_mut(|data| {
                    data.insert_temp(ui.make_persistent_id((&slot.path, "was unset")), true)
                });
            }
        }
        self.reset_ui(ui, slot);
    }

    pub fn reset_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let (icon, hint) = match slot.fallback.filter(|value| !value.is_null()) {
            Some(_) if slot.inherits => (Icon::Reset, t!("form.go-back-to-inherited")),
            Some(_) => (Icon::Reset, t!("form.go-back-to-default")),
            None => (Icon::Remove, t!("common.take-this-out")),
        };
        if slot.removable
            && slot.written.is_some()
            && named(icon.ui(ui, &hint), format!("reset {}", slot.path)).clicked()
        {
            self.edits.push(Edit::Remove(slot.path.clone()));
        }
    }

    /// The inside of a value that folds.
    pub fn body_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        match &slot.shape.unwrapped().form {
            _ if slot.shape.is_pattern() => {
                self.whole_ui(slot, |form, slot| form.pattern_ui(ui, slot))
            }
            _ if is_inline(slot.shape) => {
                drop(ui.horizontal_wrapped(|ui| self.inline_ui(ui, slot)))
            }
            Layout::Map(role, item) => self.map_ui(ui, slot, *role, item),
            Layout::List(item, ..) if pieces::is_state(item) => {
                self.whole_ui(slot, |form, slot| form.states_ui(ui, slot))
            }
            Layout::List(..) => self.whole_ui(slot, |form, slot| form.list_ui(ui, slot)),
            Layout::Enum(_) => self.whole_ui(slot, |form, slot| {
                ui.horizontal(|ui| form.choice_ui(ui, slot));
                if let Some(payload) = slot.choice().and_then(|(_, payload)| payload) {
                    form.body_ui(ui, &payload);
                }
            }),
            _ => self.fields_ui(ui, slot, &[]),
        }
    }

    /// A small value's widgets.
    pub fn inline_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        match &slot.shape.unwrapped().form {
            Layout::Tuple(shapes) => self.whole_ui(slot, |form, slot| {
                shapes.iter().enumerate().for_each(|(index, shape)| {
                    form.inline_ui(ui, &slot.part(Step::Index(index), shape))
                });
            }),
            Layout::Enum(_) => self.whole_ui(slot, |form, slot| {
                form.choice_ui(ui, slot);
                if let Some(payload) = slot.choice().and_then(|(_, payload)| payload) {
                    form.inline_ui(ui, &payload);
                }
            }),
            Layout::List(item, ..) if item.nested().is_some() => {
                ui.weak("(");
                self.whole_ui(slot, |form, slot| form.chips_ui(ui, slot));
                ui.weak(")");
            }
            Layout::List(..) => self.whole_ui(slot, |form, slot| form.chips_ui(ui, slot)),
            Layout::Struct(fields) => {
                for field in fields {
                    let part = slot.field(field);
                    let name = ui.label(
                        RichText::new(label(&field.name).to_lowercase())
                            .small()
                            .color(name_color(ui, &part)),
                    );
                    let part = Slot {
                        removable: part.removable && (part.inherits || part.fallback.is_none()),
                        ..part
                    };
                    self.optional_ui(ui, &part);
                    self.mark(ui, &part, name.rect.with_max_x(ui.cursor().left()));
                }
            }
            _ => self.leaf_ui(ui, slot),
        }
    }

    /// Draws a list, tuple or choice, which is inherited whole or not at all: if the file does not
    /// write it, an edit inside it writes all of it.
    pub fn whole_ui(&mut self, slot: &Slot, draw: impl FnOnce(&mut Self, &Slot)) {
        if slot.written.is_some_and(|value| !value.is_null()) {
            return draw(self, &Slot { fallback: None, ..slot.clone() });
        }
        let mut value = slot.shown().cloned().unwrap_or_else(|| self.blank(slot.shape));
        let first = self.edits.len();
        draw(self, &Slot { written: Some(&value), fallback: None, ..slot.clone() });
        let edits = self.edits.split_off(first);
        if edits.iter().filter_map(|edit| edit_value(&mut value, edit, slot.path.0.len())).count()
            > 0
        {
            self.set(slot, value);
        }
    }

    /// The plainest value of a shape.
    pub fn blank(&self, shape: &Shape) -> Value {
        shape.blank(&|role| self.some_id(role))
    }

    fn some_id(&self, role: Role) -> String {
        match role {
            Role::Refers(kind) => list::of_kind(self.context.sources, kind)
                .into_iter()
                .next()
                .map(|listing| listing.id)
                .unwrap_or_default(),
            Role::Path => self.paths(None).into_iter().next().unwrap_or_default(),
            _ => fresh_id(),
        }
    }

    /// A copy of a list's item, with ids of its own.
    fn copy_of(slot: &Slot) -> Value {
        let mut copy = slot.written.cloned().unwrap_or_default();
        slot.shape.walk(&copy.clone(), &mut |path, shape, _| {
            if matches!(shape.form, Layout::Text(Role::LocalId | Role::Defines(_))) {
                edit_value(&mut copy, &Edit::Set(path.clone(), json!(fresh_id())), 0);
            }
        });
        copy
    }
}

/// Whether it changes keystroke by keystroke, or as it is dragged.
fn is_typed(shape: &Shape) -> bool {
    matches!(shape.unwrapped().form, Layout::Text(role) if !matches!(role, Role::Refers(_) | Role::Actor | Role::Path))
}
