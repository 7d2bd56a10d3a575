//! What an id may be made of.

pub(crate) const ID_HELP: &str = "use letters, digits, `-`, `_` and `.`";

/// Whether text can be an id.
pub fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}
