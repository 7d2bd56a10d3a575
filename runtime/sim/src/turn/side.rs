//! One board of cubes, as the rest of the game sees it.

use std::sync::Arc;

use rorocube_schemas::model::{Attack, Cell, Input, TurnSetup};

use super::{
    Happening, Snapshot, Tuning, View, attacks::Attacks, board::Grid, feed::Feed, happening::Log,
    puzzle::Taken,
};
use crate::{
    Board, Inspection, PlayerView, SavedBoard, Standing, Tally, Verdict, engine::Engine,
    kinds::Progress,
};

/// One player's board.
pub struct Side(pub(crate) Engine);

impl Side {
    /// The stage and rules in force on this board.
    pub fn setup(&self) -> &Arc<TurnSetup> {
        &self.0.world.resource::<Tuning>().0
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
        View::of(self.snapshot(), &self.setup().cubes)
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(&self) -> bool {
        self.snapshot().is_settled(self.0.world.resource::<Tuning>())
    }
}

impl Board for Side {
    fn step(&mut self, input: Option<Input>) {
        self.0.step(input);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.0.verdict
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.snapshot().fingerprint()
    }

    fn save(&self) -> SavedBoard {
        self.0.save()
    }

    fn restore(&mut self, saved: &SavedBoard) {
        self.0.restore(saved);
    }

    fn standing(&self) -> Standing {
        Standing::of(
            &self.0.world,
            self.setup().terms.clock_s,
            self.0.world.resource::<Grid>().cubes().size(),
        )
    }

    fn progress(&self) -> Progress {
        Progress::of(&self.0.world, self.standing(), self.0.world.resource::<Grid>().entities())
    }

    fn is_settled(&self) -> bool {
        Self::is_settled(self)
    }

    fn sent(&self) -> Vec<Attack> {
        let sent = |happening: &Happening| {
            if let Happening::Sent(attack) = happening { Some(*attack) } else { None }
        };
        self.happenings().iter().filter_map(sent).collect()
    }

    fn receive(&mut self, attack: Attack) {
        self.0.world.resource_mut::<Attacks>().announce(attack);
    }

    fn inspect_cell(&self, Cell(column, row): Cell) -> Option<Inspection> {
        self.inspect(column, Some(row))
    }

    fn player_view(&self) -> Option<PlayerView<'_>> {
        Some(PlayerView::Turn(SideView(self)))
    }
}

/// The part of a [`Side`] that its player can know.
#[derive(Clone, Copy)]
pub struct SideView<'a>(&'a Side);

impl<'a> SideView<'a> {
    /// The stage and its rules.
    pub fn setup(self) -> &'a Arc<TurnSetup> {
        self.0.setup()
    }

    /// The cubes and the frame.
    pub fn board(self) -> View {
        self.0.view()
    }

    /// What has been achieved.
    pub fn tally(self) -> Tally {
        self.0.standing().tally
    }

    /// In a puzzle, how many turns have been made.
    pub fn turns_taken(self) -> usize {
        self.0.0.world.resource::<Taken>().turns.len()
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(self) -> bool {
        self.0.is_settled()
    }
}
