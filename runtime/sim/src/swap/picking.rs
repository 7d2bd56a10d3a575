//! The press: picking a piece, letting it go, and swapping it with a neighbour.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, Input};

use super::{Doing, Happening, Log, Phase, Tuning, cascade::Cascade, pieces::Pieces};
use crate::{Ticks, engine::Press, kinds::Counts, rewind::Rewindable, stage::Clock};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let size = world.resource::<Tuning>().rules.board;
    world.insert_state(Selection {
        cursor: Cell((size.width - 1) / 2, size.height / 2),
        picked: None,
    });
    let is_pressed = |press: Res<Press>| press.0.is_some();
    schedule.add_systems(obey.run_if(is_pressed).in_set(Phase::Picking));
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Selection {
    /// The cell of the keyboard's cursor.
    pub cursor: Cell,
    pub picked: Option<Cell>,
}

fn obey(
    (tuning, press, clock, counts): (Res<Tuning>, Res<Press>, Res<Clock>, Res<Counts>),
    mut selection: ResMut<Selection>,
    mut cascade: ResMut<Cascade>,
    mut pieces: Pieces,
    mut log: ResMut<Log>,
) {
    let Some(input) = press.0 else { return };
    let (Cell(x, y), picked) = (selection.cursor, selection.picked);
    let near = |right, up| tuning.rules.board.cell(i32::from(x) + right, i32::from(y) + up);
    // With a piece picked, an arrow is a click on its neighbour.
    let (target, clicks) = match input {
        Input::Left => (near(-1, 0), picked.is_some()),
        Input::Right => (near(1, 0), picked.is_some()),
        Input::Up => (near(0, 1), picked.is_some()),
        Input::Down => (near(0, -1), picked.is_some()),
        Input::Cw | Input::Build => (near(0, 0), true),
        Input::Ccw => (picked, true),
        Input::Pick(Cell(x, y)) => (tuning.rules.board.cell(x.into(), y.into()), true),
    };
    let Some(cell) = target else { return };
    selection.cursor = cell;
    if !clicks
        || cascade.doing != Doing::Nothing
        || counts.turns_left(&tuning.terms.goals) == Some(0)
        || clock.left(tuning.terms.clock_s) == Some(Ticks::ZERO)
    {
        return;
    }
    let (board, kinds) = (pieces.read(), &tuning.terms.cubes);
    // A piece that was picked may have become fixed since.
    match selection.picked.take().filter(|first| !board.is_fixed(*first, kinds)) {
        _ if board.is_fixed(cell, kinds) => log.push(Happening::Refused),
        Some(first) if first.0.abs_diff(cell.0) + first.1.abs_diff(cell.1) == 1 => {
            cascade.swap((first, cell), &mut pieces);
            log.push(Happening::Swapped);
        }
        first => {
            selection.picked = (first != Some(cell)).then_some(cell);
            log.push(Happening::Picked);
        }
    }
}
