//! One board, as a world and the schedule that runs it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Attack, Input, Setup};

use super::{
    Geometry, Happening, Origin, Snapshot, Tuning, Verdict, View, attacks::Attacks, board::Grid,
    dealing, frame::Press, happening::Log, stage::Standing,
};

/// One player's board.
pub struct Side {
    world: World,
    schedule: Schedule,
}

impl Side {
    pub(crate) fn new(setup: Arc<Setup>, seed: u64, side: usize) -> Self {
        let mut world = World::new();
        world.insert_resource(Grid::new(Geometry::new(&setup.rules.board)));
        world.insert_resource(Tuning(setup));
        world.insert_resource(Origin { seed, side });
        world.init_resource::<Log>();
        let schedule = super::schedule(&mut world);
        dealing::lay_out(&mut world);
        Self { world, schedule }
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
