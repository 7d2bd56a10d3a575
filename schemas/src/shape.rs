//! A type's JSON Schema in the form that the reader, the writer and the editor's forms walk.

use std::sync::LazyLock;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value};

use crate::{
    Kind,
    model::{Beat, Condition, Goal},
    ron::{Step, ValuePath},
};

/// What a value may be, with its documentation.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The structure.
    pub form: Form,
    /// The doc comment of the field, or else of its type.
    pub doc: String,
    /// Such as `ms`; empty if there is none. For a [nested](Self::nested) choice, the name of its type.
    pub unit: String,
}

/// The structure of a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// `true` or `false`.
    Bool,
    /// A whole number, from the first bound to the second.
    Int(i128, i128),
    /// Any number, from the first bound to the second.
    Float(f64, f64),
    /// A string.
    Text(Role),
    /// A value, or `None`.
    Optional(Box<Shape>),
    /// Items, and the least and most that there may be.
    List(Box<Shape>, usize, usize),
    /// A fixed number of values in round brackets.
    Tuple(Vec<Shape>),
    /// Strings, in a role, to values.
    Map(Role, Box<Shape>),
    /// Named fields.
    Struct(Vec<Field>),
    /// One of several choices.
    Enum(Vec<Variant>),
}

/// What a string stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Free text.
    Plain,
    /// An id that matters only within its file.
    LocalId,
    /// Gives something of this kind its id.
    Defines(Kind),
    /// Names something of this kind.
    Refers(Kind),
    /// Names a character, or `player`.
    Actor,
    /// A file, relative to the one that names it.
    Path,
    /// `#rrggbb` or `#rrggbbaa`.
    Color,
    /// A row of a drawn board.
    BoardRow,
    /// A row of a drawn piece.
    ShapeRow,
}

/// A struct's field.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As written in RON.
    pub name: String,
    /// What it holds.
    pub shape: Shape,
    /// Whether it must be written.
    pub required: bool,
    /// What it is when left out.
    pub default: Option<Value>,
}

/// One choice of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// As written in RON.
    pub name: String,
    /// Its doc comment.
    pub doc: String,
    /// What it carries in brackets.
    pub payload: Option<Shape>,
}

/// `T`'s JSON Schema with nothing left behind a `$ref`.
pub(crate) fn inline_schema<T: JsonSchema>() -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().subschema_for::<T>().to_value()
}

impl Shape {
    /// The shape of a Rust type.
    pub fn of<T: JsonSchema>() -> Self {
        Self::from_schema(&inline_schema::<T>())
    }

    fn from_schema(schema: &Value) -> Self {
        let doc = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        if let Some((_, name)) = schema["$ref"].as_str().and_then(|it| it.rsplit_once('/')) {
            return Self { form: Form::Enum(Vec::new()), doc, unit: name.to_owned() };
        }
        let unit = schema["x-unit"].as_str().unwrap_or_default().to_owned();
        let types = match &schema["type"] {
            Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
            other => Vec::from_iter(other.as_str()),
        };
        let form = match schema["anyOf"].get(0) {
            Some(inner) => Form::Optional(Box::new(Self::from_schema(inner))),
            None => form(schema, types.first().copied().unwrap_or_default()),
        };
        let shape = Self { form, doc, unit };
        if types.contains(&"null") {
            return Self { form: Form::Optional(Box::new(shape.clone())), ..shape };
        }
        shape
    }

    /// The whole shape of a choice inside one of its own type, such as a beat in a branch. Shapes are finite, so
    /// the inner one is listed with no variants.
    pub fn nested(&self) -> Option<&'static Self> {
        static BEAT: LazyLock<Shape> = LazyLock::new(Shape::of::<Beat>);
        static CONDITION: LazyLock<Shape> = LazyLock::new(Shape::of::<Condition>);
        static GOAL: LazyLock<Shape> = LazyLock::new(Shape::of::<Goal>);
        match (&self.form, self.unit.as_str()) {
            (Form::Enum(_), "Beat") => Some(&BEAT),
            (Form::Enum(_), "Condition") => Some(&CONDITION),
            (Form::Enum(_), "Goal") => Some(&GOAL),
            _ => None,
        }
    }

    /// The shape itself, or all of a nested one.
    pub fn whole(&self) -> &Self {
        self.nested().unwrap_or(self)
    }

    /// The shape itself, or what an optional one holds.
    pub fn unwrapped(&self) -> &Self {
        if let Form::Optional(inner) = &self.form { inner } else { self.whole() }
    }

    /// Whether it is a line of text, in several languages.
    pub fn is_text(&self) -> bool {
        matches!(&self.unwrapped().form,
            Form::Map(Role::Refers(Kind::Language), words) if words.form == Form::Text(Role::Plain))
    }

    /// Whether it is a drawing of the cells around a cube.
    pub fn is_pattern(&self) -> bool {
        self.unit == "pattern"
    }

    /// Whether, as a list's item, it is written on a line of its own.
    pub(crate) fn stands_alone(&self) -> bool {
        match &self.whole().form {
            Form::Struct(_) | Form::Text(Role::BoardRow | Role::ShapeRow) => true,
 Form::List(item, ..) => item.form == Form::Text(Role::ShapeRow),
            Form::Enum(variants) => variants.iter().filter_map(|variant| variant.payload.as_ref()).any(|payload| {
                matches!(&payload.form, Form::Struct(fields) if fields.iter().any(|field| field.shape.is_text()))
            }),
            _ => false,
        }
    }

    /// The shape of the value at the end of `steps`.
    pub fn at(&self, steps: &[Step]) -> Option<&Self> {
        steps
            .iter()
            .try_fold(self, |shape, step| match (&shape.unwrapped().form, step) {
                (Form::Struct(fields), Step::Key(key)) => {
                    fields.iter().find(|field| &field.name == key).map(|field| &field.shape)
                }
                (Form::Enum(variants), Step::Key(key)) => {
                    variants.iter().find(|variant| &variant.name == key)?.payload.as_ref()
                }
                (Form::Map(_, item), Step::Key(_)) | (Form::List(item, ..), Step::Index(_)) => {
                    Some(&**item)
                }
                (Form::Tuple(items), Step::Index(index)) => items.get(*index),
                _ => None,
            })
            .map(Self::whole)
    }

    /// Visits `value` and all that it holds, outermost first.
    pub fn walk(&self, value: &Value, visit: &mut impl FnMut(&ValuePath, &Self, &Value)) {
        self.walk_from(&mut ValuePath::default(), value, visit);
    }

    fn walk_from(
        &self,
        path: &mut ValuePath,
        value: &Value,
        visit: &mut impl FnMut(&ValuePath, &Self, &Value),
    ) {
        visit(path, self, value);
        let keyed = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (Step::Key(key.clone()), value));
        let listed = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, value)| (Step::Index(index), value));
        for (step, value) in keyed.chain(listed) {
            if let Some(shape) = self.at(std::slice::from_ref(&step)) {
                path.0.push(step);
                shape.walk_from(path, value, visit);
                path.0.pop();
            }
        }
    }

    /// The plainest value of this shape, for a new list item or a field just switched on.
    /// `some_id` supplies its ids, references and paths.
    pub fn blank(&self, some_id: &dyn Fn(Role) -> String) -> Value {
        match &self.whole().form {
            Form::Bool => Value::Bool(false),
            Form::Int(min, max) => Value::from(0.clamp(*min, *max) as i64),
            Form::Float(min, max) => Value::from(0.0_f64.clamp(*min, *max)),
            Form::Text(Role::Color) => Value::from("#ffffff"),

            Form::Text(Role::Actor) => Value::from(crate::spelling::PLAYER),
            Form::Text(Role::ShapeRow) => Value::from("#"),
            Form::Text(Role::Plain | Role::BoardRow) => Value::from(""),
            Form::Text(role) => Value::from(some_id(*role)),
            Form::Optional(inner) => inner.blank(some_id),
            Form::List(..) if self.is_pattern() => [". # .", "# * #", ". # ."].into(),
            Form::List(item, least, _) => (0..*least).map(|_| item.blank(some_id)).collect(),
            Form::Tuple(items) => items.iter().map(|item| item.blank(some_id)).collect(),
            Form::Map(..) => Value::Object(Map::new()),
            Form::Struct(fields) => {
                let required = fields.iter().filter(|field| field.required);
                Value::Object(
                    required
                        .map(|field| (field.name.clone(), field.shape.blank(some_id)))
                        .collect(),
                )
            }
            Form::Enum(variants) => {
                variants.first().map_or(Value::Null, |variant| variant.blank(some_id))
            }
        }
    }
}

impl Variant {
    /// The plainest value of this choice.
    pub fn blank(&self, some_id: &dyn Fn(Role) -> String) -> Value {
        match &self.payload {
            Some(payload) => {
                Value::Object(Map::from_iter([(self.name.clone(), payload.blank(some_id))]))
            }
            None => Value::from(self.name.as_str()),
        }
    }
}

fn form(schema: &Value, type_name: &str) -> Form {
    let shape = |schema: &Value| Box::new(Shape::from_schema(schema));
    if let Some(choices) = schema["oneOf"].as_array() {
        return Form::Enum(choices.iter().filter_map(variant).collect());
    }
    match type_name {
        "boolean" => Form::Bool,
        "integer" => {
            let (least, most) = match schema["format"].as_str() {
                Some("uint32") => (0, u32::MAX.into()),
                Some("uint64") => (0, u64::MAX.into()),
                _ => (i32::MIN.into(), i32::MAX.into()),
            };
            let bound = |key: &str| schema[key].as_i64().map(i128::from);
            Form::Int(bound("minimum").unwrap_or(least), bound("maximum").unwrap_or(most))
        }
        "number" => {
            // Wider than any canvas, and small enough that drawing never meets an infinity.
            const WIDEST: f64 = 100_000.0;
            let bound = |key: &str| schema[key].as_f64();
            Form::Float(bound("minimum").unwrap_or(-WIDEST), bound("maximum").unwrap_or(WIDEST))
        }
        "array" => match schema["prefixItems"].as_array() {
            Some(items) => Form::Tuple(items.iter().map(Shape::from_schema).collect()),
            None => {
                let bound = |key: &str| schema[key].as_u64().map(|count| count as usize);
                let most = bound("maxItems").unwrap_or(usize::MAX);
                Form::List(shape(&schema["items"]), bound("minItems").unwrap_or(0), most)
            }
        },
        "object" if schema["additionalProperties"].is_object() => {
            Form::Map(role(&schema["propertyNames"]), shape(&schema["additionalProperties"]))
        }
        "object" => Form::Struct(fields(schema)),
        _ => Form::Text(role(schema)),
    }
}

fn fields(schema: &Value) -> Vec<Field> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties
        .map(|(name, property)| Field {
            name: name.clone(),
            shape: Shape::from_schema(property),
            required: required.iter().any(|entry| entry == name),
            default: property.get("default").filter(|value| !value.is_null()).cloned(),
        })
        .collect()
}

fn variant(schema: &Value) -> Option<Variant> {
    let doc = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    if let Some(name) = schema["const"].as_str() {
        return Some(Variant { name: name.to_owned(), doc, payload: None });
    }
    let (name, payload) = schema["properties"].as_object()?.iter().next()?;
    Some(Variant { name: name.clone(), doc, payload: Some(Shape::from_schema(payload)) })
}

fn role(schema: &Value) -> Role {
    let kind = |key: &str| schema[key].as_str().and_then(Kind::from_name);
    match (kind("x-refers"), kind("x-defines"), schema["x-role"].as_str()) {
        (Some(kind), ..) => Role::Refers(kind),
        (_, Some(kind), _) => Role::Defines(kind),
        (.., Some("id")) => Role::LocalId,
        (.., Some("actor")) => Role::Actor,
        (.., Some("path")) => Role::Path,
        (.., Some("color")) => Role::Color,
        (.., Some("board-row")) => Role::BoardRow,
        (.., Some("shape-row")) => Role::ShapeRow,
        _ => Role::Plain,
    }
}
