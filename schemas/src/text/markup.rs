//! What the braces in a spoken line mean.

use crate::{Kind, model::Actor};

/// One part of a spoken line.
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
}

impl<'a> Piece<'a> {
    /// What a name in braces stands for.
    pub fn of(name: &'a str) -> Self {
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

    /// Whether it only says how words are delivered, which each language may decide for itself.
    pub fn is_direction(self) -> bool {
        matches!(self, Self::Emphasis(_) | Self::Color(_) | Self::Pause)
    }
}

/// A line's parts, in order. A brace that is never closed is part of the words.
pub fn pieces(mut line: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let named = line.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        if let Some((name, rest)) = named.filter(|(name, _)| !name.contains('{')) {
            line = rest;
            return Some(Piece::of(name));
        }
        let first = line.chars().next()?.len_utf8();
        let words;
        (words, line) = line.split_at(line[first..].find('{').map_or(line.len(), |at| first + at));
        Some(Piece::Words(words))
    })
}
