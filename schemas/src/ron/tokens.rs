//! RON as a row of tokens, comments included. Any text at all can be cut up so.

use std::ops::Range;

use super::scan::{block_comment, quoted, raw_string};

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// `(`, `[` or `{`.
    Open,
    /// `)`, `]` or `}`.
    Close,
    /// `,`.
    Comma,
    /// `:`.
    Colon,
    /// A string or a character.
    Quoted,
    /// A name or a number.
    Word,
    /// `#![…]`.
    Attribute,
    /// From `//` to the end of its line.
    LineComment,
    /// From `/*` to `*/`.
    BlockComment,
}

/// One piece of text between white space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub class: Class,
    /// Its bytes.
    pub span: Range<usize>,
}

impl Class {
    /// Whether it means nothing to the parser.
    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment)
    }
}

/// The character that ends this text's lines.
pub(super) fn line_break(text: &str) -> char {
    if !text.contains('\n') && text.contains('\r') { '\r' } else { '\n' }
}

/// The tokens of `text`, in order.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let (mut at, line_break) = (0, line_break(text));
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let (class, length) = match rest.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => {
                (Class::LineComment, rest.split(line_break).next()?.trim_end().len())
            }
            [b'/', b'*', ..] => (Class::BlockComment, block_comment(rest)),
            [b'(' | b'[' | b'{', ..] => (Class::Open, 1),
            [b')' | b']' | b'}', ..] => (Class::Close, 1),
            [b',', ..] => (Class::Comma, 1),
            [b':', ..] => (Class::Colon, 1),
            [b'#', ..] => (Class::Attribute, attribute(rest)),
            [b'b', ..] if literal(&rest[1..]).is_some() => {
                (Class::Quoted, 1 + literal(&rest[1..])?)
            }
            _ => literal(rest)
                .map_or_else(|| (Class::Word, word(rest)), |length| (Class::Quoted, length)),
        };
        at = start + length;
        Some(Token { class, span: start..at })
    })
}

fn literal(text: &str) -> Option<usize> {
    match text.as_bytes().first()? {
        b'"' => Some(quoted(text, b'"')),
        b'\'' => Some(quoted(&text[..text.floor_char_boundary(12)], b'\'')),
        b'r' => raw_string(text),
        _ => None,
    }
}

fn word(text: &str) -> usize {
    let ends = |(_, character): &(usize, char)| {
        character.is_whitespace() || "()[]{},:\"/".contains(*character)
    };
    text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at)
}

fn attribute(text: &str) -> usize {
    let mut at = 1;
    while let Some(character) = text[at..].chars().next() {
        at += if character == '"' { quoted(&text[at..], b'"') } else { character.len_utf8() };
        if character == ']' {
            break;
        }
    }
    at
}
