//! A well, as the rest of the game sees it.

use rorocube_schemas::model::{Block, Cell, FallSetup, Input};

use super::{
    Happening, Log, Piece, Spell, Tuning, clearing::Full, dealing::Dealer, items::Spells,
    steering::Hand,
};
use crate::{
    Board, Inspection, Matrix, PlayerView, SavedBoard, Standing, Ticks, Verdict, engine::Engine,
    grid::EntityGrid,
};

/// The board of a game of falling pieces.
pub struct Well(pub(crate) Engine);

/// A well's state. All of it is in a player's sight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// What has come to rest.
    pub blocks: Matrix<Block>,
    /// The piece that is falling.
    pub piece: Option<Piece>,
    /// The next piece, placed as it will enter the well.
    pub next: Option<Piece>,
    /// The pieces drawn so far.
    pub dealt: u32,
    /// The rows that are about to clear, and how long they have been full.
    pub full: (Vec<u8>, Ticks),
    /// The items in force, the oldest first.
    pub spells: Vec<Spell>,
    /// The score, the level and the clock.
    pub standing: Standing,
}

impl Well {
    /// The stage and rules in force.
    pub fn setup(&self) -> &FallSetup {
        self.0.world.resource::<Tuning>()
    }

    /// The falling piece and the number of pieces drawn so far, without the cost of a whole snapshot.
    pub fn hand(&self) -> Option<(Piece, u32)> {
        Some((self.0.world.resource::<Hand>().piece?, self.0.world.resource::<Dealer>().dealt))
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.0.world.resource::<Log>().0
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let world = &self.0.world;
        let (dealer, full) = (world.resource::<Dealer>(), world.resource::<Full>());
        Snapshot {
            blocks: EntityGrid::bodies(world),
            piece: world.resource::<Hand>().piece,
            next: dealer.next,
            dealt: dealer.dealt,
            full: (full.rows.clone(), full.elapsed),
            spells: world.resource::<Spells>().lasting.clone(),
            standing: self.standing(),
        }
    }
}

impl Board for Well {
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
        EntityGrid::standing(&self.0.world, self.setup().terms.clock_s)
    }

    fn is_settled(&self) -> bool {
        let hand = self.0.world.resource::<Hand>();
        hand.piece.is_some() && !hand.landed
    }

    fn inspect_cell(&self, cell: Cell) -> Option<Inspection> {
        EntityGrid::inspect(&self.0.world, cell)
    }

    fn player_view(&self) -> Option<PlayerView<'_>> {
        Some(PlayerView::Fall(self))
    }
}

impl Snapshot {
    /// The numbers that a replay's hash covers.
    pub(crate) fn fingerprint(&self) -> Vec<u64> {
        let number = |position: Option<usize>| position.map_or(0, |position| position as u64 + 1);
        let mut words = self.standing.fingerprint().to_vec();
        words.extend([self.dealt, self.full.1.0, self.standing.filled].map(u64::from));
        for (cell, block) in self.blocks.filled() {
            words.extend([cell.0.into(), cell.1.into(), number(block.shape), number(block.item)]);
        }
        for piece in self.piece.iter().chain(&self.next) {
            words.extend([piece.shape as u64, piece.state as u64, number(piece.item)]);
            words.extend([piece.left as u64, piece.top as u64, piece.glided.into()]);
        }
        words.extend(self.spells.iter().map(|spell| spell.item as u64));
        words
    }
}
