//! Earned items, on their way into the waiting row.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Direction, Item, Reward};

use super::{Happening, Origin, Phase, board::Body, feed::Feed, happening::Log};
use crate::{Random, Stream, rewind::Rewindable};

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

fn grant(feed: Res<Feed>, mut rewards: ResMut<Rewards>, mut bodies: Query<&mut Body>) {
    for (entity, _) in &feed.row {
        let Some(&reward) = rewards.owed.front() else { return };
        let Some(mut body) = bodies.get_mut(*entity).ok().filter(|body| body.0.item.is_none())
        else {
            continue;
        };
        body.0.item = match reward {
            Reward::Arrow => rewards.random.pick(Direction::ALL.into_iter()).map(Item::Arrow),
            Reward::Cross => Some(Item::Cross),
            Reward::Sun => Some(Item::Sun),
        };
        rewards.owed.pop_front();
    }
}
