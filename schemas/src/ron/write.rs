//! Values to RON text. The `ron` crate writes it on one line, which is then broken as a designer would.

use serde::Serialize;
use serde_json::Value;

use super::{Body, Entry, HEADER, Node, Step, options, parse, shaped::Shaped};
use crate::{Form, Kind, Shape};

/// Longer values are broken into one item a line.
const WIDTH: usize = 90;
pub(super) const INDENT: &str = "    ";

/// A whole file of `kind`, under the header that declares its extensions.
pub fn to_document(kind: Kind, value: &impl Serialize) -> String {
    let value = serde_json::to_value(value).unwrap_or_default();
    // One field a line, however few there are.
    let fields = to_ron(&value, kind.shape(), "").replacen('(', "(\n", 1);
    super::tidy(&format!("{HEADER}\n{}{fields}", kind.root_name()))
}

/// One value, whose later lines start with `indent`.
pub fn to_ron(value: &Value, shape: &Shape, indent: &str) -> String {
    // It fails only on a name that is no identifier, and shapes come from Rust types.
    let line = options().to_string(&Shaped { value, shape }).unwrap_or_default();
    match parse(&line) {
        Ok(root) => laid_out(&line, &root, Some(shape), indent),
        Err(_) => line,
    }
}

fn laid_out(text: &str, node: &Node, shape: Option<&Shape>, indent: &str) -> String {
    let (name, deeper) = (node.name.as_deref().unwrap_or_default(), format!("{indent}{INDENT}"));
    let shape = shape.map(Shape::unwrapped).and_then(|shape| match &shape.form {
        Form::Enum(variants) => {
            variants.iter().find(|variant| variant.name == name)?.payload.as_ref()
        }
        _ => Some(shape),
    });
    let inner = |node: &Node, step: Step| {
        laid_out(text, node, shape.and_then(|shape| shape.at(&[step])), &deeper)
    };
    let listed = |items: &[Node]| {
        items.iter().enumerate().map(|(index, item)| inner(item, Step::Index(index))).collect()
    };
    let keyed = |entries: &[Entry], key: fn(&str) -> String| {
        let entry = |entry: &Entry| {
            format!("{}: {}", key(&entry.key), inner(&entry.value, Step::Key(entry.key.clone())))
        };
        entries.iter().map(entry).collect()
    };
    match (&node.body, shape.map(|shape| &shape.form)) {
        (Body::Text(text), _) => quote(text),
        (Body::List(items), Some(Form::List(item, ..)))
            if item.stands_alone() && !items.is_empty() =>
        {
            lines('[', listed(items), ']', indent)
        }
        (Body::List(items), _) => bracket('[', listed(items), ']', indent),
        (Body::Tuple(items), _) if items.len() == 1 && !name.is_empty() => {
            format!("{name}({})", laid_out(text, &items[0], shape, indent))
        }
        (Body::Tuple(items), _) => format!("{name}{}", bracket('(', listed(items), ')', indent)),
        (Body::Fields(entries), _) => {
            format!("{name}{}", bracket('(', keyed(entries, str::to_owned), ')', indent))
        }
        (Body::Map(entries), _) => bracket('{', keyed(entries, quote), '}', indent),
        _ => text[node.span.clone()].to_owned(),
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

/// A string with the fewest escapes. `ron` also escapes apostrophes and combining marks, which would
/// leave English awkward and Thai unreadable.
pub(super) fn quote(text: &str) -> String {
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
