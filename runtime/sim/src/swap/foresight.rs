//! What a swap will lead to, as far as the pieces in sight can tell.

use rorocube_schemas::model::SwapSetup;

use super::{Piece, Swap, Tray, behaviours, clearing::Clearing, lines};
use crate::{Board, Matrix, kinds::Progress};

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
        let first = pieces.replace(swap.0, pieces.get(swap.1));
        pieces.replace(swap.1, first);
        behaviours::count_swap(&mut pieces, swap, kinds);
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
            pieces.let_fall(kinds, |_, _| {});
        }
        for (cell, kind) in behaviours::leavers(&pieces, kinds) {
            pieces.replace(cell, None);
            progress.counts.of_mut(kind.id).delivered += 1;
        }
        progress.counts.take_census(pieces.values().filter_map(|it| Some(kinds.of(it.token)?.id)));
        Self { pieces, progress }
    }
}
