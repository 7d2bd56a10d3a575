//! Falling. Heights are in whole sub-pixels. A pixel has as many of them as a second has ticks, so a speed in
//! pixels a second is the same number in sub-pixels a tick.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Rules;

use super::{
    Cause, CellSet, Happening, Motion, Phase, Tuning,
    board::{Board, Grid},
    happening::Log,
    turning::Turns,
};
use crate::Ticks;

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    let may_fall = |grid: Res<Grid>, turns: Res<Turns>| !unsure(&grid, turns.solid).is_empty();
    schedule.add_systems(fall.run_if(may_fall).in_set(Phase::Falling));
}

/// The sub-pixels in a cell's height.
pub fn subpixels(rules: &Rules) -> u32 {
    rules.board.cube_px * Ticks::PER_SECOND
}

/// How long an ordinary fall of so many rows takes.
pub fn fall_time(rules: &Rules, rows: u32) -> Ticks {
    Ticks((rows * subpixels(rules)).div_ceil(rules.falling.speed.0))
}

/// In sub-pixels a tick.
fn speed(rules: &Rules, cause: Cause) -> u32 {
    rules.falling.speed.0 * if cause == Cause::Attack { rules.falling.attack_times } else { 1 }
}

/// A cube, pair or rock, and what is under it.
struct Footing {
    cells: CellSet,
    /// The height of the underside of `cells`, in sub-pixels.
    height: u32,
    /// The height of the top of the highest thing under `cells`, in sub-pixels.
    floor: u32,
    /// Whether the thing at `floor` is at rest.
    firm: bool,
}

impl Footing {
    /// The footing of the cube at `index`. `None` for every cell of a pair or rock but its bottom-left one,
    /// so that each pair or rock is handled once.
    fn of(board: &Board, index: usize, solid: CellSet, cell: u32) -> Option<Self> {
        let (geometry, bond) = (board.geometry(), board.bond(index));
        if bond.is_some_and(|bond| bond.offset != (0, 0)) {
            return None;
        }
        let underside = |index: usize| {
            (u32::from(geometry.cell(index).1) * cell)
                .saturating_sub(board.sunk(index).min(cell - 1))
        };
        let support = |from: usize| {
            let mut below =
                std::iter::successors(Some(from), |at| at.checked_sub(geometry.width.into()))
                    .skip(1);
            let found = below.find(|&at| (board.grid.filled | solid).has(at));
            found.map_or((0, true), |at| (underside(at) + cell, !board.grid.falling.has(at)))
        };
        let width = bond.map_or(1, |bond| bond.size.0.into());
        let (floor, firm) = (index..index + width).map(support).max()?;
        Some(Self { cells: geometry.whole(index, bond), height: underside(index), floor, firm })
    }

    fn stands(&self) -> bool {
        self.firm && self.height <= self.floor
    }
}

/// The cubes that might move: those that fall or overhang a gap, and whatever they hold up.
fn unsure(grid: &Grid, solid: CellSet) -> CellSet {
    // A floating cube that is dropped in still falls, until it first lands.
    let (geometry, resting) = (&grid.geometry, grid.resting - grid.traits.floating);
    let loose = resting | grid.falling;
    let overhanging = (resting & geometry.rows_from(1)) - geometry.up(grid.filled | solid);
    let mut cells = overhanging | grid.falling;
    while !cells.is_empty() {
        // This also takes in separate pairs and rocks that merely touch. They cost a check, and do not move.
        let bonded = geometry.beside(cells & grid.bonded) & grid.bonded;
        let grown = cells | (geometry.up(cells) | bonded) & loose;
        if std::mem::replace(&mut cells, grown) == grown {
            break;
        }
    }
    cells
}

fn fall(tuning: Res<Tuning>, turns: Res<Turns>, mut board: Board, mut log: ResMut<Log>) {
    let cell = subpixels(&tuning.rules);
    let width = usize::from(board.geometry().width);
    let (mut moved, mut landed) = (CellSet::EMPTY, false);
    for index in unsure(&board.grid, turns.solid) {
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
        let speed = speed(&tuning.rules, cause);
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

/// The coming ticks in which no cube starts to fall, lands or reaches another row; and the speed at which all
/// that are falling sink in them.
pub(super) fn lull(board: &Board, solid: CellSet, rules: &Rules) -> (Ticks, u32) {
    let (cell, mut ticks, mut shared) = (subpixels(rules), Ticks::FOREVER, None);
    for index in unsure(&board.grid, solid) {
        let Some(footing) = Footing::of(board, index, solid, cell) else { continue };
        let Some(Motion::Falling { sunk, cause }) = board.motion(index) else {
            ticks = if footing.stands() { ticks } else { Ticks::ZERO };
            continue;
        };
        let speed = speed(rules, cause);
        // Cubes that fall at one speed keep their distances, so only something firm can stop them.
        if *shared.get_or_insert(speed) != speed || footing.height < footing.floor {
            return (Ticks::ZERO, 0);
        }
        let drop = if footing.firm { footing.height - footing.floor } else { u32::MAX };
        ticks = ticks.min(Ticks(drop.min(cell.saturating_sub(sunk)).saturating_sub(1) / speed));
    }
    (ticks, shared.unwrap_or(0))
}

/// A tick's fall during a [`lull`].
pub(super) fn sink(world: &mut World, speed: u32) {
    let grid = world.resource::<Grid>();
    let falling = Vec::from_iter(grid.falling.filter_map(|index| grid.entity(index)));
    for entity in falling {
        if let Some(Motion::Falling { sunk, .. }) = world.get_mut(entity).map(Mut::into_inner) {
            *sunk += speed;
        }
    }
}

/// Starts the fall of the cubes that the `cleared` cells held up, and marks them as dropped. They first move
/// on the next tick, but already count as falling for the rest of this one.
pub(super) fn drop_into(board: &mut Board, cleared: CellSet, solid: CellSet, rules: &Rules) {
    let geometry = board.geometry();
    // The shaft grows upward from the cleared cells, through gaps and falling cubes, until it
    // meets something firm.
    let mut shaft = cleared;
    if !board.grid.is_simple {
        // A cube that the burst has made stop floating is dropped by it too.
        let loose = board.grid.resting - board.grid.traits.floating;
        shaft |= geometry.down(loose) - (board.grid.filled | solid);
    }
    for index in unsure(&board.grid, solid) {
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
