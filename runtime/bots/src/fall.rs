//! A player of falling pieces: it picks the place that leaves the tidiest well, and steers there.

use rorocube_schemas::model::{BotProfile, FallHabits, FallMove, FallRules, Input, ItemEffect};
use rorocube_sim::{
    Random, Ticks,
    fall::{Piece, Snapshot, Well},
};

pub(crate) struct Stacker {
    random: Random,
    /// The current piece's number in the deal, and how long the bot has looked at that piece.
    looking: (u32, Ticks),
    /// The rotation and the column that the bot wants the current piece in.
    aim: Option<(usize, i32)>,
    /// The piece's rotation and column at the bot's last press, to tell whether that press was blocked.
    tried: Option<(usize, i32)>,
    since_key: Ticks,
}

impl Stacker {
    pub fn new(random: Random) -> Self {
        Self { random, looking: (0, Ticks::ZERO), aim: None, tried: None, since_key: Ticks::ZERO }
    }

    pub fn act(&mut self, well: &Well, rules: &FallRules, profile: &BotProfile) -> Option<Input> {
        let is_ready = self.since_key.advance_to(profile.key_ms);
        let (piece, serial) = well.hand()?;
        if serial != self.looking.0 {
            (self.looking, self.aim, self.tried) = ((serial, Ticks::ZERO), None, None);
        }
        if !self.looking.1.advance_to(profile.plan_ms) {
            return None;
        }
        let now = (piece.state, piece.left);
        if self.aim.is_none() {
            let (state, left) =
                choose(&well.snapshot(), piece, rules, &profile.fall).unwrap_or(now);
            let slips = self.random.below(100) < profile.slips.0;
            self.aim =
                Some((state, left + if slips { self.random.below(2) as i32 * 2 - 1 } else { 0 }));
        }
        let aim = self.aim?;
        let key = |does| Input::of(rules.keys.iter().find(|key| key.does == does)?.control);
        // A press that changed nothing was blocked, and the piece stays as it is.
        let wanted = match aim {
            _ if aim == now || is_ready && self.tried == Some(now) => None,
            (state, _) if state != now.0 => key(FallMove::Turn),
            (_, left) => key(if left < now.1 { FallMove::Left } else { FallMove::Right }),
        };
        if wanted.is_none() {
            self.aim = Some(now);
            // Hasten is a key to hold down, so it is sent on every tick, whatever the bot's pace of presses.
            if let (None, Some(held)) = (key(FallMove::Drop), key(FallMove::Hasten)) {
                return Some(held);
            }
        }
        let input = wanted.or(key(FallMove::Drop)).or(key(FallMove::Step)).filter(|_| is_ready)?;
        (self.since_key, self.tried) = (Ticks::ZERO, Some(now));
        Some(input)
    }
}

/// A well as one bit for each cell, by row from the bottom, with room above for a piece to turn in.
#[derive(Clone)]
struct Rows {
    rows: Vec<u64>,
    full: u64,
    height: usize,
    /// The column, the row and the effect of each item that the bot sees, in no order.
    items: Vec<(i32, usize, ItemEffect)>,
}

/// A piece's cells as bits, by row from the top.
fn masks(piece: Piece, rules: &FallRules) -> Option<[u64; 8]> {
    let mut masks = [0; 8];
    for (x, y, _) in piece.cells(rules) {
        masks[(piece.top - y) as usize] |= 1 << rules.well.cell(x, 0)?.0;
    }
    Some(masks)
}

impl Rows {
    fn of(state: &Snapshot, rules: &FallRules, habits: &FallHabits) -> Self {
        let size = state.blocks.size();
        let (mut rows, mut items) = (vec![0; usize::from(size.height) + 8], Vec::new());
        for (cell, block) in state.blocks.filled() {
            rows[usize::from(cell.1)] |= 1 << cell.0;
            let seen = block.item.filter(|_| habits.item.is_some());
            items.extend(seen.map(|item| (cell.0.into(), cell.1.into(), rules.items[item].effect)));
        }
        Self { rows, full: u64::MAX >> (64 - size.width), height: size.height.into(), items }
    }

    /// Takes out a row, and gives the columns and effects of the items that were in it.
    fn remove(&mut self, row: usize) -> Vec<(i32, ItemEffect)> {
        self.rows.remove(row);
        self.rows.push(0);
        let found =
            self.items.extract_if(.., |item| item.1 == row).map(|it| (it.0, it.2)).collect();
        self.items.iter_mut().for_each(|item| item.1 -= usize::from(item.1 > row));
        found
    }

    /// Clears the full rows, and lets their items act. Gives what the rows and the items are worth.
    fn clear(&mut self, habits: &FallHabits) -> i64 {
        let (mut worth, mut found) = (0, Vec::new());
        while let Some(row) = self.rows.iter().position(|row| *row == self.full) {
            found.extend(self.remove(row));
            worth += i64::from(habits.row);
        }
        for (column, effect) in found {
            worth += i64::from(habits.item.unwrap_or(0)) * if effect.is_helpful() { 1 } else { -1 };
            match effect {
                ItemEffect::Remove(rows) => (0..rows).for_each(|_| _ = self.remove(0)),
                ItemEffect::EmptyColumn => {
                    self.rows.iter_mut().for_each(|row| *row &= !(1 << column));
                    self.items.retain(|item| item.0 != column);
                }
                // Where the holes of new rows will be is out of sight, so only their height counts.
                ItemEffect::Rise(rows) => {
                    let stack =
                        self.rows.iter().rposition(|row| *row != 0).map_or(0, |top| top + 1);
                    if stack + usize::from(rows) >= self.height {
                        self.rows[self.height] = 1;
                    }
                }
                _ => {}
            }
        }
        worth
    }

    fn fits(&self, masks: &[u64; 8], top: i32) -> bool {
        let is_free =
            |y: i32, mask: u64| usize::try_from(y).is_ok_and(|y| self.rows[y] & mask == 0);
        (0..).zip(masks).all(|(down, &mask)| mask == 0 || is_free(top - down, mask))
    }

    /// Each place that a piece can reach by turning, sliding and dropping. Each comes with the well that it
    /// leaves, and a score for the height where the piece lands and the rows and items that it clears.
    fn outcomes(
        &self,
        piece: Piece,
        rules: &FallRules,
        habits: &FallHabits,
    ) -> Vec<(Piece, Self, i64)> {
        let placed = |piece: Piece| {
            Some((piece, masks(piece, rules).filter(|masks| self.fits(masks, piece.top))?))
        };
        let states = if piece.stiff { 1 } else { rules.shapes[piece.shape].states.len() };
        let turns =
            std::iter::successors(placed(piece), |(piece, _)| placed(piece.turned(true, rules)));
        let slide = |start, by| {
            std::iter::successors(Some(start), move |(piece, _): &(Piece, _)| {
                placed(piece.moved(by, 0))
            })
        };
        let places =
            turns.take(states).flat_map(|start| slide(start, -1).chain(slide(start, 1).skip(1)));
        let outcome = |(piece, masks): (Piece, [u64; 8])| {
            let top = (0..=piece.top).rev().take_while(|top| self.fits(&masks, *top)).last()?;
            let (mut after, mut heights) = (self.clone(), Vec::new());
            for (y, mask) in (0..=top as usize).rev().zip(masks).filter(|(_, mask)| *mask != 0) {
                after.rows[y] |= mask;
                heights.push(y as i64);
            }
            let hidden = piece.cells(rules).filter(|_| habits.item.is_some());
            after.items.extend(hidden.filter_map(|(x, y, item)| {
                Some((x, (y - piece.top + top) as usize, rules.items[item?].effect))
            }));
            let cleared = after.clear(habits);
            let height =
                i64::from(habits.height) * heights.iter().sum::<i64>() / heights.len() as i64;
            (after.rows[self.height] == 0).then(|| (piece, after, height + cleared))
        };
        places.filter_map(outcome).collect()
    }

    /// The well's score for its holes, and for the edges between its filled and empty cells.
    fn worth(&self, habits: &FallHabits) -> i64 {
        let (mut holes, mut edges, mut covered, mut above) = (0, 0, 0, 0);
        let walls = 1 | (self.full ^ self.full >> 1);
        for &row in self.rows[..self.height].iter().rev() {
            holes += (covered & !row).count_ones();
            edges += ((row ^ row >> 1) & self.full >> 1).count_ones()
                + (walls & !row).count_ones()
                + (row ^ above).count_ones();
            (covered, above) = (covered | row, row);
        }
        edges += (self.full & !above).count_ones();
        i64::from(habits.hole) * i64::from(holes) + i64::from(habits.edge) * i64::from(edges)
    }
}

/// The best state and column for a piece.
fn choose(
    state: &Snapshot,
    piece: Piece,
    rules: &FallRules,
    habits: &FallHabits,
) -> Option<(usize, i32)> {
    /// How many of the best places are tried with the next piece too.
    const FOLLOWED_UP: usize = 8;
    let mut outcomes = Rows::of(state, rules, habits).outcomes(piece, rules, habits);
    outcomes.sort_by_cached_key(|(_, after, gain)| -(gain + after.worth(habits)));
    let Some(next) = state.next.filter(|_| habits.foresees) else {
        return outcomes.first().map(|(piece, ..)| (piece.state, piece.left));
    };
    let best = outcomes.iter().take(FOLLOWED_UP).rev().max_by_key(|(_, after, gain)| {
        after
            .outcomes(next, rules, habits)
            .iter()
            .map(|(_, last, more)| gain + more + last.worth(habits))
            .max()
    });
    best.map(|(piece, ..)| (piece.state, piece.left))
}
