//! A player of swaps: of the moves that it notices, it makes the one that scores most.

use rorocube_schemas::model::{BotProfile, Cell, Input, Jewel, SwapRules};
use rorocube_sim::{
    Matrix, Random, Ticks,
    swap::{Swap, Tray, lines, moves},
};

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

    pub fn act(&mut self, tray: &Tray, rules: &SwapRules, profile: &BotProfile) -> Option<Input> {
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
        let mut noticed: Vec<_> = moves(&state.jewels, rules.shortest_line).collect();
        while noticed.len() > profile.swap.notices as usize {
            noticed.remove(self.random.below(noticed.len() as u32) as usize);
        }
        // Of swaps that score alike, the bot takes the lowest, which makes the most pieces fall.
        let (first, second) = noticed
            .into_iter()
            .rev()
            .max_by_key(|swap| worth(&state.jewels, *swap, rules, profile.swap.foresees))?;
        let wrong = [Cell(first.0 + 1, first.1), Cell(first.0, first.1 + 1)]
            .into_iter()
            .find(|cell| *cell != second);
        let slips = self.random.below(100) < profile.slips.0;
        self.second = wrong.filter(|_| slips).or(Some(second));
        Some(Input::Pick(first))
    }
}

/// What a swap scores, as far as the pieces in sight can tell.
fn worth(board: &Matrix<Jewel>, (first, second): Swap, rules: &SwapRules, foresees: bool) -> u64 {
    let (mut board, mut points) = (board.clone(), 0);
    let moved = board.replace(first, board.get(second));
    board.replace(second, moved);
    loop {
        let found = lines(&board, rules.shortest_line);
        points += found.iter().map(|line| rules.points_for(line.cells.len() as u32)).sum::<u64>();
        if found.is_empty() || !foresees {
            return points;
        }
        found.iter().flat_map(|line| &line.cells).for_each(|cell| _ = board.replace(*cell, None));
        for x in 0..rules.board.width {
            let column: Vec<_> =
                (0..rules.board.height).filter_map(|y| board.replace(Cell(x, y), None)).collect();
            (0..).zip(column).for_each(|(y, jewel)| _ = board.replace(Cell(x, y), Some(jewel)));
        }
    }
}
