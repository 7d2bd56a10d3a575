//! The address of a value inside a document.

use std::fmt;

use serde_json::Value;

/// Steps from a document's root to one value. A choice's name is a step to what it carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValuePath(pub Vec<Step>);

/// One level of a [`ValuePath`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A field, a map key or a choice's name.
    Key(String),
    /// A position in a list or tuple.
    Index(usize),
}

impl ValuePath {
    /// One level further, by name.
    pub fn key(&self, key: &str) -> Self {
        self.join(&Self(vec![Step::Key(key.to_owned())]))
    }

    /// One level further, by position.
    pub fn index(&self, index: usize) -> Self {
        self.join(&Self(vec![Step::Index(index)]))
    }

    /// This path, then `rest`.
    pub fn join(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0[..]].concat())
    }

    /// The list that it leads into, and the position there.
    pub fn split_index(&self) -> Option<(Self, usize)> {
        match self.0.split_last()? {
            (Step::Index(index), list) => Some((Self(list.to_vec()), *index)),
            _ => None,
        }
    }

    /// Whether it is `outer`, or leads on from there.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The value at this path.
    pub fn get<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }
}

impl From<&str> for ValuePath {
    fn from(path: &str) -> Self {
        let step =
            |part: &str| part.parse().map_or_else(|_| Step::Key(part.to_owned()), Step::Index);
        Self(path.split('/').filter(|part| !part.is_empty()).map(step).collect())
    }
}

impl From<String> for ValuePath {
    fn from(path: String) -> Self {
        path.as_str().into()
    }
}

impl fmt::Display for ValuePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            match step {
                Step::Key(key) => write!(f, "{dot}{key}")?,
                Step::Index(index) => write!(f, "{dot}{index}")?,
            }
        }
        Ok(())
    }
}
