//! How a kind of cube is told apart: by its id in files, and by its mark on a board.

use std::{borrow::Borrow, borrow::Cow, fmt};

use arrayvec::ArrayString;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{Color, Cube, Direction, Item, Jewel};
use crate::{Code, Fault, limits};

/// Names a kind of cube. It is held in place, because rewards and attacks carry one and are `Copy`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct CubeId(ArrayString<{ limits::CUBE_ID_BYTES }>);

impl CubeId {
    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for CubeId {
    /// An id that is too long is cut short. The linker reports it from the file's own text.
    fn from(text: &str) -> Self {
        let mut id = ArrayString::new();
        let _ = text.chars().try_for_each(|character| id.try_push(character));
        Self(id)
    }
}

impl From<String> for CubeId {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<CubeId> for String {
    fn from(id: CubeId) -> Self {
        id.as_str().to_owned()
    }
}

impl Borrow<str> for CubeId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CubeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for CubeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.as_str())
    }
}

impl JsonSchema for CubeId {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "CubeId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "x-refers": "cube" })
    }
}

/// A cube's kind and the way that it points, as its sign on a drawn board tells them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mark {
    /// For each direction, clockwise from up.
    signs: [u8; 4],
    facing: Direction,
}

impl Mark {
    /// These signs mean something else on a board, or would end a row's string.
    const RESERVED: &str = "0123456789.?RYBOPG\",\\";
    const ARROW: Self = Self::up(*b"^>v<");
    const CROSS: Self = Self::up([b'+'; 4]);
    const SUN: Self = Self::up([b'*'; 4]);
    const GREY: Self = Self::up([b'#'; 4]);

    const fn up(signs: [u8; 4]) -> Self {
        Self { signs, facing: Direction::Up }
    }

    /// The mark that a kind's file gives, pointing up.
    pub(super) fn read(text: &str) -> Result<Self, Fault> {
        let is_free = |sign: char| sign.is_ascii_graphic() && !Self::RESERVED.contains(sign);
        if let Some(sign) = text.chars().find(|sign| !is_free(*sign)) {
            let help = "use an ASCII letter or symbol, other than a digit, one of R Y B O P G, or one of . , ? \" \\";
            return Err(Fault::new(Code::BadBoard, format!("`{sign}` cannot be a mark"), help));
        }
        let signs = text.as_bytes();
        let is_repeated = (1..signs.len()).any(|index| signs[..index].contains(&signs[index]));
        if ![1, 2, 4].contains(&signs.len()) || is_repeated {
            let help = "write one, such as \"b\"; or, for a kind that points, two or four different ones, such as \"|-\"";
            return Err(Fault::new(Code::BadBoard, "a mark is one, two or four signs", help));
        }
        Ok(Self::up(std::array::from_fn(|index| signs[index % signs.len()])))
    }

    /// Its sign on a drawn board.
    pub fn sign(self) -> char {
        self.signs[self.facing as usize].into()
    }

    /// The way that it points, which is up for a kind that has one sign.
    pub fn facing(self) -> Direction {
        self.facing
    }

    /// After this many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        let sign = self.signs[self.facing.turned(quarters) as usize];
        let first = self.signs.iter().position(|own| *own == sign).unwrap_or_default();
        Self { facing: Direction::ALL[first], ..self }
    }

    /// Its kind's mark in each way that it can point, from up.
    pub fn facings(self) -> impl Iterator<Item = Self> + Clone {
        let all = Direction::ALL.into_iter().map(move |facing| Self { facing, ..self });
        all.filter(|mark| mark.turned(0) == *mark)
    }
}

impl fmt::Debug for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.sign())
    }
}

/// A single cube or a swapped piece, in the terms that the two families share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its colour. The colours are the first six pieces of a game of swaps, in the order of [`Color::ALL`].
    pub color: Option<Jewel>,
    /// A plain one has none.
    pub mark: Option<Mark>,
}

impl From<Jewel> for Token {
    fn from(color: Jewel) -> Self {
        Self { color: Some(color), mark: None }
    }
}

impl From<Color> for Jewel {
    fn from(color: Color) -> Self {
        Self(color as u8)
    }
}

impl Jewel {
    /// The colour that it stands for, if it is one of the first six.
    pub fn color(self) -> Option<Color> {
        Color::ALL.get(usize::from(self.0)).copied()
    }
}

impl From<Cube> for Token {
    fn from(cube: Cube) -> Self {
        let mark = match cube.item {
            Some(Item::Arrow(facing)) => Some(Mark { facing, ..Mark::ARROW }),
            Some(Item::Cross) => Some(Mark::CROSS),
            Some(Item::Sun) => Some(Mark::SUN),
            Some(Item::Kind(mark)) => Some(mark),
            None => cube.color.is_none().then_some(Mark::GREY),
        };
        Self { color: cube.color.map(Jewel::from), mark }
    }
}

impl From<Token> for Cube {
    fn from(token: Token) -> Self {
        let item = token.mark.and_then(|mark| match Mark::up(mark.signs) {
            Mark::ARROW => Some(Item::Arrow(mark.facing)),
            Mark::CROSS => Some(Item::Cross),
            Mark::SUN => Some(Item::Sun),
            Mark::GREY => None,
            _ => Some(Item::Kind(mark)),
        });
        Self { color: token.color.and_then(Jewel::color), item, bond: None }
    }
}

impl fmt::Display for Token {
    /// As it is drawn on a board of swaps.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut signs = self.color.map(Jewel::digit).into_iter().chain(self.mark.map(Mark::sign));
        signs.try_for_each(|sign| write!(f, "{sign}"))
    }
}
