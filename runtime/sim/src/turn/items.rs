//! What each item aims at.

use std::cmp::Reverse;

use rorocube_schemas::model::Item;

use super::{CellSet, Geometry};

/// The offsets of a cell's eight neighbours, clockwise from the top.
const AROUND: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The cells that an item at `index` aims at, in the order that it takes them. `same_color` holds the cubes
/// of its chain's colour. The caller must skip any cell that holds no resting cube.
pub fn item_targets(
    item: Item,
    index: usize,
    same_color: CellSet,
    geometry: &Geometry,
) -> Vec<usize> {
    match item {
        Item::Arrow(direction) => {
            std::iter::successors(Some(index), |&at| geometry.step(at, direction.offset()))
                .skip(1)
                .collect()
        }
        Item::Cross => {
            AROUND.into_iter().filter_map(|offset| geometry.step(index, offset)).collect()
        }
        Item::Sun => {
            let mut cells: Vec<_> = same_color.collect();
            cells.sort_by_key(|&at| Reverse(geometry.cell(at).1));
            cells
        }
    }
}
