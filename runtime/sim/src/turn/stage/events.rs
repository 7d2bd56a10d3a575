//! A stage's events: extra time, escalation and gifts.

use bevy_ecs::{prelude::*, system::SystemParam};
use rorocube_schemas::model::{Attack, AttackKind, Effect, FrameShape, Seconds};

use super::hazards::Hazards;
use crate::{
    Standing, Tally,
    events::{Answered, CubeEffects, Facts},
    kinds::Counts,
    stage::{Clock, Level},
    turn::{
        Happening, Tuning, attacks::Attacks, board::Grid, dealing::Dealer, feed::Feed,
        happening::Log, rewards::Rewards,
    },
};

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
    for (effect, n) in answered.answer(&tuning.terms.events, &targets.facts()) {
        targets.apply(effect, n, &tuning);
    }
}

/// The same on a stage that reads the counts, where cubes may have asked for effects too. Theirs come first.
pub(super) fn fire_counted(
    (tuning, grid): (Res<Tuning>, Res<Grid>),
    (mut answered, mut asked): (ResMut<Answered>, ResMut<CubeEffects>),
    mut counts: ResMut<Counts>,
    mut targets: EffectTargets,
) {
    let EffectTargets { tally, level, clock, .. } = &targets;
    let standing = Standing::new(tally, level, clock, tuning.terms.clock_s, grid.cubes().size());
    let facts = Facts { counted: Some((&counts, standing)), ..targets.facts() };
    let (own, asked) =
        (answered.answer(&tuning.terms.events, &facts), std::mem::take(&mut asked.0));
    for (effect, n) in asked.iter().map(|effect| (effect, 0)).chain(own) {
        counts.take_effect(effect);
        targets.apply(effect, n, &tuning);
    }
}

impl EffectTargets<'_> {
    fn facts(&self) -> Facts<'_> {
        let mut facts = Facts::new(&self.tally, &self.level, &self.clock);
        for happening in &self.log.0 {
            match happening {
                Happening::Cleared(clear) => {
                    facts.burst = Some(clear.chains.iter().map(|chain| chain.size()).collect())
                }
                Happening::ComboEnded(steps) => facts.combo = Some(*steps),
                Happening::Kind(event) => facts.cubes.push(*event),
                _ => {}
            }
        }
        facts
    }

    fn apply(&mut self, effect: &Effect, n: u32, tuning: &Tuning) {
        let attack = |kind, amount| Attack { kind, amount, ms: 0, shape: FrameShape::Square };
        match effect {
            // A cube that gives time may be met on a stage that has no clock.
            Effect::AddSeconds(_) if tuning.terms.clock_s.is_none() => {}
            Effect::AddSeconds(scale) => {
                let time = Seconds(scale.of(n));
                self.clock.earned += time.into();
                self.log.push(Happening::TimeAdded(time));
            }
            Effect::AddPoints(scale) => {
                self.tally.score = self.tally.score.saturating_add(scale.of(n).into())
            }
            Effect::SpeedStep => self.feed.steps_gained = self.feed.steps_gained.saturating_add(1),
            Effect::PauseFeed(time) => self.feed.paused += (*time).into(),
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
            Effect::DropCubes(kind, count) => {
                self.attacks.announce(attack(AttackKind::Drop(*kind), *count))
            }
            Effect::ConvertCubes(kind, count) => {
                self.attacks.announce(attack(AttackKind::Infect(*kind), *count))
            }
            // These change only the counts.
            Effect::AddTurns(_) | Effect::LoseStage => {}
        }
    }
}
