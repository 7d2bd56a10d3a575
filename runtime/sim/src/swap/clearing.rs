//! One step of a cascade, worked out on plain data: what its lines hit, take and leave behind.

use std::collections::VecDeque;

use rorocube_schemas::model::{
    Blow, Cell, CubeId, Direction, Effect, Hit, Jewel, Matching, Source, SwapRules, SwapSetup,
    Token,
};

use super::{Line, Piece, Swap};
use crate::{
    Matrix, Tally,
    kinds::{Aftermath, Counts, Fate, KindEvent, color_near},
};

/// What a step of a cascade has done.
#[derive(Default)]
pub(super) struct Clearance {
    /// The pieces that have gone, or been replaced by what a shape leaves.
    pub cleared: Vec<Source>,
    /// The points beyond the lines' own.
    pub bonus: u64,
    pub events: Vec<KindEvent>,
    /// The cells whose pieces have changed colour or kind.
    pub changed: Vec<Cell>,
    pub effects: Vec<Effect>,
}

impl Clearance {
    /// Counts it as a burst of these lines, at this step of a cascade.
    pub fn note_in(&self, tally: &mut Tally, (lines, step): (&[Line], u32), rules: &SwapRules) {
        let lengths = lines.iter().map(|line| line.cells.len() as u32);
        let points: u64 = lengths.clone().map(|length| rules.points_for(length)).sum();
        tally.note(
            points + self.bonus,
            self.cleared.len() as u32,
            lengths.max().unwrap_or(0),
            step,
        );
    }
}

/// A step of a cascade, as it is worked out.
pub(super) struct Clearing<'a> {
    pub setup: &'a SwapSetup,
    pub pieces: &'a mut Matrix<Piece>,
    pub counts: &'a mut Counts,
    /// The swap that began the cascade, if this is its first step.
    pub swap: Option<Swap>,
    /// Whether pieces still act and shapes still leave kinds, which stops in an overlong cascade.
    pub is_lively: bool,
}

/// The pieces that a step has reached.
struct Reached {
    /// Each is hit only once.
    cells: Matrix<()>,
    /// Those that timers have asked to be cleared, whatever their armour.
    kindled: Vec<Cell>,
    /// Those that it clears, and whose neighbours and targets it has yet to hit.
    fresh: VecDeque<Source>,
}

impl Clearing<'_> {
    /// Clears these lines and kindled pieces.
    pub fn run(mut self, lines: &[Line], kindled: &[Cell]) -> Clearance {
        let (mut done, cells) = (Clearance::default(), Matrix::new(self.pieces.size()));
        let mut reached = Reached { cells, kindled: kindled.to_vec(), fresh: VecDeque::new() };
        let lined = lines.iter().flat_map(|line| line.cells.iter().map(|cell| (*cell, line.jewel)));
        let lit = kindled.iter().map(|cell| (*cell, color_near(&self.pieces.tokens(), *cell)));
        for (cell, color) in Vec::from_iter(lined.chain(lit)) {
            self.hit(cell, (Hit::Chain, color), &mut reached, &mut done);
        }
        let in_lines = reached.fresh.len();
        let has_kinds = self.pieces.values().any(|piece| piece.token.mark.is_some());
        while let Some(source) = reached.fresh.pop_front() {
            done.cleared.push(source);
            for (cell, hit) in if has_kinds { self.targets(source) } else { Vec::new() } {
                self.hit(cell, (hit, source.color), &mut reached, &mut done);
            }
        }
        done.bonus += u64::from(self.setup.rules.points) * (done.cleared.len() - in_lines) as u64;
        self.remove(&mut done);
        if self.is_lively {
            if !done.events.is_empty() {
                self.act(&reached.cells, &mut done);
            }
            self.leave_kinds(lines, &mut done);
        }
        done
    }

    fn hit(
        &mut self,
        cell: Cell,
        (hit, color): (Hit, Jewel),
        reached: &mut Reached,
        done: &mut Clearance,
    ) {
        let kinds = &self.setup.terms.cubes;
        let Some(mut piece) = self.pieces.get(cell).filter(|_| reached.cells.get(cell).is_none())
        else {
            return;
        };
        let kind = kinds.of(piece.token);
        if kind.is_some_and(|kind| kind.resists(hit, color)) {
            return;
        }
        let blow = match kind.map_or(Blow::Clears, |kind| kind.blow(hit, piece.wear.hits)) {
            _ if reached.kindled.contains(&cell) => Blow::Clears,
            Blow::Ignored => return,
            blow => blow,
        };
        reached.cells.replace(cell, Some(()));
        let (Some(kind), Blow::Dents | Blow::Changes(_)) = (kind, blow) else {
            let color = piece.token.color.unwrap_or(color);
            return reached.fresh.push_back(Source { cell, token: piece.token, color });
        };
        let what = if let Blow::Changes(to) = blow {
            piece = kinds.changed(piece.token, to, color).into();
            self.counts.of_mut(kind.id).cleared += 1;
            done.bonus += u64::from(kind.points);
            Fate::Cleared
        } else {
            piece.wear.hits += 1;
            Fate::Hit
        };
        self.pieces.replace(cell, Some(piece));
        done.events.push(KindEvent { cell, kind: kind.id, what });
    }

    /// What a piece that is being cleared takes, and then the kinds beside it, each with how it is hit.
    fn targets(&self, source: Source) -> Vec<(Cell, Hit)> {
        let (kinds, size) = (&self.setup.terms.cubes, self.pieces.size());
        let at = |cell| Some(self.pieces.get(cell)?.token);
        let reaches = kinds.of(source.token).into_iter().flat_map(|kind| kind.takes());
        let taken = reaches.flat_map(|reach| reach.cells(source, (size, kinds), at));
        let Cell(x, y) = source.cell;
        let beside = Direction::ALL.into_iter().filter_map(|direction| {
            let (right, up) = direction.offset();
            let cell = size.cell(i32::from(x) + right, i32::from(y) + up)?;
            let hit = kinds.of(at(cell)?)?.hit_by_touch();
            (hit != Hit::Beside || kinds.matching(source.token) != Matching::Never)
                .then_some((cell, hit))
        });
        taken.map(|cell| (cell, Hit::Item)).chain(beside).collect()
    }

    fn remove(&mut self, done: &mut Clearance) {
        for &Source { cell, token, .. } in &done.cleared {
            let kind = self.setup.terms.cubes.of(token);
            self.pieces.replace(cell, None);
            self.counts.note_cleared(cell, token.color, kind.map(|kind| kind.id));
            done.bonus += kind.map_or(0, |kind| u64::from(kind.points));
            done.events.extend(kind.map(|kind| KindEvent {
                cell,
                kind: kind.id,
                what: Fate::Cleared,
            }));
        }
    }

    /// Has the cleared pieces act on those that the step has not `reached`.
    fn act(&mut self, reached: &Matrix<()>, done: &mut Clearance) {
        let (kinds, mut aftermath) =
            (&self.setup.terms.cubes, Aftermath::new(self.pieces.tokens()));
        reached.filled().for_each(|(cell, ())| _ = aftermath.tokens.replace(cell, None));
        for source in &done.cleared {
            let actions = kinds.of(source.token).map_or(&[][..], |kind| &kind.on_clear);
            aftermath.act(actions, *source, kinds);
        }
        self.pieces.take_on(&aftermath);
        self.counts.is_lost |= aftermath.is_lost;
        done.changed = [aftermath.recolored, aftermath.converted].concat();
        done.effects = aftermath.effects;
    }

    /// Each line leaves one kind at most, and so do lines that cross, between them.
    fn leave_kinds(&mut self, lines: &[Line], done: &mut Clearance) {
        let (leaves, mut spent) = (&self.setup.rules.leaves, vec![false; lines.len()]);
        let crossing = |own: usize| {
            let others = (0..lines.len())
                .filter(move |other| *other != own && lines[*other].jewel == lines[own].jewel);
            others.filter_map(move |other| {
                Some((other, *lines[own].cells.iter().find(|it| lines[other].cells.contains(it))?))
            })
        };
        for (kind, least, is_corner) in
            [(leaves.five, 5, false), (leaves.corner, 0, true), (leaves.four, 4, false)]
        {
            let Some(kind) = kind else { continue };
            for (index, line) in lines.iter().enumerate().filter(|(_, it)| it.cells.len() >= least)
            {
                let corner = crossing(index).next().map(|(_, cell)| cell);
                if !spent[index] && (!is_corner || corner.is_some()) {
                    spent[index] = true;
                    crossing(index).for_each(|(other, _)| spent[other] = true);
                    done.changed.extend(self.leave(kind, line, corner.filter(|_| is_corner)));
                }
            }
        }
    }

    fn leave(&mut self, id: CubeId, line: &Line, corner: Option<Cell>) -> Option<Cell> {
        let swapped = self.swap.into_iter().flat_map(<[Cell; 2]>::from);
        let middle = line.cells.get((line.cells.len() - 1) / 2).copied();
        let mut places =
            corner.into_iter().chain(swapped).chain(middle).chain(line.cells.iter().copied());
        let cell =
            places.find(|cell| line.cells.contains(cell) && self.pieces.get(*cell).is_none())?;
        let (token, is_level) =
            (self.setup.terms.cubes.get(id)?.token(line.jewel), line.cells[0].1 == line.cells[1].1);
        let mark = token.mark.map(|mark| mark.turned(is_level.into()));
        self.pieces.replace(cell, Some(Token { mark, ..token }.into()));
        Some(cell)
    }
}
