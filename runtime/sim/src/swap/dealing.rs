//! Where new pieces come from: a new board, the fall after a clear, and a reshuffle.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, Jewel, SwapRules, SwapSetup};

use super::{Jewels, Tuning, lines::lines_up, moves};
use crate::{Matrix, Random, Stream, engine::Origin, rewind::Rewindable};

/// How many random boards are tried in search of one with a move. If none has a move, the next
/// reshuffle tries again.
const TRIES: usize = 100;

pub(super) fn plugin(world: &mut World, _: &mut Schedule) {
    let random = Random::new(world.resource::<Origin>().seed, Stream::Feed);
    world.insert_state(Dealer { random, dealt: 0 });
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Dealer {
    random: Random,
    /// The pieces that have entered from above.
    dealt: usize,
}

impl Dealer {
    /// Lets the pieces fall, and new ones in from above. Gives the longest fall, in rows.
    pub fn refill(&mut self, jewels: &mut Jewels, setup: &SwapSetup) -> u8 {
        let (before, size) = (jewels.read(), setup.rules.board);
        let under = |x, y| (0..y).filter(|y| before.get(Cell(x, *y)).is_some()).count() as u8;
        jewels.rearrange(|Cell(x, y)| Some(Cell(x, under(x, y))));
        let gaps = |x| size.height - under(x, size.height);
        for x in 0..size.width {
            for y in size.height - gaps(x)..size.height {
                let named =
                    setup.terms.dealt.get(self.dealt).and_then(|word| setup.rules.jewel(word));
                let jewel = named
                    .unwrap_or_else(|| Jewel(self.random.below(setup.rules.kinds.into()) as u8));
                jewels.spawn(Cell(x, y), jewel, Cell(x, y + gaps(x)));
                self.dealt += 1;
            }
        }
        (0..size.width).map(gaps).max().unwrap_or(0)
    }

    /// Rearranges the pieces so that there is no line and at least one move. If no such order
    /// is found, deals a new board.
    pub fn reshuffle(&mut self, jewels: &mut Jewels, rules: &SwapRules) {
        let before = jewels.read();
        match (0..TRIES).find_map(|_| self.reorder(&before, rules)) {
            Some(destinations) => _ = jewels.rearrange(|cell| destinations.get(cell)),
            None => {
                jewels.rearrange(|_| None);
                self.new_board(rules)
                    .filled()
                    .for_each(|(cell, jewel)| jewels.spawn(cell, jewel, cell));
            }
        }
    }

    /// Tries one random order, and returns each piece's new cell, indexed by its old cell. `None` if this try
    /// cannot avoid a line, or leaves no move.
    fn reorder(&mut self, before: &Matrix<Jewel>, rules: &SwapRules) -> Option<Matrix<Cell>> {
        let mut left: Vec<_> = before.filled().collect();
        let (mut board, mut destinations) = (Matrix::new(rules.board), Matrix::new(rules.board));
        for cell in rules.board.cells() {
            let first = self.random.below(left.len() as u32) as usize;
            let mut order = (0..left.len()).map(|step| (first + step) % left.len());
            let (from, jewel) =
                left.swap_remove(order.find(|at| is_safe(&board, cell, left[*at].1, rules))?);
            board.replace(cell, Some(jewel));
            destinations.replace(from, Some(cell));
        }
        moves(&board, rules.shortest_line).next().map(|_| destinations)
    }

    fn new_board(&mut self, rules: &SwapRules) -> Matrix<Jewel> {
        let mut board = Matrix::new(rules.board);
        for _ in 0..TRIES {
            board = Matrix::new(rules.board);
            for cell in rules.board.cells() {
                // Some kind is always safe: at most two would make a line here, and a ruleset
                // has at least three.
                let jewel = self.random.pick(
                    (0..rules.kinds)
                        .map(Jewel)
                        .filter(|jewel| is_safe(&board, cell, *jewel, rules)),
                );
                board.replace(cell, jewel);
            }
            if moves(&board, rules.shortest_line).next().is_some() {
                break;
            }
        }
        board
    }
}

fn is_safe(board: &Matrix<Jewel>, cell: Cell, jewel: Jewel, rules: &SwapRules) -> bool {
    !lines_up(board, cell, jewel, rules.shortest_line, |other| board.get(other))
}

/// Spawns the stage's drawn board, or else deals one.
pub(super) fn fill_board(tuning: Res<Tuning>, mut dealer: ResMut<Dealer>, mut jewels: Jewels) {
    let drawn = tuning.terms.board.as_ref().and_then(|drawing| tuning.rules.jewels(drawing).ok());
    for (cell, jewel) in drawn.unwrap_or_else(|| dealer.new_board(&tuning.rules).filled().collect())
    {
        jewels.spawn(cell, jewel, cell);
    }
}
