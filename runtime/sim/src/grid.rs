//! The cells of a well or a tray as entities, and the grid that indexes them.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{BoardSize, Cell, Seconds};

use crate::{
    Inspection, Standing,
    rewind::{Rewindable, State},
};

pub(crate) fn plugin<T: State>(world: &mut World, size: BoardSize) {
    world.declare_component::<Body<T>>();
    world.declare_component::<Position>();
    world.insert_index(EntityGrid(Matrix::new(size)), |grid| {
        grid.0.cells.iter_mut().flatten().collect()
    });
}

/// A board as plain data: each cell holds a `T` or is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<T> {
    size: BoardSize,
    cells: Vec<Option<T>>,
}

impl<T: Copy> Matrix<T> {
    /// A board of this size with every cell empty.
    pub fn new(size: BoardSize) -> Self {
        Self { size, cells: vec![None; usize::from(size.width) * usize::from(size.height)] }
    }

    /// Its width and height.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    fn index(&self, Cell(x, y): Cell) -> Option<usize> {
        let is_on = x < self.size.width && y < self.size.height;
        is_on.then(|| usize::from(y) * usize::from(self.size.width) + usize::from(x))
    }

    /// What is in a cell. `None` if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.cells[self.index(cell)?]
    }

    /// Fills or empties a cell, and gives what was there.
    pub fn replace(&mut self, cell: Cell, value: Option<T>) -> Option<T> {
        let index = self.index(cell)?;
        std::mem::replace(&mut self.cells[index], value)
    }

    /// Each filled cell, from the bottom left, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        self.size.cells().zip(&self.cells).filter_map(|(cell, value)| Some((cell, (*value)?)))
    }

    /// The same without their cells, which is quicker.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.cells.iter().flatten()
    }

    pub(crate) fn map<U>(&self, change: impl Fn(T) -> Option<U>) -> Matrix<U> {
        Matrix {
            size: self.size,
            cells: self.cells.iter().map(|value| change((*value)?)).collect(),
        }
    }
}

/// The block or jewel that an entity stands for.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body<T: State>(pub T);

/// An entity's position on the board.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    cell: Cell,
    /// The cell that the entity last moved from. For a new entity, that may be above the board.
    from: Cell,
}

/// The entity in each cell. [`Cells`] keeps this index in step with the entities' components.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct EntityGrid(pub Matrix<Entity>);

impl EntityGrid {
    pub fn inspect(world: &World, cell: Cell) -> Option<Inspection> {
        Inspection::of(world, world.resource::<Self>().0.get(cell)?)
    }

    pub fn standing(world: &World, clock_s: Option<Seconds>) -> Standing {
        Standing::of(world, clock_s, world.resource::<Self>().count())
    }

    pub fn count(&self) -> u32 {
        self.0.cells.iter().flatten().count() as u32
    }

    /// What is in each cell.
    pub fn bodies<T: State + Copy>(world: &World) -> Matrix<T> {
        world.resource::<Self>().0.map(|entity| Some(world.get::<Body<T>>(entity)?.0))
    }

    /// For each filled cell, the cell that its entity last moved from.
    pub fn origins(world: &World) -> Matrix<Cell> {
        let entities = &world.resource::<Self>().0;
        let mut origins = Matrix::new(entities.size);
        for place in entities.filled().filter_map(|(_, entity)| world.get::<Position>(entity)) {
            origins.replace(place.cell, Some(place.from));
        }
        origins
    }
}

/// The entities on the board, by their cells.
#[derive(SystemParam)]
pub(crate) struct Cells<'w, 's, T: State> {
    pub grid: ResMut<'w, EntityGrid>,
    bodies: Query<'w, 's, &'static Body<T>>,
    places: Query<'w, 's, &'static mut Position>,
    commands: Commands<'w, 's>,
}

impl<T: State + Copy> Cells<'_, '_, T> {
    /// What is in each cell. A newly spawned entity is missing until the next system, since
    /// spawning is deferred.
    pub fn read(&self) -> Matrix<T> {
        self.grid.0.map(|entity| Some(self.bodies.get(entity).ok()?.0))
    }

    pub fn spawn(&mut self, cell: Cell, body: T, from: Cell) -> EntityCommands<'_> {
        let entity = self.commands.spawn((Body(body), Position { cell, from }));
        self.grid.0.replace(cell, Some(entity.id()));
        entity
    }

    /// Changes what the entity in a cell stands for.
    pub fn change(&mut self, cell: Cell, body: T) -> Option<EntityCommands<'_>> {
        let mut entity = self.commands.entity(self.grid.0.get(cell)?);
        entity.insert(Body(body));
        Some(entity)
    }

    /// Moves every entity at once to its `destination`, and despawns each whose destination is `None`.
    /// Returns whether any was despawned.
    pub fn rearrange(&mut self, destination: impl Fn(Cell) -> Option<Cell>) -> bool {
        let empty = Matrix::new(self.grid.0.size);
        let (before, mut went_out) = (std::mem::replace(&mut self.grid.0, empty), false);
        for (from, entity) in before.filled() {
            if let Some(cell) = destination(from) {
                match self.places.get_mut(entity) {
                    Ok(mut place) => *place = Position { cell, from },
                    // It was spawned by this system, and does not exist yet.
                    Err(_) => _ = self.commands.entity(entity).insert(Position { cell, from }),
                }
                self.grid.0.replace(cell, Some(entity));
            } else {
                self.commands.entity(entity).despawn();
                went_out = true;
            }
        }
        went_out
    }
}
