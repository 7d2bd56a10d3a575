//! One board of cubes, as the rest of the game sees it.

use std::sync::Arc;

use rorocube_schemas::model::{Attack, Cell, Input, TurnSetup};

use super::{
    Happening, Snapshot, View,
    attacks::Attacks,
    board::Grid,
    feed::Feed,
    happening::Log,
    lull::{self, Passed},
    puzzle::Taken,
    snapshot::CubeQuery,
};
use crate::{
    Board, Inspection, PlayerView, SavedBoard, Standing, Tally, Verdict,
    engine::{Engine, Origin},
    kinds::Progress,
};

/// One player's board.
pub struct Side {
    pub(crate) engine: Engine,
    /// The world's own, which bots ask for in every tick.
    setup: Arc<TurnSetup>,
    cubes: CubeQuery,
    revision: Revision,
}

/// Stays the same for as long as nothing but time passes on a board: a turn or a shake goes on, cubes sink
/// within their rows, and timers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Side {
    pub(crate) fn new(setup: Arc<TurnSetup>, origin: Origin) -> Self {
        let mut engine = Engine::new(&setup, origin);
        Self { cubes: engine.world.query(), engine, setup, revision: Revision(0) }
    }

    /// The stage and rules in force on this board.
    pub fn setup(&self) -> &Arc<TurnSetup> {
        &self.setup
    }

    /// The cube in a column, at a row; or, given no row, in the waiting row.
    pub fn inspect(&self, column: u8, row: Option<u8>) -> Option<Inspection> {
        let grid = self.engine.world.resource::<Grid>();
        let entity = match row {
            Some(row) if column < grid.geometry.width && row < grid.geometry.height => {
                grid.entity(grid.geometry.index(Cell(column, row)))?
            }
            Some(_) => return None,
            None => self.engine.world.resource::<Feed>().row.get(usize::from(column))?.0,
        };
        Inspection::of(&self.engine.world, entity)
    }

    pub(crate) fn retune(&mut self, setup: &Arc<TurnSetup>) {
        self.engine.retune(setup);
        self.setup = setup.clone();
        self.engine.world.resource_mut::<Grid>().stirred = true;
        self.interrupt();
    }

    fn interrupt(&mut self) {
        lull::interrupt(&mut self.engine.world);
        self.revision.0 += 1;
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.engine.world.resource::<Log>().0
    }

    /// Whether this side has won or lost by its own play.
    pub fn verdict(&self) -> Option<Verdict> {
        self.engine.verdict
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.engine.world, &self.cubes)
    }

    /// What a person at this board could see.
    pub fn view(&self) -> View {
        View::of(self.snapshot(), &self.setup().cubes)
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(&self) -> bool {
        self.snapshot().is_settled(&self.setup)
    }
}

impl Board for Side {
    fn step(&mut self, input: Option<Input>) {
        let passed = lull::pass(&mut self.engine.world, &self.setup, input);
        if passed.is_none() {
            self.engine.step(input);
            self.cubes.update_archetypes(&self.engine.world);
        }
        self.revision.0 += u64::from(passed != Some(Passed::Quietly));
    }

    fn verdict(&self) -> Option<Verdict> {
        self.engine.verdict
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.snapshot().fingerprint()
    }

    fn save(&self) -> SavedBoard {
        self.engine.save()
    }

    fn restore(&mut self, saved: &SavedBoard) {
        self.engine.restore(saved);
        self.cubes.update_archetypes(&self.engine.world);
        self.revision.0 += 1;
    }

    fn standing(&self) -> Standing {
        Standing::of(
            &self.engine.world,
            self.setup().terms.clock_s,
            self.engine.world.resource::<Grid>().cubes().size(),
        )
    }

    fn progress(&self) -> Progress {
        Progress::of(
            &self.engine.world,
            self.standing(),
            self.engine.world.resource::<Grid>().entities(),
        )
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
        self.engine.world.resource_mut::<Attacks>().announce(attack);
        self.interrupt();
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

    /// While this stays the same, a player who is waiting for something need not look again.
    pub fn revision(self) -> Revision {
        self.0.revision
    }

    /// What has been achieved.
    pub fn tally(self) -> Tally {
        self.0.standing().tally
    }

    /// In a puzzle, how many turns have been made.
    pub fn turns_taken(self) -> usize {
        self.0.engine.world.resource::<Taken>().turns.len()
    }

    /// Whether nothing turns, falls, shakes or is about to.
    pub fn is_settled(self) -> bool {
        self.0.is_settled()
    }
}
