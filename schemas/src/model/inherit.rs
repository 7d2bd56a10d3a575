//! Files and fields that say only how they differ from another.

use std::{borrow::Cow, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Kind, shape::inline_schema};

/// A type whose files can extend each other.
pub trait Inheritable: JsonSchema {
    /// The kind of those files.
    const KIND: Kind;
}

/// Any part of a `T`. Named fields and maps merge into what is inherited; lists replace it. `None` takes an
/// entry out of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Overrides<T> {
    pub(crate) fields: Map<String, Value>,
    #[serde(skip)]
    of: PhantomData<T>,
}

impl<T> Default for Overrides<T> {
    fn default() -> Self {
        Self { fields: Map::new(), of: PhantomData }
    }
}

impl<T> Overrides<T> {
    /// Lays these values over `base`.
    pub fn apply(&self, base: &mut Value) {
        merge(base, &self.fields);
    }

    /// These values, with `later` ones laid over them. Unlike `merge`, it keeps each `None`, which has yet to act.
    pub(crate) fn under(&self, later: &Self) -> Self {
        fn stack(fields: &mut Map<String, Value>, later: &Map<String, Value>) {
            for (key, value) in later {
                match (fields.get_mut(key), value) {
                    (Some(Value::Object(own)), Value::Object(inner)) => stack(own, inner),
                    _ => _ = fields.insert(key.clone(), value.clone()),
                }
            }
        }
        let mut fields = self.fields.clone();
        stack(&mut fields, &later.fields);
        Self { fields, of: PhantomData }
    }
}

pub(crate) fn merge(base: &mut Value, fields: &Map<String, Value>) {
    if !base.is_object() {
        *base = json!({});
    }
    for (key, value) in fields {
        match value {
            Value::Object(inner) => merge(&mut base[key], inner),
            Value::Null => drop(base.as_object_mut().and_then(|base| base.shift_remove(key))),
            _ => base[key] = value.clone(),
        }
    }
}

impl<T: JsonSchema> JsonSchema for Overrides<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Overrides", T::schema_name()).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut schema = inline_schema::<T>();
        make_optional(&mut schema);
        Schema::try_from(schema).unwrap_or_default()
    }
}

fn make_optional(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("required");
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(make_optional);
    }
    if let Some(values) = schema.get_mut("additionalProperties") {
        make_optional(values);
        if let Some(name) = values.get_mut("type").filter(|name| **name == "object") {
            *name = json!(["object", "null"]);
        }
    }
}

/// A file or field that is a whole `T`, or the differences from the file that it extends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Inheriting<T> {
    /// The id of the file that supplies whatever this one leaves out.
    pub extends: Option<String>,
    /// What this one says.
    #[serde(flatten)]
    pub own: Overrides<T>,
}

impl<T: Inheritable> JsonSchema for Inheriting<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Overrides::<T>::json_schema(generator);
        let extends = json!({
            "description": "Supplies whatever this file leaves out. Without it, this file must be complete.",
            "type": ["string", "null"],
            "x-refers": T::KIND.name(),
        });
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.shift_insert(0, "extends".into(), extends);
        }
        schema
    }
}
