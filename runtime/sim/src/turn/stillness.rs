//! Whether a board has come to rest.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{board::Grid, chains::Burst, combos::Combo, turning::Turns};

/// What may be under way on a board, besides what its grid knows of.
#[derive(SystemParam)]
pub(super) struct Stillness<'w> {
    turns: Res<'w, Turns>,
    burst: Res<'w, Burst>,
    combo: Res<'w, Combo>,
}

impl Stillness<'_> {
    /// Whether cubes shake, or fall between the steps of a combo.
    pub fn is_clearing(&self) -> bool {
        self.burst.is_shaking() || self.combo.step > 0
    }

    /// Whether nothing turns, falls or clears, and nothing has changed since the last search for chains.
    pub fn is_still(&self, grid: &Grid) -> bool {
        self.turns.current.is_none()
            && !self.is_clearing()
            && grid.falling.is_empty()
            && !grid.stirred
    }
}
