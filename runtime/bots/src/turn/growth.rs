//! How a forecast's chains grow. Joins come in rounds, as they do in the rules when a touch and a take
//! last equally long; otherwise a cube that two chains race for may be given to the wrong one.

use std::collections::VecDeque;

use rorocube_schemas::model::{ChainRules, Color};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, item_targets},
};

use super::Forecast;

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
    let can_reach = |(color, cells): &(Color, CellSet)| {
        geometry.beside(*cells).meets((board.of_color(*color) | board.greys()) - forecast.shaking)
    };
    if fresh.meets(board.items()) || forecast.chains.iter().any(can_reach) {
        grow_in_rounds(forecast, fresh, rules);
    }
}

fn grow_in_rounds(forecast: &mut Forecast, fresh: CellSet, rules: &ChainRules) {
    let start =
        |(color, cells)| Growing { color, cells, fresh: cells & fresh, claimed: VecDeque::new() };
    let mut chains: Vec<_> = forecast.chains.drain(..).map(start).collect();
    let mut spent = Ticks::ZERO;
    loop {
        merge(&mut chains, forecast);
        chains.iter_mut().for_each(|chain| chain.claim(forecast));
        let mut grew = false;
        for chain in &mut chains {
            let touching =
                forecast.geometry.beside(chain.cells) & forecast.board.of_color(chain.color);
            let touching = forecast.board.whole(touching - forecast.shaking, &forecast.geometry);
            forecast.left += Ticks::from(rules.join_adds_ms)
                * (touching - forecast.board.tails(&forecast.geometry)).size();
            chain.fresh = touching | chain.claimed.pop_front().unwrap_or_default();
            chain.cells |= chain.fresh;
            forecast.shaking |= chain.fresh;
            forecast.board.recolor(chain.fresh, chain.color);
            grew |= !chain.fresh.is_empty();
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
}

fn merge(chains: &mut Vec<Growing>, forecast: &Forecast) {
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
