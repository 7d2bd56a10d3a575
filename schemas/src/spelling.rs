//! The spellings that the reader knows: ids and colours.

/// In a script, it stands for whoever is being played.
pub(crate) const PLAYER: &str = "player";

pub(crate) const ID_HELP: &str = "use letters, digits, `-`, `_` and `.`";

/// Whether text can be an id.
pub fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// Whether Windows keeps a file's name for a device, as it does whatever follows a point.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str())
}

/// The red, green, blue and alpha of `#rrggbb` or `#rrggbbaa`.
pub(crate) fn color(text: &str) -> Option<[u8; 4]> {
    let digits =
        text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((number << 8 | 0xFF).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}
