//! Proposes boards: a puzzle's own cubes, stacked at random until its goals take just so many turns.

use std::sync::Arc;

use rorocube_schemas::model::{Bond, Cell, Cube, Direction, Drawing, Item, PuzzleTurn, TurnSetup};
use rorocube_sim::{
    Random, Stream, Tally, Ticks,
    turn::{CellSet, Geometry},
};

use super::{Answer, Solver, position::Position};
use crate::{Forecast, turn::compact::Compact};

/// Tries one board after another.
pub struct Maker {
    setup: Arc<TurnSetup>,
    par: usize,
    /// Each cube, pair and rock.
    wholes: Vec<Cube>,
    random: Random,
}

impl Maker {
    /// The turns that may be tried on one board.
    const BUDGET: u64 = 2_000_000;

    /// A maker that restacks the cubes of the puzzle's board. If that board is empty, it uses a chain's worth
    /// of each of the stage's first three colours.
    pub fn new(setup: &Arc<TurnSetup>, par: u32, seed: u64) -> Self {
        let drawn = setup
            .terms
            .board
            .iter()
            .flat_map(|drawing| setup.cubes_of(drawing).unwrap_or_default());
        let mut wholes: Vec<_> =
            drawn.map(|(_, cube)| cube).filter(|cube| cube.is_anchor()).collect();
        if wholes.is_empty() {
            let colors = setup.terms.colors.iter().take(3);
            wholes = colors
                .flat_map(|color| vec![Cube::plain(*color); setup.rules.chains.cubes as usize])
                .collect();
        }
        Self {
            setup: setup.clone(),
            par: par as usize,
            wholes,
            random: Random::new(seed, Stream::Feed),
        }
    }

    /// Tries one random board, and returns it with its solution if it is still, takes exactly par turns, and
    /// cannot be won within par without its items.
    pub fn attempt(&mut self) -> Option<(Drawing, Vec<PuzzleTurn>)> {
        let cubes = self.stack()?;
        let Answer::Solved(turns) = self.solve(&cubes)? else { return None };
        let plain: Vec<_> =
            cubes.iter().map(|(cell, cube)| (*cell, Cube { item: None, ..*cube })).collect();
        let needs_its_items = || {
            plain == cubes
                || !self.setup.objectives().is_simple()
                || self.solve(&plain) == Some(Answer::Unsolvable)
        };
        (turns.len() == self.par && needs_its_items())
            .then(|| (Drawing::of(self.setup.rules.board.width, cubes), turns))
    }

    /// Drops the cubes in a random order, into a random run of columns.
    fn stack(&mut self) -> Option<Vec<(Cell, Cube)>> {
        let board = &self.setup.rules.board;
        let narrowest = (self.wholes.len().isqrt() as u8).clamp(2, board.width);
        let width = narrowest + self.random.below((board.width - narrowest + 1).into()) as u8;
        let (mut heights, mut left, mut cubes) =
            (vec![0; width.into()], self.wholes.clone(), Vec::new());
        while !left.is_empty() {
            let mut cube = left.swap_remove(self.random.below(left.len() as u32) as usize);
            if cube.bond.is_some() || matches!(cube.item, Some(Item::Arrow(_) | Item::Kind(_))) {
                cube = cube.turned(self.random.below(Direction::ALL.len() as u32) as usize);
            }
            let size = cube.size();
            // Two columns are picked at random and the lower is used, so that towers are rare.
            let floor =
                |x: u8| heights[x.into()..(x + size.0).into()].iter().copied().max().unwrap_or(0);
            let x = [(); 2]
                .map(|()| self.random.below((width - size.0 + 1).into()) as u8)
                .into_iter()
                .min_by_key(|x| floor(*x))?;
            let y: u8 = Some(floor(x)).filter(|y| y + size.1 < board.height)?;
            heights[x.into()..(x + size.0).into()].fill(y + size.1);
            let corner = Cell((board.width - width) / 2 + x, y);
            cubes.extend(Bond::parts(size, None).map(|part| {
                (
                    Cell(corner.0 + part.offset.0, corner.1 + part.offset.1),
                    Cube { bond: cube.bond.and(Some(part)), ..cube },
                )
            }));
        }
        Some(cubes)
    }

    /// Searches for a win within par on a board of these cubes. `None` if the board holds a chain already.
    fn solve(&self, cubes: &[(Cell, Cube)]) -> Option<Answer> {
        if !self.setup.objectives().is_simple() {
            return self.solve_among_kinds(cubes);
        }
        let (geometry, mut board) = (Geometry::new(&self.setup.rules.board), Compact::default());
        cubes.iter().for_each(|(cell, cube)| board.put(geometry.index(*cell), *cube));
        let mut forecast = Forecast {
            geometry,
            board,
            chains: Default::default(),
            shaking: CellSet::EMPTY,
            left: Ticks::ZERO,
            step: 0,
            bursts: 0,
            ledger: None,
        };
        forecast.react(CellSet::EMPTY, &self.setup.rules);
        let root = Some(Position { forecast, tally: Tally::default() })
            .filter(|root| !root.forecast.is_shaking())?;
        Solver::at(root, self.setup.clone(), self.par, Self::BUDGET).work(u64::MAX)
    }

    /// The same where cubes may also leave or act at once. The real rules lay the board out, and must find it still.
    fn solve_among_kinds(&self, cubes: &[(Cell, Cube)]) -> Option<Answer> {
        let mut setup =
            TurnSetup { turn_limit: Some(self.par as u32), ..TurnSetup::clone(&self.setup) };
        setup.terms_mut().board = Some(Drawing::of(setup.rules.board.width, cubes.iter().copied()));
        let start = Some(super::perform(&setup.into(), &[]))
            .filter(|play| play.tick() == Ticks(1) && play.outcome().is_none())?;
        Solver::new(&start, Self::BUDGET)?.work(u64::MAX)
    }
}
