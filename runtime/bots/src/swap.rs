//! A player of swaps: of the moves that it notices, it makes the one that scores most, or that does most
//! for the stage's goals.

use rorocube_schemas::{
    limits,
    model::{BotProfile, Cell, Input, SwapSetup},
};
use rorocube_sim::{
    Random, Ticks,
    swap::{Foresight, Piece, Tray},
};

use crate::pursuit::{Pursuit, Seen};

pub(crate) struct Swapper {
    random: Random,
    /// The time since the pieces came to rest, or since the bot's last click.
    waited: Ticks,
    /// The second piece of the chosen swap, once the bot has clicked the first.
    second: Option<Cell>,
}

impl Swapper {
    pub fn new(random: Random) -> Self {
        Self { random, waited: Ticks::ZERO, second: None }
    }

    pub fn act(&mut self, tray: &Tray, profile: &BotProfile) -> Option<Input> {
        if !tray.is_settled() {
            (self.waited, self.second) = (Ticks::ZERO, None);
            return None;
        }
        let thought = if self.second.is_some() { Ticks::ZERO } else { profile.plan_ms.into() };
        if !self.waited.advance_to(thought + profile.key_ms.into()) {
            return None;
        }
        self.waited = Ticks::ZERO;
        if let Some(cell) = self.second.take() {
            return Some(Input::Pick(cell));
        }
        let state = tray.snapshot();
        if let Some(left_by_a_player) = state.picked {
            return Some(Input::Pick(left_by_a_player));
        }
        let (setup, now) = (tray.setup(), Foresight::of(tray));
        let mut noticed = now.pieces.swaps(&setup.terms.cubes, setup.rules.shortest_line);
        let boards = boards_to_imagine(profile, setup);
        while noticed.len() > profile.swap.notices.min(boards.isqrt()) as usize {
            noticed.remove(self.random.below(noticed.len() as u32) as usize);
        }
        let steps = if profile.swap.foresees { boards / noticed.len().max(1) as u32 } else { 1 };
        let is_simple = setup.is_simple();
        // Of swaps that score alike, the bot takes the lowest, which makes the most pieces fall.
        let (first, second) = noticed.into_iter().rev().max_by_key(|swap| {
            let after = now.after(*swap, setup, steps);
            if is_simple { points(&after) } else { worth(&after, setup, profile) }
        })?;
        let wrong = [Cell(first.0 + 1, first.1), Cell(first.0, first.1 + 1)]
            .into_iter()
            .find(|cell| *cell != second);
        let slips = self.random.below(100) < profile.slips.0;
        self.second = wrong.filter(|_| slips).or(Some(second));
        Some(Input::Pick(first))
    }
}

/// The profile's `search.nodes` counts boards no larger than those of turned cubes, so a larger tray uses them up sooner.
/// One that small costs little however many are imagined.
fn boards_to_imagine(profile: &BotProfile, setup: &SwapSetup) -> u32 {
    let (size, usual) = (setup.rules.board, limits::BOARD_CELLS as u32);
    let cells = u32::from(size.width) * u32::from(size.height);
    if cells > usual { (profile.search.nodes * usual / cells).max(1) } else { u32::MAX }
}

fn points(after: &Foresight) -> i64 {
    after.progress.tally.score.min(i64::MAX as u64 / 2) as i64
}

/// What the tray after a swap is worth, on a stage that asks for more than points.
fn worth(after: &Foresight, setup: &SwapSetup, profile: &BotProfile) -> i64 {
    let seen = |(cell, piece): (Cell, Piece)| {
        Some(Seen { cell, kind: setup.terms.cubes.of(piece.token)?, wear: piece.wear })
    };
    let cubes: Vec<_> = after.pieces.filled().filter_map(seen).collect();
    let items = cubes.iter().filter(|cube| cube.kind.takes().next().is_some()).count() as i64;
    let pursuit = Pursuit { objectives: setup.objectives(), progress: &after.progress, cubes };
    // Points are counted in lines of three, so that they weigh the same against goals under any ruleset.
    let (weights, line) = (&profile.weights, setup.rules.points_for(3).max(1) as i64);
    pursuit.worth(profile)
        + (points(after).saturating_mul(weights.solo.points.into()) / line)
        + items * i64::from(weights.item)
}
