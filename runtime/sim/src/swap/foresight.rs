//! What a swap will lead to, as far as the pieces in sight can tell.

use rorocube_schemas::model::SwapSetup;

use super::{Piece, Swap, Tray, behaviours, clearing::Clearing, lines, swapped};
use crate::{
    Board, Matrix,
    kinds::{Beat, Progress},
};

/// A tray as a player could imagine it: no new piece enters, and no timer acts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Foresight {
    /// The pieces that are left.
    pub pieces: Matrix<Piece>,
    /// All that the goals can ask about.
    pub progress: Progress,
}

impl Foresight {
    /// The tray as it is.
    pub fn of(tray: &Tray) -> Self {
        Self { pieces: Matrix::of(&tray.0.world), progress: tray.progress() }
    }

    /// After a swap that makes a line, and at most this many steps of its cascade.
    pub fn after(&self, swap: Swap, setup: &SwapSetup, steps: u32) -> Self {
        let (Self { mut pieces, mut progress }, kinds) = (self.clone(), &setup.terms.cubes);
        pieces = pieces.moved(|cell| Some(swapped(swap, cell)));
        behaviours::count(&mut pieces, Beat::Turn, kinds);
        progress.counts.turns += 1;
        for step in 1..=steps {
            let found = lines(&pieces.jewels(kinds), setup.rules.shortest_line);
            if found.is_empty() {
                break;
            }
            let (swap, counts) = (Some(swap).filter(|_| step == 1), &mut progress.counts);
            let done = Clearing { setup, pieces: &mut pieces, counts, swap, is_lively: true }
                .run(&found, &[]);
            done.note_in(&mut progress.standing.tally, (&found, step), &setup.rules);
            let (rests, _) = pieces.falls(kinds);
            pieces = pieces.moved(|cell| rests.get(cell));
        }
        for (cell, kind) in behaviours::leavers(&pieces, kinds) {
            pieces.replace(cell, None);
            progress.counts.of_mut(kind.id).delivered += 1;
        }
        progress
            .counts
            .take_census(pieces.filled().filter_map(|(_, it)| Some(kinds.of(it.token)?.id)));
        Self { pieces, progress }
    }
}
