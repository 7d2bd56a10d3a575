//! How a shaking chain grows: by touch, through greys, and by its items.

use bevy_ecs::prelude::*;

use super::{
    CellSet, Happening, Motion, Phase, Tuning,
    board::Board,
    chains::{Burst, Chain},
    happening::Log,
    item_targets,
};
use crate::Ticks;

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule
        .add_systems(grow.run_if(|burst: Res<Burst>| burst.is_shaking()).in_set(Phase::Joining));
}

fn grow(tuning: Res<Tuning>, mut burst: ResMut<Burst>, mut board: Board, mut log: ResMut<Log>) {
    let (rules, burst) = (&tuning.rules.chains, &mut *burst);
    burst.elapsed = (burst.elapsed + Ticks(1)).min(burst.length(rules));

    for (cells, mut time) in std::mem::take(&mut burst.touching) {
        // The whole cube, pair or rock must match: a turn that takes one tick can leave another
        // shape in its cells.
        let touches = |chain: &&mut Chain| {
            (touchers(chain, &board) & cells).any(|index| board.whole(index) == cells)
        };
        let Some(chain) = burst.chains.iter_mut().find(touches) else {
            continue;
        };
        if time.advance_to(rules.join_ms) {
            join(chain, cells, &mut board, &mut log);
            burst.joins += 1;
        } else {
            burst.touching.push((cells, time));
        }
    }
    for chain in burst.chains.iter_mut().filter(|chain| !chain.claimed.is_empty()) {
        if let Some(cells) =
            chain.claimed.pop_front_if(|_| chain.since_taken.advance_to(rules.take_ms))
        {
            chain.since_taken = Ticks::ZERO;
            join(chain, cells, &mut board, &mut log);
        }
    }
    reach_out(burst, &mut board, &mut log);
}

/// Lets each chain claim the cubes that it now reaches. A cube that two chains reach goes to
/// the earlier chain.
pub(super) fn reach_out(burst: &mut Burst, board: &mut Board, log: &mut Log) {
    merge(burst, board);
    for chain in &mut burst.chains {
        for index in std::mem::take(&mut chain.fresh) {
            let Some(item) = board.cube(index).item else { continue };
            log.push(Happening::Fired(board.geometry().cell(index)));
            let same_color = board.grid.resting & board.grid.of_color(chain.color);
            for target in item_targets(item, index, same_color, &board.geometry()) {
                claim(chain, target, board);
            }
        }
        for index in board.geometry().beside(chain.cells) & board.grid.greys() {
            claim(chain, index, board);
        }
    }
    let touching =
        burst.chains.iter().fold(CellSet::EMPTY, |all, chain| all | touchers(chain, board));
    burst.touching.retain(|(cells, _)| cells.meets(touching));
    for index in touching {
        if !burst.touching.iter().any(|(cells, _)| cells.has(index)) {
            burst.touching.push((board.whole(index), Ticks::ZERO));
        }
    }
}

/// The resting cubes that touch a chain and have its colour.
fn touchers(chain: &Chain, board: &Board) -> CellSet {
    board.geometry().beside(chain.cells) & board.grid.resting & board.grid.of_color(chain.color)
}

fn claim(chain: &mut Chain, index: usize, board: &mut Board) {
    if board.grid.resting.has(index) {
        let whole = board.whole(index);
        board.set_motion(whole, Motion::Locked);
        chain.claimed.push_back(whole);
    }
}

fn join(chain: &mut Chain, cells: CellSet, board: &mut Board, log: &mut Log) {
    board.update(cells, |cube, motion, _| {
        (cube.color, *motion) = (Some(chain.color), Motion::Shaking)
    });
    chain.cells |= cells;
    chain.fresh |= cells;
    log.0.extend(cells.first().map(|index| Happening::Joined(board.geometry().cell(index))));
}

/// Makes one chain of any two of a colour that meet, and puts the chains in order.
fn merge(burst: &mut Burst, board: &Board) {
    let geometry = board.geometry();
    let meet = |a: &Chain, b: &Chain| a.color == b.color && geometry.beside(a.cells).meets(b.cells);
    let chains = &mut burst.chains;
    chains.sort_by_key(|chain| chain.cells.first().0);
    while let Some((first, second)) = (0..chains.len())
        .find_map(|a| Some((a, (a + 1..chains.len()).find(|&b| meet(&chains[a], &chains[b]))?)))
    {
        let absorbed = chains.remove(second);
        let chain = &mut chains[first];
        chain.cells |= absorbed.cells;
        chain.fresh |= absorbed.fresh;
        chain.waited |= absorbed.waited;
        chain.claimed.extend(absorbed.claimed);
    }
}
