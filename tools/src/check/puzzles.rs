//! Every puzzle can be solved, and its par is its fewest turns.

use std::collections::HashMap;

use rayon::prelude::*;
use rorocube_bots::puzzle::Answer;
use rorocube_schemas::{Content, LinkedStage, Problem, model::Setup};

use crate::puzzle;

/// The last run's searches, by file, so that an edit elsewhere costs none.
#[derive(Default)]
pub(super) struct Searched {
    budget: Option<u32>,
    answers: HashMap<String, (Setup, Answer)>,
}

impl Searched {
    pub fn problems(&mut self, content: &Content) -> Vec<Problem> {
        if std::mem::replace(&mut self.budget, content.game.puzzle_budget) != self.budget {
            self.answers.clear();
        }
        let puzzles: Vec<_> =
            content.stages.values().filter(|stage| stage.stage.puzzle.is_some()).collect();
        let is_sought = |stage: &LinkedStage| puzzle::stored(stage).is_none();
        let answer = |stage: &LinkedStage| match self.answers.get(&stage.file.path) {
            Some((setup, answer)) if setup == stage.setup(0) && is_sought(stage) => answer.clone(),
            _ => puzzle::answer(stage, &content.game),
        };
        let answered: Vec<_> =
            puzzles.into_par_iter().map(|stage| (stage, answer(stage))).collect();
        let problem = |(stage, answer): &(&LinkedStage, Answer)| {
            Some(stage.file.locate(puzzle::fault(stage, answer)?))
        };
        let problems = answered.iter().filter_map(problem).collect();
        let sought = answered.into_iter().filter(|(stage, _)| is_sought(stage));
        self.answers = sought
            .map(|(stage, answer)| (stage.file.path.clone(), (stage.setup(0).clone(), answer)))
            .collect();
        problems
    }
}
