//! Cubes that match any colour, or none. `groups.rs` and `joining.rs` read these sets.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Matching;

use crate::{
    kinds::Matches,
    turn::{
        CellSet,
        board::{CubeCell, Grid},
    },
};

pub(super) fn index(cubes: Query<(&CubeCell, &Matches)>, mut grid: ResMut<Grid>) {
    let cells = |wanted| -> CellSet {
        let found = cubes.iter().filter(|(_, matches)| matches.0 == wanted);
        found.map(|(place, _)| grid.geometry.index(place.0)).collect()
    };
    (grid.traits.wild, grid.traits.unmatched) = (cells(Matching::AnyColor), cells(Matching::Never));
}
