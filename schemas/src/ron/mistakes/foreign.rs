//! Habits from other languages and from prose, such as `=`, single quotes and units.

use super::Site;
use crate::ron::{Class, Token};

impl Site<'_> {
    /// What is written as another language would have it, or as prose.
    pub(super) fn foreign_word(&self, token: &Token) -> Option<(String, String)> {
        let written = self.written(token);
        let shown: String = written.chars().take(40).collect();
        let is_number = |word: &str| {
            word.trim_start_matches(['-', '+', '.'])
                .starts_with(|first: char| first.is_ascii_digit())
        };
        let is_invalid = || ron::from_str::<serde::de::IgnoredAny>(written).is_err();
        let is_name =
            self.tokens.get(self.index + 1).is_some_and(|next| next.class == Class::Colon);
        let follows_number = self.back(1).is_some_and(|previous| {
            is_number(self.written(previous))
                && !self.text[previous.span.end..token.span.start].contains('\n')
        });
        let (message, help) = match token.class {
            Class::Quoted
                if is_name
                    && self.back(1).is_some_and(|previous| previous.class == Class::Comma) =>
            {
                (
                    "a quoted key stands among named fields".into(),
                    "write a field's name with no quotes",
                )
            }
            Class::Quoted if written.starts_with('\'') => {
                ("text is in single quotes".into(), "use double quotes")
            }
            Class::Quoted
                if self.back(1).is_some_and(|previous| self.written(previous) == "\"\"") =>
            {
                ("text is in triple quotes".into(), "use one double quote at each end")
            }
            Class::Word
                if written == "/"
                    || self.back(1).is_some_and(|previous| self.written(previous) == "/") =>
            {
                ("one `/` starts no comment".into(), "start a comment with `//`")
            }
            Class::Word
                if is_number(written)
                    && self.back(1).is_some_and(|comma| {
                        comma.class == Class::Comma && comma.span.end == token.span.start
                    })
                    && self.back(2).is_some_and(|whole| is_number(self.written(whole))) =>
            {
                (
                    "a number has a comma in it".into(),
                    "write a point before a fraction, and nothing between thousands",
                )
            }
            Class::Word if written.contains('=') => {
                ("`=` does not set a field".into(), "write `name: value`")
            }
            Class::Word if written.contains(';') => {
                ("`;` does not end a value".into(), "write `,` in its place")
            }
            Class::Word if is_name && is_invalid() => (
                format!("`{shown}` cannot be a name"),
                "join a field's words with `_`, and put a map's key in double quotes",
            ),
            Class::Word if is_number(written) && is_invalid() => (
                format!("`{shown}` is not a number"),
                "write the figure alone, with no unit; or, if it is text, in double quotes",
            ),
            Class::Word
                if follows_number
                    && !is_name
                    && written.starts_with(|first: char| first.is_lowercase() || first == '%') =>
            {
                (
                    format!("`{shown}` follows a number"),
                    "write the figure alone: the field's name gives its unit",
                )
            }
            Class::Word if written != "Some" && is_invalid() => {
                (format!("`{shown}` has no quotes"), "put text, ids and paths in double quotes")
            }
            _ => return None,
        };
        Some((message, help.into()))
    }
}
