//! What each standard item aims at.

use rorocube_schemas::model::{Color, Cube, CubeKinds, Item, Source, Token};

use super::{CellSet, Geometry};

/// The cells that an arrow, a cross or a sun at `index` aims at, in the order that it takes them, where no project
/// has changed its kind. `same_color` holds the cubes of its chain's colour. The caller must skip any cell that
/// holds no resting cube.
pub fn item_targets(
    item: Item,
    index: usize,
    same_color: CellSet,
    geometry: &Geometry,
) -> Vec<usize> {
    // Only whether a cube has the chain's colour matters, so any colour can stand for that.
    let (kinds, cube) = (CubeKinds::default(), Cube::plain(Color::Red));
    let token = Token::from(Cube { item: Some(item), ..cube });
    let source = Source { cell: geometry.cell(index), token, color: Color::Red.into() };
    let at = |cell| same_color.has(geometry.index(cell)).then(|| cube.into());
    let reaches = kinds.of(token).into_iter().flat_map(|kind| kind.takes());
    let cells = reaches.flat_map(|reach| reach.cells(source, (geometry.size(), &kinds), at));
    cells.map(|cell| geometry.index(cell)).collect()
}
