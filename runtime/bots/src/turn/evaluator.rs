//! The searching bots' aim: a weighted sum of what a board will score and what it will leave.

use std::{borrow::Cow, sync::Arc};

use rorocube_schemas::model::{
    AttackKind, AttackWeights, BotProfile, ClearWeights, Color, Effect, Goal, Rules, Trigger,
    TurnSetup,
};
use rorocube_sim::{Ticks, turn::CellSet};

use super::{
    Forecast,
    search::{Aim, Spent},
};
use crate::pursuit::{Pursuit, goal_weight};

/// Larger chains and deeper combos are valued as if they were this size.
const LARGEST: u32 = 24;
/// The points that one `points` weight stands for.
const POINTS_UNIT: i64 = 10;
/// Rows further above the safe height than this add no more danger.
const DEEPEST_DANGER: u32 = 8;
/// How much higher a drop of rocks can make a column.
const DROP_ROWS: u8 = 2;

pub(crate) struct Evaluator {
    rules: Arc<Rules>,
    /// The stage, unless it is simple, where points and time serve every goal.
    pursued: Option<TurnSetup>,
    profile: Arc<BotProfile>,
    clears: ClearWeights,
    safe_rows: u8,
    /// What a chain's cubes, extra time and attack are worth, indexed by the chain's size and
    /// then its colour.
    chain_worth: Vec<[i64; Color::ALL.len()]>,
    /// What a combo's extra time is worth, indexed by the combo's steps.
    combo_worth: Vec<i64>,
}

impl Evaluator {
    pub fn new(setup: &TurnSetup, profile: Arc<BotProfile>, drop_coming: bool) -> Self {
        let safe_rows =
            profile.stack.level_above.saturating_sub(if drop_coming { DROP_ROWS } else { 0 });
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
        let pursued = (!setup.objectives().is_simple()).then(|| setup.clone());
        Self {
            rules: setup.rules.clone(),
            pursued,
            profile,
            clears,
            safe_rows,
            chain_worth,
            combo_worth,
        }
    }

    /// The worth of the cubes left on the board: the chains that they promise, and the danger
    /// of their height.
    fn prospects(&self, forecast: &Forecast) -> i64 {
        let (weights, Forecast { board, geometry, .. }) = (&self.profile.weights, forecast);
        let (filled, bonded) = (board.cubes(), board.bonded(geometry));
        let links = board.links(filled - bonded, geometry);
        let rows_above = (self.safe_rows..geometry.height).map(|y| filled & geometry.rows_from(y));
        let rows_above = (0..DEEPEST_DANGER).zip(rows_above.take_while(|cubes| !cubes.is_empty()));
        // A cube k rows above the safe height is in k of these sets, whose weights 1, 2, 6, 18…
        // add up to 3^(k - 1).
        let danger = rows_above.map(|(k, cubes)| (3_u32.pow(k) - 3_u32.pow(k) / 3) * cubes.size());
        let steps =
            (geometry.left(filled) - filled).size() + (geometry.right(filled) - filled).size();
        let features = [
            (weights.touching, links.across.size() + links.upward.size()),
            (weights.three, links.joints(geometry).0.size()),
            (weights.item, board.items().size()),
            (weights.bonded, bonded.size()),
            (weights.danger, danger.sum()),
            (weights.uneven, steps),
        ];
        features.into_iter().map(|(weight, count)| i64::from(weight) * i64::from(count)).sum()
    }

    /// The worth of how near the board is to the stage's goals, and of the cubes of kinds that are left on it.
    fn pursuit(&self, forecast: &Forecast) -> Option<i64> {
        let (board, geometry) = (&forecast.board, &forecast.geometry);
        let marked = forecast.progress()?.counts.marked.iter().map(|cell| geometry.index(*cell));
        // A chain takes several turns to gather, so one that has begun on a marked cell is worth something already.
        let (marked, links) = (marked.collect::<CellSet>(), board.links(board.cubes(), geometry));
        let linked =
            links.across | links.upward | geometry.right(links.across) | geometry.up(links.upward);
        let begun = (marked & linked).size()
            + (marked & geometry.beside(links.joints(geometry).0) & linked).size();
        let (objectives, progress) = (self.pursued.as_ref()?.objectives(), forecast.progress()?);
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
    fn worth(&self, forecast: &Forecast, mut spent: Spent) -> i64 {
        let (weights, mut forecast) = (&self.profile.weights, Cow::Borrowed(forecast));
        let mut worth = 0;
        spent.shaking += forecast.left;
        while forecast.is_shaking() {
            let step = forecast.step;
            let points = forecast.points(&self.rules).min(u32::MAX.into()) as i64;
            worth +=
                points * i64::from(self.clears.points) / POINTS_UNIT + i64::from(self.clears.burst);
            worth += if step > 1 { self.clears.combo.into() } else { 0 };
            for (color, cells) in &forecast.chains {
                worth += self.chain_worth[cells.size().min(LARGEST) as usize][*color as usize];
            }
            spent.idle += forecast.to_mut().clear(&self.rules);
            if forecast.step <= step {
                worth += self.combo_worth[step.min(LARGEST) as usize];
            }
        }
        let time = i64::from(spent.idle.0) * i64::from(weights.second)
            + i64::from(spent.shaking.0) * i64::from(weights.shaking_second);
        worth
            + time / i64::from(Ticks::PER_SECOND)
            + self.prospects(&forecast)
            + self.pursuit(&forecast).unwrap_or(0)
    }
}
