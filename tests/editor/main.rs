//! The editor, worked through its interface alone.
#![allow(clippy::unwrap_used)]

mod bulk;
mod case_blind;
mod defaults;
mod editing;
mod keeping;
mod kinds;
mod large;
mod making;
mod other_games;
mod own_game;
mod painting;
mod phone;
mod playing;
mod project;
mod puzzles;
mod story;
mod window;
mod words;

use rorocube_schemas::model::Goal;
use rorocube_testing::Designer;

const STAGE: &str = "stages/missions/mission-1-1.ron";
const TARGET: &str = "goals.0.Score";

fn goals(designer: &Designer) -> Vec<Goal> {
    designer.game().content().stages["mission-1-1"].stage.terms.goals.clone()
}
