//! What a cube can be.

use std::{fmt, ops::Index};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CubeId, Mark, Token};

/// A cube's colour.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Color {
    /// `R` on a board.
    Red,
    /// `Y` on a board.
    Yellow,
    /// `B` on a board.
    Blue,
    /// `O` on a board.
    Orange,
    /// `P` on a board.
    Purple,
    /// `G` on a board.
    Green,
}

impl Color {
    /// All six, in the order that random choices count them.
    pub const ALL: [Self; 6] =
        [Self::Red, Self::Yellow, Self::Blue, Self::Orange, Self::Purple, Self::Green];

    /// Its letter on a drawn board.
    pub fn letter(self) -> char {
        ['R', 'Y', 'B', 'O', 'P', 'G'][self as usize]
    }
}

/// One value for each colour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PerColor<T> {
    /// For red.
    pub red: T,
    /// For yellow.
    pub yellow: T,
    /// For blue.
    pub blue: T,
    /// For orange.
    pub orange: T,
    /// For purple.
    pub purple: T,
    /// For green.
    pub green: T,
}

impl<T> Index<Color> for PerColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        [&self.red, &self.yellow, &self.blue, &self.orange, &self.purple, &self.green]
            [color as usize]
    }
}

/// Where an arrow points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `^`
    Up,
    /// `>`
    Right,
    /// `v`
    Down,
    /// `<`
    Left,
}

impl Direction {
    /// Clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// After this many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// One cell this way, with y upward.
    pub fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

/// The power that a cube carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Takes what it points at.
    Arrow(Direction),
    /// Takes what surrounds it.
    Cross,
    /// Takes its colour everywhere.
    Sun,
    /// Does what the file of the kind with this mark says.
    Kind(Mark),
}

impl Item {
    /// Every item that the rules make themselves, with its mark on a drawn board.
    pub const MARKS: [(Self, char); 6] = [
        (Self::Arrow(Direction::Up), '^'),
        (Self::Arrow(Direction::Right), '>'),
        (Self::Arrow(Direction::Down), 'v'),
        (Self::Arrow(Direction::Left), '<'),
        (Self::Cross, '+'),
        (Self::Sun, '*'),
    ];
}

/// An item that has been earned, and has no cube yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Reward {
    /// An arrow, pointing in a random direction.
    Arrow,
    /// A cross.
    Cross,
    /// A sun.
    Sun,
    /// A cube of this kind.
    Cube(CubeId),
}

impl Reward {
    /// The kind of cube that it becomes.
    pub fn kind(self) -> CubeId {
        match self {
            Self::Arrow => "arrow".into(),
            Self::Cross => "cross".into(),
            Self::Sun => "sun".into(),
            Self::Cube(kind) => kind,
        }
    }
}

/// A cell's place in a pair or rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bond {
    /// The width and height of the whole, in cells.
    pub size: (u8, u8),
    /// How far right of and above the whole's bottom-left cell this one is.
    pub offset: (u8, u8),
    /// The digit that drew it, so that it is drawn the same again.
    pub digit: Option<u8>,
}

impl Bond {
    /// Every cell of a whole of this size, from the bottom left, row by row.
    pub fn parts(size: (u8, u8), digit: Option<u8>) -> impl Iterator<Item = Self> {
        (0..size.1)
            .flat_map(move |y| (0..size.0).map(move |x| Self { size, offset: (x, y), digit }))
    }

    /// After a quarter turn clockwise.
    pub fn turned(self) -> Self {
        let (size, offset) = (self.size, self.offset);
        Self { size: (size.1, size.0), offset: (offset.1, size.0 - 1 - offset.0), ..self }
    }
}

/// What fills a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cube {
    /// A grey has none.
    pub color: Option<Color>,
    /// A plain cube has none.
    pub item: Option<Item>,
    /// Only a pair's or a rock's cells have one.
    pub bond: Option<Bond>,
}

impl Cube {
    /// A plain cube.
    pub fn plain(color: Color) -> Self {
        Self { color: Some(color), ..Self::default() }
    }

    /// After this many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        let item = match self.item {
            Some(Item::Arrow(direction)) => Some(Item::Arrow(direction.turned(quarters))),
            Some(Item::Kind(mark)) => Some(Item::Kind(mark.turned(quarters))),
            other => other,
        };
        let bond = self.bond.map(|bond| (0..quarters).fold(bond, |bond, _| bond.turned()));
        Self { item, bond, ..self }
    }

    /// Whether it counts toward a chain: a pair or rock counts once, at its bottom-left cell.
    pub fn is_anchor(self) -> bool {
        self.bond.is_none_or(|bond| bond.offset == (0, 0))
    }

    /// The columns and rows of the pair or rock that it is part of, or else of itself.
    pub fn size(self) -> (u8, u8) {
        self.bond.map_or((1, 1), |bond| bond.size)
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.color.iter().try_for_each(|color| write!(f, "{}", color.letter()))?;
        match (Token::from(*self).mark, self.bond) {
            (Some(mark), _) => write!(f, "{}", mark.sign()),
            (None, Some(bond)) => write!(f, "{}", bond.digit.unwrap_or(1)),
            (None, None) => Ok(()),
        }
    }
}

/// A place on a board. (0, 0) is bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cell(
    /// The column, from the left.
    #[schemars(range(max = 63))]
    pub u8,
    /// The row, from the bottom.
    #[schemars(range(max = 63))]
    pub u8,
);
