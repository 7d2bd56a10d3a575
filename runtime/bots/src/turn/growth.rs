//! How a forecast's chains grow. Joins come in rounds, as they do in the rules when a touch and a take
//! last equally long; otherwise a cube that two chains race for may be given to the wrong one.

use std::collections::VecDeque;

use rorocube_schemas::model::{Blow, ChainRules, Color, Hit, Matching, Source};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, item_targets},
};
use smallvec::SmallVec;

use super::{Forecast, behaviours::Strike, planes::narrowed};

struct Growing {
    color: Color,
    cells: CellSet,
    /// Cubes whose items have yet to fire.
    fresh: CellSet,
    claimed: VecDeque<CellSet>,
}

/// Makes every join that is coming. The `fresh` cubes have only now entered their chains.
#[inline]
pub(crate) fn grow(forecast: &mut Forecast, fresh: CellSet, rules: &ChainRules) {
    let (board, geometry) = (&forecast.board, &forecast.geometry);
    let can_grow = narrowed!(board, board.filled(), geometry, |planes| {
        let (free, greys) = (!planes.word(forecast.shaking), planes.greys());
        let can_reach = |&(color, cells): &(Color, CellSet)| {
            planes.beside(planes.word(cells)) & (planes.of_color(color) | greys) & free != 0
        };
        planes.word(fresh) & planes.items() != 0 || forecast.chains.iter().any(can_reach)
    });
    if can_grow || !board.specials.is_empty() {
        grow_in_rounds(forecast, fresh, rules);
    }
}

#[inline(never)]
fn grow_in_rounds(forecast: &mut Forecast, fresh: CellSet, rules: &ChainRules) {
    let start =
        |(color, cells)| Growing { color, cells, fresh: cells & fresh, claimed: VecDeque::new() };
    let mut chains: SmallVec<[_; 3]> = forecast.chains.drain(..).map(start).collect();
    let mut spent = Ticks::ZERO;
    loop {
        merge(&mut chains, forecast);
        if forecast.ledger.is_some() {
            let mut strikes = Vec::new();
            chains.iter_mut().for_each(|chain| chain.reach_out(forecast, &mut strikes));
            strikes.into_iter().for_each(|strike| forecast.strike(strike));
        } else {
            chains.iter_mut().for_each(|chain| chain.claim(forecast));
        }
        let mut grew = false;
        for chain in &mut chains {
            let (board, geometry) = (&forecast.board, &forecast.geometry);
            let mut touching =
                (geometry.beside(chain.cells) & board.matching(chain.color)) - forecast.shaking;
            if !touching.is_empty() {
                touching = board.whole(touching, geometry);
                forecast.left +=
                    Ticks::from(rules.join_adds_ms) * (touching - board.tails(geometry)).size();
            }
            chain.fresh = touching | chain.claimed.pop_front().unwrap_or_default();
            if !chain.fresh.is_empty() {
                chain.cells |= chain.fresh;
                forecast.shaking |= chain.fresh;
                forecast.board.absorb(chain.fresh, chain.color);
                grew = true;
            }
        }
        if !grew {
            break;
        }
        spent += rules.take_ms.into();
    }
    forecast.left = forecast.left.max(spent);
    forecast.chains.extend(chains.into_iter().map(|chain| (chain.color, chain.cells)));
}

impl Growing {
    /// Locks its items' targets, then the greys that it touches.
    fn claim(&mut self, forecast: &mut Forecast) {
        let Forecast { board, geometry, shaking, .. } = forecast;
        let fired =
            (self.fresh & board.items()).filter_map(|index| Some((board.item(index)?, index)));
        let targets = fired.flat_map(|(item, index)| {
            item_targets(item, index, board.of_color(self.color), geometry)
        });
        for index in targets.chain(geometry.beside(self.cells) & board.greys()) {
            if (board.filled() - *shaking).has(index) {
                let whole = board.whole(CellSet::one(index), geometry);
                *shaking |= whole;
                self.claimed.push_back(whole);
            }
        }
    }

    /// The same on a stage that is not simple, where a cube may last through a hit.
    fn reach_out(&mut self, forecast: &mut Forecast, strikes: &mut Vec<Strike>) {
        let geometry = forecast.geometry;
        for index in self.fresh & forecast.board.specials.cells(|_| true) {
            let is_kindled = forecast.board.specials.at(index).is_some_and(|cube| cube.is_kindled);
            if !is_kindled && self.lasts(forecast, index, Hit::Chain, strikes) {
                continue;
            }
            for target in self.targets(forecast, index).unwrap_or_default() {
                self.hit(forecast, target, Hit::Item, strikes);
            }
        }
        let specials = &forecast.board.specials;
        let greys = geometry.beside(self.cells) & specials.matching(Matching::ByTouch);
        let beside = geometry.beside(
            self.cells - specials.cells(|it| it.is_struck || it.matches == Matching::Never),
        );
        for index in
            (greys | beside & specials.cells(|_| true)) - forecast.board.matching(self.color)
        {
            if let Some(hit) = forecast.kind_at(index).map(|kind| kind.hit_by_touch()) {
                self.hit(forecast, index, hit, strikes);
            }
        }
    }

    /// The cells that the cube at `index` takes, in order.
    fn targets(&self, forecast: &Forecast, index: usize) -> Option<Vec<usize>> {
        let (geometry, kinds) = (&forecast.geometry, &forecast.ledger.as_ref()?.kinds);
        let source = Source {
            cell: geometry.cell(index),
            token: forecast.board.token(index)?,
            color: self.color.into(),
        };
        let at = |cell| forecast.board.token(geometry.index(cell));
        let cells = forecast
            .kind_at(index)?
            .takes()
            .flat_map(|reach| reach.cells(source, (geometry.size(), kinds), at));
        Some(cells.map(|cell| geometry.index(cell)).collect())
    }

    fn lasts(
        &self,
        forecast: &mut Forecast,
        index: usize,
        hit: Hit,
        strikes: &mut Vec<Strike>,
    ) -> bool {
        let lasts = matches!(forecast.blow(index, hit), Blow::Dents | Blow::Changes(_));
        if let Some(cube) = forecast.board.specials.at_mut(index).filter(|_| lasts) {
            cube.is_struck = true;
            strikes.push((index, hit, self.color));
        }
        lasts
    }

    fn hit(&mut self, forecast: &mut Forecast, index: usize, hit: Hit, strikes: &mut Vec<Strike>) {
        let is_struck = forecast.board.specials.at(index).is_some_and(|cube| cube.is_struck);
        if (forecast.board.filled() - forecast.shaking).has(index)
            && !is_struck
            && forecast.kind_at(index).is_none_or(|kind| !kind.resists(hit, self.color.into()))
            && !self.lasts(forecast, index, hit, strikes)
            && forecast.blow(index, hit) == Blow::Clears
        {
            let whole = forecast.board.whole(CellSet::one(index), &forecast.geometry);
            forecast.shaking |= whole;
            self.claimed.push_back(whole);
        }
    }
}

fn merge(chains: &mut SmallVec<[Growing; 3]>, forecast: &Forecast) {
    if chains.len() < 2 {
        return;
    }
    chains.sort_by_key(|chain| chain.cells.first().0);
    let mut first = 0;
    while let Some(chain) = chains.get(first) {
        let meets = |other: &Growing| {
            other.color == chain.color && forecast.geometry.beside(chain.cells).meets(other.cells)
        };
        match chains[first + 1..].iter().position(meets) {
            Some(offset) => {
                let absorbed = chains.remove(first + 1 + offset);
                chains[first].cells |= absorbed.cells;
                chains[first].fresh |= absorbed.fresh;
                chains[first].claimed.extend(absorbed.claimed);
            }
            None => first += 1,
        }
    }
}
