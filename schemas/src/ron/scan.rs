//! A pass before parsing, for the mistakes whose cause a parser's message would hide.

use std::borrow::Cow;

use super::Spanned;
use crate::{Code, Fault, limits};

/// Refuses a merge conflict, and nesting deep enough to overflow a parser. Otherwise gives the text with
/// line ends that a parser knows, at the same offsets, and any full-width punctuation outside quotes.
pub(super) fn scan(text: &str) -> Result<(Cow<'_, str>, Vec<Spanned>), Spanned> {
    let text =
        if text.contains('\n') { Cow::Borrowed(text) } else { text.replace('\r', "\n").into() };
    if let Some(at) = whole_conflict(&text) {
        return Err(merge_marker(at));
    }
    let (mut at, mut depth, mut faults) = (0, 0_usize, Vec::new());
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = character.len_utf8();
        match character {
            '/' if rest.starts_with("//") => length = rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => length = block_comment(rest),
            '"' => length = quoted(rest, b'"'),
            '\'' => length = quoted(&rest[..rest.floor_char_boundary(12)], b'\''),
            'r' => length = raw_string(rest).unwrap_or(1),
            '<' | '=' | '>'
                if (at == 0 || text[..at].ends_with('\n'))
                    && MARKERS.iter().any(|marker| rest.starts_with(marker)) =>
            {
                return Err(merge_marker(at));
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
            return Err((at..at + 1, Fault::new(Code::Limit, message, help)));
        }
        at += length;
    }
    Ok((text, faults))
}

const MARKERS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];

/// Where the three markers start, if lines begin with each in turn. One alone may be a line of a
/// string, but all three are a conflict even there.
fn whole_conflict(text: &str) -> Option<usize> {
    let line_with = |marker: &str, from: usize| {
        let mut found = text[from..].match_indices(marker).map(|(at, _)| from + at);
        found.find(|&at| at == 0 || text[..at].ends_with('\n'))
    };
    let start = line_with(MARKERS[0], 0)?;
    line_with(MARKERS[2], line_with(MARKERS[1], start)?).map(|_| start)
}

fn merge_marker(at: usize) -> Spanned {
    let message = "this file holds a merge conflict";
    let help = "keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>";
    (at..at + MARKERS[0].len(), Fault::new(Code::MergeMarker, message, help))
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
