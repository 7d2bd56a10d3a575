//! The cells that a cube acts on.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BoardSize, Cell, Color, CubeId, CubeKinds, Direction, Jewel, Scenery, ShapeRow, Token,
};
use crate::{Code, Fault};

/// The cells that a cube acts on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Reach {
    /// Its row, nearest first.
    Row,
    /// Its column, nearest first.
    Column,
    /// From it to the edge that it points at.
    Ray,
    /// Both the way that it points and the opposite way, nearest first.
    BothWays,
    /// Cells drawn around it: nearest first, and then clockwise from the top. The drawing turns with a cube that points.
    Pattern(Pattern),
    /// The cube itself, and no other.
    Itself,
    /// The first cube of this colour that there is above, right, below or left of it.
    Neighbor(Color),
    /// Every cube of its colour, or of its chain's, from the top.
    SameColor,
    /// Every cube of this colour, from the top.
    AllOf(Color),
    /// Every cube of this kind, from the top.
    Kind(CubeId),
    /// The whole board, from the top.
    Everything,
}

/// Top row first: `*` is the cube itself, `#` a cell that it reaches, and `.` one that it does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-unit" = "pattern"))]
pub struct Pattern(#[schemars(length(min = 1, max = 15))] pub Vec<ShapeRow>);

/// A cube that acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// Where it is.
    pub cell: Cell,
    /// What it is.
    pub token: Token,
    /// Its colour; or, if it has none, its chain's or a neighbour's.
    pub color: Jewel,
}

impl Pattern {
    /// The most cells along a side.
    pub const SIDE: usize = 15;

    fn marked(&self, wanted: char) -> impl Iterator<Item = (i32, i32)> {
        (0..).zip(&self.0).flat_map(move |(row, marks)| {
            (0..).zip(marks.marks()).filter(move |it| it.1 == wanted).map(move |(x, _)| (x, -row))
        })
    }

    /// How far right of and above the cube each of its cells is, in the order that they are taken.
    pub fn offsets(&self) -> Vec<(i32, i32)> {
        let (left, up) = self.marked('*').next().unwrap_or_default();
        let mut offsets: Vec<_> = self.marked('#').map(|(x, y)| (x - left, y - up)).collect();
        let ring = |(x, y): (i32, i32)| x.abs().max(y.abs());
        offsets.sort_by(|a, b| ring(*a).cmp(&ring(*b)).then(clockwise(*a, *b)));
        offsets
    }

    fn fault(&self) -> Option<Fault> {
        let bad = |message: &str, help| Some(Fault::new(Code::BadBoard, message, help));
        let mut marks = self.0.iter().flat_map(ShapeRow::marks);
        if let Some(mark) = marks.find(|mark| !".#*".contains(*mark)) {
            bad(&format!("`{mark}` is not a cell of a pattern"), "use `.`, `#` and `*`")
        } else if self.0.iter().any(|row| row.marks().count() > Self::SIDE) {
            let message = format!("this row is past the limit of {} cells", Self::SIDE);
            Some(Fault::new(Code::Limit, message, "make the pattern narrower"))
        } else if self.marked('*').count() != 1 {
            bad("a pattern needs exactly one `*`", "draw it where the cube itself is")
        } else if self.marked('#').next().is_none() {
            bad(
                "this pattern reaches no cell",
                "draw one with `#`; or, for the cube itself, write `Itself`",
            )
        } else {
            None
        }
    }
}

/// Orders two offsets by their angles, clockwise from straight up.
fn clockwise(a: (i32, i32), b: (i32, i32)) -> Ordering {
    let is_in_second_half = |(x, y): (i32, i32)| x < 0 || x == 0 && y < 0;
    is_in_second_half(a).cmp(&is_in_second_half(b)).then((a.0 * b.1).cmp(&(a.1 * b.0)))
}

impl Reach {
    /// Its cells in order, empty or not, on a board where `at` tells what each cell holds.
    pub fn cells(
        &self,
        source: Source,
        (size, kinds): (BoardSize, &CubeKinds),
        at: impl Fn(Cell) -> Option<Token>,
    ) -> Vec<Cell> {
        let facing = source.token.mark.map_or(Direction::Up, |mark| mark.facing());
        let away = |(x, y): (i32, i32)| {
            size.cell(i32::from(source.cell.0) + x, i32::from(source.cell.1) + y)
        };
        let is_wall = |cell: &Cell| {
            let kind = at(*cell).and_then(|token| kinds.of(token));
            kind.is_some_and(|kind| kind.scenery == Some(Scenery::Wall))
        };
        let ray = |direction: Direction| {
            let (x, y) = direction.offset();
            (1..).map_while(move |step| away((x * step, y * step))).take_while(|it| !is_wall(it))
        };
        let line = |direction: Direction| {
            let mut cells: Vec<_> = ray(direction).chain(ray(direction.turned(2))).collect();
            cells.sort_by_key(|Cell(x, y)| x.abs_diff(source.cell.0) + y.abs_diff(source.cell.1));
            cells
        };
        let all = |is_wanted: &dyn Fn(Token) -> bool| {
            let cells =
                (0..size.height).rev().flat_map(|y| (0..size.width).map(move |x| Cell(x, y)));
            cells.filter(|cell| at(*cell).is_some_and(is_wanted)).collect()
        };
        match self {
            Self::Row => line(Direction::Right),
            Self::Column => line(Direction::Up),
            Self::Ray => ray(facing).collect(),
            Self::BothWays => line(facing),
            Self::Pattern(pattern) => {
                let turned =
                    |offset| (0..facing as u8).fold(offset, |(x, y): (i32, i32), _| (y, -x));
                pattern.offsets().into_iter().map(turned).filter_map(away).collect()
            }
            Self::Itself => vec![source.cell],
            Self::Neighbor(color) => {
                let mut beside = Direction::ALL.into_iter().filter_map(|way| away(way.offset()));
                Vec::from_iter(
                    beside
                        .find(|cell| at(*cell).is_some_and(|it| it.color == Some((*color).into()))),
                )
            }
            Self::SameColor => all(&|token| token.color == Some(source.color)),
            Self::AllOf(color) => all(&|token| token.color == Some((*color).into())),
            Self::Kind(id) => all(&|token| kinds.of(token).is_some_and(|kind| kind.id == *id)),
            Self::Everything => all(&|_| true),
        }
    }

    /// The kind that it seeks.
    pub fn kind(&self) -> Option<CubeId> {
        if let Self::Kind(kind) = self { Some(*kind) } else { None }
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        let Self::Pattern(pattern) = self else { return None };
        Some(pattern.fault()?.at("Pattern"))
    }
}
