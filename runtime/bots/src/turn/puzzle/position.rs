//! A puzzle between turns, and what one turn makes of it.

use rorocube_schemas::model::{Cell, Color, FrameShape, Goal, PuzzleTurn, TurnSetup};
use rorocube_sim::{Standing, Tally, turn::Frame};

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
        let rows = geometry.height_of(filled).min(geometry.height - side + 1);
        let corners =
            (0..rows).flat_map(move |y| (0..=geometry.width - side).map(move |x| Cell(x, y)));
        let usable = corners.filter(move |corner| {
            let cells = frame(*corner, side).cells(&geometry);
            cells.meets(filled) && self.forecast.can_turn(cells)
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
            if Standing::untimed(*tally, forecast.board.filled().size()).reaches(goals) {
                return Fate::Won;
            }
        }
        let is_topped_out = forecast.board.filled().meets(forecast.geometry.top_row());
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
    /// same turns. The chance of a clash is about 2^-128.
    pub fn key(&self, setup: &TurnSetup) -> u128 {
        let mut bytes = [0; 128];
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.forecast.board.bits())
            .for_each(|(chunk, bits)| *chunk = bits.to_le_bytes());
        let standing = Standing::untimed(self.tally, 0);
        setup.terms.goals.iter().fold(xxhash_rust::xxh3::xxh3_128(&bytes), |key, goal| {
            let (reached, needed) = standing.progress(goal);
            let progress = match goal {
                Goal::EmptyBoard => return key,
                Goal::Chain(_) | Goal::Combo(_) => u64::from(reached >= needed),
                _ => reached.min(needed),
            };
            xxhash_rust::xxh3::xxh3_128_with_seed(&key.to_le_bytes(), progress)
        })
    }
}

fn frame(corner: Cell, side: u8) -> Frame {
    Frame { corner, side, shape: FrameShape::Square }
}
