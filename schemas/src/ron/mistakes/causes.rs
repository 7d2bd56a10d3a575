//! Names the slip at one place.

use ron::error::Error;

use super::{Site, brackets::closer};
use crate::{
    Code, Fault,
    ron::{Class, HEADER, Spanned, Token, tokens},
};

impl Site<'_> {
    /// The mistakes whose kind the parser's own error settles.
    pub(super) fn named_by_parser(&self, error: &Error) -> Option<Spanned> {
        let header = format!("write `{HEADER}`, or no header");
        let (message, help) = match error {
            Error::UnclosedBlockComment => {
                let comment = tokens(self.text).last()?;
                return Some(Self::at(
                    &comment,
                    "this comment is never closed",
                    "end it with `*/`",
                ));
            }
            Error::InvalidEscape(_) | Error::Utf8Error(_) => (
                "a backslash in this text starts no escape".to_owned(),
                r"write a backslash as `\\`, a path with `/`, and a character's code as `\u{e9}`",
            ),
            Error::ExpectedStringEnd => {
                ("this quote is never closed".to_owned(), "end the text with `\"`")
            }
            Error::NoSuchExtension(name) => {
                (format!("RON has no extension `{name}`"), header.as_str())
            }
            Error::ExpectedAttribute | Error::ExpectedAttributeEnd
                if self.written(self.current()?).starts_with("#!") =>
            {
                ("this header is misspelt".to_owned(), header.as_str())
            }
            _ => return None,
        };
        Some(Self::at(self.current()?, message, help))
    }

    /// Whether no RON has this token straight after the one before it.
    pub(super) fn cannot_follow(&self) -> bool {
        let (Some(previous), Some(current)) = (self.back(1), self.current()) else { return false };
        match (previous.class, current.class) {
            (Class::Word, Class::Open) => self.written(current) != "(",
            (
                Class::Word | Class::Quoted | Class::Close,
                Class::Word | Class::Quoted | Class::Open,
            ) => true,
            (Class::Colon | Class::Comma | Class::Open, Class::Comma | Class::Colon) => true,
            (previous, current) => (previous, current) == (Class::Colon, Class::Close),
        }
    }

    pub(super) fn stray_quote(&self) -> Option<Spanned> {
        let (previous, current) = (self.back(1)?, self.current()?);
        let touches = previous.span.end == current.span.start;
        // An input method's comma or colon may follow a sound string.
        let is_text = |word: &str| {
            word.starts_with(|first: char| first.is_alphanumeric() || ".!?".contains(first))
        };
        match (previous.class, current.class) {
            (Class::Quoted, Class::Word | Class::Attribute | Class::Quoted)
                if touches
                    && (self.written(previous).contains('\n')
                        || is_text(self.written(current))) =>
            {
                let help = r#"end each text with `"`, and write a quote inside it as `\"`"#;
                Some(Self::at(
                    previous,
                    "this text lacks its closing quote, or has a quote inside it",
                    help,
                ))
            }
            (Class::Word, Class::Quoted) if touches && is_text(self.written(previous)) => {
                Some(Self::at(previous, "this text lacks its opening quote", "start it with `\"`"))
            }
            _ => None,
        }
    }

    pub(super) fn mistake(&self) -> Spanned {
        let open = self.open_brackets();
        let Some(token) = self.current() else { return self.early_end(open.last().copied()) };
        let (written, previous) = (self.written(token), self.back(1));
        let after = previous.map(|previous| previous.class);
        let (message, help): (String, String) = match (token.class, open.last()) {
            (Class::Attribute, _) if written.starts_with("#!") => (
                "a header stands after the file's start".into(),
                "move it to the first line".into(),
            ),
            (Class::Attribute, _) => {
                let help = "start a comment with `//`, and put a colour in double quotes";
                let fault = Fault::new(Code::Syntax, "`#` means nothing here", help);
                return (token.span.start..token.span.start + 1, fault);
            }
            (Class::Close, None) => {
                (format!("this `{written}` closes nothing"), "delete it".into())
            }
            (Class::Close, Some(opening)) if closer(self.written(opening)) != written => (
                format!(
                    "the `{}` of line {} is closed by `{written}`",
                    self.written(opening),
                    self.line(opening)
                ),
                format!(
                    "close it with `{}` first, or delete this bracket",
                    closer(self.written(opening))
                ),
            ),
            (_, None) if after == Some(Class::Close) => (
                format!(
                    "the file's value ends on line {}, and more follows",
                    previous.map_or(1, |last| self.line(last))
                ),
                "delete what follows, or a closing bracket too many above".into(),
            ),
            (Class::Comma | Class::Close, _) if after == Some(Class::Colon) => {
                ("a value is missing after `:`".into(), "write one, or delete the field".into())
            }
            (Class::Comma, _) if matches!(after, Some(Class::Comma | Class::Open)) => {
                ("this comma follows no value".into(), "delete it".into())
            }
            (Class::Colon, opening) => {
                self.stray_colon(opening.map_or("", |opening| self.written(opening)))
            }
            _ => match self.foreign_word(token).or_else(|| self.missing_colon(&open)) {
                Some(explained) => explained,
                None if token.class == Class::Word
                    && after == Some(Class::Word)
                    && self.shares_line_as_words() =>
                {
                    (
                        "these words have no quotes".into(),
                        "put text in double quotes, and commas between values".into(),
                    )
                }
                None if matches!(after, Some(Class::Word | Class::Quoted | Class::Close)) => (
                    "a comma is missing before this".into(),
                    "put `,` after the value before it".into(),
                ),
                None => (
                    "this is not a value".into(),
                    "write a number, text in double quotes, a name or brackets".into(),
                ),
            },
        };
        Self::at(token, message, help)
    }

    /// Whether this word and the one before it are both names on one line, with no field starting at this one.
    fn shares_line_as_words(&self) -> bool {
        let (Some(previous), Some(current)) = (self.back(1), self.current()) else { return false };
        self.written(previous).starts_with(char::is_alphabetic)
            && !self.text[previous.span.end..current.span.start].contains('\n')
            && self.tokens.get(self.index + 1).is_none_or(|next| next.class != Class::Colon)
    }

    fn stray_colon(&self, opening: &str) -> (String, String) {
        let (message, help) =
            match (self.back(1).map(|token| token.class), self.back(2).map(|token| token.class)) {
                (Some(Class::Colon), _) => ("this colon is doubled", "delete one"),
                (_, Some(Class::Colon)) => {
                    ("a value is missing before this field", "give the field above it a value")
                }
                (_, _) if opening == "[" => (
                    "a list has no names",
                    "put named fields in `( )`, or close the list above with `]`",
                ),
                (Some(Class::Quoted), _) => (
                    "a quoted key stands in round brackets",
                    "write a field's name with no quotes, or a map in `{ }`",
                ),
                (_, _) if opening.is_empty() => (
                    "a field stands outside any brackets",
                    "start the file with its kind, such as `Stage(`",
                ),
                _ => (
                    "named fields and plain values are mixed here",
                    "give each value in these brackets its name and `:`",
                ),
            };
        (message.into(), help.into())
    }

    /// The token before this one starts an item, in brackets whose items are all `key: value`.
    fn missing_colon(&self, open: &[&Token]) -> Option<(String, String)> {
        let (key, before, opening) = (self.back(1)?, self.back(2)?, open.last()?);
        let is_key = match (self.written(opening), key.class) {
            ("{", Class::Quoted) => true,
            // Fields are in lower case, and choices are not.
            ("(", Class::Word) => self.written(key).starts_with(char::is_lowercase),
            _ => false,
        };
        (is_key && matches!(before.class, Class::Open | Class::Comma)).then(|| {
            (
                format!("`{}` has no colon after it", self.written(key)),
                "write `:` and then its value".to_owned(),
            )
        })
    }
}
