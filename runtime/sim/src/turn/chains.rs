//! Finding chains, and starting a burst.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{ChainRules, Color, Cube};

use super::{
    CellSet, Geometry, Happening, Motion, Phase, Tuning,
    attacks::Attacks,
    board::{Board, Grid, Marks},
    combos::Combo,
    happening::Log,
    joining,
};
use crate::{Ticks, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Burst::default());
    let may_start = |grid: Res<Grid>, burst: Res<Burst>| {
        grid.stirred && grid.falling.is_empty() && !burst.is_shaking()
    };
    schedule.add_systems(start.run_if(may_start).in_set(Phase::Chains));
}

/// The chains that shake, if any do.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Burst {
    /// Kept in the order of their lowest, then leftmost, cells.
    pub chains: Vec<Chain>,
    pub elapsed: Ticks,
    /// How many joins by touch have lengthened the shake.
    pub joins: u32,
    /// Cubes that touch a chain of their colour, and for how long they have.
    pub touching: Vec<(CellSet, Ticks)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Chain {
    pub color: Color,
    pub cells: CellSet,
    /// Whether the chain's group was already complete before the last clear, and so had to wait for it.
    pub waited: bool,
    /// Cubes that have just entered, whose items have yet to fire.
    pub fresh: CellSet,
    /// The greys and items' targets that the chain has claimed, in the order that they will join. Each entry
    /// is a whole cube, pair or rock.
    pub claimed: VecDeque<CellSet>,
    /// The time since a claimed cube last joined.
    pub since_taken: Ticks,
}

impl Burst {
    pub fn is_shaking(&self) -> bool {
        !self.chains.is_empty()
    }

    /// How long the burst shakes in all, including the time that joins have added.
    pub fn length(&self, rules: &ChainRules) -> Ticks {
        Ticks::from(rules.shake_ms) + Ticks::from(rules.join_adds_ms) * self.joins
    }

    pub fn has_pending_join(&self) -> bool {
        !self.touching.is_empty() || self.chains.iter().any(|chain| !chain.claimed.is_empty())
    }

    /// Moves the burst's cells up a row, when the stack rises.
    pub fn rise(&mut self, geometry: &Geometry) {
        let touching = self.touching.iter_mut().map(|(cells, _)| cells);
        let chained = self
            .chains
            .iter_mut()
            .flat_map(|chain| chain.claimed.iter_mut().chain([&mut chain.cells]));
        touching.chain(chained).for_each(|cells| *cells = geometry.up(*cells));
    }
}

/// The groups among `cubes` that are large enough to be chains, from the lowest, then leftmost.
pub(super) fn groups_among(
    cubes: impl Iterator<Item = (usize, Cube)>,
    geometry: &Geometry,
    rules: &ChainRules,
) -> Vec<(Color, CellSet)> {
    let (mut by_color, mut counted) = ([CellSet::EMPTY; Color::ALL.len()], CellSet::EMPTY);
    for (index, cube) in cubes {
        if let Some(color) = cube.color {
            by_color[color as usize] |= CellSet::one(index);
        }
        if cube.is_anchor() {
            counted |= CellSet::one(index);
        }
    }
    let mut groups = Vec::new();
    for (color, mut left) in Color::ALL.into_iter().zip(by_color) {
        while !left.is_empty() {
            let group = geometry.flood(left.first(), left);
            left = left - group;
            if (group & counted).size() >= rules.cubes {
                groups.push((color, group));
            }
        }
    }
    groups.sort_by_key(|(_, cells)| cells.first().0);
    groups
}

/// The complete groups among the resting cubes.
pub(super) fn groups(board: &Board, rules: &ChainRules) -> Vec<(Color, CellSet)> {
    groups_among(
        board.grid.resting.map(|index| (index, board.cube(index))),
        &board.geometry(),
        rules,
    )
}

fn start(
    tuning: Res<Tuning>,
    attacks: Res<Attacks>,
    mut burst: ResMut<Burst>,
    mut combo: ResMut<Combo>,
    mut board: Board,
    mut log: ResMut<Log>,
) {
    let drop_comes_first = combo.step == 0 && !attacks.due.is_empty();
    if drop_comes_first {
        return;
    }
    for (color, cells) in groups(&board, &tuning.rules.chains) {
        let waited = { cells }.any(|index| board.marks(index).waited);
        board.set_motion(cells, Motion::Shaking);
        burst.chains.push(Chain {
            color,
            cells,
            waited,
            fresh: cells,
            claimed: VecDeque::new(),
            since_taken: Ticks::ZERO,
        });
    }
    board.update(board.grid.filled, |_, _, marks| *marks = Marks::default());
    board.grid.stirred = false;
    if burst.is_shaking() {
        // `combos.rs` has already ended any combo that this burst does not continue, so the
        // step can just go up.
        combo.step += 1;
        log.push(Happening::BurstBegan);
        joining::reach_out(&mut burst, &mut board, &mut log);
    }
}
