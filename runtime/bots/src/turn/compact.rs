//! A board as eight sets of cells, so that a rule acts on every cell at once, and a list of its cubes of kinds.

use rorocube_schemas::model::{Bond, Color, Cube, CubeKinds, Item, Matching, Token};
use rorocube_sim::turn::{CellSet, Frame, Geometry};

use super::{
    planes::{ALL_ONES, BONDED_RIGHT, BONDED_UP, COLOR, ITEM, Planes, Word, narrowed, spelling},
    specials::{Special, Specials},
};

/// A board as eight bit planes. Three hold each cell's colour code and three its item code. The last two say
/// whether the cell is bonded to its right and to its upper neighbour.
///
/// The item codes serve simple stages, where speed matters most. On any other, every cube of a kind is in `specials`,
/// and the planes hold only its colour, or else show it as a grey or as unseen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Compact {
    planes: [CellSet; 8],
    pub specials: Specials,
}

impl Compact {
    #[inline]
    pub(super) fn planes<W: Word>(&self, geometry: &Geometry) -> Planes<W> {
        Planes::new(&self.planes, geometry)
    }

    /// Takes back planes whose word holds all of its cubes.
    #[inline]
    fn store<W: Word>(&mut self, planes: &Planes<W>) {
        self.planes = std::array::from_fn(|plane| planes.bits[plane].cells());
    }

    /// Becomes a copy of another, with no allocation.
    #[inline]
    pub fn copy(&mut self, other: &Self) {
        self.planes = other.planes;
        if !(self.specials.is_empty() && other.specials.is_empty()) {
            self.specials.0.clone_from(&other.specials.0);
        }
    }

    #[inline]
    fn spelling(&self, first: usize, code: usize) -> CellSet {
        CellSet(spelling([0, 1, 2].map(|at| self.planes[first + at].0), code))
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

    /// Puts a single cube in a cell, in place of any that is there, on a stage that is not simple.
    pub fn put_token(&mut self, index: usize, token: Token, kinds: &CubeKinds) {
        let (cell, kind) = (CellSet::one(index), kinds.of(token));
        self.remove(cell);
        self.put(index, Cube { item: None, ..token.into() });
        if token.color.is_none() && kinds.matching(token) != Matching::ByTouch {
            self.obscure(cell);
        }
        if let Some(kind) = kind {
            self.specials.insert(Special::new(index, token.mark, Some(kind)));
        }
    }

    /// The entry of the cube in a cell, which is made if that is a plain one.
    pub fn special_mut(&mut self, index: usize) -> Option<&mut Special> {
        if self.specials.at(index).is_none() {
            self.specials.insert(Special::new(index, None, None));
        }
        self.specials.at_mut(index)
    }

    /// Gives the cubes that have joined a chain its colour. Of those that have none, only a grey takes it.
    #[inline]
    pub fn absorb(&mut self, cells: CellSet, color: Color) {
        let keeps_its_look = |cube: &Special| {
            self.color(cube.index).is_none()
                && Cube::from(Token { color: None, mark: cube.mark }).item.is_some()
        };
        self.recolor(cells - self.specials.cells(keeps_its_look), color);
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
        self.planes.iter_mut().for_each(|plane| *plane = *plane - cells);
        self.specials.remove(cells);
    }

    /// Has two cells, neither of a pair or rock, exchange what they hold.
    pub fn exchange(&mut self, first: usize, second: usize) {
        let both = CellSet::from_iter([first, second]);
        for plane in self.planes.iter_mut().filter(|plane| plane.has(first) != plane.has(second)) {
            plane.0 ^= both.0;
        }
        self.specials.shift(both, |cube| cube.index = first + second - cube.index);
    }

    pub fn color(&self, index: usize) -> Option<Color> {
        Color::ALL.get(self.code(COLOR, index).checked_sub(1)?).copied()
    }

    pub fn item(&self, index: usize) -> Option<Item> {
        match self.specials.at(index) {
            Some(cube) => Cube::from(Token { color: None, mark: cube.mark }).item,
            None => Item::MARKS.get(self.code(ITEM, index).checked_sub(1)?).map(|entry| entry.0),
        }
    }

    /// The colour and kind of the cube in a cell, if there is one.
    pub fn token(&self, index: usize) -> Option<Token> {
        let cube = Cube { color: self.color(index), item: self.item(index), bond: None };
        let listed = self.specials.at(index).and_then(|cube| cube.mark);
        self.filled()
            .has(index)
            .then(|| Token { mark: listed.or(Token::from(cube).mark), ..cube.into() })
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

    /// The cubes that can join a chain of this colour by touching it.
    #[inline]
    pub fn matching(&self, color: Color) -> CellSet {
        if self.specials.is_empty() {
            return self.of_color(color);
        }
        let own = self.of_color(color) - self.specials.matching(Matching::Never);
        (own | self.specials.matching(Matching::AnyColor)) - self.specials.cells(|it| it.is_struck)
    }

    /// The filled cells, less walls and holes.
    #[inline]
    pub fn cubes(&self) -> CellSet {
        self.filled() - self.specials.cells(|cube| cube.is_scenery)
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
        self.planes::<u128>(geometry).tails().cells()
    }

    /// The cells of pairs and rocks.
    #[inline]
    pub fn bonded(&self, geometry: &Geometry) -> CellSet {
        let heads = self.planes[BONDED_RIGHT] | self.planes[BONDED_UP];
        if heads.is_empty() { heads } else { heads | self.tails(geometry) }
    }

    /// These cells, and the rest of any pair or rock that they are part of.
    pub fn whole(&self, cells: CellSet, geometry: &Geometry) -> CellSet {
        self.planes::<u128>(geometry).whole(cells.0).cells()
    }

    /// Turns the frame, whose `cells` must hold only whole cubes.
    #[inline]
    pub fn turn(&mut self, frame: Frame, cells: CellSet, clockwise: bool, geometry: &Geometry) {
        self.specials.shift(cells, |cube| {
            cube.index = geometry.index(frame.destination(geometry.cell(cube.index), clockwise));
            cube.mark = cube.mark.map(|mark| mark.turned(if clockwise { 1 } else { 3 }));
        });
        // A pair or rock that the frame holds has one of these cells in it.
        let is_plain = !cells.meets(self.planes[BONDED_RIGHT] | self.planes[BONDED_UP]);
        if frame.side != 2 || !is_plain {
            return self.turn_cube_by_cube(frame, cells, clockwise, geometry);
        }
        narrowed!(self, self.filled() | cells, geometry, |mut planes| {
            planes.turn(Word::of(cells), clockwise);
            self.store(&planes);
        });
        for index in self.items() & cells {
            let cube = Cube { color: self.color(index), item: self.item(index), bond: None };
            self.put(index, cube.turned(if clockwise { 1 } else { 3 }));
        }
    }

    fn turn_cube_by_cube(
        &mut self,
        frame: Frame,
        cells: CellSet,
        clockwise: bool,
        geometry: &Geometry,
    ) {
        let (before, bonded, unseen) = (
            Self { planes: self.planes, ..Self::default() },
            self.bonded(geometry),
            self.spelling(ITEM, ALL_ONES),
        );
        self.planes = self.planes.map(|plane| plane - cells);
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
        let held = held | self.specials.cells(|cube| cube.is_floating);
        narrowed!(self, self.filled(), geometry, |mut planes| {
            let (rows, dropped) = planes.settle(Word::of(held), |falling| {
                self.specials
                    .shift(falling.cells(), |cube| cube.index -= usize::from(geometry.width))
            });
            if rows > 0 {
                self.store(&planes);
            }
            (rows, dropped.cells())
        })
    }

    /// The same colours after the stack has risen, with nothing in the new rows.
    pub fn risen(&self, rows: u32, geometry: &Geometry) -> Self {
        Self {
            planes: self.planes.map(|plane| {
                (0..rows.min(geometry.height.into())).fold(plane, |plane, _| geometry.up(plane))
            }),
            specials: Specials::default(),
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
        self.planes.iter().fold(self.specials.digest(), |digest, plane| {
            mix(mix(digest, plane.0 as u64), (plane.0 >> 64) as u64)
        })
    }
}
