//! Finding chains, and starting a burst.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{ChainRules, Color, Hit};

use super::{
    CellSet, Geometry, Happening, Matchable, Motion, Phase, Tuning,
    attacks::Attacks,
    board::{Board, Grid, Kinds, Marks},
    combos::Combo,
    happening::Log,
    joining::Reaching,
};
use crate::{Ticks, kinds::color_near, rewind::Rewindable};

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
    /// The cubes that have just been hit and will last, each with the colour of the chain that hit it.
    pub strikes: Vec<(usize, Hit, Color)>,
    /// The points of the kinds that this burst has changed.
    pub bonus: u64,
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

    /// The coming ticks in which no cube joins, and the shake does not end.
    pub fn lull(&self, rules: &ChainRules) -> Ticks {
        let touches = self.touching.iter().map(|(_, time)| time.short_of(rules.join_ms));
        let taking = self.chains.iter().filter(|chain| !chain.claimed.is_empty());
        let takes = taking.map(|chain| chain.since_taken.short_of(rules.take_ms));
        let end = self.is_shaking().then(|| self.elapsed.short_of(self.length(rules)));
        touches.chain(takes).chain(end).fold(Ticks::FOREVER, Ticks::min)
    }

    /// Counts a tick of a lull.
    pub fn count(&mut self) {
        let taking = self.chains.iter_mut().filter(|chain| !chain.claimed.is_empty());
        let times = self.touching.iter_mut().map(|(_, time)| time).chain([&mut self.elapsed]);
        times.chain(taking.map(|chain| &mut chain.since_taken)).for_each(|time| *time += Ticks(1));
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

/// The complete groups among the resting cubes.
pub(super) fn groups(board: &Board, rules: &ChainRules) -> Vec<(Color, CellSet)> {
    let (grid, wild) = (&board.grid, board.grid.traits.wild);
    let tails = (grid.resting & grid.bonded).filter(|index| !board.cube(*index).is_anchor());
    let by_color = Color::ALL.map(|color| (grid.matching(color) - wild) & grid.resting);
    Matchable { by_color, wild: wild & grid.resting, counted: grid.resting - tails.collect() }
        .groups(rules.cubes, &board.geometry())
}

/// A chain for each cube that its timer has kindled, and that is in none of these groups.
fn kindled(board: &Board, groups: &[(Color, CellSet)]) -> Vec<(Color, CellSet)> {
    let loose = groups.iter().fold(board.grid.resting, |rest, (_, cells)| rest - *cells);
    let chain = |index| {
        let color = color_near(&board.free_tokens(), board.geometry().cell(index)).color()?;
        Some((color, CellSet::one(index)))
    };
    loose.filter(|index| board.marks(*index).kindled).filter_map(chain).collect()
}

fn start(
    tuning: Res<Tuning>,
    attacks: Res<Attacks>,
    mut burst: ResMut<Burst>,
    mut combo: ResMut<Combo>,
    mut board: Board,
    kinds: Kinds,
    mut log: ResMut<Log>,
) {
    let drop_comes_first = combo.step == 0 && !attacks.due.is_empty();
    if drop_comes_first {
        return;
    }
    let mut groups = groups(&board, &tuning.rules.chains);
    if !board.grid.is_simple {
        groups.extend(kindled(&board, &groups));
    }
    for (color, cells) in groups {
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
    let marked =
        board.grid.filled.filter(|index| board.marks(*index) != Marks::default()).collect();
    board.update(marked, |_, motion, marks| {
        *marks = Marks { kindled: marks.kindled && *motion != Motion::Resting, ..Marks::default() }
    });
    board.grid.stirred = false;
    if burst.is_shaking() {
        // `combos.rs` has already ended any combo that this burst does not continue, so the
        // step can just go up.
        combo.step += 1;
        log.push(Happening::BurstBegan);
        Reaching { board: &mut board, kinds: &kinds, table: &tuning.cubes }
            .reach_out(&mut burst, &mut log);
    }
}
