//! Every puzzle can be solved, and its par is its fewest turns.

use rayon::prelude::*;
use rorocube_bots::puzzle::Answer;
use rorocube_schemas::{Content, Problem, model::Setup};

use crate::puzzle;

/// The answers of the last run, so that an edit elsewhere costs no search.
#[derive(Default)]
pub(super) struct Searched(Vec<(Setup, Answer)>);

impl Searched {
    pub fn problems(&mut self, content: &Content) -> Vec<Problem> {
        let puzzles: Vec<_> =
            content.stages.values().filter(|stage| stage.stage.puzzle.is_some()).collect();
        let known = |setup: &Setup| {
            self.0.iter().find(|(own, _)| own == setup).map(|(_, answer)| answer.clone())
        };
        let answers: Vec<_> = puzzles
            .par_iter()
            .map(|stage| {
                known(stage.setup(0))
                    .filter(|_| puzzle::stored(stage).is_none())
                    .unwrap_or_else(|| puzzle::answer(stage))
            })
            .collect();
        let answered = puzzles.iter().zip(answers);
        let problems = answered
            .clone()
            .filter_map(|(stage, answer)| {
                Some(content.sources[&stage.file].locate(puzzle::fault(stage, &answer)?))
            })
            .collect();
        self.0 = answered
            .filter(|(stage, _)| puzzle::stored(stage).is_none())
            .map(|(stage, answer)| (stage.setup(0).clone(), answer))
            .collect();
        problems
    }
}
