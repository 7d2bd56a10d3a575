//! What the braces in a line mean.

use std::borrow::Cow;

use super::PluralForms;
use crate::{Kind, model::Actor};

/// One part of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// Shown as it is.
    Words(&'a str),
    /// `{em}`, or if false, `{/em}`.
    Emphasis(bool),
    /// `{color.NAME}`, or with no name, `{/color}`.
    Color(Option<&'a str>),
    /// `{pause}`.
    Pause,
    /// `{player}`: the played character's name.
    Player,
    /// `{score}`: the last game's.
    Score,
    /// `{stage}`: the name of the stage in hand.
    Stage,
    /// `{var.ID}` or `{stage.ID}`: a variable's value, or a stage's name.
    Named(Kind, &'a str),
    /// Any other name in braces, such as `key.cw`.
    Other(&'a str),
    /// `{NAME|one:# cube|other:# cubes}`: the name of a number, and the words that go with it.
    Plural(&'a str, PluralForms<'a>),
}

impl<'a> Piece<'a> {
    /// What a name in braces stands for.
    pub fn of(name: &'a str) -> Self {
        if let Some((name, forms)) = name.split_once('|') {
            return Self::Plural(name.trim(), PluralForms(forms));
        }
        match (name, name.split_once('.')) {
            ("em" | "/em", _) => Self::Emphasis(name == "em"),
            ("/color", _) => Self::Color(None),
            ("pause", _) => Self::Pause,
            (Actor::PLAYER, _) => Self::Player,
            ("score", _) => Self::Score,
            ("stage", _) => Self::Stage,
            (_, Some(("color", color))) => Self::Color(Some(color)),
            (_, Some(("var", id))) => Self::Named(Kind::Variable, id),
            (_, Some(("stage", id))) => Self::Named(Kind::Stage, id),
            _ => Self::Other(name),
        }
    }

    /// The piece itself, or the number that a plural goes by.
    pub fn subject(self) -> Self {
        if let Self::Plural(name, _) = self { Self::of(name) } else { self }
    }

    /// Whether it only says how words are delivered, which each language may decide for itself.
    pub fn is_direction(self) -> bool {
        matches!(self, Self::Emphasis(_) | Self::Color(_) | Self::Pause)
    }
}

/// A line's parts, in order. `{{` and `}}` are single braces, and so is one that is never closed.
pub fn pieces(line: &str) -> impl Iterator<Item = Piece<'_>> {
    parts(line).map(|(_, piece)| piece)
}

/// Each part as it is written, and what it means.
pub(super) fn parts(mut line: &str) -> impl Iterator<Item = (&str, Piece<'_>)> {
    std::iter::from_fn(move || {
        let first = line.chars().next()?.len_utf8();
        let named = line.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
        let (length, piece) = match named.filter(|name| !name.contains('{')) {
            _ if line.starts_with("{{") || line.starts_with("}}") => (2, Piece::Words(&line[..1])),
            Some(name) => (name.len() + 2, Piece::of(name)),
            None => {
                let end = line[first..].find(['{', '}']).map_or(line.len(), |at| first + at);
                (end, Piece::Words(&line[..end]))
            }
        };
        let written;
        (written, line) = line.split_at(length);
        Some((written, piece))
    })
}

/// The name in a part's braces, if it has them.
pub(super) fn name_in<'a>((written, piece): (&'a str, Piece<'a>)) -> Option<&'a str> {
    match piece {
        Piece::Words(_) => None,
        Piece::Plural(name, _) => Some(name),
        _ => Some(&written[1..written.len() - 1]),
    }
}

/// Each part of a line, with the placeholders that `value` knows filled in, and whether it is one of those. Doubled
/// braces stay doubled, so that the result is still a line: see [`plain`].
pub fn filled_parts<'a>(
    line: &'a str,
    language: &'a str,
    value: impl Fn(&str) -> Option<String> + 'a,
) -> impl Iterator<Item = (Cow<'a, str>, bool)> {
    parts(line).map(move |part| match (name_in(part).and_then(&value), part.1) {
        (Some(number), Piece::Plural(_, forms)) => (forms.worded(&number, language).into(), true),
        (Some(value), _) => (value.into(), true),
        (None, _) => (part.0.into(), false),
    })
}

/// A line as it is read, with each doubled brace single.
pub fn plain(line: &str) -> Cow<'_, str> {
    if !line.contains("{{") && !line.contains("}}") {
        return line.into();
    }
    parts(line)
        .map(|(written, piece)| if let Piece::Words(words) = piece { words } else { written })
        .collect()
}

/// The line that reads as this text, whatever braces it has.
pub fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
