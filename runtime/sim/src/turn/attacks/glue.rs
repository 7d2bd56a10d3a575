//! Glue: touching cubes of one colour become a pair.

use rorocube_schemas::model::{Bond, Cube, Item, Token};

use crate::{
    Random,
    turn::{
        CellSet, Happening,
        board::{Board, Maker},
    },
};

pub(super) fn fuse_one_pair(
    random: &mut Random,
    board: &mut Board,
    maker: &mut Maker,
) -> Option<Happening> {
    let geometry = board.geometry();
    let loose_color = |index| {
        let cube = board.cube(index);
        // Glue makes a standard item plain, but does not stick to a project's own kinds.
        let sticks = cube.bond.is_none() && !matches!(cube.item, Some(Item::Kind(_)));
        cube.color.filter(|_| board.grid.resting.has(index) && sticks)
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

    for (index, bond) in [first, second].into_iter().zip(Bond::parts(size, None)) {
        board.convert(maker, index, Token::from(Cube { item: None, ..board.cube(index) }));
        board.update(CellSet::one(index), |cube, _, _| cube.bond = Some(bond));
    }
    Some(Happening::Fused(geometry.cell(first), geometry.cell(second)))
}
