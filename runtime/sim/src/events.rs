//! Which of a stage's events a tick sets off, in either family that has events.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{CubeId, Effect, Event, Seconds, Trigger};

use crate::{
    Standing, Tally, Ticks,
    kinds::{Counts, Fate, KindEvent},
    rewind::Rewindable,
    stage::{Clock, Level},
};

pub(crate) fn plugin(world: &mut World) {
    world.insert_state(Answered::default());
    world.insert_state(CubeEffects::default());
}

/// How things stood when events were last checked. What an event's effect changes is checked on the next tick, so
/// events cannot set each other off without end.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(crate) struct Answered {
    score: u64,
    level: u32,
    turns: u32,
    /// The positions of the events whose `Holds` held.
    holding: Vec<usize>,
}

/// The effects that cubes have asked for, which run with the next events.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(crate) struct CubeEffects(pub Vec<Effect>);

/// What happened in a tick, as triggers see it.
pub(crate) struct Facts<'a> {
    /// The size of each chain or line, if a burst cleared.
    pub burst: Option<Vec<u32>>,
    /// The steps of a combo that ended.
    pub combo: Option<u32>,
    pub cubes: Vec<KindEvent>,
    pub tally: &'a Tally,
    pub level: u32,
    pub clock: &'a Clock,
    /// `None` on a stage whose events read no counts.
    pub counted: Option<(&'a Counts, Standing)>,
}

impl<'a> Facts<'a> {
    /// Of a tick in which nothing happened but the passing of time.
    pub fn new(tally: &'a Tally, level: &Level, clock: &'a Clock) -> Self {
        Self {
            burst: None,
            combo: None,
            cubes: Vec::new(),
            tally,
            level: level.0,
            clock,
            counted: None,
        }
    }
}

impl Answered {
    /// Whether the score and the level are as they were when events were last checked.
    pub fn is_current(&self, tally: &Tally, level: &Level) -> bool {
        (self.score, self.level) == (tally.score, level.0)
    }

    /// Each effect that the tick sets off, with the number that it scales by: the chain's size, the combo's
    /// steps, or else 0.
    pub fn answer<'a>(&mut self, events: &'a [Event], facts: &Facts) -> Vec<(&'a Effect, u32)> {
        let holds = |index: &usize| match (&events[*index].when, &facts.counted) {
            (Trigger::Holds(goal), Some((counts, standing))) => counts.holds(standing, goal),
            _ => false,
        };
        let now = Self {
            score: facts.tally.score,
            level: facts.level,
            turns: facts.counted.map_or(0, |(counts, _)| counts.turns),
            holding: (0..events.len()).filter(holds).collect(),
        };
        let mut effects = Vec::new();
        for (index, event) in events.iter().enumerate() {
            for n in self.occasions((index, &event.when), &now, facts) {
                effects.extend(event.then.iter().map(|effect| (effect, n)));
            }
        }
        *self = now;
        effects
    }

    fn occasions(&self, (index, when): (usize, &Trigger), now: &Self, facts: &Facts) -> Vec<u32> {
        let once = |happened: bool| Vec::from_iter(happened.then_some(0));
        let each = |kind: CubeId, what| {
            let is_counted =
                |own| facts.counted.is_some_and(|(counts, _)| counts.counts_toward(own, kind));
            facts
                .cubes
                .iter()
                .filter(|it| it.what == what && is_counted(it.kind))
                .map(|_| 0)
                .collect()
        };
        match when {
            Trigger::Chain(sizes) => {
                facts.burst.iter().flatten().copied().filter(|n| sizes.contains(*n)).collect()
            }
            Trigger::Combo(sizes) => Vec::from_iter(facts.combo.filter(|n| sizes.contains(*n))),
            Trigger::EveryBursts(count) => {
                once(facts.burst.is_some() && facts.tally.bursts.is_multiple_of(*count))
            }
            Trigger::EverySeconds(seconds) => once(
                facts.clock.running
                    && facts.clock.counted.0.is_multiple_of(Ticks::from(Seconds(*seconds)).0),
            ),
            Trigger::AtScore(score) => {
                once(self.score < (*score).into() && now.score >= (*score).into())
            }
            Trigger::AtLevel(level) => once(self.level < *level && now.level >= *level),
            Trigger::EveryTurns(count) => {
                once(self.turns < now.turns && now.turns.is_multiple_of(*count))
            }
            Trigger::Cleared(kind) => each(*kind, Fate::Cleared),
            Trigger::Delivered(kind) => each(*kind, Fate::Delivered),
            Trigger::Holds(_) => {
                once(now.holding.contains(&index) && !self.holding.contains(&index))
            }
        }
    }
}
