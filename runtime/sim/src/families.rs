//! The families that content can name, and the games of them that a replay can hold.

use rorocube_schemas::{
    Fault, limits,
    model::{Attack, FiredAttack, Replay, Setup},
};

use crate::{
    Boards, Family, Play, Ticks,
    engine::{Engine, Origin},
    fall::Well,
    swap::Tray,
    tape::Tape,
    turn::{Side, SideView},
};

impl Family for Setup {
    fn boards(&self, seed: u64) -> Boards {
        let origin = |side| Origin { seed, side };
        match self {
            Self::Turn(turn) => {
                let side = |side| Side::new(turn.for_side(side), origin(side));
                Boards::new(side(0), turn.duel.then(|| side(1)))
            }
            Self::Fall(fall) => Boards::new(Well(Engine::new(fall, origin(0))), None),
            Self::Swap(swap) => Boards::new(Tray(Engine::new(swap, origin(0))), None),
        }
    }

    fn continues_as(&self, next: &Self) -> bool {
        Self::continues_as(self, next)
    }

    fn retune(&self, boards: &mut Boards) {
        match self {
            Self::Turn(turn) => (0..)
                .zip(boards.of_mut::<Side>())
                .for_each(|(index, side)| side.retune(&turn.for_side(index))),
            Self::Fall(fall) => {
                boards.of_mut::<Well>().iter_mut().for_each(|well| well.0.retune(fall))
            }
            Self::Swap(swap) => {
                boards.of_mut::<Tray>().iter_mut().for_each(|tray| tray.0.retune(swap))
            }
        }
    }

    fn attacks_of(&self, chain: &FiredAttack) -> Vec<Attack> {
        let mut attacks = Vec::new();
        chain.strike(self, |attack| attacks.push(attack));
        attacks
    }
}

/// All that a bot is given: the rules, and what a person at the board could see.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum PlayerView<'a> {
    /// A board of cubes, less what attacks hide.
    Turn(SideView<'a>),
    /// A well, which hides nothing but its random streams.
    Fall(&'a Well),
    /// A tray, which hides nothing but its random stream.
    Swap(&'a Tray),
}

impl Play {
    /// The start of a game.
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self::start(setup, seed)
    }

    /// The start of a recorded game under `setup`: its own, or the current content's.
    pub fn replaying(replay: &Replay, setup: Setup) -> Result<Self, Fault> {
        let mut sides = replay.presses()?.into_iter();
        let presses = [(); 2].map(|()| sides.next().unwrap_or_default());
        let tape = Tape { presses, fired: replay.fired.clone(), length: Ticks(replay.ticks) };
        Ok(Self::from_tape(setup, replay.seed, tape))
    }

    /// The boards of cubes, the player's first. A game of another family has none.
    pub fn sides(&self) -> &[Side] {
        self.boards()
    }

    /// The board of a game of falling pieces.
    pub fn well(&self) -> Option<&Well> {
        self.boards().first()
    }

    /// The board of a game of swaps.
    pub fn tray(&self) -> Option<&Tray> {
        self.boards().first()
    }

    /// Whether this game is at the tick where `replay` ends, and in the state that the replay recorded.
    pub fn matches(&self, replay: &Replay) -> bool {
        self.tick().0 == replay.ticks && self.hash() == replay.hash
    }

    /// The game so far, as a replay. If the content changed during the game, its inputs are first played
    /// again under the new content, so that playing the replay back gives the hash that it stores.
    pub fn record(&self, stage: &str, pace: Option<&str>) -> Replay {
        let mut tape = self.tape.clone();
        tape.cut(self.tick());
        if self.retuned {
            return Self::from_tape(self.setup().clone(), self.seed(), tape)
                .finish()
                .record(stage, pace);
        }
        Replay {
            format: limits::REPLAY_FORMAT,
            stage: stage.into(),
            pace: pace.map(str::to_owned),
            difficulty: None,
            cast: Vec::new(),
            score: self.score(),
            seed: self.seed(),
            ticks: self.tick().0,
            hash: self.hash(),
            setup: self.setup().clone(),
            inputs: tape.presses[..self.board_count()]
                .iter()
                .map(|presses| Replay::encode(presses))
                .collect(),
            fired: tape.fired,
        }
    }
}
