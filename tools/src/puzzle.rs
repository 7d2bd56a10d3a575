//! A puzzle's stored solution: whether it still holds, and the edits that store a new one.

use std::collections::BTreeMap;

use rorocube_bots::puzzle::{Answer, Solver, solve};
use rorocube_schemas::{
    Code, Fault, LinkedStage, SourceFile,
    model::{CubeRules, Game, Goal, LinkedKind, PuzzleTurn, Solution, TurnSetup},
    ron::Edit,
};
use serde_json::{Value, json};

/// Stands for some turns and for all that decides whether they are a shortest solution. Timings do not.
fn hash(setup: &TurnSetup, turns: &[PuzzleTurn]) -> String {
    let (rules, terms) = (&setup.rules, &setup.terms);
    let score =
        terms.goals.iter().any(|goal| matches!(goal, Goal::Score(_))).then_some(&rules.score);
    let joins = (rules.chains.join_ms != rules.chains.take_ms)
        .then_some((rules.chains.join_ms, rules.chains.take_ms));
    let figures =
        (rules.board.width, rules.board.height, rules.frame.side, rules.chains.cubes, joins, score);
    let all = json!([terms.board.as_ref().map(|board| board.words()), terms.goals, figures, turns]);
    let text =
        if setup.objectives().is_simple() { all.to_string() } else { with_kinds(all, setup) };
    format!("{:016x}", SourceFile::hash_of(text.as_bytes()))
}

/// Adds what only a puzzle with kinds or counts has, so that the rest keep their stored hashes. Each kind goes by its
/// mark, so that renaming it changes nothing.
fn with_kinds(all: Value, setup: &TurnSetup) -> String {
    let kinds: BTreeMap<_, &CubeRules> =
        setup.cubes.iter().map(|kind| (&kind.mark, &**kind)).collect();
    let all = json!([
        all,
        kinds,
        setup.terms.lose_when,
        setup.objectives().marked_cells(),
        setup.rules.score
    ]);
    let by_mark = |text: String, kind: &LinkedKind| {
        text.replace(&json!(kind.id).to_string(), &format!("<{}>", kind.mark))
    };
    setup.cubes.iter().fold(all.to_string(), by_mark)
}

/// The stored solution, unless it is stale or is now too long.
pub fn stored(stage: &LinkedStage) -> Option<&[PuzzleTurn]> {
    let (puzzle, setup) = (stage.stage.puzzle.as_ref()?, stage.setup(0).turn()?);
    let Solution { hash: stored, turns } = puzzle.solution.as_ref()?;
    (*stored == hash(setup, turns) && turns.len() as u32 <= puzzle.turn_limit).then_some(turns)
}

/// The edits to a puzzle's file that store a shortest solution, and make it the par.
pub fn storing(setup: &TurnSetup, turns: &[PuzzleTurn]) -> Vec<Edit> {
    let solution = Solution { hash: hash(setup, turns), turns: turns.to_vec() };
    vec![
        Edit::Set("puzzle/par".into(), json!(turns.len())),
        Edit::Set("puzzle/solution".into(), json!(solution)),
    ]
}

/// The stored solution, or else what a search comes to.
pub(crate) fn answer(stage: &LinkedStage, game: &Game) -> Answer {
    let budget = u64::from(game.puzzle_budget.unwrap_or(1)) * 1_000_000;
    stored(stage).map_or_else(
        || solve(stage.setup(0), budget, || true).0,
        |turns| Answer::Solved(turns.to_vec()),
    )
}

/// What an answer says is wrong with a puzzle.
pub(crate) fn fault(stage: &LinkedStage, answer: &Answer) -> Option<Fault> {
    let puzzle = stage.stage.puzzle.as_ref()?;
    let fault = match answer {
        Answer::Solved(turns) if turns.is_empty() => Fault::new(
            Code::Unsolvable,
            "this puzzle is won before any turn",
            "change its board or its goals",
        )
        .at("goals"),
        Answer::Solved(turns) if turns.len() as u32 == puzzle.par => return None,
        Answer::Solved(turns) => {
            let message =
                format!("par is {}, and the fewest turns are {}", puzzle.par, turns.len());
            Fault::new(
                Code::WrongPar,
                message,
                "change the board, or take the new par with `roro solve --store`",
            )
            .at("puzzle/par")
        }
        Answer::Unsolvable => {
            let message =
                format!("no way of turning wins within the limit of {}", puzzle.turn_limit);
            Fault::new(
                Code::Unsolvable,
                message,
                "change its board or its goals, or allow more turns",
            )
            .at("puzzle/turn_limit")
        }
        Answer::GaveUp => {
            let help = if stage.setup(0).turn().is_some_and(|it| !Solver::can_model(it)) {
                "it cannot follow a timer of seconds, a cube that runs effects, or `WithinTurns` in `lose_when`; do without those"
            } else {
                "use fewer cubes or turns, search longer once with `roro solve --store`, or raise `puzzle_budget` in game.ron"
            };
            Fault::new(Code::Unproven, "the solver gave this puzzle up", help).at("puzzle")
        }
    };
    Some(fault)
}
