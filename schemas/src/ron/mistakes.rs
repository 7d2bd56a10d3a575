//! Works out which slip made a text invalid RON, from the tokens around the place where parsing stopped.

use ron::error::{Error, Position, SpannedError};

use super::{Class, HEADER, Spanned, Token, tokens};
use crate::{Code, Fault, limits};

/// The mistake behind `first`, and any further down that neighbouring tokens alone give away.
/// `punctuation` has the full-width characters that seem to stand outside quotes.
pub(super) fn explain(text: &str, first: &SpannedError, punctuation: Vec<Spanned>) -> Vec<Spanned> {
    let all: Vec<_> = tokens(text).filter(|token| !token.class.is_comment()).collect();
    let site = |at: usize| Site {
        text,
        tokens: &all,
        index: all.partition_point(|token| token.span.end <= at),
    };
    let at = offset(text, first.span.end);
    let stop = site(if is_inside_literal(&first.code) { at.saturating_sub(1) } else { at });
    // After a stray quote, text and syntax have changed places, so nothing further can be trusted.
    if let Some(mistake) = stop.named_by_parser(&first.code).or_else(|| stop.stray_quote()) {
        return vec![mistake];
    }
    if punctuation
        .first()
        .is_some_and(|(span, _)| stop.current().is_none_or(|token| span.start < token.span.end))
    {
        return punctuation;
    }
    let mut mistakes = vec![stop.mistake()];
    for index in stop.index + 1..all.len() {
        let (site, last) = (Site { index, ..stop }, mistakes[mistakes.len() - 1].0.start);
        // A second slip on the same line or the next usually only echoes the first.
        let is_apart = || {
            text.get(last..all[index].span.start)
                .is_some_and(|between| between.matches('\n').nth(1).is_some())
        };
        if !site.cannot_follow() || !is_apart() {
            continue;
        }
        let is_here = |(span, _): &&Spanned| {
            (all[index - 1].span.start..all[index].span.end).contains(&span.start)
        };
        let quote = site.stray_quote();
        let is_last = quote.is_some() || mistakes.len() == limits::PROBLEMS_PER_FILE / 10;
        mistakes.push(
            quote
                .or_else(|| punctuation.iter().find(is_here).cloned())
                .unwrap_or_else(|| site.mistake()),
        );
        if is_last {
            break;
        }
    }
    mistakes
}

/// `ron` counts lines and characters from 1.
fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line + text[line..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}

/// Whether the parser gives this error after it has taken in some of the token at fault.
fn is_inside_literal(error: &Error) -> bool {
    matches!(
        error,
        Error::InvalidEscape(_)
            | Error::Utf8Error(_)
            | Error::ExpectedChar
            | Error::ExpectedStringEnd
            | Error::IntegerOutOfBounds
            | Error::ExpectedFloat
            | Error::NoSuchExtension(_)
            | Error::ExpectedAttribute
            | Error::ExpectedAttributeEnd
    )
}

fn closer(open: &str) -> &'static str {
    match open {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// A place among the tokens of a text, comments aside.
struct Site<'a> {
    text: &'a str,
    tokens: &'a [Token],
    index: usize,
}

impl<'a> Site<'a> {
    fn current(&self) -> Option<&'a Token> {
        self.tokens.get(self.index)
    }

    fn back(&self, steps: usize) -> Option<&'a Token> {
        self.tokens.get(self.index.checked_sub(steps)?)
    }

    fn written(&self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    fn line(&self, token: &Token) -> usize {
        self.text[..token.span.start].matches('\n').count() + 1
    }

    fn at(token: &Token, message: impl Into<String>, help: impl Into<String>) -> Spanned {
        (token.span.clone(), Fault::new(Code::Syntax, message, help))
    }

    /// The mistakes whose kind the parser's own error settles.
    fn named_by_parser(&self, error: &Error) -> Option<Spanned> {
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
    fn cannot_follow(&self) -> bool {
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

    fn stray_quote(&self) -> Option<Spanned> {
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

    fn mistake(&self) -> Spanned {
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

    /// What is written as another language would have it, or as prose.
    fn foreign_word(&self, token: &Token) -> Option<(String, String)> {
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

    fn open_brackets(&self) -> Vec<&'a Token> {
        let mut open = Vec::new();
        for token in &self.tokens[..self.index] {
            match token.class {
                Class::Open => open.push(token),
                Class::Close => drop(open.pop()),
                _ => {}
            }
        }
        open
    }

    fn early_end(&self, innermost: Option<&Token>) -> Spanned {
        let end = self.text.trim_end().len();
        let fault = match self.closed_too_far_left().or(innermost) {
            Some(opening) => Fault::new(
                Code::Syntax,
                format!(
                    "the `{}` of line {} is never closed",
                    self.written(opening),
                    self.line(opening)
                ),
                format!(
                    "add its `{}`; or, if the file was cut short, restore the rest",
                    closer(self.written(opening))
                ),
            ),
            None => Fault::new(
                Code::Syntax,
                "this file holds no value",
                "write its content, or delete it",
            ),
        };
        (end..end, fault)
    }

    /// The first opening bracket whose partner is indented less than its line, and so was meant for an outer one.
    fn closed_too_far_left(&self) -> Option<&'a Token> {
        let (mut open, mut indent, mut end) = (Vec::new(), 0, 0);
        for token in self.tokens {
            let gap = &self.text[std::mem::replace(&mut end, token.span.end)..token.span.start];
            indent = gap.rsplit_once('\n').map_or(indent, |(_, start)| start.len());
            match token.class {
                Class::Open => open.push((token, indent)),
                Class::Close => match open.pop() {
                    Some((opening, own)) if indent < own => return Some(opening),
                    _ => {}
                },
                _ => {}
            }
        }
        None
    }
}
