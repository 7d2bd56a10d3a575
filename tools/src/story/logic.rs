//! A story's state as fields of whole numbers, with the tests of them and the changes to them.

/// One number in the state, from 0 up: a variable, a win, who is played, or who stands somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Field(pub usize);

/// The values of a field, and where it lies in a diagram.
#[derive(Clone, Copy)]
pub(super) struct Domain {
    pub largest: u64,
    pub start: u64,
    pub depth: Depth,
}

/// A change to a field costs as much as the diagram above it, and a field with many values multiplies the diagram below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    /// Changes often, and has one value at a time.
    Top,
    Middle,
    /// Has many values at once, which the rest hardly depends on.
    Bottom,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Guard {
    Is(Field, u64),
    AtLeast(Field, u64),
    /// The fields together come to this much, or more.
    Sum(Vec<Field>, u64),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Assign(Field, u64),
    /// Stops at 0 and at the field's largest value.
    Add(Field, i64),
    /// Makes it at least this.
    Raise(Field, u64),
    /// Makes it 0 if it is this.
    Clear(Field, u64),
}

impl Guard {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn constant(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, Self::All, Self::NEVER)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, Self::Any, Self::ALWAYS)
    }

    /// Constants are folded away, so that a guard reads no field that cannot matter to it.
    fn joined(
        parts: impl IntoIterator<Item = Self>,
        join: fn(Vec<Self>) -> Self,
        decisive: Self,
    ) -> Self {
        let mut parts = Vec::from_iter(parts.into_iter().filter(|part| *part != join(Vec::new())));
        match parts.len() {
            _ if parts.contains(&decisive) => decisive,
            1 => parts.remove(0),
            _ => join(parts),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            _ if self == Self::ALWAYS || self == Self::NEVER => Self::constant(self == Self::NEVER),
            Self::Not(inner) => *inner,
            other => Self::Not(other.into()),
        }
    }

    pub fn reads(&self, visit: &mut impl FnMut(Field)) {
        match self {
            Self::Is(field, _) | Self::AtLeast(field, _) => visit(*field),
            Self::Sum(fields, _) => fields.iter().copied().for_each(visit),
            Self::Not(inner) => inner.reads(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.reads(visit)),
        }
    }
}

impl Change {
    pub fn field(self) -> Field {
        let (Self::Assign(field, _)
        | Self::Add(field, _)
        | Self::Raise(field, _)
        | Self::Clear(field, _)) = self;
        field
    }
}
