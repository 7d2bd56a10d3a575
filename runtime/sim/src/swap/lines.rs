//! Finding lines, and the swaps that would make one.

use rorocube_schemas::model::{Cell, Jewel};

use super::swapped;
use crate::Matrix;

/// Two cells side by side.
pub type Swap = (Cell, Cell);

/// Pieces of one kind in a row or a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Their kind.
    pub jewel: Jewel,
    /// The line's cells, from the left or from the bottom.
    pub cells: Vec<Cell>,
}

const DIRECTIONS: [(i32, i32); 2] = [(1, 0), (0, 1)];

/// The cells after `start`, in a direction, for as long as `holds`.
fn run(
    board: &Matrix<Jewel>,
    start: Cell,
    (x, y): (i32, i32),
    holds: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let size = board.size();
    let cells = (1..).map_while(move |step| {
        size.cell(i32::from(start.0) + x * step, i32::from(start.1) + y * step)
    });
    cells.take_while(move |cell| holds(*cell))
}

/// Every line of at least `shortest` pieces, the lowest and then leftmost first. An L or a T is two lines.
pub fn lines(board: &Matrix<Jewel>, shortest: u8) -> Vec<Line> {
    let mut lines = Vec::new();
    for (start, jewel) in board.filled() {
        let is_same = |cell| board.get(cell) == Some(jewel);
        for (x, y) in DIRECTIONS {
            let rest = || run(board, start, (x, y), is_same);
            if run(board, start, (-x, -y), is_same).next().is_none()
                && rest().count() + 1 >= shortest.into()
            {
                lines.push(Line { jewel, cells: [start].into_iter().chain(rest()).collect() });
            }
        }
    }
    lines
}

/// Whether `jewel` in `cell` would be in a line, with `at` telling what is in the other cells.
pub(super) fn lines_up(
    board: &Matrix<Jewel>,
    cell: Cell,
    jewel: Jewel,
    shortest: u8,
    at: impl Fn(Cell) -> Option<Jewel>,
) -> bool {
    let length = |direction| run(board, cell, direction, |other| at(other) == Some(jewel)).count();
    DIRECTIONS.into_iter().any(|(x, y)| length((x, y)) + length((-x, -y)) + 1 >= shortest.into())
}

/// Every swap that would make a line, from the lowest, then leftmost.
pub fn moves(board: &Matrix<Jewel>, shortest: u8) -> impl Iterator<Item = Swap> {
    let pairs = board
        .size()
        .cells()
        .flat_map(|Cell(x, y)| [Cell(x + 1, y), Cell(x, y + 1)].map(|other| (Cell(x, y), other)));
    pairs.filter(move |&swap| {
        let after = |cell| board.get(swapped(swap, cell));
        let Some((first, second)) = after(swap.0).zip(after(swap.1)) else { return false };
        lines_up(board, swap.0, first, shortest, after)
            || lines_up(board, swap.1, second, shortest, after)
    })
}
