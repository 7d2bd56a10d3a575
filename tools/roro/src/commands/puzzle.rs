//! The commands that solve and make puzzles.

use std::sync::Arc;

use anyhow::anyhow;
use indicatif::ProgressBar;
use rorocube_bots::puzzle::{self, Answer, Maker, Solver};
use rorocube_schemas::{
    Changes, Content, Kind, LinkedStage,
    model::{Cell, Puzzle, PuzzleTurn, TurnSetup},
};
use serde_json::{Value, json};

use super::{Project, look_up};
use crate::output::{Failure, Output, verdict};

fn find<'a>(
    content: &'a Content,
    id: &str,
) -> Result<(&'a LinkedStage, &'a Puzzle, &'a Arc<TurnSetup>), Failure> {
    let stage = look_up(Kind::Stage, id, &content.stages)?;
    let (puzzle, setup) = stage
        .stage
        .puzzle
        .as_ref()
        .zip(stage.setup(0).turn())
        .ok_or_else(|| anyhow!("`{id}` is not a puzzle"))?;
    Ok((stage, puzzle, setup))
}

fn listed(turns: &[PuzzleTurn]) -> Value {
    turns.iter().map(|turn| json!({ "frame": turn.corner(), "turn": if turn.is_clockwise() { "Cw" } else { "Ccw" } })).collect()
}

fn in_words(turns: &[PuzzleTurn]) -> impl Iterator<Item = String> {
    turns.iter().zip(1..).map(|(turn, number)| {
        let (Cell(x, y), way) =
            (turn.corner(), if turn.is_clockwise() { "clockwise" } else { "anticlockwise" });
        format!("{number}. {way}, with the frame at ({x}, {y})")
    })
}

pub fn solve(
    project: &Project,
    id: &str,
    (budget, stores): (u64, bool),
    output: &Output,
) -> Result<(), Failure> {
    let content = project.content()?;
    let (stage, about, setup) = find(&content, id)?;
    let progress = ProgressBar::new_spinner();
    let (answer, nodes) = puzzle::solve(stage.setup(0), budget, || {
        progress.tick();
        true
    });
    progress.finish_and_clear();
    let (name, turns, summary) = match &answer {
        Answer::Solved(turns) => (
            "solved",
            Some(turns),
            format!("The fewest turns are {}, and par is {}.", turns.len(), about.par),
        ),
        Answer::Unsolvable => (
            "unsolvable",
            None,
            format!("It cannot be done within the limit of {}.", about.turn_limit),
        ),
        Answer::GaveUp if !Solver::can_model(setup) => (
            "gave-up",
            None,
            "Gave up: it cannot follow a timer of seconds, a cube that runs effects, or `WithinTurns` in `lose_when`.".into(),
        ),
        Answer::GaveUp => {
            ("gave-up", None, format!("Gave up after trying {nodes} turns; --nodes allows more."))
        }
    };
    if let Some(turns) = turns.filter(|turns| stores && !turns.is_empty()) {
        let mut changes = Changes::default();
        rorocube_tools::puzzle::storing(setup, turns)
            .iter()
            .for_each(|edit| _ = changes.edit(&content.sources, &stage.file.path, edit));
        changes.commit(project.root()?)?;
    }
    let solution = turns.map(|turns| listed(turns));
    let json = json!({ "verdict": name, "turns": turns.map(Vec::len), "solution": solution, "par": about.par, "nodes": nodes });
    output.result(json, || {
        in_words(turns.map_or(&[], Vec::as_slice)).chain([summary]).collect::<Vec<_>>().join("\n")
    });
    verdict(turns.is_some())
}

pub fn propose(
    project: &Project,
    id: &str,
    (count, tries, seed): (usize, usize, u64),
    output: &Output,
) -> Result<(), Failure> {
    let content = project.content()?;
    let (_, about, setup) = find(&content, id)?;
    let (mut maker, progress) =
        (Maker::new(setup, about.par, seed), ProgressBar::new(tries as u64));
    let found: Vec<_> =
        progress.wrap_iter(0..tries).filter_map(|_| maker.attempt()).take(count).collect();
    progress.finish_and_clear();
    output.result(
        found
            .iter()
            .map(|(board, turns)| json!({ "board": board, "solution": listed(turns) }))
            .collect(),
        || {
            let lines = found.iter().flat_map(|(board, turns)| {
                board
                    .0
                    .iter()
                    .map(|row| format!("{:?},", row.0))
                    .chain(in_words(turns))
                    .chain([String::new()])
            });
            lines
                .chain([format!("Boards found: {} of {count}.", found.len())])
                .collect::<Vec<_>>()
                .join("\n")
        },
    );
    verdict(found.len() == count)
}
