//! One board of any family, as a world and the schedule that runs it.

use std::{ops::Deref, sync::Arc};

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Input;

use crate::{
    SavedBoard, Verdict,
    rewind::{Rewindable, State, WorldSnapshot},
    stage::{self, BoardVerdict},
};

/// The rules of a family whose boards are `bevy_ecs` worlds. It is implemented on the family's setup type.
pub(crate) trait WorldRules: Send + Sync + 'static {
    /// The events that its rules log.
    type Happening: State;

    /// Adds each rule's state and systems.
    fn plugin(world: &mut World, schedule: &mut Schedule);

    /// Makes the board that a stage starts with.
    fn lay_out(world: &mut World);
}

/// The stage and rules in force. A reload replaces this resource, and no other.
#[derive(Resource)]
pub(crate) struct Tuning<F: WorldRules>(pub Arc<F>);

impl<F: WorldRules> Deref for Tuning<F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.0
    }
}

/// Where a board's random streams start.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    pub seed: u64,
    pub side: usize,
}

/// This tick's press.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(crate) struct Press(pub Option<Input>);

/// This tick's happenings, in order.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Log<H: Send + Sync + 'static>(pub Vec<H>);

impl<H: Send + Sync> Log<H> {
    pub fn push(&mut self, happening: H) {
        self.0.push(happening);
    }
}

pub(crate) struct Engine {
    pub world: World,
    pub schedule: Schedule,
    /// A copy of the world's verdict after the last tick. The verdict is read far more often than it changes.
    pub verdict: Option<Verdict>,
    clear_log: fn(&mut World),
}

impl Engine {
    /// A board as it starts.
    pub fn new<F: WorldRules>(setup: &Arc<F>, origin: Origin) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.insert_resource(Tuning(setup.clone()));
        world.insert_resource(origin);
        world.insert_state(Press::default());
        world.insert_state(Log::<F::Happening>(Vec::new()));
        stage::plugin(&mut world);
        F::plugin(&mut world, &mut schedule);
        F::lay_out(&mut world);
        Self {
            verdict: world.resource::<BoardVerdict>().0,
            world,
            schedule,
            clear_log: |world| world.resource_mut::<Log<F::Happening>>().0.clear(),
        }
    }

    pub fn step(&mut self, input: Option<Input>) {
        (self.clear_log)(&mut self.world);
        self.world.resource_mut::<Press>().0 = input;
        self.schedule.run(&mut self.world);
        self.verdict = self.world.resource::<BoardVerdict>().0;
        // Nothing reads removals, and they would pile up for as long as the game lasts.
        self.world.clear_trackers();
    }

    pub fn save(&self) -> SavedBoard {
        SavedBoard::new(WorldSnapshot::of(&self.world))
    }

    pub fn restore(&mut self, saved: &SavedBoard) {
        if let Some(snapshot) = saved.get::<WorldSnapshot>() {
            snapshot.restore(&mut self.world);
            self.verdict = self.world.resource::<BoardVerdict>().0;
        }
    }

    pub fn retune<F: WorldRules>(&mut self, setup: &Arc<F>) {
        self.world.insert_resource(Tuning(setup.clone()));
    }
}
