//! One board of cubes, as the rest of the game sees it.

use std::sync::Arc;

use rorocube_schemas::model::{Attack, Cell, TurnSetup};

use super::{
    Happening, Snapshot, Tuning, View, attacks::Attacks, board::Grid, feed::Feed, happening::Log,
};
use crate::{Inspection, Standing, Verdict, engine::Engine};

/// One player's board.
pub struct Side(pub(crate) Engine);

impl Side {
    pub(crate) fn standing(&self) -> Standing {
        let (tuning, grid) = (self.0.world.resource::<Tuning>(), self.0.world.resource::<Grid>());
        Standing::of(&self.0.world, tuning.terms.clock_s, grid.filled.size())
    }

    /// The cube in a column, at a row; or, given no row, in the waiting row.
    pub fn inspect(&self, column: u8, row: Option<u8>) -> Option<Inspection> {
        let grid = self.0.world.resource::<Grid>();
        let entity = match row {
            Some(row) if column < grid.geometry.width && row < grid.geometry.height => {
                grid.entity(grid.geometry.index(Cell(column, row)))?
            }
            Some(_) => return None,
            None => self.0.world.resource::<Feed>().row.get(usize::from(column))?.0,
        };
        Inspection::of(&self.0.world, entity)
    }

    pub(crate) fn receive(&mut self, attack: Attack) {
        self.0.world.resource_mut::<Attacks>().announce(attack);
    }

    pub(crate) fn retune(&mut self, setup: &Arc<TurnSetup>) {
        self.0.retune(setup);
        self.0.world.resource_mut::<Grid>().stirred = true;
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.0.world.resource::<Log>().0
    }

    /// Whether this side has won or lost by its own play.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.verdict
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.0.world)
    }

    /// What a person at this board could see.
    pub fn view(&self) -> View {
        View::of(self.snapshot())
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(&self) -> bool {
        self.snapshot().is_settled(self.0.world.resource::<Tuning>())
    }
}
