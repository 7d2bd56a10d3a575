//! Greys, rocks and cubes of a kind, entering at the top row.

use rorocube_schemas::model::{AttackTable, Bond, Cell, Color, Cube, CubeId, Item};

use crate::{
    Random, kinds,
    turn::{
        Cause, Motion,
        board::{Grid, Maker},
    },
};

const ROCK: (u8, u8) = (2, 2);

pub(super) fn grey(
    table: &AttackTable,
    colors: &[Color],
    random: &mut Random,
    grid: &mut Grid,
    maker: &mut Maker,
) {
    let roll = random.below(1000);
    let item = match roll.checked_sub(table.grey_cross.0) {
        None => Some(Item::Cross),
        Some(rest) => (rest < table.grey_sun.0).then_some(Item::Sun),
    };
    let color = item.and_then(|_| random.pick(colors.iter().copied()));
    enter(&[Cube { color, item, bond: None }], random, grid, maker);
}

pub(super) fn rock(colors: &[Color], random: &mut Random, grid: &mut Grid, maker: &mut Maker) {
    let color = random.pick(colors.iter().copied());
    let parts: Vec<_> =
        Bond::parts(ROCK, None).map(|bond| Cube { color, item: None, bond: Some(bond) }).collect();
    enter(&parts, random, grid, maker);
}

pub(super) fn of_kind(
    id: CubeId,
    colors: &[Color],
    random: &mut Random,
    grid: &mut Grid,
    maker: &mut Maker,
) {
    if let Some((kind, color)) = maker.kinds.get(id).zip(random.pick(colors.iter().copied())) {
        enter(&[kinds::deal(kind, color.into(), random).into()], random, grid, maker);
    }
}

/// Drops a cube or a rock in at the top of the board, at a random place with room. With no
/// room, it is discarded.
fn enter(parts: &[Cube], random: &mut Random, grid: &mut Grid, maker: &mut Maker) {
    let (geometry, bond) = (grid.geometry, parts[0].bond);
    let (width, height) = parts[0].size();
    let place = |x| geometry.whole(geometry.index(Cell(x, geometry.height - height)), bond);
    let places = (0..=geometry.width - width).map(place).filter(|cells| !cells.meets(grid.filled));
    for (index, cube) in random.pick(places).unwrap_or_default().zip(parts) {
        grid.spawn(maker, index, *cube, Motion::Falling { sunk: 0, cause: Cause::Attack });
    }
}
