//! Earned items, on their way into the waiting row.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cube, Reward};

use super::{Happening, Origin, Phase, Tuning, board::Body, feed::Feed, happening::Log};
use crate::{
    Random, Stream,
    kinds::{self, Wear},
    rewind::Rewindable,
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let random = Random::new(world.resource::<Origin>().seed, Stream::Items);
    world.insert_state(Rewards { owed: VecDeque::new(), random });
    let is_owed = |rewards: Res<Rewards>| !rewards.owed.is_empty();
    schedule.add_systems(grant.run_if(is_owed).in_set(Phase::Gifts));
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Rewards {
    /// Items that have been earned, and wait for a cube in the waiting row to carry them.
    pub owed: VecDeque<Reward>,
    random: Random,
}

impl Rewards {
    pub fn earn(&mut self, rewards: &[Reward], log: &mut Log) {
        self.owed.extend(rewards);
        log.0.extend(rewards.iter().copied().map(Happening::Earned));
    }
}

fn grant(
    tuning: Res<Tuning>,
    mut feed: ResMut<Feed>,
    mut rewards: ResMut<Rewards>,
    mut bodies: Query<&mut Body>,
    mut commands: Commands,
) {
    for (entity, color) in &mut feed.row {
        let body = bodies.get_mut(*entity).ok().filter(|body| body.0.item.is_none());
        let Some((mut body, own)) = body.zip(*color) else { continue };
        let Some(reward) = rewards.owed.pop_front() else { return };
        let Some(kind) = tuning.cubes.get(reward.kind()) else { continue };
        body.0 = Cube::from(kinds::deal(kind, own.into(), &mut rewards.random));
        *color = body.0.color;
        kinds::equip(&mut commands.entity(*entity), Some(kind), Wear::default());
    }
}
