//! Boards drawn as text.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BoardRow, BoardRules, BoardSize, Bond, Cell, Color, Cube, CubeKinds};
use crate::{Code, Fault};

/// A board, top row first, with spaces between its cells: `.` empty, `R Y B O P G` colours and `#`
/// grey. After a colour, `^ v < >` makes an arrow, `+` a cross and `*` a sun, and a digit marks the
/// cells of one pair or rock. Among falling pieces a cell is `#`, or the id of a shape or an item;
/// among swaps, it is a piece's digit, or `?` for one at random. A kind of cube's mark follows a colour or a digit,
/// or stands alone if that kind has no colour: `=` is a wall, and `_` a hole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Drawing(#[schemars(length(max = 64))] pub Vec<BoardRow>);

/// Keyed by (row, column), so that it runs from the bottom left, row by row.
type Cubes = BTreeMap<(u8, u8), Cube>;

const LEGEND: &str =
    "cells are `.`, `#`, or one of R Y B O P G followed by nothing, one of ^ v < > + *, or a digit";
pub(super) const MARKS_LEGEND: &str =
    "a kind's mark follows a colour or a digit, or stands alone if that kind has no colour";

impl Drawing {
    /// Draws a word for each filled cell, leaving out the empty rows at the top.
    pub fn of_words(size: BoardSize, word: impl Fn(Cell) -> Option<String>) -> Self {
        let top =
            size.cells().filter(|cell| word(*cell).is_some()).last().map_or(0, |cell| cell.1 + 1);
        let row = |y| {
            let words = (0..size.width).map(|x| word(Cell(x, y)).unwrap_or(".".into()));
            BoardRow(words.collect::<Vec<_>>().join(" "))
        };
        Self((0..top).rev().map(row).collect())
    }

    /// The word in each filled cell, from the bottom left, row by row.
    pub fn words(&self) -> Vec<(Cell, &str)> {
        let rows = (0..=u8::MAX).zip(self.0.iter().rev());
        let words = rows.flat_map(|(y, row)| {
            (0..=u8::MAX).zip(row.0.split_whitespace()).map(move |(x, word)| (Cell(x, y), word))
        });
        words.filter(|(_, word)| *word != ".").collect()
    }

    /// What `read` makes of each filled cell; or what is wrong with the drawing.
    pub(crate) fn read<T>(
        &self,
        size: BoardSize,
        read: impl Fn(&str) -> Option<T>,
        legend: &str,
    ) -> Result<Vec<(Cell, T)>, Vec<Fault>> {
        if self.0.len() > size.height.into() {
            let message = format!(
                "this drawing has {} rows, and the board has {}",
                self.0.len(),
                size.height
            );
            return Err(vec![Fault::new(Code::BadBoard, message, "take rows off the top")]);
        }
        let (mut cells, mut faults) = (Vec::new(), Vec::new());
        let mut fault = |y: u8, message: String, help: &str| {
            let row = self.0.len() - 1 - usize::from(y);
            faults.push(Fault::new(Code::BadBoard, message, help).at(row.to_string()));
        };
        for (y, row) in (0..).zip(self.0.iter().rev()) {
            let count = row.0.split_whitespace().count();
            if count != usize::from(size.width) {
                let message =
                    format!("this row has {count} cells, and the board is {} wide", size.width);
                fault(y, message, "put spaces between cells, and `.` for an empty one");
                continue;
            }
            for (x, word) in (0..).zip(row.0.split_whitespace()).filter(|(_, word)| *word != ".") {
                match read(word) {
                    Some(value) => cells.push((Cell(x, y), value)),
                    None => fault(y, format!("`{word}` is not a cell"), legend),
                }
            }
        }
        if faults.is_empty() { Ok(cells) } else { Err(faults) }
    }

    /// Draws cubes, leaving out the empty rows at the top.
    pub fn of(width: u8, cubes: impl IntoIterator<Item = (Cell, Cube)>) -> Self {
        let mut cubes: Cubes = cubes.into_iter().map(|(Cell(x, y), cube)| ((y, x), cube)).collect();
        assign_digits(&mut cubes);
        let height = cubes.keys().next_back().map_or(0, |(y, _)| y + 1);
        let cell = |y, x| cubes.get(&(y, x)).map_or(".".to_owned(), Cube::to_string);
        let row = |y| BoardRow((0..width).map(|x| cell(y, x)).collect::<Vec<_>>().join(" "));
        Self((0..height).rev().map(row).collect())
    }

    /// The cubes, from the bottom left, row by row; or what is wrong with the drawing.
    pub fn cubes(&self, board: &BoardRules) -> Result<Vec<(Cell, Cube)>, Vec<Fault>> {
        self.cubes_among(board, &CubeKinds::default())
    }

    /// The same, where any of these kinds may be drawn.
    pub fn cubes_among(
        &self,
        board: &BoardRules,
        kinds: &CubeKinds,
    ) -> Result<Vec<(Cell, Cube)>, Vec<Fault>> {
        let legend = if kinds.is_standard() { LEGEND } else { MARKS_LEGEND };
        let drawn = self.read(board.size(), |word| parse_cube(word, kinds), legend)?;
        let mut cubes: Cubes = drawn.into_iter().map(|(Cell(x, y), cube)| ((y, x), cube)).collect();
        let misshapen = join_bonds(&mut cubes);
        if !misshapen.is_empty() {
            let help = "a pair is two touching cells, and a rock is 2x2; give touching ones different digits";
            let fault = |(y, cube): (u8, Cube)| {
                let message = format!("the cells marked `{cube}` are neither a pair nor a rock");
                Fault::new(Code::BadBoard, message, help)
                    .at((self.0.len() - 1 - usize::from(y)).to_string())
            };
            return Err(misshapen.into_iter().map(fault).collect());
        }
        Ok(cubes.into_iter().map(|((y, x), cube)| (Cell(x, y), cube)).collect())
    }
}

fn parse_cube(word: &str, kinds: &CubeKinds) -> Option<Cube> {
    let color = |letter| Color::ALL.into_iter().find(|color| color.letter() == letter);
    if let &[letter, digit @ b'0'..=b'9'] = word.as_bytes() {
        let bond = Bond::parts((1, 1), Some(digit - b'0')).next();
        return Some(Cube { bond, ..Cube::plain(color(letter.into())?) });
    }
    kinds.read(word, |letter| color(letter).map(Into::into)).map(Cube::from)
}

/// Gives touching cells of one mark their places in a whole, and returns the wholes that are misshapen.
fn join_bonds(cubes: &mut Cubes) -> Vec<(u8, Cube)> {
    let mut loose: Cubes = cubes.clone();
    loose.retain(|_, cube| cube.bond.is_some());
    let mut misshapen = Vec::new();
    while let Some(((bottom, left), cube)) = loose.pop_first() {
        let (mut whole, mut open) = (BTreeSet::new(), vec![(bottom, left)]);
        while let Some((y, x)) = open.pop() {
            whole.insert((y, x));
            for near in [(y + 1, x), (y, x + 1), (y.wrapping_sub(1), x), (y, x.wrapping_sub(1))] {
                if loose.get(&near) == Some(&cube) {
                    loose.remove(&near);
                    open.push(near);
                }
            }
        }
        let parts = |size| Bond::parts(size, cube.bond.and_then(|bond| bond.digit));
        let place = |bond: Bond| (bottom + bond.offset.1, left + bond.offset.0);
        match [(2, 1), (1, 2), (2, 2)]
            .into_iter()
            .find(|&size| parts(size).map(place).eq(whole.iter().copied()))
        {
            Some(size) => cubes
                .extend(parts(size).map(|bond| (place(bond), Cube { bond: Some(bond), ..cube }))),
            None => misshapen.push((bottom, cube)),
        }
    }
    misshapen
}

/// Gives each pair and rock a digit that no touching one has, keeping its own where it can.
fn assign_digits(cubes: &mut Cubes) {
    let anchors = cubes.iter().filter(|(_, cube)| cube.is_anchor());
    let mut wholes: Vec<_> =
        anchors.filter_map(|(&at, cube)| Some((at, cube.color, cube.bond?))).collect();
    wholes.sort_by_key(|(_, _, bond)| bond.digit.is_none());
    let mut given = BTreeMap::new();
    for ((bottom, left), color, bond) in wholes {
        let cells: Vec<_> = Bond::parts(bond.size, None)
            .map(|part| (bottom + part.offset.1, left + part.offset.0))
            .collect();
        let touches = |&(y, x): &(u8, u8)| {
            cells.iter().any(|cell| cell.0.abs_diff(y) + cell.1.abs_diff(x) == 1)
        };
        let free =
            |digit: &u8| !given.iter().any(|(at, mark)| *mark == (color, *digit) && touches(at));
        let unused = (1..10).filter(|digit| !given.values().any(|(_, used)| used == digit));
        let digit =
            bond.digit.into_iter().chain(unused).chain(0..10).find(free).unwrap_or_default();
        for cell in cells {
            given.insert(cell, (color, digit));
            if let Some(bond) = cubes.get_mut(&cell).and_then(|cube| cube.bond.as_mut()) {
                bond.digit = Some(digit);
            }
        }
    }
}
