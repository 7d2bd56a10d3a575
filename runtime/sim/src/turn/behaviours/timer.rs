//! Cubes that act if they are left on the board.

use bevy_ecs::prelude::*;

use super::ActionTargets;
use crate::{
    kinds::{Aftermath, Beat, Fate, Kind, KindEvent, Timer, Wear},
    stage::BoardVerdict,
    turn::{
        Happening, Tuning,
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
    let has_cleared = log.0.iter().any(|happening| matches!(happening, Happening::Cleared(_)));
    echo.0 &= !has_turned;
    let beats = [
        (Beat::Tick, !stillness.is_clearing()),
        (Beat::Turn, has_turned),
        (Beat::Burst, has_cleared && !echo.0),
    ];
    for (kind, mut timer) in &mut timers {
        let awaited = tuning.cubes.get(kind.0).and_then(|kind| Beat::awaited_by(kind));
        if awaited.is_some_and(|(beat, _)| beats.contains(&(beat, true))) {
            timer.elapsed = timer.elapsed.saturating_add(1);
        }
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
    for cell in due {
        let event = |kind| Happening::Kind(KindEvent { cell, kind, what: Fate::TimedOut });
        targets.log.0.extend(aftermath.time_out(cell, &tuning.cubes).map(event));
    }
    targets.take_on(&mut Maker { commands, kinds: &tuning.cubes }, aftermath);
    targets.board.grid.stirred = true;
}
