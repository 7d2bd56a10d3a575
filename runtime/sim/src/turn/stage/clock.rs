//! The stage's clock.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Setup;

use crate::{
    Ticks,
    turn::{Tuning, chains::Burst},
};

#[derive(Resource, Clone, Default)]
pub struct Clock {
    /// Since the start, shakes and all.
    pub played: Ticks,
    /// What the clock has counted.
    pub counted: Ticks,
    /// Extra time earned.
    pub earned: Ticks,
    /// Whether it counted this tick.
    pub running: bool,
}

impl Clock {
    pub fn left(&self, setup: &Setup) -> Option<Ticks> {
        Some(Ticks::from(setup.terms.clock_s?) + self.earned - self.counted)
    }
}

pub(super) fn run(tuning: Res<Tuning>, burst: Res<Burst>, mut clock: ResMut<Clock>) {
    clock.played += Ticks(1);
    let stopped = burst.is_shaking() && tuning.rules.chains.stops_clock;
    clock.running = !stopped && clock.left(&tuning) != Some(Ticks::ZERO);
    if clock.running {
        clock.counted += Ticks(1);
    }
}
