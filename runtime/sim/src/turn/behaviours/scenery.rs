//! Walls and holes. They count as no cube, lose no game in the top row, and `feed.rs` pushes them off it.

use bevy_ecs::prelude::*;

use super::cells_of;
use crate::{
    kinds::Scenery,
    turn::board::{CubeCell, Grid},
};

pub(super) fn index(cubes: Query<&CubeCell, With<Scenery>>, mut grid: ResMut<Grid>) {
    grid.traits.scenery = cells_of(&cubes, &grid);
}
