//! Cubes that cannot be turned. `turning.rs` refuses a turn whose frame holds one.

use bevy_ecs::prelude::*;

use super::cells_of;
use crate::{
    kinds::Fixed,
    turn::board::{CubeCell, Grid},
};

pub(super) fn index(cubes: Query<&CubeCell, With<Fixed>>, mut grid: ResMut<Grid>) {
    grid.traits.fixed = cells_of(&cubes, &grid);
}
