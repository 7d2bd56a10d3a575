//! How a shaking chain grows: by touch, through greys, and by its items.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Blow, Color, CubeKinds, Hit, Item, LinkedKind, Source};

use super::{
    CellSet, Happening, Motion, Phase, Tuning,
    board::{Board, Kinds},
    chains::{Burst, Chain},
    happening::Log,
};
use crate::Ticks;

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule
        .add_systems(grow.run_if(|burst: Res<Burst>| burst.is_shaking()).in_set(Phase::Joining));
}

fn grow(
    tuning: Res<Tuning>,
    mut burst: ResMut<Burst>,
    mut board: Board,
    kinds: Kinds,
    mut log: ResMut<Log>,
) {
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
    Reaching { board: &mut board, kinds: &kinds, table: &tuning.cubes }.reach_out(burst, &mut log);
}

/// The board, as chains reach out over it.
pub(super) struct Reaching<'a, 'w, 's, 'kw, 'ks> {
    pub board: &'a mut Board<'w, 's>,
    pub kinds: &'a Kinds<'kw, 'ks>,
    pub table: &'a CubeKinds,
}

type Strikes = Vec<(usize, Hit, Color)>;

impl<'a> Reaching<'a, '_, '_, '_, '_> {
    /// Lets each chain claim or hit the cubes that it now reaches. A cube that two chains reach goes to
    /// the earlier chain.
    pub fn reach_out(&mut self, burst: &mut Burst, log: &mut Log) {
        merge(burst, self.board);
        let geometry = self.board.geometry();
        for chain in &mut burst.chains {
            for index in std::mem::take(&mut chain.fresh) {
                if !self.board.marks(index).kindled
                    && self.lasts(index, Hit::Chain, chain.color, &mut burst.strikes)
                {
                    continue;
                }
                let Some((kind, _)) = self.kind(index).filter(|it| it.0.takes().next().is_some())
                else {
                    continue;
                };
                let (cell, token) = (geometry.cell(index), self.board.cube(index).into());
                log.push(Happening::Fired(cell));
                for reach in kind.takes() {
                    let at = |cell| {
                        let index = geometry.index(cell);
                        self.board.grid.filled.has(index).then(|| self.board.cube(index).into())
                    };
                    let source = Source { cell, token, color: chain.color.into() };
                    for target in reach.cells(source, (geometry.size(), self.table), at) {
                        self.hit(chain, geometry.index(target), Hit::Item, &mut burst.strikes);
                    }
                }
            }
            let grid = &self.board.grid;
            let (greys, resting) = (geometry.beside(chain.cells) & grid.greys(), grid.resting);
            let beside = || {
                let leaving = chain.cells.filter(|index| !self.board.marks(*index).struck);
                geometry.beside(leaving.collect::<CellSet>() - grid.traits.unmatched) & resting
            };
            for index in if grid.is_simple { greys } else { greys | beside() } {
                let Some((kind, _)) = self.kind(index) else { continue };
                // A cube that is about to join by its colour is left to do so.
                if !self.board.grid.matching(chain.color).has(index) {
                    self.hit(chain, index, kind.hit_by_touch(), &mut burst.strikes);
                }
            }
        }
        note_touches(burst, self.board);
    }

    fn kind(&self, index: usize) -> Option<(&'a LinkedKind, u32)> {
        let (id, hits_taken) = self.kinds.at(&self.board.grid, index)?;
        Some((self.table.get(id)?, hits_taken))
    }

    fn blow(&self, index: usize, hit: Hit) -> Blow {
        self.kind(index).map_or(Blow::Clears, |(kind, hits_taken)| kind.blow(hit, hits_taken))
    }

    /// Whether a cube lasts through a hit. If so, the hit is noted for `behaviours/armor.rs` to carry out.
    fn lasts(&mut self, index: usize, hit: Hit, color: Color, strikes: &mut Strikes) -> bool {
        let lasts = matches!(self.blow(index, hit), Blow::Dents | Blow::Changes(_));
        if lasts {
            self.board.update(CellSet::one(index), |_, _, marks| marks.struck = true);
            strikes.push((index, hit, color));
        }
        lasts
    }

    /// Hits a cube outside the chain, and claims it if that clears it.
    fn hit(&mut self, chain: &mut Chain, index: usize, hit: Hit, strikes: &mut Strikes) {
        let is_open = self.board.grid.resting.has(index) && !self.board.marks(index).struck;
        if is_open
            && self.kind(index).is_none_or(|(kind, _)| !kind.resists(hit, chain.color.into()))
            && !self.lasts(index, hit, chain.color, strikes)
            && self.blow(index, hit) == Blow::Clears
        {
            let whole = self.board.whole(index);
            self.board.set_motion(whole, Motion::Locked);
            chain.claimed.push_back(whole);
        }
    }
}

/// Starts the time of each cube that has come to touch a chain of its colour, and drops those that no longer do.
fn note_touches(burst: &mut Burst, board: &Board) {
    let touching =
        burst.chains.iter().fold(CellSet::EMPTY, |all, chain| all | touchers(chain, board));
    burst.touching.retain(|(cells, _)| cells.meets(touching));
    for index in touching {
        if !burst.touching.iter().any(|(cells, _)| cells.has(index)) {
            burst.touching.push((board.whole(index), Ticks::ZERO));
        }
    }
}

/// The resting cubes that touch a chain and match its colour, other than those that the burst has hit already.
fn touchers(chain: &Chain, board: &Board) -> CellSet {
    let beside = board.geometry().beside(chain.cells);
    let matching = beside & board.grid.resting & board.grid.matching(chain.color);
    matching.filter(|index| !board.marks(*index).struck).collect()
}

fn join(chain: &mut Chain, cells: CellSet, board: &mut Board, log: &mut Log) {
    board.update(cells, |cube, motion, _| {
        *motion = Motion::Shaking;
        // A kind that has no colour keeps its own look. Only a grey takes one.
        if cube.color.is_some() || !matches!(cube.item, Some(Item::Kind(_))) {
            cube.color = Some(chain.color);
        }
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
