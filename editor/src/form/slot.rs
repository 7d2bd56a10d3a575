//! One value of a form: where it is, what the file says of it, and what holds if it says nothing.

use rorocube_schemas::{
    Field, Form as Layout, Shape,
    ron::{Edit, Step, ValuePath},
};
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct Slot<'a> {
    pub path: ValuePath,
    pub shape: &'a Shape,
    /// What the file says.
    pub written: Option<&'a Value>,
    /// What holds if it says nothing.
    pub fallback: Option<&'a Value>,
    /// Whether that comes from another file, rather than being a default.
    pub inherits: bool,
    pub removable: bool,
}

impl<'a> Slot<'a> {
    pub fn shown(&self) -> Option<&'a Value> {
        self.written.or(self.fallback).filter(|value| !value.is_null())
    }

    /// Whether it may be absent, and is.
    pub fn is_unset(&self) -> bool {
        matches!(self.shape.form, Layout::Optional(_)) && self.shown().is_none()
    }

    pub fn fields(&self) -> &'a [Field] {
        if let Layout::Struct(fields) = &self.shape.unwrapped().form { fields } else { &[] }
    }

    pub fn field(&self, field: &'a Field) -> Self {
        let own = self.entry(&field.name, &field.shape);
        let inherits = own.fallback.is_some() && (self.inherits || self.path.0.is_empty());
        let fallback = own.fallback.or(field.default.as_ref());
        // A file that extends none must keep what one that did could leave out.
        let removable = !field.required
            && (fallback.is_some() || matches!(field.shape.form, Layout::Optional(_)));
        Self { fallback, inherits, removable, ..own }
    }

    /// The field of this name, if the shape has one.
    pub fn named(&self, name: &str) -> Option<Self> {
        self.fields().iter().find(|field| field.name == name).map(|field| self.field(field))
    }

    pub fn entry(&self, key: &str, shape: &'a Shape) -> Self {
        let [written, fallback] = [self.written, self.fallback].map(|value| value?.get(key));
        Self {
            path: self.path.key(key),
            shape,
            written,
            fallback,
            inherits: self.inherits,
            removable: true,
        }
    }

    /// A part of a list, tuple or choice, none of which inherits by parts.
    pub fn part(&self, step: Step, shape: &'a Shape) -> Self {
        let step = ValuePath(vec![step]);
        let written = self.written.and_then(|value| step.get(value));
        Self {
            path: self.path.join(&step),
            shape,
            written,
            fallback: None,
            inherits: false,
            removable: false,
        }
    }

    /// A list's items.
    pub fn items(&self) -> Vec<Self> {
        (0..self.count()).filter_map(|index| self.item(index)).collect()
    }

    pub fn item(&self, index: usize) -> Option<Self> {
        let Layout::List(shape, ..) = &self.shape.unwrapped().form else { return None };
        Some(self.part(Step::Index(index), shape))
    }

    /// How many items a list has.
    pub fn count(&self) -> usize {
        self.written.and_then(Value::as_array).map_or(0, Vec::len)
    }

    /// A map's entries: the inherited ones, then the file's own.
    pub fn entries(&self) -> Vec<(&'a str, Self)> {
        let Layout::Map(_, shape) = &self.shape.unwrapped().form else { return Vec::new() };
        let keys = |map: Option<&'a Value>| {
            map.and_then(Value::as_object).into_iter().flat_map(|map| map.keys())
        };
        let own =
            keys(self.written).filter(|key| self.fallback.is_none_or(|map| map.get(key).is_none()));
        keys(self.fallback).chain(own).map(|key| (key.as_str(), self.entry(key, shape))).collect()
    }

    /// The name of the choice that is written, and what it carries.
    pub fn choice(&self) -> Option<(&'a str, Option<Self>)> {
        let (Layout::Enum(variants), Some(value)) = (&self.shape.unwrapped().form, self.written)
        else {
            return None;
        };
        let variant = variants
            .iter()
            .find(|variant| *value == variant.name || value.get(&variant.name).is_some())?;
        let payload =
            variant.payload.as_ref().map(|shape| self.part(Step::Key(variant.name.clone()), shape));
        Some((&variant.name, payload))
    }
}

/// Makes an edit to a value that lies `depth` steps along the edit's path.
pub(super) fn edit_value(root: &mut Value, edit: &Edit, depth: usize) -> Option<()> {
    let Some((last, parents)) = edit.path().0[depth..].split_last() else {
        let Edit::Set(_, value) = edit else { return None };
        *root = value.clone();
        return Some(());
    };
    let parent = parents.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => Some(value.as_object_mut()?.entry(key).or_insert(json!({}))),
        Step::Index(index) => value.get_mut(index),
    })?;
    match (parent, last, edit) {
        (Value::Object(fields), Step::Key(key), Edit::Set(_, value)) => {
            drop(fields.insert(key.clone(), value.clone()))
        }
        (Value::Object(fields), Step::Key(key), _) => drop(fields.shift_remove(key)),
        (Value::Array(items), &Step::Index(index), _) => {
            let old = (index < items.len() && !matches!(edit, Edit::Insert(..)))
                .then(|| items.remove(index));
            match edit {
                Edit::Set(_, value) | Edit::Insert(_, value) => {
                    items.insert(index.min(items.len()), value.clone())
                }
                Edit::Move(_, to) => items.insert((*to).min(items.len()), old?),
                Edit::Remove(_) => {}
            }
        }
        _ => return None,
    }
    Some(())
}
