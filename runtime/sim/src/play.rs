//! One game of one stage, on one board or two.

use rorocube_schemas::model::{Attack, Cell, Color, FiredAttack, Input, Setup};

use crate::{
    Board, Boards, Family, Inspection, Loss, SavedBoard, Standing, Ticks, Verdict, kinds::Progress,
    tape::Tape,
};

/// How a game ended, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The first side reached its goals, or its opponent lost.
    Won,
    /// The first side lost.
    Lost(Loss),
    /// Both sides won, or both lost, on the same tick.
    Draw,
}

/// A game in progress. It keeps its inputs, so that it can be saved as a replay.
pub struct Play<F: Family = Setup> {
    setup: F,
    seed: u64,
    tick: Ticks,
    pub(crate) boards: Boards,
    /// The recorded inputs. While a recording is being played back, the tape reaches past `tick`.
    pub(crate) tape: Tape,
    /// Whether the setup changed in mid-game, so that playing the tape from the start might not
    /// give this state.
    pub(crate) retuned: bool,
}

/// The state of a game's boards at one tick.
#[derive(Clone)]
pub(crate) struct Checkpoint {
    tick: Ticks,
    boards: Vec<SavedBoard>,
    retuned: bool,
}

impl<F: Family> Play<F> {
    /// The start of a game of any family.
    pub fn start(setup: F, seed: u64) -> Self {
        Self::from_tape(setup, seed, Tape::default())
    }

    pub(crate) fn from_tape(setup: F, seed: u64, tape: Tape) -> Self {
        let boards = setup.boards(seed);
        let mut play = Self { setup, seed, tick: Ticks::ZERO, boards, tape, retuned: false };
        play.fire_recorded();
        play
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            tick: self.tick,
            boards: self.boards.iter().map(Board::save).collect(),
            retuned: self.retuned,
        }
    }

    /// Restores a checkpoint into the existing boards. It must come from a game with the same
    /// setup, seed and tape.
    pub(crate) fn restore(&mut self, checkpoint: &Checkpoint) {
        (self.tick, self.retuned) = (checkpoint.tick, checkpoint.retuned);
        for (side, saved) in checkpoint.boards.iter().enumerate() {
            self.boards.get_mut(side).into_iter().for_each(|board| board.restore(saved));
        }
    }

    /// Runs one tick, with at most one press for each side, and drops any recording of this and later ticks.
    /// Does nothing once the game has ended.
    pub fn step(&mut self, inputs: &[Option<Input>]) {
        if self.outcome().is_some() {
            return;
        }
        self.take_over();
        self.run(inputs);
        self.tape.length = self.tick;
        let count = self.board_count();
        for (presses, input) in self.tape.presses.iter_mut().zip(inputs).take(count) {
            presses.extend(input.map(|input| (self.tick.0, input)));
        }
    }

    pub(crate) fn run(&mut self, inputs: &[Option<Input>]) {
        self.tick += Ticks(1);
        for side in 0..2 {
            let Some(board) = self.boards.get_mut(side) else { return };
            board.step(inputs.get(side).copied().flatten());
        }
        for (from, to) in [(0, 1), (1, 0)] {
            let sent = self.boards.get(from).map(Board::sent).unwrap_or_default();
            if !sent.is_empty() {
                self.deliver(sent, to);
            }
        }
    }

    fn deliver(&mut self, attacks: Vec<Attack>, side: usize) {
        if let Some(board) = self.boards.get_mut(side) {
            attacks.into_iter().for_each(|attack| board.receive(attack));
        }
    }

    /// Whether there are recorded ticks left to play. Always false once the game has ended.
    pub fn is_behind(&self) -> bool {
        self.tick < self.tape.length && self.outcome().is_none()
    }

    /// Runs the recording's next tick, if it has one.
    pub fn step_recorded(&mut self) {
        if self.is_behind() {
            self.run(&self.tape.inputs_at(self.tick + Ticks(1)));
            self.fire_recorded();
        }
    }

    /// Runs to the end of the recording, or of the game if that comes first.
    pub fn finish(mut self) -> Self {
        while self.is_behind() {
            self.step_recorded();
        }
        self
    }

    /// This game played again from its start to `tick`, with the rest as its recording.
    pub fn back_to(&self, tick: Ticks) -> Self {
        let mut play = Self::from_tape(self.setup.clone(), self.seed, self.tape.clone());
        while play.is_behind() && play.tick < tick {
            play.step_recorded();
        }
        play
    }

    /// Drops the rest of the recording.
    pub fn take_over(&mut self) {
        self.tape.cut(self.tick);
    }

    /// Has the first side receive the attack of a chain of this colour and size.
    pub fn fire(&mut self, color: Color, cells: u32) {
        self.take_over();
        let attack = FiredAttack { tick: self.tick.0, color, cells };
        self.tape.fired.push(attack);
        self.deliver(self.setup.attacks_of(&attack), 0);
    }

    fn fire_recorded(&mut self) {
        if self.tape.fired.is_empty() {
            return;
        }
        let earlier = self.tape.fired.partition_point(|attack| attack.tick < self.tick.0);
        let due = self.tape.fired[earlier..].iter().take_while(|attack| attack.tick == self.tick.0);
        self.deliver(due.flat_map(|chain| self.setup.attacks_of(chain)).collect(), 0);
    }

    /// Switches to a changed setup. The game goes on if it can, and otherwise starts again with the same
    /// seed. Returns whether it started again.
    pub fn retune(&mut self, setup: F) -> bool {
        if !self.setup.continues_as(&setup) {
            *self = Self::start(setup, self.seed);
            return true;
        }
        if self.setup == setup {
            return false;
        }
        if self.tick == Ticks::ZERO {
            // Pieces are dealt, and the frame placed, before the first tick, so the boards must be made anew.
            *self = Self::from_tape(setup, self.seed, std::mem::take(&mut self.tape));
            return false;
        }
        self.retuned = true;
        setup.retune(&mut self.boards);
        self.setup = setup;
        false
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let verdict = |side| self.boards.get(side)?.verdict();
        match (verdict(0), verdict(1)) {
            (None, None) => None,
            (Some(Verdict::Won), Some(Verdict::Won))
            | (Some(Verdict::Lost(_)), Some(Verdict::Lost(_))) => Some(Outcome::Draw),
            (Some(Verdict::Won), _) | (None, Some(Verdict::Lost(_))) => Some(Outcome::Won),
            (Some(Verdict::Lost(loss)), _) => Some(Outcome::Lost(loss)),
            (None, Some(Verdict::Won)) => Some(Outcome::Lost(Loss::Outrun)),
        }
    }

    /// How many boards there are.
    pub fn board_count(&self) -> usize {
        self.boards.iter().count()
    }

    /// The boards, the player's first, if they are of this type.
    pub fn boards<B: Board>(&self) -> &[B] {
        self.boards.of()
    }

    /// One side's board, whatever its type.
    pub fn board(&self, side: usize) -> Option<&dyn Board> {
        self.boards.get(side)
    }

    /// How the first board stands.
    pub fn standing(&self) -> Standing {
        self.boards.first().standing()
    }

    /// All that the first board's goals can ask about.
    pub fn progress(&self) -> Progress {
        self.boards.first().progress()
    }

    /// Whether the first board waits for nothing but the player.
    pub fn is_settled(&self) -> bool {
        self.boards.first().is_settled()
    }

    /// The entity in a cell of the first board.
    pub fn inspect(&self, cell: Cell) -> Option<Inspection> {
        self.boards.first().inspect_cell(cell)
    }

    /// The first board's points.
    pub fn score(&self) -> u64 {
        self.standing().tally.score
    }

    /// The ticks run so far.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The seed of the game's random streams.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stage and rules in force.
    pub fn setup(&self) -> &F {
        &self.setup
    }

    /// Sixteen hex digits that stand for the state of every board.
    pub fn hash(&self) -> String {
        let words = self.boards.iter().flat_map(Board::fingerprint);
        let bytes: Vec<u8> = words.chain([self.tick.0.into()]).flat_map(u64::to_le_bytes).collect();
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }
}
