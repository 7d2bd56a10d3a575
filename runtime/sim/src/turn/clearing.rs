//! The end of a shake: the burst clears, scores and attacks.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::ScoreRules;

use super::{
    CellSet, Clear, ClearedChain, Happening, Phase, Tuning,
    board::Board,
    chains::{self, Burst, Chain},
    combos::Combo,
    gravity,
    happening::Log,
    rewards::Rewards,
    turning::Turns,
};
use crate::Tally;

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule.add_systems(clear.run_if(is_over).in_set(Phase::Clearing));
}

fn is_over(tuning: Res<Tuning>, burst: Res<Burst>) -> bool {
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
    mut board: Board,
    mut tally: ResMut<Tally>,
    mut rewards: ResMut<Rewards>,
    mut commands: Commands,
    mut log: ResMut<Log>,
) {
    let rules = &tuning.rules;
    let chains = std::mem::take(&mut *burst).chains;
    let cells = chains.iter().fold(CellSet::EMPTY, |all, chain| all | chain.cells);
    let sizes = chains.iter().map(|chain| chain.cells.size());
    let largest = sizes.clone().max().unwrap_or(0);
    let points = burst_points(&rules.score, sizes, combo.step);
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
    board.despawn(&mut commands, cells);
    gravity::drop_into(&mut board, cells, turns.solid, rules);
}
