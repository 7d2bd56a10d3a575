//! Bytes of a text, and the protocol's lines and UTF-16 columns.

use std::ops::Range;

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, TextEdit};

pub(crate) struct Positions<'a> {
    text: &'a str,
    index: LineIndex,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, index: LineIndex::new(text) }
    }

    pub fn position(&self, byte: usize) -> Position {
        let place = self.index.line_col(TextSize::new(self.text.floor_char_boundary(byte) as u32));
        self.index
            .to_wide(WideEncoding::Utf16, place)
            .map(|it| Position::new(it.line, it.col))
            .unwrap_or_default()
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line is that end.
    pub fn byte(&self, Position { line, character }: Position) -> usize {
        let Some(row) = self.index.line(line) else { return self.text.len() };
        let length = self.text[row].trim_end_matches(['\r', '\n']).len() as u32;
        let place = self
            .index
            .to_utf8(WideEncoding::Utf16, WideLineCol { line, col: character.min(length) });
        self.text.floor_char_boundary(
            (u32::from(row.start()) + place.map_or(0, |it| it.col).min(length)) as usize,
        )
    }

    pub fn edit(&self, bytes: &Range<usize>, text: impl Into<String>) -> TextEdit {
        TextEdit::new(self.range(bytes), text.into())
    }

    /// The one edit that turns the text into another, which leaves their shared first and last lines alone.
    pub fn edit_to(&self, new: &str) -> TextEdit {
        let shared = |pairs: &mut dyn Iterator<Item = (&str, &str)>| {
            pairs.take_while(|(a, b)| a == b).map(|it| it.0.len()).sum::<usize>()
        };
        let start = shared(&mut self.text.split_inclusive('\n').zip(new.split_inclusive('\n')));
        let [old_rest, new_rest] =
            [self.text, new].map(|it| it[start..].split_inclusive('\n').rev());
        let end = shared(&mut old_rest.zip(new_rest));
        self.edit(&(start..self.text.len() - end), &new[start..new.len() - end])
    }
}
