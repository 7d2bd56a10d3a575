//! Turns: asked for, refused or begun, and finished.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, Rules};

use super::{
    Cause, CellSet, Frame, Happening, Motion, Phase, Tuning, attacks::Attacks, board::Board,
    happening::Log,
};
use crate::{Ticks, kinds::Counts, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Turns::default());
    let is_next = |turns: Res<Turns>| turns.current.is_none() && !turns.asked.is_empty();
    let is_turning = |turns: Res<Turns>| turns.current.is_some();
    schedule.add_systems(
        (begin.run_if(is_next), advance.run_if(is_turning)).chain().in_set(Phase::Turning),
    );
}

/// A turn under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The frame as it was at the press.
    pub frame: Frame,
    /// Its direction.
    pub clockwise: bool,
    /// The time since the turn began.
    pub elapsed: Ticks,
}

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Turns {
    pub current: Option<Turn>,
    /// The cells of the current turn, which are solid even where they are empty.
    pub solid: CellSet,
    /// Where each turn that has not begun was pressed, and whether it is clockwise.
    pub asked: VecDeque<(Cell, bool)>,
}

impl Turns {
    pub fn ask(&mut self, corner: Cell, clockwise: bool) {
        // One turn is under way or about to be, and one more is buffered.
        if self.asked.len() + usize::from(self.current.is_some()) < 2 {
            self.asked.push_back((corner, clockwise));
        }
    }

    /// The coming ticks in which no turn begins or ends.
    pub fn lull(&self, rules: &Rules) -> Ticks {
        match self.current {
            Some(turn) => turn.elapsed.short_of(rules.frame.turn_ms),
            None if self.asked.is_empty() => Ticks::FOREVER,
            None => Ticks::ZERO,
        }
    }
}

pub(super) fn begin(
    tuning: Res<Tuning>,
    frame: Res<Frame>,
    attacks: Res<Attacks>,
    mut turns: ResMut<Turns>,
    mut board: Board,
    mut counts: ResMut<Counts>,
    mut log: ResMut<Log>,
) {
    let geometry = board.geometry();
    // The feed waits for turns, and for the top row to empty. If turns did not wait for that too,
    // juggling two cubes through the top row would stop the feed for ever.
    if tuning.terms.feed && board.falls_by(geometry.top_row(), Cause::Turn) {
        return;
    }
    while let Some((corner, clockwise)) = turns.asked.pop_front() {
        let frame = frame.at(corner, &geometry, 0);
        let cells = frame.cells(&geometry);
        let is_open = frame.corner.1 >= attacks.fence_rows(&geometry, frame)
            && counts.turns_left(&tuning.terms.goals) != Some(0);
        if is_open && can_turn(&board, cells) {
            counts.turns += 1;
            board.set_motion(cells, Motion::Turning);
            turns.current = Some(Turn { frame, clockwise, elapsed: Ticks::ZERO });
            turns.solid = cells;
            return log.push(Happening::TurnBegan);
        }
        log.push(Happening::Refused);
    }
}

fn can_turn(board: &Board, cells: CellSet) -> bool {
    let held = cells & board.grid.filled;
    // A cube that is sinking into the frame from above blocks the turn. So does an attack's cube that has not
    // sunk yet: caught on top of the frame, it would come to rest in the top row.
    let sinks_in = |index| {
        matches!(
            board.motion(index),
            Some(Motion::Falling { sunk: 1.., .. } | Motion::Falling { cause: Cause::Attack, .. })
        )
    };
    (held - board.grid.resting).is_empty()
        && !held.meets(board.grid.traits.fixed)
        && !board.geometry().up(cells).any(sinks_in)
        && { held }.all(|index| (board.whole(index) - cells).is_empty())
}

pub(super) fn advance(tuning: Res<Tuning>, mut turns: ResMut<Turns>, mut board: Board) {
    let done = turns.current.take_if(|turn| turn.elapsed.advance_to(tuning.rules.frame.turn_ms));
    let Some(Turn { frame, clockwise, .. }) = done else { return };
    let (cells, geometry) = (std::mem::take(&mut turns.solid), board.geometry());
    board.rearrange(cells, |index| {
        geometry.index(frame.destination(geometry.cell(index), clockwise))
    });
    board.update(cells, |cube, motion, _| {
        *cube = cube.turned(if clockwise { 1 } else { 3 });
        *motion = Motion::Resting;
    });
}
