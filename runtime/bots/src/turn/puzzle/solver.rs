//! Breadth-first search, so that the first solution found has the fewest turns.

use std::{collections::HashSet, sync::Arc};

use rorocube_schemas::model::{Delay, Goal, LinkedKind, PuzzleTurn, TurnSetup};
use rorocube_sim::{Play, PlayerView, turn::SideView};

use super::position::{Fate, Position};
use crate::Forecast;

/// What a search comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// These turns win, and no shorter sequence does.
    Solved(Vec<PuzzleTurn>),
    /// Every way within the limit on turns has been tried.
    Unsolvable,
    /// The search could neither find a solution nor rule one out.
    GaveUp,
}

/// A search that can be done a little at a time.
pub struct Solver {
    setup: Arc<TurnSetup>,
    root: Position,
    turns_left: usize,
    /// Each position found, as the number of the position before it and the turn between them. Boards are not
    /// stored: each is rebuilt when its turns are tried, which costs little and saves much memory.
    found: Vec<(u32, PuzzleTurn)>,
    /// How many positions have had their turns tried, with the root as the first.
    expanded: usize,
    seen: HashSet<u128>,
    tried: u64,
    budget: u64,
}

impl Solver {
    /// The turns that a search may try unless it is told otherwise: a few seconds' worth.
    pub const BUDGET: u64 = 20_000_000;

    /// A search from the puzzle's current board, which must be still. `None` if the game is not a puzzle.
    pub fn new(play: &Play, budget: u64) -> Option<Self> {
        let PlayerView::Turn(side) = play.board(0)?.player_view()? else { return None };
        Self::seeing(side, budget)
    }

    pub(super) fn seeing(side: SideView, budget: u64) -> Option<Self> {
        let setup = side.setup();
        let root =
            Position { forecast: Forecast::of(&side.board(), &setup.rules), tally: side.tally() };
        Some(Self::at(
            root,
            setup.clone(),
            (setup.turn_limit? as usize).saturating_sub(side.turns_taken()),
            budget,
        ))
    }

    pub(super) fn at(
        mut root: Position,
        setup: Arc<TurnSetup>,
        turns_left: usize,
        budget: u64,
    ) -> Self {
        root.forecast.heed(&setup);
        let seen = HashSet::from([root.key(&setup)]);
        Self { setup, root, turns_left, found: Vec::new(), expanded: 0, seen, tried: 0, budget }
    }

    /// Whether a search can follow all that a puzzle's cubes do. It has no clock and no chance, and runs no stage
    /// effects, so where a cube needs those it gives up at once.
    pub fn can_model(setup: &TurnSetup) -> bool {
        let is_beyond_it = |kind: &LinkedKind| {
            kind.timer.as_ref().is_some_and(|timer| matches!(timer.after, Delay::Seconds(_)))
                || kind.actions().any(|action| !action.effects().is_empty())
        };
        // A position is kept only where it is first met, which would be wrong if being early could lose.
        let punishes_haste = |(_, goal): &(_, &Goal)| matches!(goal, Goal::WithinTurns(_));
        !setup.cubes.iter().any(is_beyond_it)
            && !Goal::leaves(&setup.terms.lose_when).iter().any(punishes_haste)
    }

    /// How many turns it has tried.
    pub fn tried(&self) -> u64 {
        self.tried
    }

    /// Tries about this many more turns, and gives the answer if that settles it.
    pub fn work(&mut self, turns: u64) -> Option<Answer> {
        if !Self::can_model(&self.setup) {
            return Some(Answer::GaveUp);
        }
        let until = self.tried.saturating_add(turns);
        while self.expanded <= self.found.len() && self.turns_left > 0 {
            if self.tried >= self.budget.min(until) {
                return (self.tried >= self.budget).then_some(Answer::GaveUp);
            }
            if let Some(solution) = self.expand() {
                return Some(Answer::Solved(solution));
            }
            self.expanded += 1;
        }
        // Forecasts make joins in rounds, which matches the real rules only if `join_ms` equals `take_ms`, or
        // there are no items or greys. Otherwise the search may have missed a solution.
        let (chains, board) = (&self.setup.rules.chains, &self.root.forecast.board);
        let is_exact = chains.join_ms == chains.take_ms
            || (board.items() | board.greys()).is_empty() && board.specials.is_empty();
        Some(if is_exact { Answer::Unsolvable } else { Answer::GaveUp })
    }

    fn expand(&mut self) -> Option<Vec<PuzzleTurn>> {
        let step_to = |node: u32| self.found.get((node as usize).checked_sub(1)?);
        let steps =
            std::iter::successors(step_to(self.expanded as u32), |(before, _)| step_to(*before));
        let mut path: Vec<_> = steps.map(|(_, turn)| *turn).collect();
        path.reverse();
        let mut position = self.root.clone();
        path.iter().for_each(|turn| _ = position.take(*turn, &self.setup));
        for turn in position.turns(&self.setup) {
            let mut next = position.clone();
            self.tried += 1;
            match next.take(turn, &self.setup) {
                Fate::Won => return Some([&path[..], &[turn]].concat()),
                Fate::Open
                    if path.len() + 1 < self.turns_left
                        && self.seen.insert(next.key(&self.setup)) =>
                {
                    self.found.push((self.expanded as u32, turn));
                }
                _ => {}
            }
        }
        None
    }
}
