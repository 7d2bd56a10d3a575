//! Works out which slip made a text invalid RON, from the tokens around the place where parsing stopped.

mod brackets;
mod causes;
mod foreign;

use ron::error::{Error, Position, SpannedError};

use super::{Spanned, Token, tokens};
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
}
