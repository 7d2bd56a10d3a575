//! A board being painted, and what the tools do to it.

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::model::{Block, Bond, Cell, Cube, Direction, Jewel, Token};

/// What a cell can hold, in any family.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Cube(Cube),
    Block(Block),
    Piece(Token),
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    pub corner: Cell,
    pub size: (u8, u8),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flip {
    LeftRight,
    UpDown,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Canvas {
    pub size: (u8, u8),
    /// By row and column, so that they run from the bottom.
    tiles: BTreeMap<(u8, u8), Tile>,
}

impl Tile {
    /// That of the pair or rock that it is part of, or else one cell.
    pub fn size(self) -> (u8, u8) {
        if let Self::Cube(cube) = self { cube.size() } else { (1, 1) }
    }

    pub fn color(self) -> Option<Jewel> {
        match self {
            Self::Cube(cube) => cube.color.map(Jewel::from),
            Self::Piece(token) => token.color,
            Self::Block(_) => None,
        }
    }

    fn bond(self) -> Option<Bond> {
        if let Self::Cube(cube) = self { cube.bond } else { None }
    }

    /// As a brush holds it: whole, and with no digit to tell it from its neighbours.
    pub fn lifted(self) -> Self {
        let Self::Cube(cube) = self else { return self };
        Self::Cube(Cube {
            bond: cube.bond.and_then(|bond| Bond::parts(bond.size, None).next()),
            ..cube
        })
    }

    fn flipped(self, flip: Flip) -> Self {
        let flipped = |token: Token| {
            let is_level = |facing| matches!(facing, Direction::Left | Direction::Right);
            let crosses = |facing| is_level(facing) == (flip == Flip::LeftRight);
            Token {
                mark: token.mark.map(|it| if crosses(it.facing()) { it.turned(2) } else { it }),
                ..token
            }
        };
        match self {
            Self::Cube(cube) if cube.item.is_some() => Self::Cube(flipped(cube.into()).into()),
            Self::Piece(token) => Self::Piece(flipped(token)),
            _ => self,
        }
    }

    /// Each of its cells, when its bottom left is at `corner`.
    fn parts(self, Cell(x, y): Cell) -> impl Iterator<Item = (Cell, Self)> {
        Bond::parts(self.size(), self.bond().and_then(|bond| bond.digit)).map(move |bond| {
            let part = match self {
                Self::Cube(cube) => Self::Cube(Cube { bond: cube.bond.and(Some(bond)), ..cube }),
                other => other,
            };
            (Cell(x + bond.offset.0, y + bond.offset.1), part)
        })
    }
}

impl Region {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            corner: Cell(a.0.min(b.0), a.1.min(b.1)),
            size: (a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1),
        }
    }

    fn last(self) -> Cell {
        Cell(self.corner.0 + self.size.0 - 1, self.corner.1 + self.size.1 - 1)
    }

    pub fn contains(self, Cell(x, y): Cell) -> bool {
        (self.corner.0..=self.last().0).contains(&x) && (self.corner.1..=self.last().1).contains(&y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (Cell(left, bottom), Cell(right, top)) = (self.corner, self.last());
        (bottom..=top).flat_map(move |y| (left..=right).map(move |x| Cell(x, y)))
    }

    fn union(self, other: Self) -> Self {
        let least = Cell(self.corner.0.min(other.corner.0), self.corner.1.min(other.corner.1));
        Self::between(
            least,
            Cell(self.last().0.max(other.last().0), self.last().1.max(other.last().1)),
        )
    }
}

/// The cells of a straight line, from one end to the other.
pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    let along = move |from: u8, to: u8, step: u8| {
        egui::lerp(f32::from(from)..=f32::from(to), f32::from(step) / f32::from(steps.max(1)))
            .round() as u8
    };
    (0..=steps).map(move |step| Cell(along(from.0, to.0, step), along(from.1, to.1, step)))
}

impl Canvas {
    pub fn new(size: (u8, u8), tiles: impl IntoIterator<Item = (Cell, Tile)>) -> Self {
        Self { size, tiles: tiles.into_iter().map(|(Cell(x, y), tile)| ((y, x), tile)).collect() }
    }

    pub fn all(&self) -> Region {
        Region { corner: Cell(0, 0), size: self.size }
    }

    /// Every row up to the highest that holds anything.
    pub fn stack(&self) -> Region {
        let top = self.tiles.keys().next_back().map_or(0, |(y, _)| *y);
        Region { corner: Cell(0, 0), size: (self.size.0, top + 1) }
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles.iter().map(|(&(y, x), tile)| (Cell(x, y), *tile))
    }

    /// Each tile, pair and rock, at its bottom-left cell.
    pub fn wholes(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles().filter(|(_, tile)| tile.bond().is_none_or(|bond| bond.offset == (0, 0)))
    }

    pub fn at(&self, Cell(x, y): Cell) -> Option<Tile> {
        self.tiles.get(&(y, x)).copied()
    }

    /// The cells of whatever is in a cell.
    fn extent(&self, cell: Cell) -> Region {
        let bond = self.at(cell).and_then(Tile::bond);
        let ((x, y), size) = bond.map_or(((0, 0), (1, 1)), |bond| (bond.offset, bond.size));
        Region { corner: Cell(cell.0 - x, cell.1 - y), size }
    }

    /// The nearest place to `cell` where something of this size is on the board.
    pub fn fitted(&self, Cell(x, y): Cell, size: (u8, u8)) -> Cell {
        Cell(x.min(self.size.0.saturating_sub(size.0)), y.min(self.size.1.saturating_sub(size.1)))
    }

    /// Takes a pair or rock away whole.
    pub fn erase(&mut self, cell: Cell) {
        self.extent(cell).cells().for_each(|Cell(x, y)| _ = self.tiles.remove(&(y, x)));
    }

    /// Puts a tile down as near to `corner` as it fits, in place of whatever it covers.
    pub fn put(&mut self, corner: Cell, tile: Tile) {
        let corner = self.fitted(corner, tile.size());
        if self.extent(corner).corner != corner || self.at(corner).map(Tile::lifted) != Some(tile) {
            tile.parts(corner).for_each(|(cell, _)| self.erase(cell));
            self.tiles.extend(tile.parts(corner).map(|(Cell(x, y), part)| ((y, x), part)));
        }
    }

    /// Paints or erases these cells. Pairs and rocks are laid side by side, and not over each other.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, tile: Option<Tile>) {
        let mut laid = BTreeSet::new();
        for cell in cells {
            let Some(tile) = tile else {
                self.erase(cell);
                continue;
            };
            let corner = self.fitted(cell, tile.size());
            let covered = Vec::from_iter(tile.parts(corner).map(|(Cell(x, y), _)| (x, y)));
            if covered.iter().all(|cell| !laid.contains(cell)) {
                laid.extend(covered);
                self.put(corner, tile);
            }
        }
    }

    /// Paints or erases the cells of `bounds` that are joined to `start` and hold the same as it does.
    pub fn fill(&mut self, start: Cell, tile: Option<Tile>, bounds: Region) {
        let same = self.at(start).map(Tile::lifted);
        let (mut area, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(cell @ Cell(x, y)) = open.pop() {
            if bounds.contains(cell)
                && self.at(cell).map(Tile::lifted) == same
                && area.insert((y, x))
            {
                open.extend([
                    Cell(x + 1, y),
                    Cell(x, y + 1),
                    Cell(x.wrapping_sub(1), y),
                    Cell(x, y.wrapping_sub(1)),
                ]);
            }
        }
        let size = tile.map_or((1, 1), Tile::size);
        let fits = |&corner: &Cell| {
            Region { corner, size }.cells().all(|Cell(x, y)| area.contains(&(y, x)))
        };
        self.paint(area.iter().map(|&(y, x)| Cell(x, y)).filter(fits), tile);
    }

    /// The least region round this one that cuts no pair or rock.
    pub fn enclosing(&self, region: Region) -> Region {
        let wider = region.cells().map(|cell| self.extent(cell)).fold(region, Region::union);
        if wider == region { region } else { self.enclosing(wider) }
    }

    /// A copy of a region that cuts no pair or rock.
    pub fn copy(&self, region: Region) -> Self {
        let (Cell(left, bottom), inside) =
            (region.corner, self.tiles().filter(|(cell, _)| region.contains(*cell)));
        Self::new(region.size, inside.map(|(Cell(x, y), tile)| (Cell(x - left, y - bottom), tile)))
    }

    /// Lays a copy down as near to `corner` as it fits, and gives the region that it takes. What lies under its
    /// empty cells stays.
    pub fn paste(&mut self, copy: &Self, corner: Cell) -> Region {
        let size = (copy.size.0.min(self.size.0), copy.size.1.min(self.size.1));
        let corner = self.fitted(corner, size);
        for (Cell(x, y), tile) in copy.wholes() {
            if x + tile.size().0 <= size.0 && y + tile.size().1 <= size.1 {
                self.put(Cell(corner.0 + x, corner.1 + y), tile.lifted());
            }
        }
        Region { corner, size }
    }

    /// Moves a region, and gives where it then is. On a board that `stays_full`, what it covers takes its place.
    pub fn shift(&mut self, region: Region, corner: Cell, stays_full: bool) -> Region {
        let before = self.clone();
        self.paint(region.cells(), None);
        let taken = self.paste(&before.copy(region), corner);
        let covered = taken.cells().filter(|cell| stays_full && !region.contains(*cell));
        let vacated = region.cells().filter(|cell| !taken.contains(*cell));
        for (cell, tile) in vacated.zip(covered.filter_map(|cell| before.at(cell))) {
            self.put(cell, tile);
        }
        taken
    }

    pub fn flip(&mut self, region: Region, flip: Flip) {
        let copy = self.copy(region);
        self.paint(region.cells(), None);
        for (Cell(x, y), tile) in copy.wholes() {
            let (x, y) = match flip {
                Flip::LeftRight => (region.size.0 - x - tile.size().0, y),
                Flip::UpDown => (x, region.size.1 - y - tile.size().1),
            };
            self.put(Cell(region.corner.0 + x, region.corner.1 + y), tile.flipped(flip));
        }
    }

    /// Lets everything fall as far as it can.
    pub fn settle(&mut self) {
        let wholes: Vec<_> = self.wholes().collect();
        self.tiles.clear();
        for (Cell(x, mut y), tile) in wholes {
            while y > 0 && tile.parts(Cell(x, y - 1)).all(|(cell, _)| self.at(cell).is_none()) {
                y -= 1;
            }
            self.put(Cell(x, y), tile);
        }
    }
}
