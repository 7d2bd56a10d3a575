//! What a person can see of a board. It is all that a bot is given.

use rorocube_schemas::model::{AttackKind, Cell, Cube, CubeKinds};

use super::{CellSet, Frame, Geometry, KindState, Motion, Shake, Snapshot, Turn};

/// A cube in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenCube {
    /// Identifies the cube across ticks, as a person could by following it with their eyes.
    pub serial: u32,
    /// Where it is.
    pub cell: Cell,
    /// The cube's colour, item and bond. The colour and item are left out if it is `blinded`.
    pub cube: Cube,
    /// Whether a blind frame hides what it is.
    pub blinded: bool,
    /// What it is doing.
    pub motion: Motion,
}

/// A board without what a fence or a blind frame hides, and without anything that is yet to be dealt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The board's size.
    pub geometry: Geometry,
    /// The cubes that are not behind the fence.
    pub cubes: Vec<SeenCube>,
    /// The rows behind a fence.
    pub fence_rows: u8,
    /// The frame.
    pub frame: Frame,
    /// The turn under way.
    pub turn: Option<Turn>,
    /// Turns that have not begun: where each was pressed, and whether it is clockwise.
    pub asked: Vec<(Cell, bool)>,
    /// Presses of Build that wait for a turn to end.
    pub builds: u32,
    /// Whether the controls are reversed.
    pub reversed: bool,
    /// The burst that shakes, as far as it is in sight.
    pub shake: Option<Shake>,
    /// The combo's step; 0 between combos.
    pub combo: u32,
    /// Rises so far.
    pub rises: u32,
    /// Clears so far.
    pub bursts: u32,
    /// Whether greys, rocks or other cubes have been announced.
    pub drop_coming: bool,
    /// On a stage with kinds or counts of its own: the kinds, which a person learns, and their state, which is shown.
    pub kinds: Option<(CubeKinds, Box<KindState>)>,
}

impl Snapshot {
    /// Whether an attack of this kind is in force.
    pub fn suffers(&self, kind: AttackKind) -> bool {
        self.effects.iter().any(|effect| effect.attack.kind == kind)
    }

    /// The cells whose cubes have lost their colour.
    pub fn blinded(&self) -> CellSet {
        if self.suffers(AttackKind::Blind) {
            self.frame.cells(&self.geometry)
        } else {
            CellSet::EMPTY
        }
    }
}

impl View {
    pub(super) fn of(state: Snapshot, table: &CubeKinds) -> Self {
        let (geometry, blinded) = (state.geometry, state.blinded());
        let open = geometry.rows_from(state.fence_rows);
        let mut cubes = Vec::with_capacity(state.cubes.len());
        let seen = state.cubes.iter().filter(|cube| cube.cell.1 >= state.fence_rows).map(|state| {
            let blinded = blinded.has(geometry.index(state.cell));
            let cube = if blinded {
                Cube { bond: state.cube.bond, ..Cube::default() }
            } else {
                state.cube
            };
            SeenCube { serial: state.serial, cell: state.cell, cube, blinded, motion: state.motion }
        });
        cubes.extend(seen);
        let in_sight = |mut shake: Shake| {
            shake.chains.iter_mut().for_each(|(_, cells)| *cells = *cells & open);
            shake.chains.retain(|(_, cells)| !(*cells - blinded).is_empty());
            (!shake.chains.is_empty()).then_some(shake)
        };
        Self {
            geometry,
            cubes,
            fence_rows: state.fence_rows,
            frame: state.frame,
            turn: state.turn,
            builds: state.builds,
            reversed: state.suffers(AttackKind::Reverse),
            combo: state.combo,
            rises: state.rises,
            bursts: state.tally.bursts,
            drop_coming: state.incoming.iter().any(|attack| {
                matches!(attack.kind, AttackKind::Grey | AttackKind::Rocks | AttackKind::Drop(_))
            }),
            shake: state.shake.and_then(in_sight),
            asked: state.asked,
            kinds: state.kinds.map(|kinds| (table.clone(), kinds)),
        }
    }
}
