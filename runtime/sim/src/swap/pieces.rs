//! The pieces as entities, and as the plain data that the rules of a clear work on.

use std::collections::VecDeque;

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Cell, CubeKinds, Jewel, Matching, Scenery, Token};

use super::{Swap, moves};
use crate::{
    Matrix,
    grid::{Body, Cells, EntityGrid},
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
        world.resource::<EntityGrid>().0.map(|entity| {
            let entity = world.get_entity(entity).ok()?;
            Some(Piece {
                token: entity.get::<Body<Token>>()?.0,
                wear: Wear::of(entity.get(), entity.get()),
            })
        })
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
        moves(&self.jewels(kinds), shortest).filter(|swap| self.allows(*swap, kinds)).collect()
    }

    pub(super) fn first_swap(&self, kinds: &CubeKinds, shortest: u8) -> Option<Swap> {
        moves(&self.jewels(kinds), shortest).find(|swap| self.allows(*swap, kinds))
    }

    fn allows(&self, (first, second): Swap, kinds: &CubeKinds) -> bool {
        !self.is_fixed(first, kinds) && !self.is_fixed(second, kinds)
    }

    /// Makes the changes that pieces' actions have worked out.
    pub(super) fn take_on(&mut self, aftermath: &Aftermath) {
        for &(first, second) in &aftermath.exchanged {
            let displaced = self.replace(first, self.get(second));
            self.replace(second, displaced);
        }
        for &cell in &aftermath.recolored {
            let recolored = self.get(cell).zip(aftermath.tokens.get(cell));
            self.replace(cell, recolored.map(|(piece, token)| Piece { token, ..piece }));
        }
        for &cell in &aftermath.converted {
            self.replace(cell, aftermath.tokens.get(cell).map(Piece::from));
        }
    }

    /// Lets the pieces fall, and tells `moved` where each goes from and to. Gives each cell that is then empty, with
    /// the cell that a new piece falls to it from. A piece that does not fall ends a column, and new ones appear under it.
    pub(super) fn let_fall(
        &mut self,
        kinds: &CubeKinds,
        mut moved: impl FnMut(Cell, Cell),
    ) -> Vec<(Cell, Cell)> {
        let (size, mut gaps, mut open) = (self.size(), Vec::new(), VecDeque::new());
        for x in 0..size.width {
            for cell in (0..size.height).map(|y| Cell(x, y)) {
                let Some(piece) = self.get(cell) else {
                    open.push_back(cell);
                    continue;
                };
                if let Some(kind) = kinds.of(piece.token).filter(|kind| kind.is_floating()) {
                    if kind.scenery != Some(Scenery::Hole) {
                        gaps.extend(open.drain(..).map(|gap| (gap, cell)));
                    }
                } else if let Some(gap) = open.pop_front() {
                    self.replace(cell, None);
                    self.replace(gap, Some(piece));
                    open.push_back(cell);
                    moved(cell, gap);
                }
            }
            gaps.extend(open.drain(..).zip(size.height..).map(|(gap, y)| (gap, Cell(x, y))));
        }
        gaps
    }
}

type PieceParts = (&'static Body<Token>, Option<&'static Armor>, Option<&'static Timer>);

/// The entities on the tray.
#[derive(SystemParam)]
pub(super) struct Pieces<'w, 's> {
    pub cells: Cells<'w, 's, Token>,
    parts: Query<'w, 's, PieceParts>,
}

impl Pieces<'_, '_> {
    /// Each piece. A change that this system has made is missing until the next, since changes are deferred.
    pub fn read(&self) -> Matrix<Piece> {
        self.cells.grid.0.map(|entity| {
            let (body, armor, timer) = self.parts.get(entity).ok()?;
            Some(Piece { token: body.0, wear: Wear::of(armor, timer) })
        })
    }

    /// Makes the entity in each cell that `after` has filled match the piece there.
    pub fn change(&mut self, after: &Matrix<Piece>, kinds: &CubeKinds) {
        let before = self.read();
        for (cell, piece) in
            after.filled().filter(|(cell, piece)| before.get(*cell) != Some(*piece))
        {
            if let Some(mut entity) = self.cells.change(cell, piece.token) {
                kinds::refit(&mut entity, kinds.of(piece.token), piece.wear);
            }
        }
    }

    pub fn spawn(&mut self, cell: Cell, token: Token, from: Cell, kinds: &CubeKinds) {
        kinds::equip(&mut self.cells.spawn(cell, token, from), kinds.of(token), Wear::default());
    }
}
