//! Where new cubes come from, and the board that a stage starts with.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, Color, Cube, TurnSetup};

use super::{
    Motion, Origin, Tuning,
    board::{Grid, Maker},
};
use crate::{Random, Stream, kinds, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, _: &mut Schedule) {
    let random = Random::new(world.resource::<Origin>().seed, Stream::Feed);
    world.insert_state(Dealer { random, added: Vec::new() });
}

/// Picks the colours of new cubes.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Dealer {
    random: Random,
    /// Colours that events have brought into use.
    pub added: Vec<Color>,
}

impl Dealer {
    /// The colours in use, in an order that does not depend on how the stage lists them.
    pub fn colors<'a>(&'a self, setup: &'a TurnSetup) -> impl Iterator<Item = Color> + Clone + 'a {
        Color::ALL
            .into_iter()
            .filter(|color| setup.terms.colors.contains(color) || self.added.contains(color))
    }

    /// A plain cube whose colour differs from the cubes above it and to its left. Rows fill from the left, so
    /// there is no cube to its right yet.
    pub fn deal(&mut self, setup: &TurnSetup, above: Option<Color>, left: Option<Color>) -> Cube {
        let choices: Vec<_> =
            self.colors(setup).filter(|&color| ![above, left].contains(&Some(color))).collect();
        Cube { color: self.random.pick(choices.into_iter()), ..Cube::default() }
    }

    /// The same for the waiting row, where it may be of one of the stage's `feed_cubes`.
    pub fn feed(&mut self, setup: &TurnSetup, above: Option<Color>, left: Option<Color>) -> Cube {
        let plain = self.deal(setup, above, left);
        let by_chance =
            |color: Color| kinds::by_chance(&setup.objectives(), color.into(), &mut self.random);
        plain.color.map(by_chance).map_or(plain, Cube::from)
    }
}

/// Spawns the stage's drawn board, or else deals its starting rows.
pub(super) fn lay_out(world: &mut World) {
    let setup = world.resource::<Tuning>().0.clone();
    let cubes = match &setup.terms.board {
        Some(drawing) => setup.cubes_of(drawing).unwrap_or_default(),
        None => starting_rows(&mut world.resource_mut(), &setup),
    };

    world.resource_scope(|world, mut grid: Mut<Grid>| {
        for (cell, cube) in cubes {
            let index = grid.geometry.index(cell);
            grid.spawn(
                &mut Maker { commands: world.commands(), kinds: &setup.cubes },
                index,
                cube,
                Motion::Resting,
            );
        }
    });
    world.flush();
    super::behaviours::index_at_start(world);
    let cubes = world.query();
    let is_still = super::Snapshot::of(world, &cubes).is_settled(&setup);
    world.resource_mut::<super::puzzle::Taken>().is_still = is_still;
}

/// Deals the starting rows from the top down, in the order that the feed would have brought them.
fn starting_rows(dealer: &mut Dealer, setup: &TurnSetup) -> Vec<(Cell, Cube)> {
    let board = &setup.rules.board;
    let mut cubes: Vec<(Cell, Cube)> = Vec::new();
    for y in (0..board.starting_rows).rev() {
        for x in 0..board.width {
            let back =
                |cells: usize| cubes.len().checked_sub(cells).and_then(|at| cubes[at].1.color);
            let cube = dealer.deal(setup, back(board.width.into()), back(1).filter(|_| x > 0));
            cubes.push((Cell(x, y), cube));
        }
    }
    cubes
}
