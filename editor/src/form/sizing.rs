//! Which values are small enough to share a line.

use rorocube_schemas::{Field, Form as Layout, Role, Shape};

/// Whether its widgets fit on the line of its name.
pub(super) fn is_inline(shape: &Shape) -> bool {
    match &shape.unwrapped().form {
        // A condition inside a condition goes on along the same line.
        _ if shape.nested().is_some() => true,
        // A few bare figures, such as a scale's.
        Layout::Struct(fields) => {
            let is_bare = |field: &Field| {
                matches!(field.shape.unwrapped().form, Layout::Int(..))
                    && field.shape.unit.is_empty()
                    && field.name.len() <= 4
            };
            fields.len() <= 5 && fields.iter().all(is_bare)
        }
        Layout::Map(..) => false,
        Layout::List(item, ..) => is_chip(item),
        Layout::Enum(variants) => {
            variants.iter().filter_map(|variant| variant.payload.as_ref()).all(is_inline)
        }
        _ => true,
    }
}

/// Whether, as a list's item, it is small enough to stand in a row with the others.
fn is_chip(shape: &Shape) -> bool {
    match &shape.form {
        Layout::Enum(variants) => variants.iter().all(|variant| variant.payload.is_none()),
        Layout::Text(role) => matches!(role, Role::Refers(_)),
        Layout::Int(..) | Layout::Float(..) => true,
        _ => false,
    }
}
