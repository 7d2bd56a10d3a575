//! A tray, as the rest of the game sees it.

use rorocube_schemas::model::{Cell, Input, Jewel, SwapSetup};

use super::{Doing, Happening, Log, Piece, Swap, Tuning, cascade::Cascade, picking::Selection};
use crate::{
    Board, Inspection, Matrix, PlayerView, SavedBoard, Standing, Ticks, Verdict, engine::Engine,
    grid::EntityGrid, kinds::Progress,
};

/// The board of a game of swaps.
pub struct Tray(pub(crate) Engine);

/// A tray's state. All of it is in a player's sight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// What each piece counts as in a line: its colour, or [`Jewel::WILD`] or [`Jewel::UNMATCHED`].
    pub jewels: Matrix<Jewel>,
    /// The pieces, with their kinds.
    pub pieces: Matrix<Piece>,
    /// For each piece, the cell that it last moved from, which may be above the board.
    pub origins: Matrix<Cell>,
    /// What the pieces are doing.
    pub doing: Doing,
    /// How long the pieces have been doing that.
    pub elapsed: Ticks,
    /// The cell of the keyboard's cursor.
    pub cursor: Cell,
    /// The piece that is picked.
    pub picked: Option<Cell>,
    /// A swap to suggest, once the player has been idle for long enough.
    pub hint: Option<Swap>,
    /// The score and the clock.
    pub standing: Standing,
}

impl Tray {
    /// The stage and rules in force.
    pub fn setup(&self) -> &SwapSetup {
        self.0.world.resource::<Tuning>()
    }

    /// Whether the pieces wait for the player.
    pub fn is_settled(&self) -> bool {
        self.0.world.resource::<Cascade>().doing == Doing::Nothing
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.0.world.resource::<Log>().0
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let world = &self.0.world;
        let (rules, cascade, selection) = (
            &world.resource::<Tuning>().rules,
            world.resource::<Cascade>(),
            world.resource::<Selection>(),
        );
        let (pieces, kinds) = (Matrix::of(world), &self.setup().terms.cubes);
        let is_idle = self.is_settled() && cascade.elapsed >= cascade.doing.length(rules);
        let hint = is_idle.then(|| pieces.first_swap(kinds, rules.shortest_line)).flatten();
        Snapshot {
            jewels: pieces.jewels(kinds),
            pieces,
            origins: EntityGrid::origins(world),
            doing: cascade.doing.clone(),
            elapsed: cascade.elapsed,
            cursor: selection.cursor,
            picked: selection.picked,
            hint,
            standing: self.standing(),
        }
    }
}

impl Board for Tray {
    fn step(&mut self, input: Option<Input>) {
        self.0.step(input);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.0.verdict
    }

    fn fingerprint(&self) -> Vec<u64> {
        let state = self.snapshot();
        let mut words = state.fingerprint();
        for (_, Piece { token, wear }) in state.pieces.filled() {
            let Some(mark) = token.mark else { continue };
            let color = token.color.map_or(0, |color| u32::from(color.0) + 1);
            words.extend([color, mark.sign().into(), wear.hits, wear.elapsed].map(u64::from));
        }
        if !self.setup().is_simple() {
            words.extend(self.progress().counts.fingerprint());
        }
        words
    }

    fn save(&self) -> SavedBoard {
        self.0.save()
    }

    fn restore(&mut self, saved: &SavedBoard) {
        self.0.restore(saved);
    }

    fn standing(&self) -> Standing {
        EntityGrid::standing(&self.0.world, self.setup().terms.clock_s)
    }

    fn progress(&self) -> Progress {
        let pieces = self.0.world.resource::<EntityGrid>().0.filled().map(|(_, entity)| entity);
        Progress::of(&self.0.world, self.standing(), pieces)
    }

    fn is_settled(&self) -> bool {
        Self::is_settled(self) && !self.0.world.resource::<Log>().awaits_judgement()
    }

    fn inspect_cell(&self, cell: Cell) -> Option<Inspection> {
        EntityGrid::inspect(&self.0.world, cell)
    }

    fn player_view(&self) -> Option<PlayerView<'_>> {
        Some(PlayerView::Swap(self))
    }
}

impl Snapshot {
    /// The numbers that a replay's hash covers.
    pub(crate) fn fingerprint(&self) -> Vec<u64> {
        let jewels = self
            .jewels
            .size()
            .cells()
            .map(|cell| self.jewels.get(cell).map_or(0, |jewel| jewel.0 + 1));
        let fingers = [self.cursor].into_iter().chain(self.picked).flat_map(|Cell(x, y)| [x, y]);
        let small = jewels.chain(fingers).map(u64::from);
        self.standing
            .fingerprint()
            .into_iter()
            .chain([self.elapsed.0.into()])
            .chain(small)
            .collect()
    }
}
