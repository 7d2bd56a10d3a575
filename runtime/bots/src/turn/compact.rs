//! A board as eight sets of cells, so that a rule acts on every cell at once.

use rorocube_schemas::model::{Bond, Color, Cube, Item};
use rorocube_sim::turn::{CellSet, Frame, Geometry};

/// A board as eight bit planes. Three hold each cell's colour code and three its item code. The last two say
/// whether the cell is bonded to its right and to its upper neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Compact {
    planes: [CellSet; 8],
}

const COLOR: usize = 0;
const ITEM: usize = 3;
const BONDED_RIGHT: usize = 6;
const BONDED_UP: usize = 7;
/// The colour code of a grey. A cell whose item code is also this holds a cube that cannot be seen, which
/// matches nothing and joins nothing.
const ALL_ONES: usize = 7;

/// The cells whose right neighbour has their colour (`across`), and those whose upper one has (`upward`).
#[derive(Clone, Copy)]
pub(crate) struct Links {
    pub across: CellSet,
    pub upward: CellSet,
}

impl Compact {
    #[inline]
    fn spelling(&self, first: usize, code: usize) -> CellSet {
        let bit = |at: usize| {
            if code >> at & 1 == 1 { self.planes[first + at].0 } else { !self.planes[first + at].0 }
        };
        CellSet(bit(0) & bit(1) & bit(2))
    }

    fn code(&self, first: usize, index: usize) -> usize {
        (0..3).map(|at| usize::from(self.planes[first + at].has(index)) << at).sum()
    }

    fn spell(&mut self, first: usize, cells: CellSet, code: usize) {
        for (at, plane) in self.planes[first..first + 3].iter_mut().enumerate() {
            *plane = if code >> at & 1 == 1 { *plane | cells } else { *plane - cells };
        }
    }

    /// Fills an empty cell.
    pub fn put(&mut self, index: usize, cube: Cube) {
        let cell = CellSet::one(index);
        self.spell(COLOR, cell, cube.color.map_or(ALL_ONES, |color| color as usize + 1));
        self.spell(
            ITEM,
            cell,
            Item::MARKS.iter().position(|entry| Some(entry.0) == cube.item).map_or(0, |at| at + 1),
        );
        if let Some(Bond { size, offset, .. }) = cube.bond {
            self.planes[BONDED_RIGHT] |= CellSet(u128::from(offset.0 + 1 < size.0) << index);
            self.planes[BONDED_UP] |= CellSet(u128::from(offset.1 + 1 < size.1) << index);
        }
    }

    /// Marks cells as holding cubes that cannot be seen.
    pub fn obscure(&mut self, cells: CellSet) {
        self.spell(COLOR, cells, ALL_ONES);
        self.spell(ITEM, cells, ALL_ONES);
    }

    pub fn recolor(&mut self, cells: CellSet, color: Color) {
        self.spell(COLOR, cells, color as usize + 1);
    }

    pub fn remove(&mut self, cells: CellSet) {
        self.planes = self.planes.map(|plane| plane - cells);
    }

    pub fn color(&self, index: usize) -> Option<Color> {
        Color::ALL.get(self.code(COLOR, index).checked_sub(1)?).copied()
    }

    pub fn item(&self, index: usize) -> Option<Item> {
        Item::MARKS.get(self.code(ITEM, index).checked_sub(1)?).map(|entry| entry.0)
    }

    pub fn cube(&self, index: usize, geometry: &Geometry) -> Cube {
        let whole = self.whole(CellSet::one(index), geometry);
        let [first, here, last] = [{ whole }.next(), Some(index), whole.last()]
            .map(|at| geometry.cell(at.unwrap_or(index)));
        let size = (last.0 - first.0 + 1, last.1 - first.1 + 1);
        let bond = Bond { size, offset: (here.0 - first.0, here.1 - first.1), digit: None };
        Cube {
            color: self.color(index),
            item: self.item(index),
            bond: (whole.size() > 1).then_some(bond),
        }
    }

    #[inline]
    pub fn filled(&self) -> CellSet {
        self.planes[COLOR] | self.planes[COLOR + 1] | self.planes[COLOR + 2]
    }

    #[inline]
    pub fn of_color(&self, color: Color) -> CellSet {
        self.spelling(COLOR, color as usize + 1)
    }

    #[inline]
    pub fn greys(&self) -> CellSet {
        self.spelling(COLOR, ALL_ONES) - self.spelling(ITEM, ALL_ONES)
    }

    #[inline]
    pub fn items(&self) -> CellSet {
        (self.planes[ITEM] | self.planes[ITEM + 1] | self.planes[ITEM + 2])
            - self.spelling(ITEM, ALL_ONES)
    }

    /// The cells of pairs and rocks, other than the bottom-left one of each.
    #[inline]
    pub fn tails(&self, geometry: &Geometry) -> CellSet {
        geometry.right(self.planes[BONDED_RIGHT]) | geometry.up(self.planes[BONDED_UP])
    }

    /// The cells of pairs and rocks.
    #[inline]
    pub fn bonded(&self, geometry: &Geometry) -> CellSet {
        let heads = self.planes[BONDED_RIGHT] | self.planes[BONDED_UP];
        if heads.is_empty() { heads } else { heads | self.tails(geometry) }
    }

    /// These cells, and the rest of any pair or rock that they are part of.
    pub fn whole(&self, cells: CellSet, geometry: &Geometry) -> CellSet {
        let (across, upward) = (self.planes[BONDED_RIGHT], self.planes[BONDED_UP]);
        let rows = cells | geometry.right(cells & across) | geometry.left(cells) & across;
        rows | geometry.up(rows & upward) | geometry.down(rows) & upward
    }

    /// Turns the frame, whose `cells` must hold only whole cubes.
    #[inline]
    pub fn turn(&mut self, frame: Frame, cells: CellSet, clockwise: bool, geometry: &Geometry) {
        let plain = self.planes[ITEM..].iter().all(|plane| !plane.meets(cells));
        if frame.side == 2 && plain {
            let (bottom_left, width) = (cells.first().0, geometry.width);
            let (bottom_right, top_left, top_right) =
                (bottom_left << 1, bottom_left << width, bottom_left << 1 << width);
            let [goes_up, goes_right, goes_down, goes_left] = match clockwise {
                true => [bottom_left, top_left, top_right, bottom_right],
                false => [bottom_right, bottom_left, top_left, top_right],
            };
            for CellSet(bits) in &mut self.planes[..ITEM] {
                let moved = (*bits & goes_up) << width
                    | (*bits & goes_right) << 1
                    | (*bits & goes_down) >> width
                    | (*bits & goes_left) >> 1;
                *bits = *bits & !cells.0 | moved;
            }
            return;
        }
        let (before, bonded, unseen) =
            (*self, self.bonded(geometry), self.spelling(ITEM, ALL_ONES));
        self.remove(cells);
        for index in cells & before.filled() {
            let to = geometry.index(frame.destination(geometry.cell(index), clockwise));
            let cube = match bonded.has(index) {
                true => before.cube(index, geometry),
                false => Cube { color: before.color(index), item: before.item(index), bond: None },
            };
            self.put(to, cube.turned(if clockwise { 1 } else { 3 }));
            if unseen.has(index) {
                self.obscure(CellSet::one(to));
            }
        }
    }

    /// Lets all but the `held` cubes fall. Gives the longest fall in rows, and the cubes that fell.
    #[inline]
    pub fn settle(&mut self, held: CellSet, geometry: &Geometry) -> (u32, CellSet) {
        let (mut rows, mut dropped) = (0, CellSet::EMPTY);
        loop {
            let falling = self.unsupported(held, geometry);
            if falling.is_empty() {
                return (rows, dropped);
            }
            self.planes =
                self.planes.map(|plane| (plane - falling) | geometry.down(plane & falling));
            (rows, dropped) = (rows + 1, (dropped - falling) | geometry.down(falling));
        }
    }

    #[inline]
    fn unsupported(&self, held: CellSet, geometry: &Geometry) -> CellSet {
        let loose = self.filled() - held;
        let mut unsupported = (loose & geometry.rows_from(1)) - geometry.up(self.filled());
        if unsupported.is_empty() {
            return unsupported;
        }
        if self.planes[BONDED_RIGHT].is_empty() {
            while !((geometry.up(unsupported) & loose) - unsupported).is_empty() {
                unsupported |= geometry.up(unsupported) & loose;
            }
            return unsupported;
        }
        // A wide pair or rock stands if any one of its cells does, so support has to be traced
        // up from the ground.
        let mut supported = held | (loose - geometry.rows_from(1));
        loop {
            let more = self.whole(supported | geometry.up(supported) & loose, geometry);
            if std::mem::replace(&mut supported, more) == more {
                return loose - supported;
            }
        }
    }

    /// Where cubes among `cells` touch their own colour.
    #[inline]
    pub fn links(&self, cells: CellSet, geometry: &Geometry) -> Links {
        let colored = (cells & self.filled()) - self.spelling(COLOR, ALL_ONES);
        let (mut across, mut upward) =
            (colored & geometry.left(colored), colored & geometry.down(colored));
        for plane in &self.planes[..ITEM] {
            across = across - CellSet(plane.0 ^ plane.0 >> 1);
            upward = upward - CellSet(plane.0 ^ geometry.down(*plane).0);
        }
        Links { across, upward }
    }

    /// The same board after the stack has risen, with nothing in the new rows.
    pub fn risen(&self, rows: u32, geometry: &Geometry) -> Self {
        Self {
            planes: self.planes.map(|plane| {
                (0..rows.min(geometry.height.into())).fold(plane, |plane, _| geometry.up(plane))
            }),
        }
    }

    /// The cells whose colour differs, of those that can be seen on both boards.
    pub fn differences(&self, other: &Self) -> CellSet {
        let differing =
            (COLOR..ITEM).fold(0, |all, plane| all | self.planes[plane].0 ^ other.planes[plane].0);
        CellSet(differing) - (self.spelling(ITEM, ALL_ONES) | other.spelling(ITEM, ALL_ONES))
    }

    /// Every plane's bits, which two boards share only if they are the same.
    pub fn bits(&self) -> [u128; 8] {
        self.planes.map(|plane| plane.0)
    }

    /// A quick hash of the board, which nearly always differs between boards that differ.
    pub fn digest(&self) -> u64 {
        let mix = |digest: u64, word: u64| {
            (digest.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        self.planes
            .iter()
            .fold(0, |digest, plane| mix(mix(digest, plane.0 as u64), (plane.0 >> 64) as u64))
    }
}

impl Links {
    /// The cells with at least two links, and those with at least three.
    #[inline]
    pub fn joints(self, geometry: &Geometry) -> (CellSet, CellSet) {
        let (right, left, up, down) =
            (self.across, geometry.right(self.across), self.upward, geometry.up(self.upward));
        let (both_sides, one_side, both_ends, one_end) =
            (right & left, right | left, up & down, up | down);
        (both_sides | both_ends | one_side & one_end, both_sides & one_end | both_ends & one_side)
    }

    /// Cells to start a search for chains from: at least one of every group that has `size` cells or more,
    /// and few of any smaller group.
    #[inline]
    pub fn seeds(self, size: u32, geometry: &Geometry) -> CellSet {
        let (two, three) = self.joints(geometry);
        match size {
            ..=2 => self.across | self.upward,
            3 => two,
            // A group of four has a cell with three links, or two linked cells that have two links each.
            _ => {
                three | two & (geometry.left(two) & self.across | geometry.down(two) & self.upward)
            }
        }
    }
}
