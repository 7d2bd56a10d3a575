//! What holds after every tick of every game, and presses that try to break it.

use std::hash::{DefaultHasher, Hash, Hasher};

use rorocube_schemas::model::{Cell, FallRules, Input, Setup};
use rorocube_sim::{
    Play, Random, fall,
    swap::{self, Doing},
    turn::{self, CellSet, Motion, subpixels},
};

/// Mostly turns and moves, kept low, where the cubes are.
pub fn mash(random: &mut Random) -> Option<Input> {
    use Input::*;
    let choices = [Left, Right, Up, Down, Down, Cw, Ccw, Cw, Ccw];
    match random.below(400) {
        0 => Some(Build),
        roll => choices.get(roll as usize % 27).copied(),
    }
}

/// Panics if a board is unsound. For each board that should change by itself, it gives a number that
/// changes when it does.
pub fn assert_sound(play: &Play) -> [Option<u64>; 2] {
    match play.setup() {
        Setup::Turn(setup) => [0, 1].map(|side| {
            let state = play.sides().get(side)?.snapshot();
            assert_cubes(&state, subpixels(&setup.rules));
            cubes_progress(&state, setup.terms.feed)
        }),
        Setup::Fall(setup) => {
            let state = play.well().unwrap().snapshot();
            if play.outcome().is_none() {
                assert_well(&state, &setup.rules);
            }
            let piece = state.piece.map(|piece| (piece.top, piece.glided));
            [Some(hash((state.dealt, piece, state.full.1))), None]
        }
        Setup::Swap(setup) => {
            let state = play.tray().unwrap().snapshot();
            assert_tray(&state, setup.rules.shortest_line);
            let gone = || {
                let (counts, kinds) = (play.progress().counts, setup.terms.cubes.iter());
                let delivered: u32 = kinds.map(|kind| counts.of(kind.id).delivered).sum();
                hash((state.standing.tally.cells, delivered))
            };
            [(state.doing != Doing::Nothing).then(gone), None]
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn sunk(motion: Motion) -> u32 {
    if let Motion::Falling { sunk, .. } = motion { sunk } else { 0 }
}

/// The player's own turns do not count, or they would hide a feed or a combo that had stuck.
fn cubes_progress(state: &turn::Snapshot, has_feed: bool) -> Option<u64> {
    let falling = state.cubes.iter().filter(|cube| matches!(cube.motion, Motion::Falling { .. }));
    let fallen: u32 = falling.map(|cube| sunk(cube.motion) + u32::from(cube.cell.1) + 1).sum();
    match &state.shake {
        Some(shake) => {
            let joined = state.cubes.iter().filter(|cube| cube.motion == Motion::Shaking).count();
            Some(hash((shake.elapsed, joined, state.tally.bursts)))
        }
        None if state.combo > 0 => Some(hash((fallen, state.tally.bursts))),
        None if has_feed => Some(hash((state.made, state.rises))),
        None => (fallen > 0 || state.turn.is_some())
            .then(|| hash((fallen, state.turn.map(|turn| turn.elapsed)))),
    }
}

fn assert_cubes(state: &turn::Snapshot, cell: u32) {
    let geometry = &state.geometry;
    assert!(
        state
            .cubes
            .iter()
            .all(|cube| cube.cell.0 < geometry.width && cube.cell.1 < geometry.height)
    );
    let cells: CellSet = state.cubes.iter().map(|cube| geometry.index(cube.cell)).collect();
    assert_eq!(cells.size() as usize, state.cubes.len(), "two cubes share a cell");
    let mut serials: Vec<_> =
        state.cubes.iter().chain(&state.waiting).map(|cube| cube.serial).collect();
    serials.sort_unstable();
    assert!(serials.windows(2).all(|pair| pair[0] != pair[1]), "a cube is doubled");
    assert_eq!(
        serials.len() as u32 + state.tally.cells + state.departed,
        state.made,
        "a cube is lost"
    );

    let at = |cell: Cell| state.cubes.iter().find(|cube| cube.cell == cell);
    for cube in &state.cubes {
        assert!(sunk(cube.motion) < cell, "a cube has sunk out of its cell");
        if sunk(cube.motion) > 0 {
            let row = cube.cell.1.checked_sub(1).expect("a cube is sinking through the floor");
            let below = at(Cell(cube.cell.0, row));
            assert!(
                below.is_none_or(|below| sunk(below.motion) >= sunk(cube.motion)),
                "two cubes overlap"
            );
        }
        if cube.cube.bond.is_some() {
            for index in geometry.whole(geometry.index(cube.cell), cube.cube.bond) {
                let part = at(geometry.cell(index)).expect("a pair or rock has lost a cell");
                assert_eq!(
                    (part.cube.color, part.motion, part.cube.size()),
                    (cube.cube.color, cube.motion, cube.cube.size())
                );
            }
        }
    }
    let (Cell(x, y), side) = (state.frame.corner, state.frame.side);
    assert!(
        x + side <= geometry.width && y + side <= geometry.height,
        "the frame is off the board"
    );
    assert!(y >= state.fence_rows, "the frame is behind the fence");
}

fn assert_well(state: &fall::Snapshot, rules: &FallRules) {
    assert!(
        state.piece.is_none_or(|piece| piece.fits(&state.blocks, rules)),
        "the piece overlaps something"
    );
    assert_eq!(
        state.blocks.filled().count() as u32,
        state.standing.filled,
        "the grid and the entities differ"
    );
    let is_full = |row: u8| (0..rules.well.width).all(|x| state.blocks.get(Cell(x, row)).is_some());
    assert!(state.full.0.iter().all(|row| is_full(*row)), "a row with a gap is clearing");
}

fn assert_tray(state: &swap::Snapshot, shortest_line: u8) {
    let (size, count) = (state.jewels.size(), state.jewels.filled().count());
    assert_eq!(count as u32, state.standing.filled, "the grid and the entities differ");
    if state.doing == Doing::Nothing {
        assert_eq!(
            count,
            usize::from(size.width) * usize::from(size.height),
            "a still board has a gap"
        );
        assert!(swap::lines(&state.jewels, shortest_line).is_empty(), "a still board has a line");
    }
}
