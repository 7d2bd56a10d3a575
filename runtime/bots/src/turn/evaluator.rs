//! The searching bots' aim: a weighted sum of what a board will score and what it will leave.

use std::sync::Arc;

use rorocube_schemas::model::{
    AttackKind, AttackWeights, BotProfile, ClearWeights, Color, Effect, Goal, Trigger, TurnSetup,
};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, Geometry},
};

use super::{
    Forecast,
    planes::{Links, Planes, Word, narrowed},
    search::{Aim, Spent},
};
use crate::pursuit::{Pursuit, goal_weight};

/// Larger chains and deeper combos are valued as if they were this size.
const LARGEST: u32 = 24;
/// The points that one `points` weight stands for.
const POINTS_UNIT: i64 = 10;
/// Rows further above the safe height than this add no more danger.
const DEEPEST_DANGER: usize = 8;
/// How much higher a drop of rocks can make a column.
const DROP_ROWS: u8 = 2;

pub(crate) struct Evaluator {
    setup: Arc<TurnSetup>,
    profile: Arc<BotProfile>,
    clears: ClearWeights,
    /// The cells from the safe height up, then those from the next row, and so on, each with its weight.
    high_rows: [(CellSet, u32); DEEPEST_DANGER],
    /// What a chain's cubes, extra time and attack are worth, indexed by the chain's size and
    /// then its colour.
    chain_worth: Vec<[i64; Color::ALL.len()]>,
    /// What a combo's extra time is worth, indexed by the combo's steps.
    combo_worth: Vec<i64>,
}

impl Evaluator {
    pub fn new(setup: &Arc<TurnSetup>, profile: Arc<BotProfile>, drop_coming: bool) -> Self {
        let safe_rows =
            profile.stack.level_above.saturating_sub(if drop_coming { DROP_ROWS } else { 0 });
        let high_rows = std::array::from_fn(|k| {
            let (rows, power) = (safe_rows.saturating_add(k as u8), 3_u32.pow(k as u32));
            (Geometry::new(&setup.rules.board).rows_from(rows), power - power / 3)
        });
        let weights = &profile.weights;
        let mut clears = if setup.duel { &weights.duel } else { &weights.solo }.clone();
        let goals = Goal::leaves(&setup.terms.goals);
        let wants_points =
            goals.iter().any(|(_, goal)| matches!(goal, Goal::Score(_) | Goal::Combo(_)));
        if !goals.is_empty() && !wants_points && !setup.objectives().is_simple() {
            // A long combo is worth many goal cubes in points, and would keep the bot from them.
            (clears.points, clears.combo, clears.burst) = (0, 0, clears.burst / 2);
        }
        let time = |n, counts: &dyn Fn(&Trigger) -> bool| {
            let effects = setup
                .terms
                .events
                .iter()
                .filter(|event| counts(&event.when))
                .flat_map(|event| &event.then);
            let seconds = effects.map(|effect| {
                if let Effect::AddSeconds(scale) = effect { i64::from(scale.of(n)) } else { 0 }
            });
            seconds.sum::<i64>() * i64::from(weights.extra_second)
        };
        // Each cleared cube has a cost, since a cube that goes in a small chain is not there
        // for a large attack.
        let thrift = Color::ALL.map(|color| {
            let per_cube = (1..=LARGEST)
                .map(|n| attack_worth(setup, &weights.attacks, color, n) / i64::from(n));
            per_cube.max().unwrap_or(0) * i64::from(weights.thrift.0) / 100
        });
        let chain = |n: u32| {
            let time = time(n, &|when| matches!(when, Trigger::Chain(sizes) if sizes.contains(n)));
            Color::ALL.map(|color| {
                time + i64::from(n) * (i64::from(clears.cleared) - thrift[color as usize])
                    + attack_worth(setup, &weights.attacks, color, n)
            })
        };
        let combo = |n| time(n, &|when| matches!(when, Trigger::Combo(sizes) if sizes.contains(n)));
        let (chain_worth, combo_worth) =
            ((0..=LARGEST).map(chain).collect(), (0..=LARGEST).map(combo).collect());
        Self { setup: setup.clone(), profile, clears, high_rows, chain_worth, combo_worth }
    }

    pub fn is_for(&self, setup: &Arc<TurnSetup>, profile: &Arc<BotProfile>) -> bool {
        Arc::ptr_eq(&self.setup, setup) && Arc::ptr_eq(&self.profile, profile)
    }

    /// The worth of the cubes left on the board: the chains that they promise, and the danger
    /// of their height.
    fn prospects(&self, forecast: &Forecast) -> i64 {
        let Forecast { board, geometry, .. } = forecast;
        narrowed!(board, board.filled(), geometry, |planes| {
            self.prospects_of(&planes, Word::of(board.cubes()))
        })
    }

    #[inline]
    fn prospects_of<W: Word>(&self, planes: &Planes<W>, filled: W) -> i64 {
        let (weights, bonded) = (&self.profile.weights, planes.bonded());
        let links = planes.links(filled & !bonded);
        // A cube k rows above the safe height is in k of these sets, whose weights 1, 2, 6, 18… add up to 3^(k - 1).
        let high = self.high_rows.iter().map(|(rows, weight)| (filled & W::of(*rows), weight));
        let high = high.take_while(|(cubes, _)| *cubes != W::NONE);
        let danger = high.map(|(cubes, weight)| weight * cubes.size()).sum();
        let few = |cells: W| if cells == W::NONE { 0 } else { cells.size() };
        let features = [
            (weights.touching, links.across.size() + links.upward.size()),
            (weights.three, planes.joints(links).0.size()),
            (weights.item, few(planes.items())),
            (weights.bonded, few(bonded)),
            (weights.danger, danger),
            (weights.uneven, planes.steps(filled).size()),
        ];
        features.into_iter().map(|(weight, count)| i64::from(weight) * i64::from(count)).sum()
    }

    /// The worth of how near the board is to the stage's goals, and of the cubes of kinds that are left on it. A simple
    /// stage has none: there, points and time serve every goal.
    fn pursuit(&self, forecast: &Forecast) -> Option<i64> {
        let (board, geometry) = (&forecast.board, &forecast.geometry);
        let marked = forecast.progress()?.counts.marked.iter().map(|cell| geometry.index(*cell));
        // A chain takes several turns to gather, so one that has begun on a marked cell is worth something already.
        let (marked, planes) = (marked.collect::<CellSet>().0, board.planes::<u128>(geometry));
        let links @ Links { across, upward } = planes.links(board.cubes().0);
        let linked = marked & (across | upward | planes.right(across) | planes.up(upward));
        let begun = linked.size() + (linked & planes.beside(planes.joints(links).0)).size();
        let (objectives, progress) = (self.setup.objectives(), forecast.progress()?);
        let cubes: Vec<_> = forecast.seen().collect();
        let items = cubes.iter().filter(|cube| cube.kind.takes().next().is_some()).count() as i64;
        Some(
            Pursuit { objectives, progress, cubes }.worth(&self.profile)
                + items * i64::from(self.profile.weights.item)
                + i64::from(begun) * goal_weight(&self.profile) / 4,
        )
    }
}

fn attack_worth(setup: &TurnSetup, weights: &AttackWeights, color: Color, cells: u32) -> i64 {
    let worth = setup.attacks.sent_by(color, cells, cells).map(|attack| {
        let (weight, count) = match attack.kind {
            AttackKind::Grey => (weights.grey, attack.amount),
            // A cube of a kind is taken to be as much trouble as a rock's cell.
            AttackKind::Drop(_) | AttackKind::Infect(_) => {
                (weights.grey.max(weights.rocks / 4), attack.amount)
            }
            AttackKind::Fence => (weights.fence, attack.amount),
            AttackKind::Glue => (weights.glue, attack.amount),
            AttackKind::Rocks => (weights.rocks, attack.amount),
            AttackKind::Blind => (weights.blind, 1),
            AttackKind::BigFrame => (weights.big_frame, 1),
            AttackKind::Reverse => (weights.reverse, 1),
        };
        i64::from(weight) * i64::from(count)
    });
    if setup.duel { worth.sum() } else { 0 }
}

impl Aim for Evaluator {
    fn worth(&self, forecast: &mut Forecast, mut spent: Spent) -> i64 {
        let (weights, mut worth) = (&self.profile.weights, 0);
        spent.shaking += forecast.left;
        while forecast.is_shaking() {
            let step = forecast.step;
            let points = forecast.points(&self.setup.rules).min(u32::MAX.into()) as i64;
            worth +=
                points * i64::from(self.clears.points) / POINTS_UNIT + i64::from(self.clears.burst);
            worth += if step > 1 { self.clears.combo.into() } else { 0 };
            for (color, cells) in &forecast.chains {
                worth += self.chain_worth[cells.size().min(LARGEST) as usize][*color as usize];
            }
            spent.idle += forecast.clear(&self.setup.rules);
            if forecast.step <= step {
                worth += self.combo_worth[step.min(LARGEST) as usize];
            }
        }
        let time = i64::from(spent.idle.0) * i64::from(weights.second)
            + i64::from(spent.shaking.0) * i64::from(weights.shaking_second);
        worth
            + time / i64::from(Ticks::PER_SECOND)
            + self.prospects(forecast)
            + self.pursuit(forecast).unwrap_or(0)
    }
}
