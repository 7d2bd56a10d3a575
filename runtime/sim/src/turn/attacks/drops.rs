//! Greys and rocks, entering at the top row.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{AttackTable, Bond, Cell, Color, Cube, Item};

use crate::{
    Random,
    turn::{Cause, Motion, board::Grid},
};

const ROCK: (u8, u8) = (2, 2);

pub(super) fn grey(
    table: &AttackTable,
    colors: &[Color],
    random: &mut Random,
    grid: &mut Grid,
    commands: &mut Commands,
) {
    let roll = random.below(1000);
    let item = match roll.checked_sub(table.grey_cross.0) {
        None => Some(Item::Cross),
        Some(rest) => (rest < table.grey_sun.0).then_some(Item::Sun),
    };
    let color = item.and_then(|_| random.pick(colors.iter().copied()));
    enter(&[Cube { color, item, bond: None }], random, grid, commands);
}

pub(super) fn rock(
    colors: &[Color],
    random: &mut Random,
    grid: &mut Grid,
    commands: &mut Commands,
) {
    let color = random.pick(colors.iter().copied());
    let parts: Vec<_> =
        Bond::parts(ROCK, None).map(|bond| Cube { color, item: None, bond: Some(bond) }).collect();
    enter(&parts, random, grid, commands);
}

/// Drops a cube or a rock in at the top of the board, at a random place with room. With no
/// room, it is discarded.
fn enter(parts: &[Cube], random: &mut Random, grid: &mut Grid, commands: &mut Commands) {
    let (geometry, bond) = (grid.geometry, parts[0].bond);
    let (width, height) = parts[0].size();
    let place = |x| geometry.whole(geometry.index(Cell(x, geometry.height - height)), bond);
    let places = (0..=geometry.width - width).map(place).filter(|cells| !cells.meets(grid.filled));
    for (index, cube) in random.pick(places).unwrap_or_default().zip(parts) {
        grid.spawn(commands, index, *cube, Motion::Falling { sunk: 0, cause: Cause::Attack });
    }
}
