//! The frame: moving it, and keeping it the right size and on the open part of the board.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{AttackKind, Cell, FrameShape, Input};

use super::{
    CellSet, Geometry, Happening, Phase, Tuning, attacks::Attacks, board::Grid, feed::Feed,
    happening::Log, turning::Turns,
};
use crate::{engine::Press, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let setup = world.resource::<Tuning>();
    let (board, side) = (&setup.rules.board, setup.rules.frame.side);
    let middle = Cell((board.width - side) / 2, (board.starting_rows / 2).min(board.height - side));
    let corner = setup.terms.frame.unwrap_or(middle);
    world.insert_state(Frame { corner, side, shape: FrameShape::Square });

    let is_pressed = |press: Res<Press>| press.0.is_some();
    schedule
        .add_systems((obey.run_if(is_pressed).in_set(Phase::Input), fit.in_set(Phase::Fitting)));
}

/// The square that turns.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Its bottom-left cell.
    pub corner: Cell,
    /// The length of the frame's side, in cells.
    pub side: u8,
    /// Which of its cells turn.
    pub shape: FrameShape,
}

impl Frame {
    /// The cells that turn.
    pub fn cells(self, geometry: &Geometry) -> CellSet {
        let Cell(left, bottom) = self.corner;
        let square = (0..self.side).flat_map(|y| (0..self.side).map(move |x| (x, y)));
        let turning = square.filter(|(x, y)| self.shape == FrameShape::Square || (x + y) % 2 == 1);
        turning.map(|(x, y)| geometry.index(Cell(left + x, bottom + y))).collect()
    }

    /// Where a turn takes one of its cells.
    pub fn destination(self, Cell(x, y): Cell, clockwise: bool) -> Cell {
        let (Cell(left, bottom), last) = (self.corner, self.side - 1);
        let (x, y) = (x - left, y - bottom);
        let (x, y) = if clockwise { (y, last - x) } else { (last - y, x) };
        Cell(left + x, bottom + y)
    }

    /// This frame moved to the given corner, or as near to it as the walls and the `fence` rows allow.
    pub fn at(self, Cell(x, y): Cell, geometry: &Geometry, fence: u8) -> Self {
        let corner =
            Cell(x.min(geometry.width - self.side), y.max(fence).min(geometry.height - self.side));
        Self { corner, ..self }
    }

    /// This frame after a press, which moves it only if it is a direction.
    pub(super) fn moved(self, input: Input, geometry: &Geometry, attacks: &Attacks) -> Self {
        let Cell(x, y) = self.corner;
        let corner = match input {
            Input::Left => Cell(x.saturating_sub(1), y),
            Input::Right => Cell(x + 1, y),
            Input::Up => Cell(x, y + 1),
            Input::Down => Cell(x, y.saturating_sub(1)),
            Input::Cw | Input::Ccw | Input::Build | Input::Pick(_) => return self,
        };
        self.at(corner, geometry, attacks.fence_rows(geometry, self))
    }
}

fn obey(
    press: Res<Press>,
    grid: Res<Grid>,
    attacks: Res<Attacks>,
    mut frame: ResMut<Frame>,
    mut turns: ResMut<Turns>,
    mut feed: ResMut<Feed>,
    mut log: ResMut<Log>,
) {
    let Some(input) = press.0.map(|input| attacks.obeyed(input)) else { return };
    match input {
        Input::Cw | Input::Ccw => turns.ask(frame.corner, input == Input::Cw),
        Input::Build => feed.builds += 1,
        _ => {}
    }
    let moved = frame.moved(input, &grid.geometry, &attacks);
    if moved != *frame {
        *frame = moved;
        log.push(Happening::Moved);
    }
}

fn fit(
    tuning: Res<Tuning>,
    grid: Res<Grid>,
    attacks: Res<Attacks>,
    turns: Res<Turns>,
    mut frame: ResMut<Frame>,
) {
    let geometry = &grid.geometry;
    if turns.current.is_none() {
        let (usual, room) = (tuning.rules.frame.side, geometry.width.min(geometry.height));
        let grown = attacks.effect(AttackKind::BigFrame).and_then(|attack| match attack.shape {
            FrameShape::Square => {
                Some((attack.amount.clamp(usual.into(), room.into()) as u8, attack.shape))
            }
            // A diamond has only one size, so a board too narrow for it is spared.
            FrameShape::Diamond => {
                (attack.amount <= room.into()).then_some((attack.amount as u8, attack.shape))
            }
        });
        (frame.side, frame.shape) = grown.unwrap_or((usual, FrameShape::Square));
    }
    *frame = frame.at(frame.corner, geometry, attacks.fence_rows(geometry, *frame));
}
