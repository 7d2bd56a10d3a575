//! Finding lines, and the swaps that would make one.

use rorocube_schemas::model::{BoardSize, Cell, Jewel};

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
    size: BoardSize,
    start: Cell,
    (x, y): (i32, i32),
    holds: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let cells = (1..).map_while(move |step| {
        size.cell(i32::from(start.0) + x * step, i32::from(start.1) + y * step)
    });
    cells.take_while(move |cell| holds(*cell))
}

/// Whether a piece can be in a line of this colour.
fn fits(piece: Option<Jewel>, color: Jewel) -> bool {
    piece == Some(color) || piece == Some(Jewel::WILD)
}

/// The colour of a line that `piece` at `start` would begin in a direction: its own, or if it is wild, that of the
/// first piece that is not.
fn color_from(
    size: BoardSize,
    (start, piece): (Cell, Jewel),
    direction: (i32, i32),
    at: impl Fn(Cell) -> Option<Jewel>,
) -> Option<Jewel> {
    let ahead = run(size, start, direction, |_| true).map(at);
    let first = [Some(piece)].into_iter().chain(ahead).find(|it| *it != Some(Jewel::WILD))?;
    first.filter(|color| *color != Jewel::UNMATCHED)
}

/// Every line of at least `shortest` pieces, the lowest and then leftmost first. An L or a T is two lines. A wild
/// piece may be in lines of several colours, and each line has at least one piece that is not wild.
pub fn lines(board: &Matrix<Jewel>, shortest: u8) -> Vec<Line> {
    let (size, mut lines) = (board.size(), Vec::new());
    for (start, piece) in board.filled() {
        for (x, y) in DIRECTIONS {
            // Most pieces differ from the next, which is much quicker to see than the length of a run.
            let next = board.get(Cell(start.0 + x as u8, start.1 + y as u8));
            if shortest > 1 && piece != Jewel::WILD && !fits(next, piece) {
                continue;
            }
            let Some(jewel) = color_from(size, (start, piece), (x, y), |cell| board.get(cell))
            else {
                continue;
            };
            let is_same = |cell| fits(board.get(cell), jewel);
            let rest = || run(size, start, (x, y), is_same);
            if run(size, start, (-x, -y), is_same).next().is_none()
                && rest().count() + 1 >= shortest.into()
            {
                lines.push(Line { jewel, cells: [start].into_iter().chain(rest()).collect() });
            }
        }
    }
    lines
}

/// Whether `piece` in `cell` would be in a line, with `at` telling what is in the other cells.
pub(super) fn lines_up(
    size: BoardSize,
    cell: Cell,
    piece: Jewel,
    shortest: u8,
    at: impl Fn(Cell) -> Option<Jewel>,
) -> bool {
    let is_long = |(x, y): (i32, i32), color| {
        let length = |direction| run(size, cell, direction, |other| fits(at(other), color)).count();
        length((x, y)) + length((-x, -y)) + 1 >= shortest.into()
    };
    DIRECTIONS.into_iter().any(|(x, y)| match piece {
        Jewel::UNMATCHED => false,
        Jewel::WILD => [(x, y), (-x, -y)]
            .into_iter()
            .filter_map(|way| color_from(size, (cell, piece), way, &at))
            .any(|color| is_long((x, y), color)),
        color => is_long((x, y), color),
    })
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
        lines_up(board.size(), swap.0, first, shortest, after)
            || lines_up(board.size(), swap.1, second, shortest, after)
    })
}
