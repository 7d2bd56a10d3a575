//! The end of a shake: the burst clears, scores and attacks.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::ScoreRules;

use super::{
    CellSet, Clear, ClearedChain, Happening, Motion, Phase, Tuning,
    board::{Board, Kinds},
    chains::{self, Burst, Chain},
    combos::Combo,
    gravity,
    happening::Log,
    rewards::Rewards,
    turning::Turns,
};
use crate::{
    Tally,
    kinds::{Counts, Fate, KindEvent},
};

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule.add_systems(clear.run_if(is_over).in_set(Phase::Clearing));
}

pub(super) fn is_over(tuning: Res<Tuning>, burst: Res<Burst>) -> bool {
    burst.is_shaking()
        && burst.elapsed >= burst.length(&tuning.rules.chains)
        && !burst.has_pending_join()
}

/// What a burst with chains of these sizes scores at this step of a combo.
pub fn burst_points(rules: &ScoreRules, sizes: impl Iterator<Item = u32>, step: u32) -> u64 {
    let (count, sum) =
        sizes.fold((0, 0), |(count, sum), size| (count + 1, sum + u64::from(rules.chain.of(size))));
    (sum * u64::from(if count > 1 { rules.together } else { 1 })).saturating_mul(step.into())
}

fn clear(
    (tuning, turns, combo): (Res<Tuning>, Res<Turns>, Res<Combo>),
    mut burst: ResMut<Burst>,
    (mut board, kinds): (Board, Kinds),
    (mut tally, mut counts): (ResMut<Tally>, ResMut<Counts>),
    mut rewards: ResMut<Rewards>,
    mut commands: Commands,
    mut log: ResMut<Log>,
) {
    let rules = &tuning.rules;
    let Burst { chains, mut bonus, .. } = std::mem::take(&mut *burst);
    let shaking = chains.iter().fold(CellSet::EMPTY, |all, chain| all | chain.cells);
    let cells: CellSet = shaking.filter(|index| !board.marks(*index).struck).collect();
    let mut cleared = Vec::new();
    for index in cells {
        let (cell, kind) =
            (board.geometry().cell(index), kinds.at(&board.grid, index).map(|it| it.0));
        counts.note_cleared(cell, board.cube(index).color.map(Into::into), kind);
        bonus += kind.and_then(|id| tuning.cubes.get(id)).map_or(0, |kind| u64::from(kind.points));
        cleared.extend(kind.map(|kind| KindEvent { cell, kind, what: Fate::Cleared }));
    }
    let sizes = chains.iter().map(|chain| chain.cells.size());
    let largest = sizes.clone().max().unwrap_or(0);
    let points = burst_points(&rules.score, sizes, combo.step).saturating_add(bonus);
    tally.note(points, cells.size(), largest, combo.step);
    let record = |chain: &Chain| ClearedChain {
        color: chain.color,
        cubes: chain.cells.map(|index| (board.geometry().cell(index), board.cube(index))).collect(),
    };
    log.push(Happening::Cleared(Clear {
        step: combo.step,
        points,
        chains: chains.iter().map(record).collect(),
    }));
    log.0.extend(cleared.into_iter().map(Happening::Kind));
    for chain in &chains {
        log.0.extend(
            tuning.attacks.sent_by(chain.color, chain.cells.size(), largest).map(Happening::Sent),
        );
        if chain.waited && tuning.turn_limit.is_none() {
            rewards.earn(&rules.rewards.waited, &mut log);
        }
    }

    for (_, group) in chains::groups(&board, &rules.chains) {
        board.update(group, |_, _, marks| marks.waited = true);
    }
    board.set_motion(shaking - cells, Motion::Resting);
    board.despawn(&mut commands, cells);
    gravity::drop_into(&mut board, cells, turns.solid, rules);
}
