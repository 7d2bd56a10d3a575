//! The seam between a family of rules and everything that runs, rewinds or shows a game.

use std::{any::Any, sync::Arc};

use rorocube_schemas::model::{Attack, Cell, FiredAttack, Input};

use crate::{Inspection, PlayerView, Standing, Verdict, kinds::Progress};

/// A stage and its rules, in the form that one family of games reads. With a seed and inputs,
/// this fixes a whole game.
pub trait Family: Clone + PartialEq + Send + Sync + 'static {
    /// The one or two boards that a game starts with, the player's first.
    fn boards(&self, seed: u64) -> Boards;

    /// Whether a game begun under `self` can go on under `next`, or must start again.
    fn continues_as(&self, next: &Self) -> bool;

    /// Applies this setup to the boards of a game in progress, after a reload. The game's previous setup must
    /// [continue as](Self::continues_as) this one.
    fn retune(&self, boards: &mut Boards);

    /// The attacks that a board receives when a designer fires a chain at it, as if a rival had
    /// cleared that chain.
    fn attacks_of(&self, _chain: &FiredAttack) -> Vec<Attack> {
        Vec::new()
    }
}

/// One player's board, of any family.
pub trait Board: Any + Send + Sync {
    /// Runs one tick.
    fn step(&mut self, input: Option<Input>);

    /// Whether this board has won or lost by its own play.
    fn verdict(&self) -> Option<Verdict>;

    /// The score, the level and the clock.
    fn standing(&self) -> Standing;

    /// The same, with the counts of turns, colours and kinds, in a family that keeps those.
    fn progress(&self) -> Progress {
        self.standing().into()
    }

    /// Whether the board is idle, waiting only for the player.
    fn is_settled(&self) -> bool;

    /// The numbers that a replay's hash covers: all that a player could tell apart, and no more.
    fn fingerprint(&self) -> Vec<u64>;

    /// A copy of the board's whole state, for [`Self::restore`].
    fn save(&self) -> SavedBoard;

    /// Restores a state that was saved by this board, or by another board with the same rules.
    fn restore(&mut self, saved: &SavedBoard);

    /// The attacks that the last tick sent to the rival.
    fn sent(&self) -> Vec<Attack> {
        Vec::new()
    }

    /// Takes an attack, between ticks.
    fn receive(&mut self, _attack: Attack) {}

    /// The entity in a cell, for the editor's inspector.
    fn inspect_cell(&self, _cell: Cell) -> Option<Inspection> {
        None
    }

    /// What a bot is given to play this board. `None` means that no bot knows this family.
    fn player_view(&self) -> Option<PlayerView<'_>> {
        None
    }
}

/// What [`Board::save`] gives: a value of whatever type that board chooses.
#[derive(Clone)]
pub struct SavedBoard(Arc<dyn Any + Send + Sync>);

impl SavedBoard {
    /// Wraps a board's state.
    pub fn new(state: impl Any + Send + Sync) -> Self {
        Self(Arc::new(state))
    }

    /// The state, if it is of this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}

/// A game's boards, which are all of one type.
pub struct Boards(Box<dyn BoardList>);

trait BoardList: Any + Send + Sync {
    fn board(&self, side: usize) -> Option<&dyn Board>;
    fn board_mut(&mut self, side: usize) -> Option<&mut dyn Board>;
}

impl<B: Board> BoardList for Vec<B> {
    fn board(&self, side: usize) -> Option<&dyn Board> {
        Some(self.get(side)?)
    }

    fn board_mut(&mut self, side: usize) -> Option<&mut dyn Board> {
        Some(self.get_mut(side)?)
    }
}

impl Boards {
    /// The player's board, and the rival's if there is one.
    pub fn new<B: Board>(first: B, second: Option<B>) -> Self {
        Self(Box::new(Vec::from_iter([first].into_iter().chain(second))))
    }

    /// The boards. The slice is empty if they are not of type `B`.
    pub fn of<B: Board>(&self) -> &[B] {
        (&*self.0 as &dyn Any).downcast_ref::<Vec<B>>().map_or(&[], Vec::as_slice)
    }

    /// The boards, mutably. The slice is empty if they are not of type `B`.
    pub fn of_mut<B: Board>(&mut self) -> &mut [B] {
        (&mut *self.0 as &mut dyn Any).downcast_mut::<Vec<B>>().map_or(&mut [], Vec::as_mut_slice)
    }

    pub(crate) fn get(&self, side: usize) -> Option<&dyn Board> {
        self.0.board(side)
    }

    pub(crate) fn get_mut(&mut self, side: usize) -> Option<&mut dyn Board> {
        self.0.board_mut(side)
    }

    pub(crate) fn first(&self) -> &dyn Board {
        self.get(0).expect("`new` takes a first board")
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Board> {
        (0..).map_while(|side| self.get(side))
    }
}
