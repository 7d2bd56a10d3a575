//! Holds a parsed document to a shape, noting every fault rather than stopping at the first.

use std::{collections::BTreeSet, ops::Range};

use serde_json::{Map, Value};

use super::{Body, Entry, Node, Spanned};
use crate::{
    Code, Fault, Field, Form, Kind, Role, Shape, Variant, limits, problem::suggest, spelling,
};

/// A string that defines or names something, which linking resolves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// [`Role::Defines`], [`Role::Refers`] or [`Role::Path`].
    pub role: Role,
    /// The id or path.
    pub text: String,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

/// Turns nodes into JSON values. A value at fault reads as null.
#[derive(Default)]
pub(crate) struct Reader {
    pub faults: Vec<Spanned>,
    pub mentions: Vec<Mention>,
}

impl Reader {
    pub fn read(&mut self, node: &Node, shape: &Shape) -> Value {
        let shape = shape.whole();
        match (&shape.form, &node.body) {
            (Form::Optional(_), Body::Bare) if node.name.as_deref() == Some("None") => Value::Null,
            (Form::Optional(inner), _) => self.read(node, inner),
            (Form::Bool, Body::Bool(value)) => Value::Bool(*value),
            (Form::Int(min, max), Body::Int(value)) => {
                self.check_range(node, shape, value, min, max);
                serde_json::Number::from_i128(*value).map_or(Value::Null, Value::Number)
            }
            (Form::Float(min, max), Body::Int(value)) => {
                self.float(node, shape, *value as f64, min, max)
            }
            (Form::Float(min, max), Body::Float(value)) => {
                self.float(node, shape, *value, min, max)
            }
            (Form::Text(role), Body::Text(text)) => {
                self.text(*role, text, &node.span);
                Value::from(text.as_str())
            }
            (Form::List(item, least, most), Body::List(items)) => {
                if !(least..=most).contains(&&items.len()) {
                    let message = format!("this list has {} items", items.len());
                    let help = match items.len() < *least {
                        true => format!("it needs at least {least}"),
                        false => format!("it takes at most {most}"),
                    };
                    self.fault(node.head(), Code::OutOfRange, message, help);
                }
                items.iter().map(|node| self.read(node, item)).collect()
            }
            (Form::Tuple(shapes), Body::Tuple(items) | Body::List(items))
                if shapes.len() == items.len() =>
            {
                items.iter().zip(shapes).map(|(node, shape)| self.read(node, shape)).collect()
            }
            (Form::Map(role, value), Body::Map(entries)) => {
                let mut map = Map::new();
                for entry in self.distinct(entries) {
                    self.text(*role, &entry.key, &entry.key_span);
                    map.insert(entry.key.clone(), self.read(&entry.value, value));
                }
                Value::Object(map)
            }
            (Form::Struct(fields), Body::Fields(entries)) => self.fields(node, entries, fields),
            (Form::Enum(variants), _) if node.name.is_some() => self.choice(node, variants),
            _ => {
                let message = format!("expected {}, found {}", describe(shape), found(node));
                self.fault(node.head(), Code::WrongType, message, type_help(node, shape));
                Value::Null
            }
        }
    }

    pub fn fault(
        &mut self,
        span: Range<usize>,
        code: Code,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        if self.faults.len() <= limits::PROBLEMS_PER_FILE {
            self.faults.push((span, Fault::new(code, message, help)));
        }
    }

    fn float(&mut self, node: &Node, shape: &Shape, value: f64, min: &f64, max: &f64) -> Value {
        self.check_range(node, shape, &value, min, max);
        Value::from(value)
    }

    fn check_range<T: PartialOrd + std::fmt::Display>(
        &mut self,
        node: &Node,
        shape: &Shape,
        value: &T,
        min: &T,
        max: &T,
    ) {
        if !(min..=max).contains(&value) {
            let help = format!("use {min} to {max} {}", shape.unit);
            self.fault(
                node.head(),
                Code::OutOfRange,
                format!("{value} is out of range"),
                help.trim_end(),
            );
        }
    }

    fn text(&mut self, role: Role, text: &str, span: &Range<usize>) {
        let role = match role {
            Role::Actor if text == spelling::PLAYER => Role::Plain,
            Role::Actor => Role::Refers(Kind::Character),
            other => other,
        };
        if text.len() > crate::limits::STRING_BYTES {
            let message = format!(
                "this text is longer than the limit of {} bytes",
                crate::limits::STRING_BYTES
            );
            return self.fault(span.clone(), Code::Limit, message, "shorten it, or split it");
        }
        if matches!(role, Role::Defines(_) | Role::LocalId) && !spelling::is_id(text) {
            let message = format!("`{text}` cannot be an id");
            self.fault(span.clone(), Code::BadId, message, spelling::ID_HELP);
        }
        if role == Role::Color && spelling::color(text).is_none() {
            let message = format!("`{text}` is not a colour");
            self.fault(
                span.clone(),
                Code::WrongType,
                message,
                "write \"#rrggbb\" or \"#rrggbbaa\"",
            );
        }
        if matches!(role, Role::Defines(_) | Role::Refers(_) | Role::Path) {
            self.mentions.push(Mention { role, text: text.to_owned(), span: span.clone() });
        }
    }

    fn distinct<'a>(&mut self, entries: &'a [Entry]) -> Vec<&'a Entry> {
        let mut seen = BTreeSet::new();
        let (first, repeats): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| seen.insert(&entry.key));
        for entry in repeats {
            let message = format!("`{}` appears twice", entry.key);
            self.fault(
                entry.key_span.clone(),
                Code::RepeatedKey,
                message,
                "delete or rename one of them",
            );
        }
        first
    }

    fn fields(&mut self, node: &Node, entries: &[Entry], fields: &[Field]) -> Value {
        let mut map = Map::new();
        let mut hints = String::new();
        for entry in self.distinct(entries) {
            match fields.iter().find(|field| field.name == entry.key) {
                Some(field) => {
                    drop(map.insert(entry.key.clone(), self.read(&entry.value, &field.shape)))
                }
                None if self.faults.len() > limits::PROBLEMS_PER_FILE => {}
                None => {
                    let help = suggest(&entry.key, fields.iter().map(|field| field.name.as_str()));
                    hints += &help;
                    let message = format!("there is no field `{}` here", entry.key);
                    self.fault(entry.key_span.clone(), Code::UnknownField, message, help);
                }
            }
        }
        for field in fields.iter().filter(|field| field.required && !map.contains_key(&field.name))
        {
            // A misspelling is one mistake, not two.
            if !hints.contains(&format!("`{}`", field.name)) {
                let help = format!(
                    "add `{}:` with {}. {}",
                    field.name,
                    describe(&field.shape),
                    field.shape.doc
                );
                self.fault(
                    node.head(),
                    Code::MissingField,
                    format!("`{}` is missing", field.name),
                    help,
                );
            }
        }
        Value::Object(map)
    }

    fn choice(&mut self, node: &Node, variants: &[Variant]) -> Value {
        let name = node.name.as_deref().unwrap_or_default();
        let Some(variant) = variants.iter().find(|variant| variant.name == name) else {
            let help = suggest(name, variants.iter().map(|variant| variant.name.as_str()));
            self.fault(
                node.head(),
                Code::UnknownField,
                format!("there is no choice `{name}` here"),
                help,
            );
            return Value::Null;
        };
        let carried = match (&variant.payload, &node.body) {
            (None, Body::Bare) => return Value::from(name),
            (None, _) => {
                let message = format!("`{name}` takes no brackets");
                self.fault(node.head(), Code::WrongType, message, format!("write `{name}` alone"));
                return Value::Null;
            }
            (Some(payload), Body::Bare) => {
                let message = format!("`{name}` needs {} after it", describe(payload));
                self.fault(
                    node.head(),
                    Code::WrongType,
                    message,
                    format!("write `{name}(…)`. {}", variant.doc),
                );
                return Value::Null;
            }
            (Some(payload), Body::Tuple(items)) if items.len() == 1 => {
                self.read(&items[0], payload)
            }
            (Some(payload), _) => self.read(node, payload),
        };
        Value::Object(Map::from_iter([(name.to_owned(), carried)]))
    }
}

fn describe(shape: &Shape) -> String {
    match &shape.form {
        Form::Bool => "`true` or `false`".into(),
        Form::Int(..) => "a whole number".into(),
        Form::Float(..) => "a number".into(),
        Form::Text(_) => "text in quotes".into(),
        Form::Optional(inner) => describe(inner),
        Form::List(..) => "a list in [ ]".into(),
        Form::Tuple(items) => format!("{} values in ( )", items.len()),
        Form::Map(..) => "a map in { }".into(),
        Form::Struct(_) => "named fields in ( )".into(),
        Form::Enum(_) => "a choice".into(),
    }
}

fn found(node: &Node) -> String {
    match (&node.name, &node.body) {
        (Some(name), Body::Bare) => format!("`{name}`"),
        (_, Body::Bool(value)) => format!("`{value}`"),
        (_, Body::Int(value)) => format!("`{value}`"),
        (_, Body::Float(value)) => format!("`{value:?}`"),
        (_, Body::Text(_)) => "text".into(),
        (_, Body::Tuple(items)) => format!("{} in ( )", items.len()),
        (_, Body::List(_)) => "a list".into(),
        (_, Body::Fields(_)) => "named fields".into(),
        (_, Body::Map(_)) => "a map".into(),
        (_, Body::Bare | Body::Other) => "something else".into(),
    }
}

fn type_help(node: &Node, shape: &Shape) -> String {
    match (&shape.form, &node.body) {
        (Form::Text(_), Body::Bare) => "put it in double quotes".into(),
        (Form::Enum(variants), body) => {
            let written = if let Body::Text(text) = body { text.as_str() } else { "" };
            let names = variants.iter().map(|variant| variant.name.as_str());
            format!("choices have no quotes; {}", suggest(written, names))
        }
        (Form::Int(..), _) if !shape.unit.is_empty() => format!("count it in whole {}", shape.unit),
        (_, Body::Text(_)) if shape.is_text() => {
            "name its language, as in `{\"en\": \"…\"}`".into()
        }
        (Form::Struct(fields), Body::Int(_) | Body::Tuple(_))
            if let Some(first) = fields.first() =>
        {
            format!("name each value, as in `({}: …)`", first.name)
        }
        _ if shape.doc.is_empty() => format!("write {}", describe(shape)),
        _ => shape.doc.clone(),
    }
}
