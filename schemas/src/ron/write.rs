//! Values to RON text, written as a designer would.

use serde::Serialize;
use serde_json::Value;

use crate::{Form, Kind, Shape};

/// Longer values are broken into one item a line.
const WIDTH: usize = 90;
pub(super) const INDENT: &str = "    ";

/// A whole file of `kind`.
pub fn to_document(kind: Kind, value: &impl Serialize) -> String {
    let value = serde_json::to_value(value).unwrap_or_default();
    // One field a line, however few there are.
    let fields = to_ron(&value, kind.shape(), "").replacen('(', "(\n", 1);
    super::tidy(&format!("{}{fields}", kind.root_name()))
}

/// One value, whose later lines start with `indent`.
pub fn to_ron(value: &Value, shape: &Shape, indent: &str) -> String {
    let deeper = format!("{indent}{INDENT}");
    let inner = |value: &Value, shape: &Shape| to_ron(value, shape, &deeper);
    match (&shape.form, value) {
        (_, Value::Null) => "None".into(),
        (Form::Optional(shape), _) => to_ron(value, shape, indent),
        (Form::List(item, ..), Value::Array(items)) if item.stands_alone() && !items.is_empty() => {
            lines('[', items.iter().map(|value| inner(value, item)).collect(), ']', indent)
        }
        (Form::List(item, ..), Value::Array(items)) => {
            bracket('[', items.iter().map(|value| inner(value, item)).collect(), ']', indent)
        }
        (Form::Tuple(shapes), Value::Array(items)) => bracket(
            '(',
            items.iter().zip(shapes).map(|(value, shape)| inner(value, shape)).collect(),
            ')',
            indent,
        ),
        (Form::Map(_, item), Value::Object(entries)) => {
            let entry =
                |(key, value): (&String, &Value)| format!("{}: {}", quote(key), inner(value, item));
            bracket('{', entries.iter().map(entry).collect(), '}', indent)
        }
        (Form::Struct(fields), Value::Object(entries)) => {
            let written = fields.iter().filter_map(|field| {
                let value = entries.get(&field.name).filter(|value| !value.is_null())?;
                Some(format!("{}: {}", field.name, inner(value, &field.shape)))
            });
            bracket('(', written.collect(), ')', indent)
        }
        (Form::Enum(_), Value::String(name)) => name.clone(),
        (Form::Enum(variants), Value::Object(entries)) => {
            let carried = variants.iter().find_map(|variant| {
                Some((&variant.name, entries.get(&variant.name)?, variant.payload.as_ref()?))
            });
            carried.map_or_else(String::new, |(name, value, payload)| match payload.form {
                Form::Struct(_) | Form::Tuple(_) => {
                    format!("{name}{}", to_ron(value, payload, indent))
                }
                _ => format!("{name}({})", to_ron(value, payload, indent)),
            })
        }
        (_, Value::String(text)) => quote(text),
        _ => value.to_string(),
    }
}

fn bracket(open: char, items: Vec<String>, close: char, indent: &str) -> String {
    let line = items.join(", ");
    if indent.len() + line.len() <= WIDTH && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    lines(open, items, close, indent)
}

fn lines(open: char, items: Vec<String>, close: char, indent: &str) -> String {
    let lines: String = items.iter().map(|item| format!("{indent}{INDENT}{item},\n")).collect();
    format!("{open}\n{lines}{indent}{close}")
}

pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
