//! One game of one stage, on one board or two.

use rorocube_schemas::{
    Fault, limits,
    model::{Cell, Color, FiredAttack, Input, Replay, Setup},
};

use crate::{
    Inspection, Loss, Standing, Tally, Ticks, Verdict,
    boards::Boards,
    fall::Well,
    memory::Memory,
    swap::Tray,
    tape::Tape,
    turn::{Happening, Side},
};

/// How a game ended, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its goals were reached, or its opponent lost.
    Won,
    /// It lost.
    Lost(Loss),
    /// Both sides ended alike on one tick.
    Draw,
}

/// A game in progress. It keeps its inputs, so that it can be saved as a replay.
pub struct Play {
    setup: Setup,
    seed: u64,
    tick: Ticks,
    boards: Boards,
    /// It reaches past `tick` while a recording is being played.
    pub(crate) tape: Tape,
    retuned: bool,
}

impl Play {
    /// The start of a game.
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self::from_tape(setup, seed, Tape::default())
    }

    /// The start of a recorded game under `setup`: its own, or the current content's.
    pub fn replaying(replay: &Replay, setup: Setup) -> Result<Self, Fault> {
        let mut sides = replay.presses()?.into_iter();
        let presses = [(); 2].map(|()| sides.next().unwrap_or_default());
        let tape = Tape { presses, fired: replay.fired.clone(), length: Ticks(replay.ticks) };
        Ok(Self::from_tape(setup, replay.seed, tape))
    }

    pub(crate) fn from_tape(setup: Setup, seed: u64, tape: Tape) -> Self {
        let boards = Boards::new(&setup, seed, &[]);
        let mut play = Self { setup, seed, tick: Ticks::ZERO, boards, tape, retuned: false };
        play.fire_recorded();
        play
    }

    pub(crate) fn memories(&self) -> Vec<Memory> {
        self.boards.engines().map(|engine| Memory::of(&engine.world)).collect()
    }

    /// This game as it was at `tick`, when those memories were taken.
    pub(crate) fn rewound(&self, tick: Ticks, memories: &[Memory]) -> Self {
        let boards = Boards::new(&self.setup, self.seed, memories);
        Self { setup: self.setup.clone(), tick, boards, tape: self.tape.clone(), ..*self }
    }

    /// Runs one tick, with at most one press for each side, in place of any that was recorded for it.
    /// It does nothing once the game has ended.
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

    fn run(&mut self, inputs: &[Option<Input>]) {
        self.tick += Ticks(1);
        let input = |side: usize| inputs.get(side).copied().flatten();
        match &mut self.boards {
            Boards::Fall(Well(engine)) | Boards::Swap(Tray(engine)) => engine.step(input(0)),
            Boards::Turn(sides) => {
                sides.iter_mut().enumerate().for_each(|(index, side)| side.0.step(input(index)));
                if let [first, second] = &mut sides[..] {
                    pass_attacks(first, second);
                    pass_attacks(second, first);
                }
            }
        }
    }

    /// Whether the game goes on, and the recording has more of it.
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
        strike(&attack, &self.setup, &mut self.boards);
    }

    fn fire_recorded(&mut self) {
        let earlier = self.tape.fired.partition_point(|attack| attack.tick < self.tick.0);
        for attack in
            self.tape.fired[earlier..].iter().take_while(|attack| attack.tick == self.tick.0)
        {
            strike(attack, &self.setup, &mut self.boards);
        }
    }

    /// Takes new content: in place if the game can go on under it, or else from the start with the
    /// same seed. Tells whether it started again.
    pub fn retune(&mut self, setup: Setup) -> bool {
        if !self.setup.continues_as(&setup) {
            *self = Self::new(setup, self.seed);
            return true;
        }
        if self.setup == setup {
            return false;
        }
        if self.tick == Ticks::ZERO {
            // Pieces are dealt, and the frame placed, before the first tick.
            *self = Self::from_tape(setup, self.seed, std::mem::take(&mut self.tape));
            return false;
        }
        self.retuned = true;
        self.boards.retune(&setup);
        self.setup = setup;
        false
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let verdict = |side| self.boards.engine(side)?.verdict;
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
        self.boards.engines().count()
    }

    /// The boards of cubes, the player's first. A game of another family has none.
    pub fn sides(&self) -> &[Side] {
        if let Boards::Turn(sides) = &self.boards { sides } else { &[] }
    }

    /// The board of a game of falling pieces.
    pub fn well(&self) -> Option<&Well> {
        if let Boards::Fall(well) = &self.boards { Some(well) } else { None }
    }

    /// The board of a game of swaps.
    pub fn tray(&self) -> Option<&Tray> {
        if let Boards::Swap(tray) = &self.boards { Some(tray) } else { None }
    }

    /// How the first board stands.
    pub fn standing(&self) -> Standing {
        self.boards.standing()
    }

    /// Whether the first board waits for nothing but the player.
    pub fn is_settled(&self) -> bool {
        self.boards.is_settled()
    }

    /// The entity in a cell of the first board.
    pub fn inspect(&self, cell: Cell) -> Option<Inspection> {
        self.boards.inspect(cell)
    }

    /// The first board's points.
    pub fn score(&self) -> u64 {
        self.boards.engine(0).map_or(0, |engine| engine.world.resource::<Tally>().score)
    }

    /// Whether it has ended as a recorded game did.
    pub fn matches(&self, replay: &Replay) -> bool {
        self.tick.0 == replay.ticks && self.hash() == replay.hash
    }

    /// The ticks run so far.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// What it was started with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stage and rules in force.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Sixteen hex digits that stand for the state of every board.
    pub fn hash(&self) -> String {
        let words = self.boards.fingerprint().into_iter();
        let bytes: Vec<u8> = words.chain([self.tick.0.into()]).flat_map(u64::to_le_bytes).collect();
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }

    /// The game so far, as a replay. One that spans a change of content is first played again under
    /// the new, so that the replay matches itself.
    pub fn record(&self, stage: &str, pace: Option<&str>) -> Replay {
        let mut tape = self.tape.clone();
        tape.cut(self.tick);
        if self.retuned {
            return Self::from_tape(self.setup.clone(), self.seed, tape)
                .finish()
                .record(stage, pace);
        }
        Replay {
            format: limits::REPLAY_FORMAT,
            stage: stage.into(),
            pace: pace.map(str::to_owned),
            cast: Vec::new(),
            score: self.score(),
            seed: self.seed,
            ticks: self.tick.0,
            hash: self.hash(),
            setup: self.setup.clone(),
            inputs: tape.presses[..self.board_count()]
                .iter()
                .map(|presses| Replay::encode(presses))
                .collect(),
            fired: tape.fired,
        }
    }
}

fn strike(attack: &FiredAttack, setup: &Setup, boards: &mut Boards) {
    if let Boards::Turn(sides) = boards {
        attack.strike(setup, |attack| sides[0].receive(attack));
    }
}

fn pass_attacks(from: &Side, to: &mut Side) {
    for happening in from.happenings() {
        if let Happening::Sent(attack) = happening {
            to.receive(*attack);
        }
    }
}
