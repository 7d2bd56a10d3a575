//! A pass before parsing, for the mistakes whose cause a parser's message would hide.

use std::borrow::Cow;

use super::Spanned;
use crate::{Code, Fault, limits};

/// Finds merge markers, full-width punctuation and nesting deep enough to overflow the parser.
/// Otherwise gives the text for the parser: the same, byte for byte, but for the valid RON that it
/// would refuse.
pub(super) fn scan(text: &str) -> Result<Cow<'_, str>, Vec<Spanned>> {
    if let Some(marker) = merge_marker(text) {
        return Err(vec![marker]);
    }
    let mut faults = Vec::new();
    let mut patched =
        if text.contains('\n') { Cow::Borrowed(text) } else { text.replace('\r', "\n").into() };
    let text = &patched.clone();
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = character.len_utf8();
        match character {
            '/' if rest.starts_with("//") => length = rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => length = block_comment(rest),
            '"' => length = quoted(rest, b'"'),
            '\'' => length = quoted(&rest[..rest.floor_char_boundary(12)], b'\''),
            'r' => length = raw_string(rest).unwrap_or(1),
            // `100.` is a number.
            '.' if text[..at].ends_with(|c: char| c.is_ascii_digit())
                && !rest[1..].starts_with(|c: char| c.is_alphanumeric() || c == '.') =>
            {
                patched.to_mut().replace_range(at..=at, "_");
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {
                if let Some(plain) = plain_punctuation(character) {
                    faults.push((at..at + length, punctuation(character, plain)));
                    // The rest of the line may be text that these quotes were meant to hold.
                    length = rest.find('\n').unwrap_or(rest.len());
                }
            }
        }
        if depth > limits::NESTING {
            let message = format!("brackets nest deeper than the limit of {}", limits::NESTING);
            let help = "look for brackets that are never closed";
            faults.push((at..at + 1, Fault::new(Code::Limit, message, help)));
            break;
        }
        at += length;
    }
    if faults.is_empty() { Ok(patched) } else { Err(faults) }
}

fn merge_marker(text: &str) -> Option<Spanned> {
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        if line.starts_with("<<<<<<<")
            || line.starts_with(">>>>>>>")
            || line.trim_end() == "======="
        {
            let message = "this file holds a merge conflict";
            let help = "keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>";
            return Some((at..at + 7, Fault::new(Code::MergeMarker, message, help)));
        }
        at += line.len();
    }
    None
}

pub(super) fn block_comment(text: &str) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    while at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// The length of a string or character, or of its opening quote alone if it never closes.
pub(super) fn quoted(text: &str, quote: u8) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        if byte == quote {
            return at + 1;
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    if quote == b'"' { text.len() } else { 1 }
}

pub(super) fn raw_string(text: &str) -> Option<usize> {
    let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
    let body = text[1 + hashes..].strip_prefix('"')?;
    let end = body.find(&format!("\"{}", "#".repeat(hashes)));
    Some(end.map_or(text.len(), |end| end + 2 * hashes + 3))
}

fn plain_punctuation(character: char) -> Option<char> {
    match character {
        '、' => Some(','),
        '。' => Some('.'),
        '“' | '”' | '‘' | '’' | '「' | '」' => Some('"'),
        '【' => Some('['),
        '】' => Some(']'),
        '−' | '–' | '—' => Some('-'),
        '\u{3000}' | '\u{a0}' => Some(' '),
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0),
        _ => None,
    }
}

fn punctuation(found: char, plain: char) -> Fault {
    let what = match plain {
        '"' => "a curly quote",
        ',' => "a full-width comma",
        ' ' => "a full-width or no-break space",
        '-' => "a typographic dash",
        _ => "a full-width character",
    };
    let message = format!("`{found}` is {what}, which is not part of RON");
    Fault::new(
        Code::Punctuation,
        message,
        format!("switch off the input method and type `{plain}`"),
    )
}
