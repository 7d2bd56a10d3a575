//! Plays a scenario, and tells what came of it.

mod result;

use rorocube_schemas::model::{Cell, Input, Scenario, ScenarioStep, Setup};

pub use self::result::{AttackRecord, BurstRecord, ChainRecord, ScenarioResult};
#[allow(deprecated)]
pub use crate::deprecated::Outturn;
use crate::{Play, Ticks};

/// A scenario being played, a tick at a time.
pub struct Run {
    play: Play,
    /// The steps still to run, in reverse order, so that the current step is last.
    steps: Vec<ScenarioStep>,
    /// The ticks spent on the current step.
    spent: Ticks,
}

impl Run {
    /// The start of a scenario, under the setup that content resolves for it.
    pub fn new(scenario: &Scenario, setup: Setup) -> Self {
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
                ScenarioStep::Settle if self.play.is_settled() => (None, Ticks::ZERO),
                ScenarioStep::Settle => (None, Ticks::LONGEST_SETTLE),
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
    pub fn finish(mut self) -> ScenarioResult {
        let mut result = ScenarioResult::default();
        while self.step() {
            result.note(&self.play);
        }
        result.close(&self.play);
        result
    }
}

/// The press that a scenario's step makes, or `None` for a step that is not a press.
pub fn press_of(step: &ScenarioStep) -> Option<Input> {
    match step {
        ScenarioStep::Left => Some(Input::Left),
        ScenarioStep::Right => Some(Input::Right),
        ScenarioStep::Up => Some(Input::Up),
        ScenarioStep::Down => Some(Input::Down),
        ScenarioStep::Cw => Some(Input::Cw),
        ScenarioStep::Ccw => Some(Input::Ccw),
        ScenarioStep::Build => Some(Input::Build),
        ScenarioStep::Pick(x, y) => Some(Input::Pick(Cell(*x, *y))),
        ScenarioStep::Wait(_) | ScenarioStep::Settle | ScenarioStep::Attack(..) => None,
    }
}
