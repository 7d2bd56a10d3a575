//! Sets of cells as bits, counted from the bottom left, row by row.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use rorocube_schemas::model::{BoardRules, BoardSize, Bond, Cell};

/// Some of a board's cells. It iterates over their indexes: the lowest, then leftmost, first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub u128);

impl CellSet {
    /// No cells.
    pub const EMPTY: Self = Self(0);

    /// The cell with this index alone.
    #[inline]
    pub fn one(index: usize) -> Self {
        Self(1 << index)
    }

    /// Whether the set has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of cells in the set.
    #[inline]
    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has the cell with this index.
    #[inline]
    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// Whether the two share a cell.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The lowest, then leftmost, cell alone.
    #[inline]
    pub fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

impl Iterator for CellSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indexes: I) -> Self {
        indexes.into_iter().fold(Self::EMPTY, |set, index| set | Self::one(index))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A board's size, and the arithmetic of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// Columns.
    pub width: u8,
    /// Rows.
    pub height: u8,
    all: CellSet,
    left_wall: CellSet,
    right_wall: CellSet,
}

impl Geometry {
    /// The geometry of a board that has passed the load checks, and so has from 4 to 128 cells.
    pub fn new(board: &BoardRules) -> Self {
        let (width, height) = (usize::from(board.width), usize::from(board.height));
        let left_wall: CellSet = (0..height).map(|y| y * width).collect();
        let all = CellSet(u128::MAX >> (128 - width * height));
        Self {
            width: board.width,
            height: board.height,
            all,
            left_wall,
            right_wall: CellSet(left_wall.0 << (width - 1)),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> BoardSize {
        BoardSize { width: self.width, height: self.height }
    }

    /// The cells that have nothing under them but `scenery`.
    pub fn floor(&self, scenery: CellSet) -> CellSet {
        let mut floor = self.all - self.rows_from(1);
        while !(self.up(floor & scenery) - floor).is_empty() {
            floor |= self.up(floor & scenery);
        }
        floor
    }

    /// Those of these cells that have none of the others anywhere above them.
    pub fn surface(&self, cells: CellSet) -> CellSet {
        let below = std::iter::successors(Some(self.down(cells)), |under| Some(self.down(*under)));
        below.take_while(|under| !under.is_empty()).fold(cells, |rest, under| rest - under)
    }

    /// A cell's index.
    #[inline]
    pub fn index(&self, Cell(x, y): Cell) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }

    /// An index's cell.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell(index as u8 % self.width, index as u8 / self.width)
    }

    /// The index of the cell `dx` columns right of and `dy` rows above `index`, or `None` if
    /// that is off the board.
    pub fn step(&self, index: usize, (dx, dy): (i32, i32)) -> Option<usize> {
        let Cell(x, y) = self.cell(index);
        let along = |from: u8, by, length| {
            u8::try_from(i32::from(from) + by).ok().filter(|to| *to < length)
        };
        Some(self.index(Cell(along(x, dx, self.width)?, along(y, dy, self.height)?)))
    }

    /// Every cell of the pair or rock that the cell at `index` is part of; or that cell alone.
    pub fn whole(&self, index: usize, bond: Option<Bond>) -> CellSet {
        let Some(bond) = bond else { return CellSet::one(index) };
        let offset = |bond: Bond| self.index(Cell(bond.offset.0, bond.offset.1));
        Bond::parts(bond.size, None).map(|part| index - offset(bond) + offset(part)).collect()
    }

    /// Row `y` and every row above it.
    #[inline]
    pub fn rows_from(&self, y: u8) -> CellSet {
        CellSet(self.all.0.checked_shl(u32::from(y) * u32::from(self.width)).unwrap_or(0))
            & self.all
    }

    /// The top row. A cube that rests there loses the game.
    #[inline]
    pub fn top_row(&self) -> CellSet {
        self.rows_from(self.height - 1)
    }

    /// The leftmost column, and the rightmost.
    #[inline]
    pub fn walls(&self) -> (CellSet, CellSet) {
        (self.left_wall, self.right_wall)
    }

    /// Column `x`.
    #[inline]
    pub fn column(&self, x: u8) -> CellSet {
        CellSet(self.left_wall.0 << x)
    }

    /// The rows up to and including the highest of `cells`.
    #[inline]
    pub fn height_of(&self, cells: CellSet) -> u8 {
        ((128 - cells.0.leading_zeros()) as u8).div_ceil(self.width)
    }

    /// The cells above these.
    #[inline]
    pub fn up(&self, cells: CellSet) -> CellSet {
        CellSet(cells.0 << self.width) & self.all
    }

    /// The cells below these.
    #[inline]
    pub fn down(&self, cells: CellSet) -> CellSet {
        CellSet(cells.0 >> self.width)
    }

    /// The cells left of these.
    #[inline]
    pub fn left(&self, cells: CellSet) -> CellSet {
        CellSet((cells - self.left_wall).0 >> 1)
    }

    /// The cells right of these.
    #[inline]
    pub fn right(&self, cells: CellSet) -> CellSet {
        CellSet((cells - self.right_wall).0 << 1)
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub fn beside(&self, cells: CellSet) -> CellSet {
        self.up(cells) | self.down(cells) | self.left(cells) | self.right(cells)
    }

    /// `from`, and the cells of `within` that are joined to it by their sides.
    #[inline]
    pub fn flood(&self, mut from: CellSet, within: CellSet) -> CellSet {
        loop {
            let grown = from | self.beside(from) & within;
            if grown == from {
                return from;
            }
            from = grown;
        }
    }
}
