//! Cubes that act if they are left on the board.

use bevy_ecs::prelude::*;

use super::ActionTargets;
use crate::{
    kinds::{Aftermath, Beat, Fate, Kind, KindEvent, Timer, Wear},
    stage::BoardVerdict,
    turn::{
        Happening, Motion, Tuning,
        board::{CubeCell, Maker},
        happening::Log,
        stillness::Stillness,
    },
};

/// Whether timers set off what is under way. Timers do not count such bursts, or they could set each other off
/// for ever.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(in crate::turn) struct Echo(pub bool);

pub(super) fn count(
    (tuning, log, stillness): (Res<Tuning>, Res<Log>, Stillness),
    mut echo: ResMut<Echo>,
    mut timers: Query<(&Kind, &mut Timer), With<CubeCell>>,
) {
    let has_turned = log.0.contains(&Happening::TurnBegan);
    echo.0 &= !has_turned;
    let beats = [(Beat::Tick, !stillness.is_clearing()), (Beat::Turn, has_turned)];
    for (kind, mut timer) in &mut timers {
        for (beat, _) in beats.into_iter().filter(|(_, has_come)| *has_come) {
            timer.count(beat, tuning.cubes.get(kind.0));
        }
    }
}

/// Counts a burst that has just begun. It comes before the burst's hits, so that no cube counts the burst that made it.
pub(super) fn count_bursts(
    (tuning, log, echo): (Res<Tuning>, Res<Log>, Res<Echo>),
    mut timers: Query<(&Kind, &mut Timer), With<CubeCell>>,
) {
    if log.0.contains(&Happening::BurstBegan) && (!echo.0 || log.0.contains(&Happening::TurnBegan))
    {
        timers
            .iter_mut()
            .for_each(|(kind, mut timer)| timer.count(Beat::Burst, tuning.cubes.get(kind.0)));
    }
}

/// Counts a turn that has just begun, for the cubes in it.
pub(super) fn count_moves(
    (tuning, log): (Res<Tuning>, Res<Log>),
    mut timers: Query<(&Kind, &Motion, &mut Timer)>,
) {
    let turning = timers.iter_mut().filter(|(_, motion, _)| **motion == Motion::Turning);
    for (kind, _, mut timer) in turning.take_while(|_| log.0.contains(&Happening::TurnBegan)) {
        timer.count(Beat::Move, tuning.cubes.get(kind.0));
    }
}

pub(super) fn act(
    (tuning, verdict, stillness): (Res<Tuning>, Res<BoardVerdict>, Stillness),
    mut echo: ResMut<Echo>,
    mut timers: Query<(&Kind, &mut Timer)>,
    mut targets: ActionTargets,
    commands: Commands,
) {
    let board = &targets.board;
    if verdict.0.is_some() || !stillness.is_still(&board.grid) {
        return;
    }
    let mut runs_out = |index: &usize| {
        let cube = board.grid.entity(*index).and_then(|entity| timers.get_mut(entity).ok());
        let Some((kind, mut timer)) = cube else { return false };
        let Some(kind) = tuning.cubes.get(kind.0) else { return false };
        let is_due = Wear::of(None, Some(&timer)).countdown(kind) == Some(0);
        if is_due && kind.timer.as_ref().is_some_and(|it| it.repeats()) {
            timer.elapsed = 0;
        }
        is_due
    };
    let due: Vec<_> =
        board.grid.filled.filter(&mut runs_out).map(|it| board.geometry().cell(it)).collect();
    echo.0 = !due.is_empty();
    if due.is_empty() {
        return;
    }
    let mut aftermath = Aftermath::new(board.free_tokens());
    aftermath.blocked = board.grid.bonded.map(|index| board.geometry().cell(index)).collect();
    for cell in due {
        let Some(kind) = aftermath.time_out(cell, &tuning.cubes) else { continue };
        targets.counts.of_mut(kind).timed_out += 1;
        targets.log.push(Happening::Kind(KindEvent { cell, kind, what: Fate::TimedOut }));
    }
    targets.take_on(&mut Maker { commands, kinds: &tuning.cubes }, aftermath);
    targets.board.grid.stirred = true;
}
