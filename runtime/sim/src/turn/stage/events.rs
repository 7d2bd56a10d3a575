//! A stage's events: extra time, escalation and gifts.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Effect, Seconds, Trigger};

use super::hazards::Hazards;
use crate::{
    Tally, Ticks,
    stage::{Clock, Level},
    turn::{
        Happening, Tuning, attacks::Attacks, dealing::Dealer, feed::Feed, happening::Log,
        rewards::Rewards,
    },
};

/// The score and level when events were last checked. Points or levels that an event's effect adds are
/// checked on the next tick, so events cannot set each other off without end.
#[derive(Resource, Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Answered {
    score: u64,
    level: u32,
}

/// All that an effect can change.
#[derive(SystemParam)]
pub(super) struct EffectTargets<'w> {
    clock: ResMut<'w, Clock>,
    level: ResMut<'w, Level>,
    tally: ResMut<'w, Tally>,
    feed: ResMut<'w, Feed>,
    dealer: ResMut<'w, Dealer>,
    rewards: ResMut<'w, Rewards>,
    attacks: ResMut<'w, Attacks>,
    hazards: ResMut<'w, Hazards>,
    log: ResMut<'w, Log>,
}

pub(super) fn fire(
    tuning: Res<Tuning>,
    mut answered: ResMut<Answered>,
    mut targets: EffectTargets,
) {
    let now = Answered { score: targets.tally.score, level: targets.level.0 };
    let before = std::mem::replace(&mut *answered, now);
    for event in &tuning.terms.events {
        for n in targets.occasions(&event.when, before, now) {
            event.then.iter().for_each(|effect| targets.apply(effect, n, &tuning));
        }
    }
}

impl EffectTargets<'_> {
    /// One number for each time that the trigger happened in this tick, which effects scale by: the chain's
    /// size, the combo's steps, or 0 for any other trigger.
    fn occasions(&self, trigger: &Trigger, before: Answered, now: Answered) -> Vec<u32> {
        let mut clears = self.log.0.iter().filter_map(|happening| match happening {
            Happening::Cleared(clear) => Some(clear),
            _ => None,
        });
        let once = |happened: bool| Vec::from_iter(happened.then_some(0));
        match trigger {
            Trigger::Chain(sizes) => clears
                .flat_map(|clear| &clear.chains)
                .map(|chain| chain.size())
                .filter(|&n| sizes.contains(n))
                .collect(),
            Trigger::Combo(sizes) => {
                let steps = |happening: &Happening| {
                    if let Happening::ComboEnded(steps) = happening { Some(*steps) } else { None }
                };
                self.log.0.iter().filter_map(steps).filter(|&n| sizes.contains(n)).collect()
            }
            Trigger::EveryBursts(count) => {
                once(clears.next().is_some() && self.tally.bursts.is_multiple_of(*count))
            }
            Trigger::EverySeconds(seconds) => once(
                self.clock.running
                    && self.clock.counted.0.is_multiple_of(Ticks::from(Seconds(*seconds)).0),
            ),
            Trigger::AtScore(score) => {
                once(before.score < (*score).into() && now.score >= (*score).into())
            }
            Trigger::AtLevel(level) => once(before.level < *level && now.level >= *level),
        }
    }

    fn apply(&mut self, effect: &Effect, n: u32, tuning: &Tuning) {
        match effect {
            Effect::AddSeconds(scale) => {
                let time = Seconds(scale.of(n));
                self.clock.earned += time.into();
                self.log.push(Happening::TimeAdded(time));
            }
            Effect::AddPoints(scale) => {
                self.tally.score = self.tally.score.saturating_add(scale.of(n).into())
            }
            Effect::SpeedStep => self.feed.steps_gained = self.feed.steps_gained.saturating_add(1),
            Effect::LevelUp => {
                self.level.0 = self.level.0.saturating_add(1);
                self.log.push(Happening::LevelUp);
            }
            Effect::AddColor(color) if self.dealer.added.contains(color) => {}
            Effect::AddColor(color) => self.dealer.added.push(*color),
            Effect::Give(reward) => self.rewards.earn(&[*reward], &mut self.log),
            Effect::Attack(strength) => {
                self.attacks.announce_scripted(*strength, tuning, &self.dealer)
            }
            Effect::QuickenAttacks(time) => self.hazards.quickened += (*time).into(),
            Effect::StrengthenAttacks(by) => {
                self.hazards.strengthened = self.hazards.strengthened.saturating_add(*by)
            }
        }
    }
}
