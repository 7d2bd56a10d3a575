//! Lets serde see a JSON value as the Rust type that its shape came from.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use serde::{
    Serialize, Serializer,
    ser::{SerializeStruct, SerializeTuple},
};
use serde_json::Value;

use crate::{Form, Shape};

/// A shape keeps no type's name, and RON writes none unless asked to.
const UNNAMED: &str = "Unnamed";

pub(super) struct Shaped<'a> {
    pub value: &'a Value,
    pub shape: &'a Shape,
}

impl Serialize for Shaped<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (&self.shape.whole().form, self.value) {
            (_, Value::Null) => serializer.serialize_none(),
            (Form::Optional(shape), value) => Self { value, shape }.serialize(serializer),
            (Form::List(shape, ..), Value::Array(items)) => {
                serializer.collect_seq(items.iter().map(|value| Self { value, shape }))
            }
            (Form::Tuple(shapes), Value::Array(items)) => {
                let mut tuple = serializer.serialize_tuple(items.len())?;
                for (value, shape) in items.iter().zip(shapes) {
                    tuple.serialize_element(&Self { value, shape })?;
                }
                tuple.end()
            }
            (Form::Map(_, shape), Value::Object(entries)) => serializer
                .collect_map(entries.iter().map(|(key, value)| (key, Self { value, shape }))),
            (Form::Struct(fields), Value::Object(entries)) => {
                let mut written = serializer.serialize_struct(UNNAMED, entries.len())?;
                for field in fields {
                    if let Some(value) = entries.get(&field.name).filter(|value| !value.is_null()) {
                        written.serialize_field(
                            interned(&field.name),
                            &Self { value, shape: &field.shape },
                        )?;
                    }
                }
                written.end()
            }
            (Form::Enum(variants), value) => {
                let chosen = variants.iter().find_map(|variant| match &variant.payload {
                    Some(shape) => Some((
                        &variant.name,
                        Some(Self { value: value.get(&variant.name)?, shape }),
                    )),
                    None => (*value == *variant.name).then_some((&variant.name, None)),
                });
                match chosen {
                    Some((name, Some(payload))) => {
                        serializer.serialize_newtype_variant(UNNAMED, 0, interned(name), &payload)
                    }
                    Some((name, None)) => {
                        serializer.serialize_unit_variant(UNNAMED, 0, interned(name))
                    }
                    None => value.serialize(serializer),
                }
            }
            (_, value) => value.serialize(serializer),
        }
    }
}

/// serde wants names that live for ever. There are only as many as the content's types have.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let kept = &*name.to_owned().leak();
        names.insert(kept);
        kept
    })
}
