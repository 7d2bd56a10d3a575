//! Scripted attacks, at random gaps.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Between, Hazard, Seconds};

use crate::{
    Random, Ticks,
    stage::{Clock, Level},
    turn::{Tuning, attacks::Attacks, dealing::Dealer},
};

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(in crate::turn) struct Hazards {
    /// For each of the stage's hazards: the time since its last attack, and the random roll that sets the gap
    /// before its next. The roll is kept rather than the gap, because the gap's bounds can change meanwhile.
    timers: Vec<(Ticks, u32)>,
    pub quickened: Ticks,
    pub strengthened: u32,
}

impl Hazards {
    /// The coming ticks of the clock in which none attacks.
    pub fn lull(&self, tuning: &Tuning, level: &Level) -> Ticks {
        let timers = tuning.terms.hazards.iter().zip(&self.timers);
        timers
            .filter(|(hazard, _)| level.0 >= hazard.from_level)
            .map(|(hazard, (elapsed, roll))| elapsed.short_of(gap(hazard, self.quickened, *roll)))
            .fold(Ticks::FOREVER, Ticks::min)
    }

    /// Counts a tick of the clock during a lull.
    pub fn count(&mut self, hazards: &[Hazard], level: u32) {
        for (hazard, (elapsed, _)) in hazards.iter().zip(&mut self.timers) {
            *elapsed += Ticks((level >= hazard.from_level).into());
        }
    }
}

pub(super) fn run(
    (tuning, clock, level): (Res<Tuning>, Res<Clock>, Res<Level>),
    dealer: Res<Dealer>,
    mut hazards: ResMut<Hazards>,
    mut attacks: ResMut<Attacks>,
) {
    let Hazards { timers, quickened, strengthened } = &mut *hazards;
    timers.resize_with(tuning.terms.hazards.len(), || (Ticks::ZERO, attacks.random.roll()));
    for (hazard, (elapsed, roll)) in tuning.terms.hazards.iter().zip(timers) {
        if clock.running
            && level.0 >= hazard.from_level
            && elapsed.advance_to(gap(hazard, *quickened, *roll))
        {
            let Between(weakest, strongest) = hazard.strength;
            let strength = weakest + attacks.random.below((strongest - weakest).saturating_add(1));
            attacks.announce_scripted(strength.saturating_add(*strengthened), &tuning, &dealer);
            (*elapsed, *roll) = (Ticks::ZERO, attacks.random.roll());
        }
    }
}

fn gap(hazard: &Hazard, quickened: Ticks, roll: u32) -> Ticks {
    let bound = |usual: Seconds, shortest: Seconds| {
        (Ticks::from(usual) - quickened).max(shortest.min(usual).into())
    };
    let least = bound(hazard.gap_s.0, hazard.shortest_gap_s.0);
    let most = bound(hazard.gap_s.1, hazard.shortest_gap_s.1);
    least + Ticks(Random::scale(roll, (most - least).0 + 1))
}
