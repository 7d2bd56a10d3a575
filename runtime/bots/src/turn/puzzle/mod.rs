//! Puzzles: an exact solver, a maker of boards, and a bot that plays them.

mod maker;
mod position;
mod solver;

use rorocube_schemas::model::{BotProfile, Input, PuzzleTurn, Setup};
use rorocube_sim::{Outcome, Play, Ticks, turn::SideView};

pub use self::{
    maker::Maker,
    solver::{Answer, Solver},
};

/// Plays turns through the real rules, each as soon as the board is still, and then lets it come to rest.
pub fn perform(setup: &Setup, turns: &[PuzzleTurn]) -> Play {
    let mut play = Play::new(setup.clone(), 1);
    let rest = |play: &mut Play| {
        play.step(&[]);
        while play.outcome().is_none() && !play.is_settled() && play.tick() < Ticks::LONGEST_SETTLE
        {
            play.step(&[]);
        }
    };
    rest(&mut play);
    for turn in turns {
        let frame = |play: &Play| play.sides().first().map(|side| side.snapshot().frame.corner);
        // A board has at most 128 cells, so the frame reaches any of them within this many presses.
        for _ in 0..128 {
            let Some(input) = frame(&play).map(|frame| turn.press_from(frame)) else { break };
            play.step(&[Some(input)]);
            if matches!(input, Input::Cw | Input::Ccw) {
                break;
            }
        }
        rest(&mut play);
    }
    play
}

/// Solves a puzzle from its start, trying at most `budget` turns, and has the real rules confirm the answer.
pub fn solve(setup: &Setup, budget: u64, mut is_wanted: impl FnMut() -> bool) -> (Answer, u64) {
    const BETWEEN_LOOKS: u64 = 50_000;
    let start = perform(setup, &[]);
    let mut solver = match (start.outcome(), Solver::new(&start, budget)) {
        (Some(Outcome::Won), _) => return (Answer::Solved(Vec::new()), 0),
        (None, Some(solver)) => solver,
        _ => return (Answer::Unsolvable, 0),
    };
    let answer = loop {
        match solver.work(BETWEEN_LOOKS) {
            Some(answer) => break answer,
            None if !is_wanted() => break Answer::GaveUp,
            None => {}
        }
    };
    let is_refuted = matches!(&answer, Answer::Solved(turns) if perform(setup, turns).outcome() != Some(Outcome::Won));
    (if is_refuted { Answer::GaveUp } else { answer }, solver.tried())
}

/// A player of puzzles: it thinks until it has a solution or has given up, and then plays it at its pace.
#[derive(Default)]
pub(crate) struct Puzzler {
    /// How many turns had been taken when the bot began to think. Its solution starts from there.
    from: usize,
    solver: Option<Solver>,
    answer: Option<Answer>,
    since_key: Ticks,
}

impl Puzzler {
    pub fn has_given_up(&self) -> bool {
        matches!(self.answer, Some(Answer::Unsolvable | Answer::GaveUp))
    }

    pub fn act(&mut self, side: SideView, profile: &BotProfile) -> Option<Input> {
        /// The solver's budget, as a multiple of the profile's `search.nodes`. The bot spends
        /// one multiple a tick.
        const PLANS: u64 = 1000;
        let is_ready = self.since_key.advance_to(profile.key_ms);
        let frame = (is_ready && side.is_settled()).then(|| side.board().frame)?;
        let (taken, nodes) = (side.turns_taken(), u64::from(profile.search.nodes));
        if self.solver.is_none() || taken < self.from {
            (self.from, self.solver, self.answer) =
                (taken, Solver::seeing(side, nodes * PLANS), None);
        }
        self.answer = self.answer.take().or_else(|| self.solver.as_mut()?.work(nodes));
        let Some(Answer::Solved(turns)) = &self.answer else { return None };
        self.since_key = Ticks::ZERO;
        Some(turns.get(taken - self.from)?.press_from(frame.corner))
    }
}
