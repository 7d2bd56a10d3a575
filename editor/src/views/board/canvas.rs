//! A board being painted, and the edits that write it back.

use std::collections::BTreeMap;

use rorocube_schemas::{
    model::{BoardRules, Bond, Cell, Cube, Drawing},
    ron::{Edit, ValuePath},
};
use serde_json::json;

#[derive(Clone, PartialEq)]
pub(super) struct Canvas {
    pub size: (u8, u8),
    /// By row and column, so that they run from the bottom.
    cubes: BTreeMap<(u8, u8), Cube>,
}

impl Canvas {
    pub fn new(board: &BoardRules, cubes: impl IntoIterator<Item = (Cell, Cube)>) -> Self {
        Self {
            size: (board.width, board.height),
            cubes: cubes.into_iter().map(|(Cell(x, y), cube)| ((y, x), cube)).collect(),
        }
    }

    /// Each cube, pair and rock, at its bottom-left cell.
    pub fn wholes(&self) -> impl Iterator<Item = (Cell, Cube)> {
        self.cubes
            .iter()
            .filter(|(_, cube)| cube.is_anchor())
            .map(|(&(y, x), cube)| (Cell(x, y), *cube))
    }

    pub fn at(&self, Cell(x, y): Cell) -> Option<Cube> {
        self.cubes.get(&(y, x)).copied()
    }

    /// The nearest place to `cell` where something of this size is on the board.
    pub fn fitted(&self, Cell(x, y): Cell, size: (u8, u8)) -> Cell {
        Cell(x.min(self.size.0.saturating_sub(size.0)), y.min(self.size.1.saturating_sub(size.1)))
    }

    /// Takes a pair or rock away whole.
    pub fn erase(&mut self, cell: Cell) {
        if let Some(cube) = self.at(cell) {
            let (x, y) = cube.bond.map_or((0, 0), |bond| bond.offset);
            parts(Cell(cell.0 - x, cell.1 - y), cube)
                .for_each(|(Cell(x, y), _)| _ = self.cubes.remove(&(y, x)));
        }
    }

    /// Puts a cube, pair or rock down, in place of whatever it covers.
    pub fn put(&mut self, corner: Cell, cube: Cube) {
        let plain =
            |cube: Cube| Cube { bond: cube.bond.map(|bond| Bond { digit: None, ..bond }), ..cube };
        if self.at(corner).map(plain) != Some(cube) {
            parts(corner, cube).for_each(|(cell, _)| self.erase(cell));
            self.cubes.extend(parts(corner, cube).map(|(Cell(x, y), part)| ((y, x), part)));
        }
    }

    /// Lets everything fall as far as it can.
    pub fn settle(&mut self) {
        let wholes: Vec<_> = self.wholes().collect();
        self.cubes.clear();
        for (Cell(x, mut y), cube) in wholes {
            while y > 0 && parts(Cell(x, y - 1), cube).all(|(cell, _)| self.at(cell).is_none()) {
                y -= 1;
            }
            self.put(Cell(x, y), cube);
        }
    }

    /// The edits that make `old`, which is written at `path`, this. Rows that are the same keep their bytes.
    pub fn edits(&self, path: &ValuePath, old: Option<&Drawing>) -> Vec<Edit> {
        let new =
            Drawing::of(self.size.0, self.cubes.iter().map(|(&(y, x), cube)| (Cell(x, y), *cube)))
                .0;
        let old = old.map(|drawing| &drawing.0[..]);
        let is_padded =
            old.is_none_or(|rows| rows.is_empty() || rows.iter().any(|row| row.0.contains("  ")));
        let spaced = |row: &str| {
            let cells: Vec<_> = row
                .split(' ')
                .map(|cell| format!("{cell:0$}", 1 + usize::from(is_padded)))
                .collect();
            json!(cells.join(" ").trim_end())
        };
        let Some(old) = old else {
            return vec![Edit::Set(path.clone(), new.iter().map(|row| spaced(&row.0)).collect())];
        };
        let (surplus, wanting) =
            (old.len().saturating_sub(new.len()), new.len().saturating_sub(old.len()));
        let shared = old[surplus..].iter().zip(&new[wanting..]).enumerate();
        let changed =
            shared.filter(|(_, (old, new))| !old.0.split_whitespace().eq(new.0.split(' ')));
        changed
            .map(|(index, (_, new))| Edit::Set(path.index(surplus + index), spaced(&new.0)))
            .chain((0..surplus).map(|_| Edit::Remove(path.index(0))))
            .chain(
                new[..wanting].iter().rev().map(|row| Edit::Insert(path.index(0), spaced(&row.0))),
            )
            .collect()
    }
}

pub(super) fn size_of(cube: Cube) -> (u8, u8) {
    cube.size()
}

fn parts(Cell(x, y): Cell, cube: Cube) -> impl Iterator<Item = (Cell, Cube)> {
    let bonds = Bond::parts(size_of(cube), cube.bond.and_then(|bond| bond.digit));
    bonds.map(move |bond| {
        (
            Cell(x + bond.offset.0, y + bond.offset.1),
            Cube { bond: cube.bond.and(Some(bond)), ..cube },
        )
    })
}
