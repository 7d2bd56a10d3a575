//! A piece, and where it fits.

use rorocube_schemas::model::{FallRules, ShapeState};

use crate::Matrix;

/// A piece in the well, or waiting to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// An index into the ruleset's shapes.
    pub shape: usize,
    /// The piece's rotation, as an index into its shape's states.
    pub state: usize,
    /// The item that the piece hides, as an index into the ruleset's items.
    pub item: Option<usize>,
    /// The column of its drawing's left edge.
    pub left: i32,
    /// The row of its drawing's top edge.
    pub top: i32,
    /// The steps that it has glided toward the row below.
    pub glided: u8,
    /// Whether an item keeps it from turning.
    pub stiff: bool,
}

impl Piece {
    /// A new piece at the top centre of the well. If it cannot be centred exactly, it goes to the left.
    pub fn entering(shape: usize, item: Option<usize>, rules: &FallRules) -> Self {
        let ((left, top), (width, _)) = rules.shapes[shape].states[0].bounds();
        let (left, top) = (
            (i32::from(rules.well.width) - width) / 2 - left,
            i32::from(rules.well.height) - 1 + top,
        );
        Self { shape, state: 0, item, left, top, glided: 0, stiff: false }
    }

    /// The drawing of the piece's shape in its current rotation.
    pub fn drawing(self, rules: &FallRules) -> &ShapeState {
        &rules.shapes[self.shape].states[self.state]
    }

    /// Each cell's column and row, which may be above the well, and the item that it hides.
    pub fn cells(
        self,
        rules: &FallRules,
    ) -> impl Iterator<Item = (i32, i32, Option<usize>)> + Clone {
        let place = move |(x, y, hides)| (self.left + x, self.top - y, self.item.filter(|_| hides));
        self.drawing(rules).cells().map(place)
    }

    /// This piece, moved `x` columns right and `y` rows up.
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { left: self.left + x, top: self.top + y, ..self }
    }

    /// This piece in its next rotation if `clockwise`, or else in its previous one.
    pub fn turned(self, clockwise: bool, rules: &FallRules) -> Self {
        let count = rules.shapes[self.shape].states.len();
        Self { state: (self.state + if clockwise { 1 } else { count - 1 }) % count, ..self }
    }

    /// Whether the piece is clear of the walls, the floor and every block. A piece that has glided part of
    /// the way down a row needs the cells below it to be free too.
    pub fn fits<T: Copy>(self, blocks: &Matrix<T>, rules: &FallRules) -> bool {
        let well = rules.well;
        let is_free = |x, y| match well.cell(x, y) {
            Some(cell) => blocks.get(cell).is_none(),
            None => y > 0 && well.cell(x, 0).is_some(),
        };
        self.cells(rules).all(|(x, y, _)| is_free(x, y) && (self.glided == 0 || is_free(x, y - 1)))
    }

    /// This piece one whole row lower, or `None` if it does not fit there.
    pub(crate) fn lowered<T: Copy>(self, blocks: &Matrix<T>, rules: &FallRules) -> Option<Self> {
        Some(Self { glided: 0, ..self.moved(0, -1) }).filter(|lower| lower.fits(blocks, rules))
    }

    /// This piece, lowered as far as it fits.
    pub fn dropped<T: Copy>(self, blocks: &Matrix<T>, rules: &FallRules) -> Self {
        std::iter::successors(Some(self), |piece| piece.lowered(blocks, rules))
            .last()
            .unwrap_or(self)
    }
}
