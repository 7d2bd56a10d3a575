//! The priority list: one aim at a time, the first that applies. It weighs nothing against anything.

use std::sync::Arc;

use rorocube_schemas::model::{Color, Rules, StackHabits};
use rorocube_sim::turn::CellSet;

use super::{
    Forecast,
    search::{Aim, Spent},
};

/// Works down the list, remembering whether it is part-way through levelling.
#[derive(Default)]
pub(crate) struct Priorities {
    /// While the bot is levelling the stack, the stack's excess height at its previous plan.
    levelling: Option<i64>,
}

impl Priorities {
    pub fn aim(
        &mut self,
        forecast: &Forecast,
        habits: &StackHabits,
        rules: &Arc<Rules>,
    ) -> Arc<dyn Aim> {
        let tall = forecast.heights().filter(|&height| height > habits.level_above).count();
        let excess = excess(forecast, habits.level_to);
        // The bot keeps levelling while the excess height shrinks, and otherwise takes another
        // aim before trying again.
        let levels = match self.levelling {
            Some(before) => excess > 0 && excess < before,
            None => (1..=2).contains(&tall),
        };
        self.levelling = levels.then_some(excess);
        if levels {
            Arc::new(Level(habits.level_to))
        } else if forecast.is_shaking() {
            Arc::new(Feed(rules.clone()))
        } else {
            Arc::new(Gather::easiest(forecast, rules.chains.cubes))
        }
    }
}

/// Packs `figures` into one rank, the first counting most. Of boards that tie, the quicker to
/// reach ranks higher.
fn ranked(figures: [i64; 3], spent: Spent) -> i64 {
    const ROOM: i64 = 1 << 14;
    figures.into_iter().fold(0, |rank, figure| (rank + figure) * ROOM)
        - i64::from((spent.idle + spent.shaking).0)
}

fn excess(forecast: &Forecast, level: u8) -> i64 {
    forecast.heights().map(|height| i64::from(height.saturating_sub(level)).pow(2)).sum()
}

/// The sum of the distances that the `wanted` nearest cubes of `others` must move to touch `cluster`.
fn distance(forecast: &Forecast, cluster: CellSet, mut others: CellSet, mut wanted: u32) -> i64 {
    let (mut ring, mut total) = (cluster, 0);
    for _ in 0..forecast.geometry.width + forecast.geometry.height {
        ring |= forecast.geometry.beside(ring);
        wanted = wanted.saturating_sub((others & ring).size());
        others = others - ring;
        if wanted == 0 {
            break;
        }
        total += i64::from(wanted);
    }
    total
}

/// Brings tall columns down to this height.
struct Level(u8);

impl Aim for Level {
    fn worth(&self, forecast: &mut Forecast, spent: Spent) -> i64 {
        ranked([0, 0, -excess(forecast, self.0)], spent)
    }
}

/// Gathers a chain around one cube, nearest cubes first.
struct Gather {
    seed: CellSet,
    color: Color,
    cubes: u32,
}

impl Gather {
    fn easiest(forecast: &Forecast, cubes: u32) -> Self {
        let around = |index| {
            Some(Self { seed: CellSet::one(index), color: forecast.board.color(index)?, cubes })
        };
        let easiest = forecast
            .board
            .filled()
            .filter_map(around)
            .min_by_key(|gather| gather.work_left(forecast));
        easiest.unwrap_or(Self { seed: CellSet::EMPTY, color: Color::Red, cubes })
    }

    fn work_left(&self, forecast: &Forecast) -> i64 {
        let same = forecast.board.of_color(self.color);
        let cluster = forecast.geometry.flood(self.seed & same, same);
        let wanted =
            self.cubes.saturating_sub((cluster - forecast.board.tails(&forecast.geometry)).size());
        distance(
            forecast,
            cluster,
            (same - cluster) - forecast.board.bonded(&forecast.geometry),
            wanted,
        )
    }
}

impl Aim for Gather {
    fn worth(&self, forecast: &mut Forecast, spent: Spent) -> i64 {
        ranked(
            if forecast.is_shaking() { [0, 1, 0] } else { [0, 0, -self.work_left(forecast)] },
            spent,
        )
    }
}

/// While cubes shake: brings more of their colour, and then arranges a combo.
struct Feed(Arc<Rules>);

impl Aim for Feed {
    fn worth(&self, forecast: &mut Forecast, spent: Spent) -> i64 {
        let nearest = |&(color, cells): &(Color, CellSet)| {
            distance(forecast, cells, forecast.board.of_color(color) - forecast.shaking, 1)
        };
        let nearest = forecast.chains.iter().map(nearest).min().unwrap_or(0);
        let (size, step) = (forecast.shaking.size(), forecast.step);
        forecast.clear(&self.0);
        ranked([size.into(), (forecast.step > step).into(), -nearest], spent)
    }
}
