//! The pieces as entities, and as the plain data that the rules of a clear work on.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Cell, CubeKinds, Jewel, Matching, Scenery, Token};

use super::{Swap, moves};
use crate::{
    Matrix,
    grid::{Cells, EntityGrid},
    kinds::{self, Aftermath, Armor, Timer, Wear},
};

/// A piece, and what has happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its colour and kind.
    pub token: Token,
    /// Its hits and its timer.
    pub wear: Wear,
}

impl From<Token> for Piece {
    fn from(token: Token) -> Self {
        Self { token, wear: Wear::default() }
    }
}

/// What a piece counts as in a line.
pub(super) fn matched_as(token: Token, kinds: &CubeKinds) -> Jewel {
    match (kinds.matching(token), token.color) {
        (Matching::OwnColor, Some(color)) => color,
        (Matching::AnyColor, _) => Jewel::WILD,
        _ => Jewel::UNMATCHED,
    }
}

impl Matrix<Piece> {
    pub(super) fn of(world: &World) -> Self {
        let mut pieces = EntityGrid::bodies::<Token>(world).map(|token| Some(Piece::from(token)));
        for (cell, entity) in world.resource::<EntityGrid>().0.filled() {
            let wear = Wear::of(world.get(entity), world.get(entity));
            pieces.replace(cell, pieces.get(cell).map(|piece| Piece { wear, ..piece }));
        }
        pieces
    }

    /// What each piece counts as in a line.
    pub(super) fn jewels(&self, kinds: &CubeKinds) -> Matrix<Jewel> {
        self.map(|piece| Some(matched_as(piece.token, kinds)))
    }

    pub(super) fn tokens(&self) -> Matrix<Token> {
        self.map(|piece| Some(piece.token))
    }

    pub(super) fn is_fixed(&self, cell: Cell, kinds: &CubeKinds) -> bool {
        self.get(cell).and_then(|piece| kinds.of(piece.token)).is_some_and(|kind| kind.is_fixed())
    }

    /// Every swap that may be made and would make a line, from the lowest, then leftmost.
    pub fn swaps(&self, kinds: &CubeKinds, shortest: u8) -> Vec<Swap> {
        let is_free =
            |&(first, second): &Swap| !self.is_fixed(first, kinds) && !self.is_fixed(second, kinds);
        moves(&self.jewels(kinds), shortest).filter(is_free).collect()
    }

    /// Makes the changes that pieces' actions have worked out.
    pub(super) fn take_on(&mut self, aftermath: &Aftermath) {
        for &cell in &aftermath.recolored {
            let recolored = self.get(cell).zip(aftermath.tokens.get(cell));
            self.replace(cell, recolored.map(|(piece, token)| Piece { token, ..piece }));
        }
        for &cell in &aftermath.converted {
            self.replace(cell, aftermath.tokens.get(cell).map(Piece::from));
        }
    }

    /// Where each piece comes to rest, by the cell that it is in; and each cell that is then empty, with the cell
    /// that a new piece falls to it from. A piece that does not fall ends a column, and new ones appear under it.
    pub(super) fn falls(&self, kinds: &CubeKinds) -> (Matrix<Cell>, Vec<(Cell, Cell)>) {
        let (size, mut gaps) = (self.size(), Vec::new());
        let mut rests = Matrix::new(size);
        let kind = |cell| self.get(cell).and_then(|piece| kinds.of(piece.token));
        for x in 0..size.width {
            let mut open = std::collections::VecDeque::new();
            for cell in (0..size.height).map(|y| Cell(x, y)) {
                let staying = kind(cell).filter(|kind| kind.is_floating());
                if staying.is_none() {
                    open.push_back(cell);
                } else if staying.is_some_and(|kind| kind.scenery != Some(Scenery::Hole)) {
                    gaps.extend(open.drain(..).map(|gap| (gap, cell)));
                }
                if self.get(cell).is_some() {
                    rests.replace(cell, staying.map(|_| cell).or_else(|| open.pop_front()));
                }
            }
            gaps.extend(open.into_iter().zip(size.height..).map(|(gap, y)| (gap, Cell(x, y))));
        }
        (rests, gaps)
    }
}

/// The entities on the tray.
#[derive(SystemParam)]
pub(super) struct Pieces<'w, 's> {
    pub cells: Cells<'w, 's, Token>,
    worn: Query<'w, 's, (Option<&'static Armor>, Option<&'static Timer>)>,
}

impl Pieces<'_, '_> {
    /// Each piece. A change that this system has made is missing until the next, since changes are deferred.
    pub fn read(&self) -> Matrix<Piece> {
        let mut pieces = Matrix::new(self.cells.grid.0.size());
        for (cell, token) in self.cells.read().filled() {
            let parts = self.cells.grid.0.get(cell).and_then(|entity| self.worn.get(entity).ok());
            let wear = parts.map(|(armor, timer)| Wear::of(armor, timer)).unwrap_or_default();
            pieces.replace(cell, Some(Piece { token, wear }));
        }
        pieces
    }

    /// Makes the entities match `after`, in which pieces have changed or gone but none has moved.
    pub fn write(&mut self, after: &Matrix<Piece>, kinds: &CubeKinds) {
        let before = self.read();
        for (cell, piece) in
            after.filled().filter(|(cell, piece)| before.get(*cell) != Some(*piece))
        {
            if let Some(mut entity) = self.cells.change(cell, piece.token) {
                kinds::refit(&mut entity, kinds.of(piece.token), piece.wear);
            }
        }
        self.cells.rearrange(|cell| after.get(cell).map(|_| cell));
    }

    pub fn spawn(&mut self, cell: Cell, token: Token, from: Cell, kinds: &CubeKinds) {
        kinds::equip(&mut self.cells.spawn(cell, token, from), kinds.of(token), Wear::default());
    }
}
