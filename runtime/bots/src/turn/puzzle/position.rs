//! A puzzle between turns, and what one turn makes of it.

use rorocube_schemas::model::{Cell, Color, FrameShape, Goal, PuzzleTurn, TurnSetup};
use rorocube_sim::{
    Standing, Tally,
    kinds::Progress,
    turn::{CellSet, Frame},
};
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use crate::Forecast;

/// A still board, and what has been achieved on the way to it.
#[derive(Clone)]
pub(super) struct Position {
    pub forecast: Forecast,
    pub tally: Tally,
}

#[derive(PartialEq)]
pub(super) enum Fate {
    Won,
    /// No further turns can win it.
    Lost,
    Open,
}

impl Position {
    /// Every turn whose frame holds a cube and splits no pair or rock.
    pub fn turns(&self, setup: &TurnSetup) -> impl Iterator<Item = PuzzleTurn> + use<'_> {
        let (geometry, filled, side) =
            (self.forecast.geometry, self.forecast.board.filled(), setup.rules.frame.side);
        // Where timers count turns, turning an empty frame is a way to wait.
        let may_wait = self.forecast.seen().any(|cube| cube.kind.timer.is_some());
        let rows = if may_wait { geometry.height } else { geometry.height_of(filled) };
        let (rows, mut waits) = (rows.min(geometry.height - side + 1), may_wait);
        let corners =
            (0..rows).flat_map(move |y| (0..=geometry.width - side).map(move |x| Cell(x, y)));
        let usable = corners.filter(move |corner| {
            let cells = frame(*corner, side).cells(&geometry);
            (cells.meets(filled) || std::mem::take(&mut waits)) && self.forecast.can_turn(cells)
        });
        usable.flat_map(|corner| [true, false].map(|clockwise| PuzzleTurn::new(corner, clockwise)))
    }

    /// Makes one of its turns, and clears all that follows from it.
    pub fn take(&mut self, turn: PuzzleTurn, setup: &TurnSetup) -> Fate {
        let (Self { forecast, tally }, rules, goals) =
            (&mut *self, &*setup.rules, &setup.terms.goals);
        let frame = frame(turn.corner(), rules.frame.side);
        forecast.turn_cells(frame, frame.cells(&forecast.geometry), turn.is_clockwise(), rules);
        while forecast.is_shaking() {
            let largest = forecast.chains.iter().map(|(_, cells)| cells.size()).max().unwrap_or(0);
            tally.note(forecast.points(rules), forecast.shaking.size(), largest, forecast.step);
            forecast.clear(rules);
            if forecast.ledger.is_none()
                && Standing::untimed(*tally, forecast.board.filled().size()).reaches(goals)
            {
                return Fate::Won;
            }
        }
        let is_topped_out = forecast.has_topped_out();
        if let Some(progress) = forecast.progress() {
            return match (progress.loses(&setup.terms.lose_when), progress.reaches(goals)) {
                (true, _) => Fate::Lost,
                (_, true) => Fate::Won,
                _ if is_topped_out || progress.counts.turns_left(goals) == Some(0) => Fate::Lost,
                _ => Fate::Open,
            };
        }
        if is_topped_out || goals.contains(&Goal::EmptyBoard) && self.has_a_stray(setup) {
            Fate::Lost
        } else {
            Fate::Open
        }
    }

    /// Whether some colour has too few cubes for a chain, with no item left to take them.
    fn has_a_stray(&self, setup: &TurnSetup) -> bool {
        let (board, geometry) = (&self.forecast.board, &self.forecast.geometry);
        let is_short = |color| {
            (1..setup.rules.chains.cubes)
                .contains(&(board.of_color(color) - board.tails(geometry)).size())
        };
        board.items().is_empty() && Color::ALL.into_iter().any(is_short)
    }

    /// A hash of the board and the progress toward the goals, so positions with equal keys are won by the
    /// same turns. The chance of a clash is about 2^-128, or 2^-64 where only cubes of kinds differ.
    pub fn key(&self, setup: &TurnSetup) -> u128 {
        let mut bytes = [0; 128];
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.forecast.board.bits())
            .for_each(|(chunk, bits)| *chunk = bits.to_le_bytes());
        let simple = Progress::from(Standing::untimed(self.tally, 0));
        let progress = self.forecast.progress().unwrap_or(&simple);
        let marked: CellSet =
            progress.counts.marked.iter().map(|cell| self.forecast.geometry.index(*cell)).collect();
        let mut key = xxh3_128(&bytes);
        if self.forecast.ledger.is_some() {
            key = xxh3_128_with_seed(
                &(key ^ marked.0).to_le_bytes(),
                self.forecast.board.specials.digest(),
            );
        }
        setup
            .terms
            .goals
            .iter()
            .chain(&setup.terms.lose_when)
            .fold(key, |key, goal| mixed(key, goal, progress))
    }
}

/// A key, with as much of the progress toward a goal as can still matter.
fn mixed(key: u128, goal: &Goal, progress: &Progress) -> u128 {
    let (reached, needed) = progress.progress(goal);
    let figure = match goal {
        Goal::All(parts) | Goal::Any(parts) => {
            return parts.iter().fold(key, |key, part| mixed(key, part, progress));
        }
        // The board decides these. And a position is first met in the fewest turns, which is never the worse for it.
        Goal::EmptyBoard | Goal::RidOf(_) | Goal::OnBoard(..) | Goal::WithinTurns(_) => return key,
        Goal::Chain(_) | Goal::Combo(_) => u64::from(reached >= needed),
        _ => reached.min(needed),
    };
    xxh3_128_with_seed(&key.to_le_bytes(), figure)
}

fn frame(corner: Cell, side: u8) -> Frame {
    Frame { corner, side, shape: FrameShape::Square }
}
