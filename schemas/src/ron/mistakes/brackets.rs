//! Which brackets are open at a place, and which one was never closed.

use super::Site;
use crate::{
    Code, Fault,
    ron::{Class, Spanned, Token},
};

pub(super) fn closer(open: &str) -> &'static str {
    match open {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

impl<'a> Site<'a> {
    pub(super) fn open_brackets(&self) -> Vec<&'a Token> {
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

    pub(super) fn early_end(&self, innermost: Option<&Token>) -> Spanned {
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
