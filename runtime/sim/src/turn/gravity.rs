//! Falling. Heights are whole sub-pixels, of which a speed in pixels a second is so many a tick.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Rules;

use super::{
    Cause, CellSet, Happening, Motion, Phase, Tuning, board::Board, happening::Log, turning::Turns,
};
use crate::Ticks;

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule.add_systems(fall.in_set(Phase::Falling));
}

/// The sub-pixels in a cell's height.
pub fn subpixels(rules: &Rules) -> u32 {
    rules.board.cube_px * Ticks::PER_SECOND
}

/// How long an ordinary fall of so many rows takes.
pub fn fall_time(rules: &Rules, rows: u32) -> Ticks {
    Ticks((rows * subpixels(rules)).div_ceil(rules.falling.speed.0))
}

/// A cube, pair or rock, and what is under it.
struct Footing {
    cells: CellSet,
    /// Of its underside.
    height: u32,
    /// Of the highest thing under it.
    floor: u32,
    /// Whether that thing is at rest.
    firm: bool,
}

impl Footing {
    /// Only for the bottom-left cell of a whole, so that each whole is handled once.
    fn of(board: &Board, index: usize, solid: CellSet, cell: u32) -> Option<Self> {
        let (geometry, cube) =
            (board.geometry(), Some(board.cube(index)).filter(|cube| cube.is_anchor())?);
        let underside = |index: usize| {
            let sunk =
                if let Some(Motion::Falling { sunk, .. }) = board.motion(index) { sunk } else { 0 };
            (u32::from(geometry.cell(index).1) * cell).saturating_sub(sunk.min(cell - 1))
        };
        let support = |from: usize| {
            let mut below =
                std::iter::successors(Some(from), |at| at.checked_sub(geometry.width.into()))
                    .skip(1);
            let found = below.find(|&at| (board.grid.filled | solid).has(at));
            found.map_or((0, true), |at| (underside(at) + cell, !board.grid.falling.has(at)))
        };
        let width = cube.bond.map_or(1, |bond| bond.size.0.into());
        let (floor, firm) = (index..index + width).map(support).max()?;
        Some(Self {
            cells: geometry.whole(index, cube.bond),
            height: underside(index),
            floor,
            firm,
        })
    }

    fn stands(&self) -> bool {
        self.firm && self.height <= self.floor
    }
}

/// The cubes that might move: those in or above a falling cube or a gap, from the bottom up.
fn unsure(board: &Board, solid: CellSet) -> CellSet {
    let (grid, geometry) = (&board.grid, board.geometry());
    let overhanging = (grid.resting & geometry.rows_from(1)) - geometry.up(grid.filled | solid);
    match (overhanging | grid.falling).next() {
        Some(lowest) => (grid.resting | grid.falling) & geometry.rows_from(geometry.cell(lowest).1),
        None => CellSet::EMPTY,
    }
}

fn fall(tuning: Res<Tuning>, turns: Res<Turns>, mut board: Board, mut log: ResMut<Log>) {
    let (cell, falling) = (subpixels(&tuning.rules), &tuning.rules.falling);
    let width = usize::from(board.geometry().width);
    let (mut moved, mut landed) = (CellSet::EMPTY, false);
    for index in unsure(&board, turns.solid) {
        let Some(mut footing) =
            Footing::of(&board, index, turns.solid, cell).filter(|_| !moved.has(index))
        else {
            continue;
        };
        let cause = match board.motion(index) {
            Some(Motion::Falling { cause, .. }) => cause,
            _ if footing.stands() => continue,
            _ => Cause::Turn,
        };
        let speed = falling.speed.0 * if cause == Cause::Attack { falling.attack_times } else { 1 };
        let from_row = footing.height.div_ceil(cell);
        footing.height =
            footing.height.saturating_sub(speed).max(footing.floor).min(footing.height);
        let row = footing.height.div_ceil(cell);
        let motion = if footing.stands() {
            Motion::Resting
        } else {
            Motion::Falling { sunk: row * cell - footing.height, cause }
        };
        board.set_motion(footing.cells, motion);
        if row < from_row {
            board.rearrange(footing.cells, |index| index - (from_row - row) as usize * width);
        }
        moved |= footing.cells;
        landed |= footing.stands();
    }
    if landed {
        log.push(Happening::Landed);
    }
}

/// Sets falling, and marks as dropped, whatever the `cleared` cells held up. They first move on the
/// next tick, but already count as falling for the rest of this one.
pub(super) fn drop_into(board: &mut Board, cleared: CellSet, solid: CellSet, rules: &Rules) {
    let geometry = board.geometry();
    // Upward from the cleared cells, through gaps and whatever falls, as far as something firm.
    let mut shaft = cleared;
    for index in unsure(board, solid) {
        let Some(footing) = Footing::of(board, index, solid, subpixels(rules)) else { continue };
        let gaps = geometry.rows_from(0) - (board.grid.filled | solid);
        while !((geometry.up(shaft) & gaps) - shaft).is_empty() {
            shaft |= geometry.up(shaft) & gaps;
        }
        if footing.stands() || !geometry.up(shaft).meets(footing.cells) {
            continue;
        }
        shaft |= footing.cells;
        board.update(footing.cells, |_, motion, marks| {
            let sunk = if let Motion::Falling { sunk, .. } = *motion { sunk } else { 0 };
            *motion = Motion::Falling { sunk, cause: Cause::Clear };
            marks.dropped = true;
        });
    }
}
