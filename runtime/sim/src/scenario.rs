//! Plays a scenario, and tells what came of it.

use std::sync::Arc;

use rorocube_schemas::model::{Cell, Drawing, Input, Scenario, ScenarioStep, Setup};
use serde::Serialize;

use crate::{Outcome, Play, Ticks, turn::Happening};

/// An hour. Only a feed that makes chains without end keeps a `Settle` going so long.
const LONGEST_SETTLE: Ticks = Ticks(3600 * Ticks::PER_SECOND);

/// What came of a scenario. Its fields are those of `roro run --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outturn {
    /// How long it took.
    pub ticks: u32,
    /// The points at the end.
    pub score: u64,
    /// Whether the game was lost.
    pub lost: bool,
    /// The frame's bottom-left cell.
    pub frame: Cell,
    /// Without its empty rows at the top.
    pub board: Drawing,
    /// Every burst that cleared.
    pub bursts: Vec<BurstRecord>,
    /// What a duel would have sent.
    pub attacks: Vec<AttackRecord>,
    /// The items earned.
    pub rewards: Vec<String>,
    /// Whether the stage's goals were reached.
    pub won: bool,
    /// The frame's side.
    pub frame_side: u8,
    /// The cubes in the waiting row.
    pub waiting: u32,
    /// The filled cells.
    pub cubes: u32,
    /// What is left on the stage's clock, if it has one.
    pub clock_ticks: Option<u32>,
    /// The level reached.
    pub level: u32,
    /// The speed steps in force.
    pub speed_steps: u32,
    /// The kinds of attack in force.
    pub effects: Vec<&'static str>,
}

/// A burst that cleared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BurstRecord {
    /// When.
    pub tick: u32,
    /// Its step in the combo.
    pub combo: u32,
    /// What it scored.
    pub points: u64,
    /// From the lowest, then leftmost.
    pub chains: Vec<ChainRecord>,
}

/// A chain that cleared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChainRecord {
    /// Its letter.
    pub color: char,
    /// Its size.
    pub cells: u32,
}

/// An attack that a duel would have sent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AttackRecord {
    /// Its name.
    pub kind: &'static str,
    /// 0 where none applies.
    pub amount: u32,
    /// 0 where none applies.
    pub ms: u32,
}

/// A scenario being played, a tick at a time.
pub struct Run {
    play: Play,
    /// In reverse, so that the next is last.
    steps: Vec<ScenarioStep>,
    /// Spent on the step in hand.
    spent: Ticks,
}

impl Run {
    /// The start of a scenario, under the setup that content resolves for it.
    pub fn new(scenario: &Scenario, setup: Arc<Setup>) -> Self {
        let steps = scenario.steps.iter().cloned().chain([ScenarioStep::Settle]).rev().collect();
        Self { play: Play::new(setup, scenario.seed), steps, spent: Ticks::ZERO }
    }

    /// The game as it stands.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Runs one tick, unless the scenario is over.
    pub fn step(&mut self) -> bool {
        while let Some(step) = self.steps.last().filter(|_| self.play.outcome().is_none()) {
            let (input, length) = match *step {
                ScenarioStep::Wait(time) => (None, time.into()),
                ScenarioStep::Settle if self.play.sides()[0].is_settled() => (None, Ticks::ZERO),
                ScenarioStep::Settle => (None, LONGEST_SETTLE),
                ScenarioStep::Attack(color, cells) => {
                    self.play.fire(color, cells);
                    (None, Ticks::ZERO)
                }
                ref press => (press_of(press), Ticks(1)),
            };
            if self.spent < length {
                self.spent += Ticks(1);
                self.play.step(&[input]);
                return true;
            }
            self.steps.pop();
            self.spent = Ticks::ZERO;
        }
        false
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Outturn {
        let mut outturn = Outturn::default();
        while self.step() {
            for happening in self.play.sides()[0].happenings() {
                outturn.note(self.play.tick(), happening);
            }
        }
        let (end, setup) = (self.play.sides()[0].snapshot(), self.play.setup());
        Outturn {
            ticks: self.play.tick().0,
            score: end.tally.score,
            lost: matches!(self.play.outcome(), Some(Outcome::Lost(_))),
            won: self.play.outcome() == Some(Outcome::Won),
            frame: end.frame.corner,
            frame_side: end.frame.side,
            board: Drawing::of(
                setup.rules.board.width,
                end.cubes.iter().map(|cube| (cube.cell, cube.cube)),
            ),
            waiting: end.waiting.len() as u32,
            cubes: end.cubes.len() as u32,
            clock_ticks: end.clock_left.map(|left| left.0),
            level: end.level,
            speed_steps: end.speed_steps,
            effects: end.effects.iter().map(|effect| effect.attack.kind.name()).collect(),
            ..outturn
        }
    }
}

/// The press that a step is, if it is one.
pub fn press_of(step: &ScenarioStep) -> Option<Input> {
    match step {
        ScenarioStep::Left => Some(Input::Left),
        ScenarioStep::Right => Some(Input::Right),
        ScenarioStep::Up => Some(Input::Up),
        ScenarioStep::Down => Some(Input::Down),
        ScenarioStep::Cw => Some(Input::Cw),
        ScenarioStep::Ccw => Some(Input::Ccw),
        ScenarioStep::Build => Some(Input::Build),
        ScenarioStep::Wait(_) | ScenarioStep::Settle | ScenarioStep::Attack(..) => None,
    }
}

impl Outturn {
    fn note(&mut self, tick: Ticks, happening: &Happening) {
        match happening {
            Happening::Cleared(clear) => self.bursts.push(BurstRecord {
                tick: tick.0,
                combo: clear.step,
                points: clear.points,
                chains: clear
                    .chains
                    .iter()
                    .map(|chain| ChainRecord { color: chain.color.letter(), cells: chain.size() })
                    .collect(),
            }),
            Happening::Sent(attack) => {
                self.attacks.push(AttackRecord {
                    kind: attack.kind.name(),
                    amount: attack.amount,
                    ms: attack.ms,
                });
            }
            Happening::Earned(reward) => self.rewards.push(format!("{reward:?}").to_lowercase()),
            _ => {}
        }
    }
}
