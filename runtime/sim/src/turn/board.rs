//! Cubes as entities, and the grid that indexes them.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Bond, Cell, Color, Cube, CubeId, CubeKinds, Token};

use super::{CellSet, Geometry};
use crate::{
    Matrix,
    kinds::{self, Aftermath, Armor, Kind, Wear},
    rewind::Rewindable,
};

pub(super) fn plugin(world: &mut World, geometry: Geometry, is_simple: bool) {
    world.declare_component::<Serial>();
    world.declare_component::<Body>();
    world.declare_component::<CubeCell>();
    world.declare_component::<Motion>();
    world.declare_component::<Marks>();
    kinds::plugin(world);
    world.insert_index(Grid::new(geometry, is_simple), |grid| {
        grid.entities.iter_mut().flatten().collect()
    });
}

/// What a cube is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Body(pub Cube);

/// Where a cube is. A turning cube keeps the cell where it started, and a falling one the cell that
/// it is leaving. A cube in the waiting row has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct CubeCell(pub Cell);

/// A number that identifies a cube across ticks, counting up as cubes are made. `Entity` ids cannot serve,
/// because rewinding changes them.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Serial(pub u32);

/// What a cube is doing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// At rest.
    #[default]
    Resting,
    /// In the turn under way.
    Turning,
    /// On its way down.
    Falling {
        /// Sub-pixels below its cell.
        sunk: u32,
        /// Why it began to fall.
        cause: Cause,
    },
    /// Claimed by a chain, and about to join it.
    Locked,
    /// In a chain.
    Shaking,
}

/// Why a cube falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A turn left nothing under it.
    Turn,
    /// A clear left nothing under it.
    Clear,
    /// An attack dropped it.
    Attack,
}

/// What the rules remember about a cube from one burst to the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    /// The last clear made it fall.
    pub dropped: bool,
    /// It was in a complete group just before the last clear.
    pub waited: bool,
    /// This burst has hit it and it has lasted, so the burst leaves it alone.
    pub struck: bool,
    /// A timer has asked for it to start a chain, which clears it whatever its armour.
    pub kindled: bool,
}

/// The cells whose cubes have each behaviour that bends a standard rule. The behaviours' systems fill these in
/// before each phase that reads them. On a simple stage they stay empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits {
    pub wild: CellSet,
    pub unmatched: CellSet,
    pub fixed: CellSet,
    pub floating: CellSet,
    pub scenery: CellSet,
}

/// An index over the cubes on the board. [`Board`] keeps it in step with their components.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Grid {
    pub geometry: Geometry,
    entities: Vec<Option<Entity>>,
    pub filled: CellSet,
    pub resting: CellSet,
    pub falling: CellSet,
    /// The cells of pairs and rocks.
    pub bonded: CellSet,
    by_color: [CellSet; Color::ALL.len()],
    /// Whether any cube or rule has changed since the last search for chains.
    pub stirred: bool,
    /// The cubes made so far.
    pub made: u32,
    /// The cubes that have left other than by a clear: through the floor, or as scenery over the top.
    pub departed: u32,
    pub traits: Traits,
    /// Whether the stage runs without the behaviours' systems.
    pub is_simple: bool,
}

impl Grid {
    pub fn new(geometry: Geometry, is_simple: bool) -> Self {
        let entities = vec![None; usize::from(geometry.width) * usize::from(geometry.height)];
        let empty = CellSet::EMPTY;
        Self {
            geometry,
            entities,
            filled: empty,
            resting: empty,
            falling: empty,
            bonded: empty,
            by_color: [empty; Color::ALL.len()],
            stirred: true,
            made: 0,
            departed: 0,
            traits: Traits::default(),
            is_simple,
        }
    }

    pub fn entity(&self, index: usize) -> Option<Entity> {
        self.entities[index]
    }

    /// Makes a cube that is not on the board yet.
    pub fn make(&mut self, maker: &mut Maker, cube: Cube, motion: Motion) -> Entity {
        self.made += 1;
        let mut made =
            maker.commands.spawn((Body(cube), Serial(self.made), motion, Marks::default()));
        kinds::equip(&mut made, maker.kinds.of(cube.into()), Wear::default());
        made.id()
    }

    /// Puts a cube from [`Self::make`] on the board. Queries see it from the next system on.
    pub fn admit(&mut self, commands: &mut Commands, index: usize, entry: Entry) {
        commands.entity(entry.0).insert(CubeCell(self.geometry.cell(index)));
        self.set(index, Some(entry));
    }

    /// Makes a cube on the board.
    pub fn spawn(&mut self, maker: &mut Maker, index: usize, cube: Cube, motion: Motion) {
        let entity = self.make(maker, cube, motion);
        self.admit(&mut maker.commands, index, (entity, cube, motion));
    }

    /// The cubes that match as this colour: those that have it, and wild ones.
    pub fn matching(&self, color: Color) -> CellSet {
        (self.by_color[color as usize] - self.traits.unmatched) | self.traits.wild
    }

    /// The cubes that join any chain that touches them.
    pub fn greys(&self) -> CellSet {
        let colorless = self.by_color.iter().fold(self.filled, |rest, cells| rest - *cells);
        colorless - self.traits.wild - self.traits.unmatched
    }

    /// The filled cells, less walls and holes.
    pub fn cubes(&self) -> CellSet {
        self.filled - self.traits.scenery
    }

    /// The entity in each filled cell.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().flatten().copied()
    }

    fn set(&mut self, index: usize, entry: Option<Entry>) {
        let cell = CellSet::one(index);
        let mark =
            |set: &mut CellSet, is_in: bool| *set = if is_in { *set | cell } else { *set - cell };
        let (cube, motion) = entry.map(|(_, cube, motion)| (cube, motion)).unzip();
        let Cube { color, bond, .. } = cube.unwrap_or_default();
        self.entities[index] = entry.map(|(entity, ..)| entity);
        mark(&mut self.filled, entry.is_some());
        mark(&mut self.resting, motion == Some(Motion::Resting));
        mark(&mut self.falling, matches!(motion, Some(Motion::Falling { .. })));
        mark(&mut self.bonded, bond.is_some());
        for (own, cells) in Color::ALL.into_iter().zip(&mut self.by_color) {
            mark(cells, color == Some(own));
        }
        self.stirred = true;
    }
}

/// What it takes to make a cube, or to change its kind.
pub(super) struct Maker<'a, 'w, 's> {
    pub commands: Commands<'w, 's>,
    pub kinds: &'a CubeKinds,
}

/// What the grid is told of a cube.
type Entry = (Entity, Cube, Motion);

type CubeParts =
    (&'static mut Body, &'static mut CubeCell, &'static mut Motion, &'static mut Marks);

/// The cubes on the board, by the index of their cell.
#[derive(SystemParam)]
pub(super) struct Board<'w, 's> {
    pub grid: ResMut<'w, Grid>,
    cubes: Query<'w, 's, CubeParts>,
}

impl Board<'_, '_> {
    pub fn geometry(&self) -> Geometry {
        self.grid.geometry
    }

    fn parts(&self, index: usize) -> Option<(&Body, &CubeCell, &Motion, &Marks)> {
        self.cubes.get(self.grid.entity(index)?).ok()
    }

    /// The cube in a cell. An empty cell reads as a grey, so ask only about filled cells.
    pub fn cube(&self, index: usize) -> Cube {
        self.parts(index).map(|(body, ..)| body.0).unwrap_or_default()
    }

    pub fn motion(&self, index: usize) -> Option<Motion> {
        self.parts(index).map(|(_, _, motion, _)| *motion)
    }

    pub fn bond(&self, index: usize) -> Option<Bond> {
        self.grid.bonded.has(index).then(|| self.cube(index).bond)?
    }

    /// How far below its cell a cube is, in sub-pixels.
    pub fn sunk(&self, index: usize) -> u32 {
        match self.grid.falling.has(index).then(|| self.motion(index)).flatten() {
            Some(Motion::Falling { sunk, .. }) => sunk,
            _ => 0,
        }
    }

    pub fn marks(&self, index: usize) -> Marks {
        self.parts(index).map(|(.., marks)| *marks).unwrap_or_default()
    }

    /// The cubes that an action can change.
    pub fn free_tokens(&self) -> Matrix<Token> {
        let mut tokens = Matrix::new(self.geometry().size());
        for index in (self.grid.resting - self.grid.bonded).filter(|it| !self.marks(*it).struck) {
            tokens.replace(self.geometry().cell(index), Some(self.cube(index).into()));
        }
        tokens
    }

    /// Makes a cube another kind, or a plain one. Queries see its new components from the next system on.
    pub fn convert(&mut self, maker: &mut Maker, index: usize, token: Token) {
        self.update(CellSet::one(index), |cube, _, _| *cube = token.into());
        if let Some(entity) = self.grid.entity(index) {
            kinds::refit(
                &mut maker.commands.entity(entity),
                maker.kinds.of(token),
                Wear::default(),
            );
        }
    }

    /// Makes the changes that cubes' actions have worked out.
    pub fn take_on(&mut self, maker: &mut Maker, aftermath: &Aftermath) {
        let geometry = self.geometry();
        let moved =
            aftermath.exchanged.iter().flat_map(|(a, b)| [*a, *b]).map(|it| geometry.index(it));
        self.rearrange(moved.collect(), |it| {
            geometry.index(aftermath.destination(geometry.cell(it)))
        });
        let changed = |cell: &Cell| Some((geometry.index(*cell), aftermath.tokens.get(*cell)?));
        for (index, token) in aftermath.recolored.iter().filter_map(changed) {
            self.update(CellSet::one(index), |cube, _, _| *cube = token.into());
        }
        for (index, token) in aftermath.converted.iter().filter_map(changed) {
            self.convert(maker, index, token);
        }
        let kindled = aftermath.kindled.iter().map(|cell| geometry.index(*cell)).collect();
        self.update(kindled, |_, _, marks| marks.kindled = true);
    }

    /// The pair or rock that this cell is part of, or else the cell alone.
    pub fn whole(&self, index: usize) -> CellSet {
        self.grid.geometry.whole(index, self.bond(index))
    }

    /// Whether any of `cells` is falling for this cause.
    pub fn falls_by(&self, cells: CellSet, wanted: Cause) -> bool {
        let falls = |index| matches!(self.motion(index), Some(Motion::Falling { cause, .. }) if cause == wanted);
        (cells & self.grid.falling).any(falls)
    }

    /// Changes each of these cubes.
    pub fn update(
        &mut self,
        cells: CellSet,
        mut change: impl FnMut(&mut Cube, &mut Motion, &mut Marks),
    ) {
        for index in cells {
            let Some(entity) = self.grid.entity(index) else { continue };
            if let Ok((mut body, _, mut motion, mut marks)) = self.cubes.get_mut(entity) {
                change(&mut body.0, &mut motion, &mut marks);
                self.grid.set(index, Some((entity, body.0, *motion)));
            }
        }
    }

    pub fn set_motion(&mut self, cells: CellSet, to: Motion) {
        self.update(cells, |_, motion, _| *motion = to);
    }

    /// Moves these cubes all at once, so that they may take each other's cells.
    pub fn rearrange(&mut self, cells: CellSet, destination: impl Fn(usize) -> usize) {
        let movers: Vec<_> = cells
            .filter_map(|index| Some((self.grid.entity(index)?, destination(index))))
            .collect();
        cells.for_each(|index| self.grid.set(index, None));
        for (entity, index) in movers {
            if let Ok((body, mut place, motion, _)) = self.cubes.get_mut(entity) {
                place.0 = self.grid.geometry.cell(index);
                self.grid.set(index, Some((entity, body.0, *motion)));
            }
        }
    }

    pub fn despawn(&mut self, commands: &mut Commands, cells: CellSet) {
        for index in cells {
            if let Some(entity) = self.grid.entity(index) {
                commands.entity(entity).despawn();
            }
            self.grid.set(index, None);
        }
    }
}

/// The kinds of the cubes, and the hits that they have taken.
#[derive(SystemParam)]
pub(super) struct Kinds<'w, 's>(Query<'w, 's, (&'static Kind, Option<&'static Armor>)>);

impl Kinds<'_, '_> {
    /// Of the cube in a cell, unless it is plain.
    pub fn at(&self, grid: &Grid, index: usize) -> Option<(CubeId, u32)> {
        let (kind, armor) = self.0.get(grid.entity(index)?).ok()?;
        Some((kind.0, armor.map_or(0, |armor| armor.hits_taken)))
    }
}
