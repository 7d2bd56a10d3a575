//! The bit arithmetic that a search spends its time in, on words of either 64 or 128 bits.
//!
//! A board may have 128 cells, but its stack seldom reaches past the first 64, and one word takes a third of the
//! instructions that two do.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use rorocube_schemas::model::Color;
use rorocube_sim::turn::{CellSet, Geometry};

/// The first of the three planes that hold each cell's colour code.
pub(super) const COLOR: usize = 0;
/// The first of the three that hold its item code.
pub(super) const ITEM: usize = 3;
pub(super) const BONDED_RIGHT: usize = 6;
pub(super) const BONDED_UP: usize = 7;
/// The colour code of a grey. A cell whose item code is also this holds a cube that cannot be seen, which
/// matches nothing and joins nothing.
pub(super) const ALL_ONES: usize = 7;

/// A set of cells, or as many of its first cells as there are bits.
pub(super) trait Word:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;

    fn of(cells: CellSet) -> Self;
    fn cells(self) -> CellSet;
    fn size(self) -> u32;
    /// The lowest, then leftmost, cell alone.
    fn first(self) -> Self;
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const NONE: Self = 0;

            fn of(cells: CellSet) -> Self {
                cells.0 as Self
            }

            fn cells(self) -> CellSet {
                CellSet(self.into())
            }

            fn size(self) -> u32 {
                self.count_ones()
            }

            fn first(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    };
}

word!(u64);
word!(u128);

/// Evaluates `$body` with `$planes` as the planes of `$board`, in the narrowest word that holds `$cells`.
macro_rules! narrowed {
    ($board:expr, $cells:expr, $geometry:expr, |$planes:pat_param| $body:expr) => {
        if $cells.0 >> u64::BITS == 0 && u32::from($geometry.width) < u64::BITS {
            let $planes = $board.planes::<u64>($geometry);
            $body
        } else {
            let $planes = $board.planes::<u128>($geometry);
            $body
        }
    };
}

pub(super) use narrowed;

/// A compact board's planes, and the shape of the board.
pub(super) struct Planes<W> {
    pub bits: [W; 8],
    width: u32,
    bottom_row: W,
    left_wall: W,
    right_wall: W,
}

/// The cells whose right neighbour has their colour (`across`), and those whose upper one has (`upward`).
#[derive(Clone, Copy)]
pub(super) struct Links<W> {
    pub across: W,
    pub upward: W,
}

/// The cells in which three planes spell a code.
#[inline]
pub(super) fn spelling<W: Word>(planes: [W; 3], code: usize) -> W {
    let bit = |at: usize| if code >> at & 1 == 1 { planes[at] } else { !planes[at] };
    bit(0) & bit(1) & bit(2)
}

impl<W: Word> Planes<W> {
    #[inline]
    pub fn new(planes: &[CellSet; 8], geometry: &Geometry) -> Self {
        let (left_wall, right_wall) = geometry.walls();
        Self {
            bits: std::array::from_fn(|plane| W::of(planes[plane])),
            width: geometry.width.into(),
            bottom_row: W::of(CellSet((u64::MAX >> (64 - geometry.width)).into())),
            left_wall: W::of(left_wall),
            right_wall: W::of(right_wall),
        }
    }

    /// A set of cells, in its kind of word.
    pub fn word(&self, cells: CellSet) -> W {
        W::of(cells)
    }

    /// The cells above these. Some may lie past the top row, where no cube is.
    pub fn up(&self, cells: W) -> W {
        cells << self.width
    }

    pub fn down(&self, cells: W) -> W {
        cells >> self.width
    }

    pub fn left(&self, cells: W) -> W {
        (cells & !self.left_wall) >> 1
    }

    pub fn right(&self, cells: W) -> W {
        (cells & !self.right_wall) << 1
    }

    pub fn beside(&self, cells: W) -> W {
        self.up(cells) | self.down(cells) | self.left(cells) | self.right(cells)
    }

    /// The left cell of each two side by side of which just one is among `cells`.
    pub fn steps(&self, cells: W) -> W {
        (cells ^ cells >> 1) & !self.right_wall
    }

    fn spelling(&self, first: usize, code: usize) -> W {
        spelling([self.bits[first], self.bits[first + 1], self.bits[first + 2]], code)
    }

    pub fn filled(&self) -> W {
        self.bits[COLOR] | self.bits[COLOR + 1] | self.bits[COLOR + 2]
    }

    pub fn of_color(&self, color: Color) -> W {
        self.spelling(COLOR, color as usize + 1)
    }

    pub fn greys(&self) -> W {
        self.spelling(COLOR, ALL_ONES) & !self.spelling(ITEM, ALL_ONES)
    }

    pub fn items(&self) -> W {
        (self.bits[ITEM] | self.bits[ITEM + 1] | self.bits[ITEM + 2])
            & !self.spelling(ITEM, ALL_ONES)
    }

    /// The cells of pairs and rocks, other than the bottom-left one of each.
    pub fn tails(&self) -> W {
        self.right(self.bits[BONDED_RIGHT]) | self.up(self.bits[BONDED_UP])
    }

    /// The cells of pairs and rocks.
    pub fn bonded(&self) -> W {
        self.bits[BONDED_RIGHT] | self.bits[BONDED_UP] | self.tails()
    }

    /// These cells, and the rest of any pair or rock that they are part of.
    pub fn whole(&self, cells: W) -> W {
        let (across, upward) = (self.bits[BONDED_RIGHT], self.bits[BONDED_UP]);
        let rows = cells | self.right(cells & across) | self.left(cells) & across;
        rows | self.up(rows & upward) | self.down(rows) & upward
    }

    /// Turns a frame of 2x2 cells that holds no arrow, pair or rock.
    #[inline]
    pub fn turn(&mut self, cells: W, clockwise: bool) {
        let (bottom_left, width) = (cells.first(), self.width);
        let (bottom_right, top_left, top_right) =
            (bottom_left << 1, bottom_left << width, bottom_left << 1 << width);
        let [goes_up, goes_right, goes_down, goes_left] = match clockwise {
            true => [bottom_left, top_left, top_right, bottom_right],
            false => [bottom_right, bottom_left, top_left, top_right],
        };
        for bits in &mut self.bits[..BONDED_RIGHT] {
            let moved = (*bits & goes_up) << width
                | (*bits & goes_right) << 1
                | (*bits & goes_down) >> width
                | (*bits & goes_left) >> 1;
            *bits = *bits & !cells | moved;
        }
    }

    /// Lets all but the `held` cubes fall, and tells `moved` of those that go down each row. Gives the longest fall in
    /// rows, and the cubes that fell.
    #[inline]
    pub fn settle(&mut self, held: W, mut moved: impl FnMut(W)) -> (u32, W) {
        let (mut rows, mut dropped) = (0, W::NONE);
        loop {
            let (falling, width) = (self.unsupported(held), self.width);
            if falling == W::NONE {
                return (rows, dropped);
            }
            for bits in &mut self.bits {
                *bits = *bits & !falling | (*bits & falling) >> width;
            }
            moved(falling);
            (rows, dropped) = (rows + 1, dropped & !falling | self.down(falling));
        }
    }

    #[inline]
    fn unsupported(&self, held: W) -> W {
        let loose = self.filled() & !held;
        let overhanging = loose & !self.bottom_row & !self.up(self.filled());
        if overhanging == W::NONE {
            return overhanging;
        }
        if self.bits[BONDED_RIGHT] == W::NONE {
            return grown(overhanging, |cells| self.up(cells) & loose);
        }
        // A wide pair or rock stands if any one of its cells does, so support has to be traced
        // up from the ground.
        let grounded = held | loose & self.bottom_row;
        loose & !grown(grounded, |cells| self.whole(cells | self.up(cells) & loose))
    }

    /// Where cubes among `cells` touch their own colour.
    #[inline]
    pub fn links(&self, cells: W) -> Links<W> {
        let colored = cells & self.filled() & !self.spelling(COLOR, ALL_ONES);
        let (mut across, mut upward) = (colored & self.left(colored), colored & self.down(colored));
        for &plane in &self.bits[..ITEM] {
            across = across & !(plane ^ plane >> 1);
            upward = upward & !(plane ^ self.down(plane));
        }
        Links { across, upward }
    }

    /// The cells with at least two links, and those with at least three.
    #[inline]
    pub fn joints(&self, Links { across, upward }: Links<W>) -> (W, W) {
        let (right, left, up, down) = (across, across << 1, upward, self.up(upward));
        let (both_sides, one_side, both_ends, one_end) =
            (right & left, right | left, up & down, up | down);
        (both_sides | both_ends | one_side & one_end, both_sides & one_end | both_ends & one_side)
    }

    /// Tells `found` of each group of at least `least` cubes among `cells`.
    #[inline]
    pub fn groups(&self, cells: W, least: u32, mut found: impl FnMut(W)) {
        let links @ Links { across, upward } = self.links(cells);
        let (two, three) = self.joints(links);
        // At least one cell of every group that is large enough, and few of any other.
        let mut seeds = match least {
            ..=2 => across | upward,
            3 => two,
            // A group of four has a cell with three links, or two linked cells that have two links each.
            _ => three | two & (two >> 1 & across | self.down(two) & upward),
        };
        while seeds != W::NONE {
            let group = grown(seeds.first(), |cells| {
                (cells & across) << 1
                    | cells >> 1 & across
                    | self.up(cells & upward)
                    | self.down(cells) & upward
            });
            seeds = seeds & !group;
            if (group & !self.tails()).size() >= least {
                found(group);
            }
        }
    }
}

/// `cells`, with what `more` adds to them until it adds nothing.
#[inline]
fn grown<W: Word>(mut cells: W, more: impl Fn(W) -> W) -> W {
    loop {
        let grown = cells | more(cells);
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}
