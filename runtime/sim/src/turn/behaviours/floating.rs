//! Cubes that do not fall. `gravity.rs` leaves them where they rest.

use bevy_ecs::prelude::*;

use super::cells_of;
use crate::{
    kinds::Floating,
    turn::board::{CubeCell, Grid},
};

pub(super) fn index(cubes: Query<&CubeCell, With<Floating>>, mut grid: ResMut<Grid>) {
    grid.traits.floating = cells_of(&cubes, &grid);
}
