//! What kinds of cube do on a forecast. It follows `behaviours` in the rules, step for step.

use std::sync::Arc;

use rorocube_schemas::model::{
    Blow, Color, CubeKinds, Hit, LinkedKind, Matching, Rules, Source, Terms, Token,
};
use rorocube_sim::{
    Matrix, Ticks,
    kinds::{Aftermath, Beat, Progress, color_near},
    turn::{CellSet, Matchable, fall_time},
};

use super::{Forecast, forecast::Chains};
use crate::pursuit::Seen;

/// What a forecast of a stage that is not simple keeps besides its board.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub kinds: CubeKinds,
    pub progress: Progress,
    /// The stage's goals, where the forecast is to stop at a win or a loss as the rules would.
    pub terms: Option<Arc<Terms>>,
    /// The points of the kinds that the burst has changed.
    pub bonus: u64,
    /// Whether timers set off what is under way.
    pub is_echo: bool,
}

/// A cube that lasts through a hit, how it was hit, and the colour of the chain that hit it.
pub(crate) type Strike = (usize, Hit, Color);

impl Forecast {
    pub(crate) fn kind_at(&self, index: usize) -> Option<&LinkedKind> {
        self.ledger
            .as_ref()?
            .kinds
            .of(Token { color: None, mark: self.board.specials.at(index)?.mark })
    }

    /// Every cube of a kind.
    pub(crate) fn seen(&self) -> impl Iterator<Item = Seen<'_>> {
        self.board.specials.0.iter().filter_map(|cube| {
            Some(Seen {
                cell: self.geometry.cell(cube.index),
                kind: self.kind_at(cube.index)?,
                wear: cube.wear,
            })
        })
    }

    pub(crate) fn blow(&self, index: usize, hit: Hit) -> Blow {
        let taken = self.board.specials.at(index).map_or(0, |cube| cube.wear.hits);
        self.kind_at(index).map_or(Blow::Clears, |kind| kind.blow(hit, taken))
    }

    fn free_tokens(&self) -> Matrix<Token> {
        let mut tokens = Matrix::new(self.geometry.size());
        for index in self.board.filled()
            - self.shaking
            - self.board.bonded(&self.geometry)
            - self.board.specials.cells(|it| it.is_struck)
        {
            tokens.replace(self.geometry.cell(index), self.board.token(index));
        }
        tokens
    }

    /// The complete groups that are not shaking, on a board where some cubes match any colour.
    pub(super) fn groups_with_wilds(&self, rules: &Rules) -> Chains {
        let (specials, geometry) = (&self.board.specials, &self.geometry);
        let free = (self.board.filled() - self.shaking)
            .map(|index| (index, self.board.cube(index, geometry)));
        let (wild, unmatched) =
            (specials.matching(Matching::AnyColor), specials.matching(Matching::Never));
        Matchable::new(free, wild, unmatched).groups(rules.chains.cubes, geometry).into()
    }

    /// Adds a chain for each kindled cube that is in none of these groups, and has timers count the burst if there is one.
    pub(super) fn kindle(&mut self, groups: &mut Chains) {
        self.board.specials.forget_strikes();
        let kindled = self.board.specials.cells(|cube| cube.is_kindled);
        for index in groups.iter().fold(kindled, |rest, (_, cells)| rest - *cells) {
            let color = color_near(&self.free_tokens(), self.geometry.cell(index)).color();
            groups.extend(color.map(|color| (color, CellSet::one(index))));
        }
        if !groups.is_empty() && self.ledger.as_ref().is_some_and(|ledger| !ledger.is_echo) {
            self.count(Beat::Burst);
        }
    }

    /// Dents or changes a cube that has lasted through a hit.
    pub(super) fn strike(&mut self, (index, hit, color): Strike) {
        let (blow, kind) =
            (self.blow(index, hit), self.kind_at(index).map(|it| (it.id, it.points)));
        if let (Blow::Changes(to), Some((id, points)), Some(token), Some(ledger)) =
            (blow, kind, self.board.token(index), &mut self.ledger)
        {
            self.board.put_token(
                index,
                ledger.kinds.changed(token, to, color.into()),
                &ledger.kinds,
            );
            ledger.progress.counts.of_mut(id).cleared += 1;
            ledger.bonus += u64::from(points);
        }
        if let Some(cube) = self.board.special_mut(index) {
            cube.wear.hits += u32::from(blow == Blow::Dents);
            cube.is_struck = true;
        }
    }

    /// The cubes of the burst that it will remove.
    #[inline]
    pub(super) fn leaving(&self) -> CellSet {
        self.shaking - self.board.specials.cells(|cube| cube.is_struck)
    }

    /// What the burst's kinds add to its points.
    pub(super) fn bonus(&self, ledger: &Ledger) -> u64 {
        let kinds = self.leaving().filter_map(|index| self.kind_at(index));
        ledger.bonus + kinds.map(|kind| u64::from(kind.points)).sum::<u64>()
    }

    /// Has the burst's cubes act, and counts them. It comes just before they are removed.
    pub(super) fn act_on_clear(&mut self, rules: &Rules) {
        let Some(kinds) = self.ledger.as_ref().map(|ledger| ledger.kinds.clone()) else { return };
        let (leaving, points, mut aftermath) = (self.leaving(), self.points(rules), None);
        for (color, index) in
            self.chains.iter().flat_map(|(color, cells)| (*cells & leaving).map(|it| (*color, it)))
        {
            let actor =
                self.kind_at(index).filter(|kind| kind.on_clear.len() > kind.takes().count());
            if let Some((kind, token)) = actor.zip(self.board.token(index)) {
                let source = Source { cell: self.geometry.cell(index), token, color: color.into() };
                aftermath.get_or_insert_with(|| Aftermath::new(self.free_tokens())).act(
                    &kind.on_clear,
                    source,
                    &kinds,
                );
            }
        }
        aftermath.into_iter().for_each(|aftermath| self.take_on(&aftermath));
        let largest = self.chains.iter().map(|(_, cells)| cells.size()).max().unwrap_or(0);
        let Some(ledger) = &mut self.ledger else { return };
        for (index, token) in leaving.filter_map(|index| Some((index, self.board.token(index)?))) {
            let kind = kinds.of(token).map(|kind| kind.id);
            ledger.progress.counts.note_cleared(self.geometry.cell(index), token.color, kind);
        }
        ledger.progress.standing.tally.note(points, leaving.size(), largest, self.step);
        ledger.bonus = 0;
    }

    fn take_on(&mut self, aftermath: &Aftermath) {
        let Some(ledger) = &mut self.ledger else { return };
        for &(first, second) in &aftermath.exchanged {
            self.board.exchange(self.geometry.index(first), self.geometry.index(second));
        }
        let changed = |cell: &_| Some((self.geometry.index(*cell), aftermath.tokens.get(*cell)?));
        for (index, token) in aftermath.recolored.iter().filter_map(changed) {
            token
                .color
                .and_then(|it| it.color())
                .inspect(|it| self.board.recolor(CellSet::one(index), *it));
        }
        for (index, token) in aftermath.converted.iter().filter_map(changed) {
            self.board.put_token(index, token, &ledger.kinds);
        }
        for cell in &aftermath.kindled {
            self.board
                .special_mut(self.geometry.index(*cell))
                .into_iter()
                .for_each(|it| it.is_kindled = true);
        }
        ledger.progress.counts.is_lost |= aftermath.is_lost;
    }

    /// Has the timers of the cubes in these cells count that they have been turned.
    #[inline]
    pub(super) fn count_moves(&mut self, cells: CellSet) {
        let Some(ledger) = &self.ledger else { return };
        for cube in self.board.specials.0.iter_mut().filter(|cube| cells.has(cube.index)) {
            ledger
                .kinds
                .of(Token { color: None, mark: cube.mark })
                .inspect(|kind| cube.wear.count(Beat::Move, kind));
        }
    }

    /// Has each timer count a beat, and the ledger count a turn.
    pub(super) fn count(&mut self, beat: Beat) {
        let Some(ledger) = &mut self.ledger else { return };
        if beat == Beat::Turn {
            (ledger.progress.counts.turns, ledger.is_echo) =
                (ledger.progress.counts.turns + 1, false);
        }
        for cube in &mut self.board.specials.0 {
            ledger
                .kinds
                .of(Token { color: None, mark: cube.mark })
                .inspect(|kind| cube.wear.count(beat, kind));
        }
    }

    /// Lets cubes leave by the floor and timers act, until the board is still or shakes, or the stage is decided.
    /// Gives how long the falls take.
    pub(super) fn come_to_rest(&mut self, rules: &Rules) -> Ticks {
        let mut time = Ticks::ZERO;
        while !self.is_shaking() && (self.deliver() || !self.is_decided() && self.run_timers()) {
            time += fall_time(rules, self.board.settle(CellSet::EMPTY, &self.geometry).0);
            self.react(CellSet::EMPTY, rules);
        }
        time
    }

    /// Takes the cubes that exit or escape off the board, and tells whether there were any. Either way, the counts are then
    /// up to date.
    fn deliver(&mut self) -> bool {
        let floor = self.geometry.floor(self.board.specials.cells(|cube| cube.is_scenery));
        let surface = self.geometry.surface(self.board.cubes());
        let Some(ledger) = &mut self.ledger else { return false };
        let (Progress { standing, counts, .. }, mut gone) = (&mut ledger.progress, CellSet::EMPTY);
        let kind = |mark| ledger.kinds.of(Token { color: None, mark });
        for cube in &self.board.specials.0 {
            let is_out = |it: &&LinkedKind| {
                it.exits && floor.has(cube.index) || it.escapes && surface.has(cube.index)
            };
            if let Some(kind) = kind(cube.mark).filter(is_out) {
                standing.tally.score = standing.tally.score.saturating_add(kind.points.into());
                counts.of_mut(kind.id).delivered += 1;
                gone |= CellSet::one(cube.index);
            }
        }
        self.board.remove(gone);
        counts
            .take_census(self.board.specials.0.iter().filter_map(|cube| Some(kind(cube.mark)?.id)));
        standing.filled = self.board.cubes().size();
        !gone.is_empty()
    }

    /// Whether the stage has been won or lost.
    fn is_decided(&self) -> bool {
        self.ledger.as_deref().is_none_or(|Ledger { progress, terms, .. }| {
            let is_ended = |terms: &Arc<Terms>| {
                progress.reaches(&terms.goals) || progress.loses(&terms.lose_when)
            };
            progress.counts.is_lost || terms.as_ref().is_some_and(is_ended) || self.has_topped_out()
        })
    }

    pub(crate) fn has_topped_out(&self) -> bool {
        self.board.cubes().meets(self.geometry.top_row())
    }

    /// Runs the timers that are due, and tells whether there were any.
    fn run_timers(&mut self) -> bool {
        let due: Vec<_> = self
            .seen()
            .filter(|it| it.wear.countdown(it.kind) == Some(0))
            .map(|it| it.cell)
            .collect();
        let Some(ledger) = &mut self.ledger else { return false };
        ledger.is_echo = !due.is_empty();
        if due.is_empty() {
            return false;
        }
        let (kinds, mut aftermath) = (ledger.kinds.clone(), Aftermath::new(self.free_tokens()));
        aftermath.blocked =
            self.board.bonded(&self.geometry).map(|it| self.geometry.cell(it)).collect();
        for cell in due {
            self.board
                .specials
                .at_mut(self.geometry.index(cell))
                .into_iter()
                .for_each(|it| it.wear.elapsed = 0);
            if let Some((kind, ledger)) = aftermath.time_out(cell, &kinds).zip(self.ledger.as_mut())
            {
                ledger.progress.counts.of_mut(kind).timed_out += 1;
            }
        }
        self.take_on(&aftermath);
        true
    }
}
