//! Glue: touching cubes of one colour become a pair.

use rorocube_schemas::model::Bond;

use crate::{
    Random,
    turn::{CellSet, Happening, board::Board},
};

pub(super) fn fuse_one_pair(random: &mut Random, board: &mut Board) -> Option<Happening> {
    let geometry = board.geometry();
    let loose_color = |index| {
        let cube = board.cube(index);
        cube.color.filter(|_| board.grid.resting.has(index) && cube.bond.is_none())
    };
    let pair_from = |first: usize, size: (u8, u8)| {
        let second = geometry.step(first, (i32::from(size.0) - 1, i32::from(size.1) - 1))?;
        (loose_color(first)? == loose_color(second)?).then_some((first, second, size))
    };
    let pairs = board
        .grid
        .resting
        .flat_map(|first| [pair_from(first, (2, 1)), pair_from(first, (1, 2))])
        .flatten();
    let (first, second, size) = random.pick(pairs)?;

    let mut parts = Bond::parts(size, None);
    board.update(CellSet::from_iter([first, second]), |cube, _, _| {
        (cube.item, cube.bond) = (None, parts.next())
    });
    Some(Happening::Fused(geometry.cell(first), geometry.cell(second)))
}
