//! A parsed document: values that remember which bytes they came from.

use std::ops::Range;

use super::{Step, ValuePath};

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

impl Node {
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
