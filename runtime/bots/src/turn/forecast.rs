//! What a board will become, worked out without ticks.

use rorocube_schemas::model::{Cell, Color, Cube, Matching, Rules, TurnSetup};
use rorocube_sim::{
    Ticks,
    kinds::{Beat, Progress},
    turn::{CellSet, Frame, Geometry, View, burst_points, fall_time},
};
use smallvec::SmallVec;

use super::{
    behaviours::Ledger,
    compact::Compact,
    growth,
    planes::{Word, narrowed},
    sight::Recollection,
};

/// Each chain's colour and cells.
pub(crate) type Chains = SmallVec<[(Color, CellSet); 3]>;

/// A board on which nothing turns or falls, and every join that is coming has come.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub(crate) geometry: Geometry,
    pub(crate) board: Compact,
    pub(crate) chains: Chains,
    /// The cells of all the chains that shake.
    pub(crate) shaking: CellSet,
    /// The time until the chains clear.
    pub(crate) left: Ticks,
    /// The combo's step; 0 between combos.
    pub(crate) step: u32,
    /// Clears since the game began.
    pub(crate) bursts: u32,
    /// `None` on a simple stage.
    pub(crate) ledger: Option<Box<Ledger>>,
}

impl Forecast {
    /// The board in view, once what is under way on it has finished.
    pub fn of(view: &View, rules: &Rules) -> Self {
        Recollection::default().forecast(view, rules).0
    }

    /// Becomes a copy of another of the same stage. That is much quicker than a new clone.
    #[inline]
    pub(crate) fn copy(&mut self, other: &Self) {
        self.board.copy(&other.board);
        self.chains.clear();
        other.chains.iter().for_each(|chain| self.chains.push(*chain));
        (self.shaking, self.left) = (other.shaking, other.left);
        (self.step, self.bursts) = (other.step, other.bursts);
        if other.ledger.is_some() {
            self.ledger.clone_from(&other.ledger);
        }
    }

    /// Has it stop where this stage is won or lost, before any timer acts.
    pub(crate) fn heed(&mut self, setup: &TurnSetup) {
        self.ledger.iter_mut().for_each(|ledger| ledger.terms = Some(setup.terms.clone()));
    }

    /// Makes a turn, and returns how long the falls after it take. `None` if the rules would refuse the turn.
    pub fn turn(&mut self, frame: Frame, clockwise: bool, rules: &Rules) -> Option<Ticks> {
        let cells = frame.cells(&self.geometry);
        self.can_turn(cells).then(|| self.turn_cells(frame, cells, clockwise, rules))
    }

    #[inline]
    pub(crate) fn can_turn(&self, cells: CellSet) -> bool {
        let splits_a_whole = || self.board.whole(cells, &self.geometry) != cells;
        !(cells.meets(self.shaking | self.board.specials.cells(|cube| cube.is_fixed))
            || self.board.bonded(&self.geometry).meets(cells) && splits_a_whole())
    }

    #[inline]
    pub(crate) fn turn_cells(
        &mut self,
        frame: Frame,
        cells: CellSet,
        clockwise: bool,
        rules: &Rules,
    ) -> Ticks {
        self.count_moves(cells);
        self.board.turn(frame, cells, clockwise, &self.geometry);
        let (rows, _) = self.board.settle(self.shaking, &self.geometry);
        let time = if rows == 0 { Ticks::ZERO } else { fall_time(rules, rows) };
        if self.ledger.is_none() {
            self.react(CellSet::EMPTY, rules);
            return time;
        }
        self.count(Beat::Turn);
        self.react(CellSet::EMPTY, rules);
        time + self.come_to_rest(rules)
    }

    /// Grows the burst that shakes, or else starts one. A new burst is the combo's next step if one of its
    /// chains holds any of the `dropped` cubes.
    #[inline]
    pub(crate) fn react(&mut self, dropped: CellSet, rules: &Rules) {
        if self.chains.is_empty() {
            self.start(self.groups(rules), dropped, CellSet::EMPTY, rules);
        } else {
            growth::grow(self, CellSet::EMPTY, &rules.chains);
        }
    }

    fn start(&mut self, mut groups: Chains, dropped: CellSet, waited: CellSet, rules: &Rules) {
        if self.ledger.is_some() {
            self.kindle(&mut groups);
        }
        if groups.is_empty() {
            self.step = 0;
            return;
        }
        let continues =
            groups.iter().any(|(_, cells)| cells.meets(dropped) && !cells.meets(waited));
        self.step = if continues { self.step + 1 } else { 1 };
        self.shaking = all_cells(&groups);
        (self.chains, self.left) = (groups, rules.chains.shake_ms.into());
        growth::grow(self, self.shaking, &rules.chains);
    }

    /// The complete groups that are not shaking.
    #[inline]
    fn groups(&self, rules: &Rules) -> Chains {
        if !self.board.specials.matching(Matching::AnyColor).is_empty() {
            return self.groups_with_wilds(rules);
        }
        let taken = self.shaking | self.board.specials.matching(Matching::Never);
        let (board, mut groups) = (&self.board, Chains::new());
        narrowed!(board, board.filled(), &self.geometry, |planes| {
            planes.groups(!planes.word(taken), rules.chains.cubes, |group| {
                let color = group.cells().next().and_then(|index| board.color(index));
                groups.extend(color.map(|color| (color, group.cells())));
            })
        });
        groups
    }

    /// What the burst that shakes will score.
    pub fn points(&self, rules: &Rules) -> u64 {
        burst_points(&rules.score, self.chains.iter().map(|(_, cells)| cells.size()), self.step)
            .saturating_add(self.ledger.as_ref().map_or(0, |ledger| self.bonus(ledger)))
    }

    /// All that the goals can ask about, unless the stage is simple.
    pub fn progress(&self) -> Option<&Progress> {
        self.ledger.as_ref().map(|ledger| &ledger.progress)
    }

    /// Whether a burst shakes.
    pub fn is_shaking(&self) -> bool {
        !self.chains.is_empty()
    }

    /// Clears the burst, starts the next if there is one, and gives how long the falls between take.
    pub fn clear(&mut self, rules: &Rules) -> Ticks {
        if self.ledger.is_some() {
            self.act_on_clear(rules);
        }
        let (before, shaking, leaving) = (self.board.clone(), self.shaking, self.leaving());
        self.board.remove(leaving);
        self.shaking = CellSet::EMPTY;
        self.chains.clear();
        self.bursts += 1;
        let (rows, dropped) = self.board.settle(CellSet::EMPTY, &self.geometry);
        let groups = self.groups(rules);
        // Most clears make no group, and then it does not matter which ones were waiting.
        let waited = match groups.is_empty() && self.ledger.is_none() {
            true => CellSet::EMPTY,
            false => self.waited(before, shaking, leaving, rules),
        };
        self.start(groups, dropped, waited, rules);
        fall_time(rules, rows)
            + if self.ledger.is_some() { self.come_to_rest(rules) } else { Ticks::ZERO }
    }

    /// Where the groups that were complete on the board `before` a clear have landed.
    fn waited(
        &mut self,
        before: Compact,
        shaking: CellSet,
        leaving: CellSet,
        rules: &Rules,
    ) -> CellSet {
        let after = std::mem::replace(&mut self.board, before);
        self.shaking = shaking;
        let waiting = all_cells(&self.groups(rules));
        let mut traced = std::mem::replace(&mut self.board, after);
        self.shaking = CellSet::EMPTY;
        if waiting.is_empty() {
            return waiting;
        }
        // They are followed down as the only red cubes.
        traced.remove(leaving);
        traced.recolor(traced.filled(), Color::Blue);
        traced.recolor(waiting, Color::Red);
        traced.settle(CellSet::EMPTY, &self.geometry);
        traced.of_color(Color::Red)
    }

    /// Every cube, from the bottom left, row by row.
    pub fn cubes(&self) -> impl Iterator<Item = (Cell, Cube)> {
        self.board
            .filled()
            .map(|index| (self.geometry.cell(index), self.board.cube(index, &self.geometry)))
    }

    /// Each column's height, from the left.
    pub(crate) fn heights(&self) -> impl Iterator<Item = u8> + Clone {
        let (geometry, filled) = (self.geometry, self.board.cubes());
        (0..geometry.width).map(move |x| geometry.height_of(filled & geometry.column(x)))
    }
}

fn all_cells(chains: &Chains) -> CellSet {
    chains.iter().fold(CellSet::EMPTY, |all, (_, cells)| all | *cells)
}
