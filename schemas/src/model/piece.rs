//! The shapes of falling pieces, drawn as text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BoardSize, LocalId, ShapeRow};
use crate::{Code, Fault};

/// One shape of piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PieceShape {
    /// Its name on a drawn board.
    pub id: LocalId,
    /// How many of it a full bag holds.
    #[schemars(range(min = 1, max = 1000))]
    pub share: u32,
    /// As it enters, and after each clockwise turn.
    #[schemars(length(min = 1, max = 4))]
    pub states: Vec<ShapeState>,
}

/// A piece, top row first: `.` empty, `#` a cell, and `*` the cell that may hide an item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShapeState(#[schemars(length(min = 1, max = 8))] pub Vec<ShapeRow>);

impl ShapeState {
    /// The most cells along a side.
    pub const SIDE: usize = 8;

    /// Each cell: how far right of and below the top left it is, and whether it may hide an item.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32, bool)> + Clone {
        (0..).zip(&self.0).flat_map(|(y, row)| {
            let filled = (0..).zip(row.marks()).filter(|(_, mark)| *mark != '.');
            filled.map(move |(x, mark)| (x, y, mark == '*'))
        })
    }

    /// The leftmost and topmost of its cells, and the width and height that they span.
    pub fn bounds(&self) -> ((i32, i32), (i32, i32)) {
        let span = |part: fn((i32, i32, bool)) -> i32| {
            let least = self.cells().map(part).min().unwrap_or(0);
            (least, self.cells().map(part).max().unwrap_or(0) - least + 1)
        };
        let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
        ((left, top), (width, height))
    }

    pub(super) fn fault(&self, well: BoardSize) -> Option<Fault> {
        let bad = |message: &str, help| Some(Fault::new(Code::BadBoard, message, help));
        for (index, row) in self.0.iter().enumerate() {
            let fault = match row.marks().find(|mark| !".#*".contains(*mark)) {
                Some(mark) => {
                    bad(&format!("`{mark}` is not a cell of a piece"), "use `.`, `#` and `*`")
                }
                None if row.marks().count() > Self::SIDE => {
                    let message = format!("this row is past the limit of {} cells", Self::SIDE);
                    Some(Fault::new(Code::Limit, message, "make the piece narrower"))
                }
                None => continue,
            };
            return Some(fault?.at(index.to_string()));
        }
        let (width, height) = self.bounds().1;
        if self.cells().next().is_none() {
            bad("this piece has no cell", "draw one with `#`")
        } else if self.cells().filter(|cell| cell.2).count() > 1 {
            bad("a piece hides at most one item", "leave one `*`")
        } else if width > well.width.into() || height > well.height.into() {
            bad("this piece does not fit the well", "make it smaller, or the well larger")
        } else {
            None
        }
    }
}

impl ShapeRow {
    /// Its cells, from the left. Spaces between them are free.
    pub fn marks(&self) -> impl Iterator<Item = char> + Clone {
        self.0.chars().filter(|mark| *mark != ' ')
    }
}
