//! What a stage adds to the rules of swaps: its clock, its events and its verdict.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Effect, Seconds};

use super::{Doing, Happening, Log, Phase, Tuning, cascade::Cascade, dealing::Dealer};
use crate::{
    Loss, Standing, Tally, Verdict,
    events::{self, Answered, CubeEffects, Facts},
    grid::EntityGrid,
    kinds::{Counts, Kind},
    rewind::Rewindable,
    stage::{BoardVerdict, Clock, Judge, Level},
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    events::plugin(world);
    world.insert_state(Steps(0));
    if world.resource::<Tuning>().is_simple() {
        schedule.add_systems((run_clock, judge).chain().in_set(Phase::Stage));
    } else {
        schedule.add_systems((
            (run_clock, take_census, fire, judge_counted).chain().in_set(Phase::Stage),
            run_out_of_swaps.in_set(Phase::Limits),
        ));
    }
}

/// The step of the cascade's last clear, until the tray is still and that combo is told to the events.
#[derive(Resource, Clone, Debug, PartialEq)]
struct Steps(u32);

fn run_clock(tuning: Res<Tuning>, mut clock: ResMut<Clock>) {
    clock.tick(tuning.terms.clock_s, false);
}

/// A cascade is played out before any verdict, so that all of it counts.
fn judge(tuning: Res<Tuning>, grid: Res<EntityGrid>, cascade: Res<Cascade>, mut judge: Judge) {
    if cascade.doing == Doing::Nothing {
        let standing = judge.standing(tuning.terms.clock_s, grid.count());
        judge.rule(standing, &tuning.terms.goals, false, || false);
    }
}

/// The same on a stage that reads the counts.
fn judge_counted(
    (tuning, counts): (Res<Tuning>, Res<Counts>),
    (grid, cascade): (Res<EntityGrid>, Res<Cascade>),
    mut judge: Judge,
) {
    if cascade.doing == Doing::Nothing {
        let standing = judge.standing(tuning.terms.clock_s, grid.count());
        judge.rule_counted((&counts, standing), &tuning.objectives(), false, || false);
    }
}

fn take_census(pieces: Query<&Kind>, mut counts: ResMut<Counts>) {
    counts.take_census(pieces.iter().map(|kind| kind.0));
}

fn run_out_of_swaps(
    (tuning, counts, cascade): (Res<Tuning>, Res<Counts>, Res<Cascade>),
    log: Res<Log>,
    mut verdict: ResMut<BoardVerdict>,
) {
    let has_none = counts.turns_left(&tuning.terms.goals) == Some(0) || cascade.is_stuck();
    if has_none && !log.awaits_judgement() && cascade.doing == Doing::Nothing {
        verdict.0.get_or_insert(Verdict::Lost(Loss::OutOfTurns));
    }
}

/// Runs the effects that pieces have asked for, and then those of the stage's events.
fn fire(
    (tuning, grid, cascade): (Res<Tuning>, Res<EntityGrid>, Res<Cascade>),
    (mut answered, mut asked, mut steps): (ResMut<Answered>, ResMut<CubeEffects>, ResMut<Steps>),
    (mut tally, mut level, mut clock): (ResMut<Tally>, ResMut<Level>, ResMut<Clock>),
    (mut counts, mut dealer, mut log): (ResMut<Counts>, ResMut<Dealer>, ResMut<Log>),
) {
    let standing = Standing::new(&tally, &level, &clock, tuning.terms.clock_s, grid.count());
    let mut facts =
        Facts { counted: Some((&counts, standing)), ..Facts::new(&tally, &level, &clock) };
    for happening in &log.0 {
        match happening {
            Happening::Cleared(lines, step) => {
                facts.burst = Some(lines.iter().map(|line| line.cells.len() as u32).collect());
                steps.0 = *step;
            }
            Happening::Kind(event) => facts.cubes.push(*event),
            _ => {}
        }
    }
    facts.combo =
        (cascade.doing == Doing::Nothing && steps.0 > 0).then(|| std::mem::take(&mut steps.0));
    let (own, asked) =
        (answered.answer(&tuning.terms.events, &facts), std::mem::take(&mut asked.0));
    let room = grid.0.size().cells().count();
    for (effect, n) in asked.iter().map(|effect| (effect, 0)).chain(own) {
        match *effect {
            Effect::AddSeconds(scale) if tuning.terms.clock_s.is_some() => {
                clock.earned += Seconds(scale.of(n)).into();
                log.push(Happening::TimeAdded(Seconds(scale.of(n))));
            }
            Effect::AddPoints(scale) => {
                tally.score = tally.score.saturating_add(scale.of(n).into())
            }
            Effect::LevelUp => level.0 = level.0.saturating_add(1),
            Effect::Give(reward) => dealer.owed.push_back(reward.kind()),
            Effect::DropCubes(kind, count) => dealer.owed.extend((0..count).map(|_| kind)),
            Effect::ConvertCubes(kind, count) => {
                dealer.conversions.extend((0..count).map(|_| kind))
            }
            _ => counts.take_effect(effect),
        }
        // Any more than a trayful would only pile up.
        dealer.owed.truncate(room);
        dealer.conversions.truncate(room);
    }
}
