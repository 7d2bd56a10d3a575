//! One board, as a world and the schedule that runs it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Attack, Cell, Input, Setup};

use super::{
    Geometry, Happening, Origin, Snapshot, Tuning, Verdict, View, attacks::Attacks, board::Grid,
    dealing, feed::Feed, frame::Press, happening::Log, stage::Standing,
};
use crate::{
    Inspection,
    memory::{Keep, Memory},
};

/// One player's board.
pub struct Side {
    world: World,
    schedule: Schedule,
}

impl Side {
    pub(crate) fn new(setup: Arc<Setup>, seed: u64, side: usize) -> Self {
        let mut side = Self::empty(setup, seed, side);
        dealing::lay_out(&mut side.world);
        side
    }

    pub(crate) fn recalled(setup: Arc<Setup>, seed: u64, side: usize, memory: &Memory) -> Self {
        let mut side = Self::empty(setup, seed, side);
        memory.restore(&mut side.world);
        side
    }

    fn empty(setup: Arc<Setup>, seed: u64, side: usize) -> Self {
        let mut world = World::new();
        super::board::plugin(&mut world, Geometry::new(&setup.rules.board));
        world.insert_resource(Tuning(setup));
        world.insert_resource(Origin { seed, side });
        world.keep(Log::default());
        let schedule = super::schedule(&mut world);
        Self { world, schedule }
    }

    pub(crate) fn memory(&self) -> Memory {
        Memory::of(&self.world)
    }

    pub(crate) fn score(&self) -> u64 {
        self.world.resource::<super::Tally>().score
    }

    /// The cube in a column, at a row; or, given no row, in the waiting row.
    pub fn inspect(&self, column: u8, row: Option<u8>) -> Option<Inspection> {
        let grid = self.world.resource::<Grid>();
        let entity = match row {
            Some(row) if column < grid.geometry.width && row < grid.geometry.height => {
                grid.entity(grid.geometry.index(Cell(column, row)))?
            }
            Some(_) => return None,
            None => self.world.resource::<Feed>().row.get(usize::from(column))?.0,
        };
        Inspection::of(&self.world, entity)
    }

    pub(crate) fn step(&mut self, input: Option<Input>) {
        self.world.resource_mut::<Log>().0.clear();
        self.world.resource_mut::<Press>().0 = input;
        self.schedule.run(&mut self.world);
        // Nothing reads removals, and they would pile up for as long as the game lasts.
        self.world.clear_trackers();
    }

    pub(crate) fn receive(&mut self, attack: Attack) {
        self.world.resource_mut::<Attacks>().announce(attack);
    }

    pub(crate) fn retune(&mut self, setup: Arc<Setup>) {
        self.world.insert_resource(Tuning(setup));
        self.world.resource_mut::<Grid>().stirred = true;
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.world.resource::<Log>().0
    }

    /// Whether this side has won or lost by its own play.
    pub fn verdict(&self) -> Option<Verdict> {
        self.world.resource::<Standing>().verdict
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world)
    }

    /// What a person at this board could see.
    pub fn view(&self) -> View {
        View::of(self.snapshot())
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(&self) -> bool {
        self.snapshot().is_settled(self.world.resource::<Tuning>())
    }
}
