//! A parsed document: values that remember which bytes they came from.

use std::ops::Range;

use ron2::ast::{self, Expr};

use super::{Spanned, Step, ValuePath, scan::scan};
use crate::{Code, Fault};

/// One RON value.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// The same, with any `Some(…)` around it.
    pub outer: Range<usize>,
    /// The name before its brackets, or the whole of a bare choice.
    pub name: Option<String>,
    /// What it holds.
    pub body: Body,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// Nothing but the name: `Red`, `None`.
    Bare,
    /// `true`.
    Bool(bool),
    /// `12`.
    Int(i128),
    /// `0.5`.
    Float(f64),
    /// `"text"`, with line ends as `\n`.
    Text(String),
    /// `(1, 2)`.
    Tuple(Vec<Node>),
    /// `[1, 2]`.
    List(Vec<Node>),
    /// `(name: 1)`, and also `()`.
    Fields(Vec<Entry>),
    /// `{"key": 1}`.
    Map(Vec<Entry>),
    /// Valid RON that no content uses, such as a byte string.
    Other,
}

/// A field or map entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The name or key.
    pub key: String,
    /// The key's bytes in the text.
    pub key_span: Range<usize>,
    /// The value.
    pub value: Node,
}

/// Parses a whole document, or says why it is not RON.
pub fn parse(text: &str) -> Result<Node, Vec<Spanned>> {
    let text = &scan(text)?;
    let (document, errors) = ast::parse_document_lossy(text);
    if !errors.is_empty() {
        return Err(syntax_faults(text, &errors));
    }
    let empty =
        || Fault::new(Code::Syntax, "this file holds no value", "write its content, or delete it");
    document.value.map(|value| Node::new(&value, text)).ok_or_else(|| vec![(0..0, empty())])
}

/// The parser's errors, less those that only echo the one before.
fn syntax_faults(text: &str, errors: &[ron2::Error]) -> Vec<Spanned> {
    let mut faults = Vec::new();
    let mut last_line = None;
    for error in errors {
        let line = error.span().start.line;
        let at_end = error.span().start_offset >= text.trim_end().len();
        if last_line.replace(line).is_some_and(|last| line <= last + 1 || at_end) {
            continue;
        }
        let (span, help) = if at_end {
            let end = text.trim_end().len();
            (end..end, "the file ends too soon: a bracket or quote above is never closed")
        } else {
            (
                bytes(error.span()),
                "look for a missing comma, colon, quote or bracket here or just before",
            )
        };
        faults.push((span, Fault::new(Code::Syntax, error.kind().to_string(), help)));
    }
    faults
}

fn bytes(span: &ron2::error::Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

impl Node {
    fn new(expr: &Expr<'_>, text: &str) -> Self {
        let tuple = |items: &[ast::TupleElement<'_>]| match items {
            [] => Body::Fields(Vec::new()),
            _ => Body::Tuple(items.iter().map(|item| Self::new(&item.expr, text)).collect()),
        };
        let fields = |fields: &[ast::StructField<'_>]| {
            let entry = |field: &ast::StructField<'_>| Entry {
                key: field.name.name.to_string(),
                key_span: bytes(&field.name.span),
                value: Self::new(&field.value, text),
            };
            Body::Fields(fields.iter().map(entry).collect())
        };
        let mut name = None;
        let body = match expr {
            Expr::Unit(_) => Body::Fields(Vec::new()),
            Expr::Bool(value) => Body::Bool(value.value),
            Expr::Number(number) => number_body(&number.raw),
            Expr::String(string) => Body::Text(string.value.replace("\r\n", "\n")),
            Expr::Option(option) => match &option.value {
                Some(inner) => {
                    return Self { outer: bytes(expr.span()), ..Self::new(&inner.expr, text) };
                }
                None => {
                    name = Some("None".to_owned());
                    Body::Bare
                }
            },
            Expr::Seq(list) => {
                Body::List(list.items.iter().map(|item| Self::new(&item.expr, text)).collect())
            }
            Expr::Map(map) => {
                Body::Map(map.entries.iter().map(|entry| map_entry(entry, text)).collect())
            }
            Expr::Tuple(value) => tuple(&value.elements),
            Expr::AnonStruct(value) => fields(&value.fields),
            Expr::Struct(value) => {
                name = Some(value.name.name.to_string());
                match &value.body {
                    None => Body::Bare,
                    Some(ast::StructBody::Tuple(body)) => tuple(&body.elements),
                    Some(ast::StructBody::Fields(body)) => fields(&body.fields),
                }
            }
            Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => Body::Other,
        };
        Self { span: bytes(expr.span()), outer: bytes(expr.span()), name, body }
    }

    /// The value one step down.
    pub fn child(&self, step: &Step) -> Option<&Self> {
        match (step, &self.body) {
            (Step::Key(key), body) if self.name.as_ref() == Some(key) => match body {
                Body::Tuple(items) if items.len() == 1 => items.first(),
                _ => Some(self),
            },
            (Step::Key(key), Body::Fields(entries) | Body::Map(entries)) => {
                entries.iter().find(|entry| &entry.key == key).map(|entry| &entry.value)
            }
            (Step::Index(index), Body::List(items) | Body::Tuple(items)) => items.get(*index),
            _ => None,
        }
    }

    /// The deepest written value along `steps`, and the steps that remain.
    pub fn nearest<'a>(&self, steps: &'a [Step]) -> (&Self, &'a [Step]) {
        match steps.split_first().and_then(|(step, rest)| Some((self.child(step)?, rest))) {
            Some((child, rest)) => child.nearest(rest),
            None => (self, steps),
        }
    }

    /// The value at `steps`, if it is written.
    pub fn find(&self, steps: &[Step]) -> Option<&Self> {
        let (node, rest) = self.nearest(steps);
        rest.is_empty().then_some(node)
    }

    /// The innermost value, or the one whose key it is, at a byte of the text.
    pub fn path_at(&self, at: usize) -> ValuePath {
        let (mut steps, mut node) = (Vec::new(), self);
        loop {
            let choice = node.name.clone().filter(|_| !std::ptr::eq(node, self)).map(Step::Key);
            let found = match &node.body {
                Body::Fields(entries) | Body::Map(entries) => entries
                    .iter()
                    .find(|entry| (entry.key_span.start..entry.value.outer.end).contains(&at))
                    .map(|entry| (Some(Step::Key(entry.key.clone())), &entry.value)),
                Body::List(items) | Body::Tuple(items) => {
                    let is_payload = choice.is_some() && items.len() == 1;
                    let found = items.iter().enumerate().find(|(_, item)| item.outer.contains(&at));
                    found.map(|(index, item)| ((!is_payload).then_some(Step::Index(index)), item))
                }
                _ => None,
            };
            let Some((step, inner)) = found else { return ValuePath(steps) };
            steps.extend(choice.into_iter().chain(step));
            node = inner;
        }
    }

    /// Where a message about this value points: all of a plain value, or the head of a bracketed one.
    pub fn head(&self) -> Range<usize> {
        match (&self.body, &self.name) {
            (_, Some(name)) => self.span.start..self.span.start + name.len(),
            (Body::Fields(_) | Body::Map(_) | Body::List(_), _) => {
                self.span.start..self.span.start + 1
            }
            _ => self.span.clone(),
        }
    }
}

fn map_entry(entry: &ast::MapEntry<'_>, text: &str) -> Entry {
    let key_span = bytes(entry.key.span());
    let key = match &entry.key {
        Expr::String(string) => string.value.clone(),
        _ => text.get(key_span.clone()).unwrap_or_default().to_owned(),
    };
    Entry { key, key_span, value: Node::new(&entry.value, text) }
}

fn number_body(raw: &str) -> Body {
    let plain = raw.replace('_', "");
    let (sign, digits) = match plain.strip_prefix('-') {
        Some(digits) => (-1, digits),
        None => (1, plain.trim_start_matches('+')),
    };
    let whole = match digits.split_at_checked(2) {
        Some(("0x", digits)) => i128::from_str_radix(digits, 16),
        Some(("0o", digits)) => i128::from_str_radix(digits, 8),
        Some(("0b", digits)) => i128::from_str_radix(digits, 2),
        _ => digits.parse(),
    };
    match whole {
        Ok(whole) => Body::Int(sign * whole),
        Err(_) => plain.parse().map_or(Body::Other, Body::Float),
    }
}
