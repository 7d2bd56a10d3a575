//! A form for any file, generated from its kind's shape. It knows no field by name.

mod leaves;
mod lists;

use egui::{CollapsingHeader, Response, RichText, Ui};
use rorocube_schemas::{
    Content, Document as Typed, Field, Form as Layout, Kind, Shape, Sources, Variant,
    ron::{Edit, Step, ValuePath},
};
use serde_json::{Value, json};

use crate::documents::Document;

/// The room for a field's name.
const LABEL_WIDTH: f32 = 132.0;

/// One frame of a form.
pub(crate) struct Form<'a> {
    document: &'a Document,
    sources: &'a Sources,
    /// What the designer changed.
    pub edits: Vec<Edit>,
    /// The beat of a script that they asked to see in the game.
    pub beat_to_show: Option<usize>,
}

/// One value in the form.
#[derive(Clone)]
struct Slot<'a> {
    path: ValuePath,
    shape: &'a Shape,
    /// What the file says.
    written: Option<&'a Value>,
    /// What holds if it says nothing: a default, or an inherited value.
    fallback: Option<&'a Value>,
    removable: bool,
}

impl<'a> Slot<'a> {
    fn shown(&self) -> Option<&'a Value> {
        self.written.or(self.fallback).filter(|value| !value.is_null())
    }

    fn field(&self, field: &'a Field) -> Self {
        let inherited = self.fallback.and_then(|value| value.get(&field.name));
        Self {
            path: self.path.key(&field.name),
            shape: &field.shape,
            written: self.written.and_then(|value| value.get(&field.name)),
            fallback: inherited.or(field.default.as_ref()),
            removable: !field.required,
        }
    }
}

impl<'a> Form<'a> {
    /// Draws the form of a file that parses.
    pub fn ui(
        ui: &mut Ui,
        document: &'a Document,
        sources: &'a Sources,
        content: Option<&Content>,
    ) -> Self {
        let mut form = Self { document, sources, edits: Vec::new(), beat_to_show: None };
        let Some((kind, parsed)) = document.current.kind.zip(document.current.parsed.as_ref())
        else {
            ui.weak("The form comes back when the text below is RON again.");
            return form;
        };
        let inherited =
            content.and_then(|content| inherited(document.current.document()?, content));
        let root = Slot {
            path: ValuePath::default(),
            shape: kind.shape(),
            written: Some(&parsed.value),
            fallback: inherited.as_ref(),
            removable: false,
        };
        ui.weak(&root.shape.doc);
        ui.push_id(&document.current.path, |ui| form.body_ui(ui, &root));
        form
    }

    /// Proposes a value. One that merely restores what was unwritten takes the field out again.
    fn set(&mut self, slot: &Slot, value: Value) {
        let restores = slot.removable
            && slot.fallback == Some(&value)
            && !self.document.is_stored(&slot.path.0);
        self.edits.push(if restores {
            Edit::Remove(slot.path.clone())
        } else {
            Edit::Set(slot.path.clone(), value)
        });
    }

    /// A value with its name: on one line if it is simple, and folding if it is not.
    fn slot_ui(&mut self, ui: &mut Ui, name: &str, slot: &Slot) {
        let shape = slot.shape.unwrapped();
        let is_unset = matches!(slot.shape.form, Layout::Optional(_)) && slot.shown().is_none();
        if is_unset || is_simple(shape) {
            ui.horizontal(|ui| {
                name_ui(ui, name, slot);
                if !is_unset {
                    self.line_ui(ui, slot);
                } else if named(ui.button("Add"), format!("add {}", slot.path)).clicked() {
                    self.edits.push(Edit::Set(slot.path.clone(), self.blank(shape)));
                }
                self.reset_ui(ui, slot);
            });
            return;
        }
        let count = slot
            .shown()
            .and_then(Value::as_array)
            .map_or(String::new(), |items| format!(" ({})", items.len()));
        let title = RichText::new(format!("{name}{count}")).color(name_color(ui, slot));
        let is_small = slot.written.is_some_and(|value| {
            slot.path.0.len() != 1 || value.to_string().len() < 200 || value.is_array()
        });
        let header = CollapsingHeader::new(title)
            .id_salt(&slot.path)
            .default_open(is_small && !self.is_listed_in_bulk(slot));
        let shown = header.show(ui, |ui| {
            self.body_ui(ui, slot);
            self.reset_ui(ui, slot);
        });
        shown.header_response.on_hover_text(&slot.shape.doc);
    }

    /// Whether it is an entry of a manifest, of which there are too many to show open.
    fn is_listed_in_bulk(&self, slot: &Slot) -> bool {
        matches!(
            self.document.current.kind,
            Some(Kind::Art | Kind::Audio | Kind::Text | Kind::Theme)
        ) && slot.path.0.len() == 2
    }

    fn reset_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        if slot.removable && slot.written.is_some() {
            let hint = "Take this out of the file, so that it is inherited or has its default";
            if named(ui.small_button("Reset"), format!("reset {}", slot.path))
                .on_hover_text(hint)
                .clicked()
            {
                self.edits.push(Edit::Remove(slot.path.clone()));
            }
        }
    }

    /// The inside of a value that folds.
    fn body_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        match &slot.shape.unwrapped().form {
            Layout::Struct(fields) => {
                fields.iter().for_each(|field| self.slot_ui(ui, &field.name, &slot.field(field)))
            }
            Layout::Map(role, item) => self.map_ui(ui, slot, *role, item),
            Layout::List(item, least, most) => {
                self.whole_ui(slot, |form, slot| form.list_ui(ui, slot, item, *least..=*most))
            }
            Layout::Enum(variants) => self.whole_ui(slot, |form, slot| {
                let payload = ui.horizontal(|ui| form.choice_ui(ui, slot, variants)).inner;
                payload.inspect(|payload| form.body_ui(ui, payload));
            }),
            _ => drop(ui.horizontal(|ui| self.line_ui(ui, slot))),
        }
    }

    /// A simple value's widgets.
    fn line_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        match &slot.shape.unwrapped().form {
            Layout::Tuple(shapes) => self.whole_ui(slot, |form, slot| {
                for (index, shape) in shapes.iter().enumerate() {
                    let written = slot.written.and_then(|value| value.get(index));
                    form.line_ui(
                        ui,
                        &Slot {
                            path: slot.path.index(index),
                            shape,
                            written,
                            fallback: None,
                            removable: false,
                        },
                    );
                }
            }),
            Layout::Enum(variants) => self.whole_ui(slot, |form, slot| {
                form.choice_ui(ui, slot, variants).inspect(|payload| form.line_ui(ui, payload));
            }),
            _ => self.leaf_ui(ui, slot),
        }
    }

    /// Picks a choice, and gives the slot of what it carries.
    fn choice_ui<'s>(
        &mut self,
        ui: &mut Ui,
        slot: &Slot<'s>,
        variants: &'s [Variant],
    ) -> Option<Slot<'s>> {
        let is_chosen = |variant: &&Variant| {
            slot.written.is_some_and(|value| {
                value.as_str() == Some(&variant.name) || value.get(&variant.name).is_some()
            })
        };
        let chosen = variants.iter().find(is_chosen);
        let options =
            || variants.iter().map(|variant| (variant.name.clone(), variant.doc.clone())).collect();
        let picked =
            leaves::picker_ui(ui, &slot.path, chosen.map_or("", |variant| &variant.name), options);
        if let Some(variant) =
            variants.iter().find(|variant| Some(&variant.name) == picked.as_ref())
        {
            self.edits
                .push(Edit::Set(slot.path.clone(), variant.blank(&|kind| self.first_id(kind))));
        }
        let (variant, shape) =
            chosen.and_then(|variant| Some((variant, variant.payload.as_ref()?)))?;
        Some(Slot {
            path: slot.path.key(&variant.name),
            shape,
            written: slot.written?.get(&variant.name),
            fallback: None,
            removable: false,
        })
    }

    /// Draws a list, tuple or choice, which is inherited whole or not at all: if the file does not
    /// write it, an edit inside it writes all of it.
    fn whole_ui(&mut self, slot: &Slot, draw: impl FnOnce(&mut Self, &Slot)) {
        if slot.written.is_some() {
            return draw(self, &Slot { fallback: None, ..slot.clone() });
        }
        let mut value = slot.shown().cloned().unwrap_or_else(|| self.blank(slot.shape));
        let first = self.edits.len();
        draw(self, &Slot { written: Some(&value), fallback: None, ..slot.clone() });
        for edit in self.edits.split_off(first) {
            edit_value(&mut value, &edit, slot.path.0.len());
            self.edits.push(Edit::Set(slot.path.clone(), value.clone()));
        }
    }

    fn blank(&self, shape: &Shape) -> Value {
        shape.blank(&|kind| self.first_id(kind))
    }
}

/// Makes an edit to a value that lies `depth` steps along the edit's path.
fn edit_value(root: &mut Value, edit: &Edit, depth: usize) -> Option<()> {
    let (Edit::Set(path, _) | Edit::Remove(path)) = edit;
    let new = if let Edit::Set(_, value) = edit { Some(value.clone()) } else { None };
    let Some((last, parents)) = path.0[depth..].split_last() else {
        return new.map(|value| *root = value);
    };
    let parent = parents.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })?;
    match (parent, last, new) {
        (Value::Object(fields), Step::Key(key), Some(value)) => {
            drop(fields.insert(key.clone(), value))
        }
        (Value::Object(fields), Step::Key(key), None) => drop(fields.shift_remove(key)),
        (Value::Array(items), Step::Index(index), new) => {
            items.splice(*index..(index + 1).min(items.len()), new).for_each(drop)
        }
        _ => return None,
    }
    Some(())
}

fn is_simple(shape: &Shape) -> bool {
    match &shape.form {
        Layout::Struct(_) | Layout::Map(..) | Layout::List(..) => false,
        Layout::Enum(variants) => {
            variants.iter().filter_map(|variant| variant.payload.as_ref()).all(is_simple)
        }
        _ => true,
    }
}

/// Bright where the file says it, and dim where it is a default or inherited.
fn name_color(ui: &Ui, slot: &Slot) -> egui::Color32 {
    if slot.written.is_some() {
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    }
}

fn name_ui(ui: &mut Ui, name: &str, slot: &Slot) {
    let (start, indent) = (ui.cursor().left(), ui.spacing().indent);
    ui.add_space(indent);
    let range = match slot.shape.unwrapped().form {
        Layout::Int(min, max) if max < u32::MAX.into() => format!("\nFrom {min} to {max}."),
        _ => String::new(),
    };
    let origin = if slot.written.is_none() && slot.shown().is_some() {
        "\nThis file does not set it: it is inherited, or a default."
    } else {
        ""
    };
    ui.label(RichText::new(name).color(name_color(ui, slot)))
        .on_hover_text(format!("{}{range}{origin}", slot.shape.doc));
    ui.add_space((start + LABEL_WIDTH - ui.cursor().left()).max(0.0));
}

/// Gives a widget the name by which screen readers and tests find it.
fn named(response: Response, name: impl ToString) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name.to_string()));
    response
}

/// What a file would hold if it said nothing, as far as it takes that from other files.
fn inherited(document: &Typed, content: &Content) -> Option<Value> {
    match document {
        Typed::Ruleset(own) => Some(json!(content.rulesets.get(own.extends.as_deref()?)?)),
        Typed::Attacks(own) => Some(json!(content.attack_tables.get(own.extends.as_deref()?)?)),
        Typed::Bot(own) => Some(json!(content.bots.get(own.extends.as_deref()?)?)),
        Typed::Stage(stage) => Some(json!({ "overrides": content.rulesets.get(&stage.rules)? })),
        Typed::Scenario(scenario) | Typed::Demo(scenario) => {
            Some(json!({ "overrides": content.rulesets.get(scenario.rules.as_ref()?)? }))
        }
        _ => None,
    }
}
