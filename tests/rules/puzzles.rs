//! The solver against brute force through the real rules, the maker, and the shipped puzzles.

use std::sync::Arc;

use rorocube_bots::puzzle::{Answer, Maker, Solver, perform, solve};
use rorocube_schemas::model::{Cell, Goal, Input, PuzzleTurn, Setup, TurnSetup};
use rorocube_sim::{
    Board, Family, Loss, Outcome, Play, Random, Stream, Verdict,
    turn::{Happening, Side},
};
use rorocube_testing::{shipped, turning};
use rorocube_tools::puzzle;

use crate::{bots::scatter, run, stage};

/// The fewest turns that win, by playing every run of turns through the entities.
pub fn brute_force(setup: &Setup, limit: usize) -> Option<usize> {
    let rows = setup.turn().unwrap().rules.board.height - 1;
    let corners = (0..rows).flat_map(|y| (0..2).map(move |x| Cell(x, y)));
    let turns: Vec<_> = corners
        .flat_map(|corner| [true, false].map(|clockwise| PuzzleTurn::new(corner, clockwise)))
        .collect();
    let mut boards = setup.boards(1);
    let side = &mut boards.of_mut::<Side>()[0];
    let (mut open, mut seen) = (vec![(side.save(), None)], Vec::new());
    for length in 0..=limit {
        for (before, turn) in std::mem::take(&mut open) {
            Board::restore(side, &before);
            take_and_rest(side, turn);
            let state = side.snapshot();
            let position = (
                state.cubes.iter().map(|cube| (cube.cell, cube.cube)).collect::<Vec<_>>(),
                state.tally,
                state.cubes.iter().map(|cube| state.wear(cube.serial)).collect::<Vec<_>>(),
                state.kinds.as_ref().map(|kinds| kinds.progress.counts.clone()),
            );
            match Board::verdict(side) {
                Some(Verdict::Won) => return Some(length),
                None if length < limit && !seen.contains(&position) => {
                    seen.push(position);
                    let after = side.save();
                    open.extend(turns.iter().map(|turn| (after.clone(), Some(*turn))));
                }
                _ => {}
            }
        }
    }
    None
}

fn take_and_rest(side: &mut Side, mut turn: Option<PuzzleTurn>) {
    while let Some(input) = turn.map(|turn| turn.press_from(side.snapshot().frame.corner)) {
        Board::step(side, Some(input));
        turn.take_if(|_| matches!(input, Input::Cw | Input::Ccw));
    }
    Board::step(side, None);
    while Board::verdict(side).is_none() && !Board::is_settled(side) {
        Board::step(side, None);
    }
}

#[test]
fn the_solver_agrees_with_brute_force_on_small_boards_of_every_kind_of_cube() {
    let quick = "frame: (turn_ms: 1), falling: (speed: 2000), chains: (cubes: 3, shake_ms: 1, join_ms: 1, join_adds_ms: 0, take_ms: 1)";
    let board = "board: (width: 3, height: 5, starting_rows: 0)";
    let base = turning(&stage(&format!(
        "overrides: ({board}, {quick}), goals: [EmptyBoard], puzzle: (turn_limit: 3, par: 1)"
    )));
    let goals = [
        &[Goal::EmptyBoard][..],
        &[Goal::Combo(2)],
        &[Goal::Chain(6)],
        &[Goal::Score(150), Goal::Bursts(2)],
    ];
    let mut lengths = [0; 5];
    for seed in 0..240 {
        let (mut random, mut setup) = (Random::new(seed, Stream::Feed), base.clone());
        setup.terms_mut().board = Some(scatter(&mut random, 2 + seed as usize % 2, (3, 3)));
        setup.terms_mut().goals = random.pick(goals.iter()).unwrap().to_vec();
        let setup = Setup::from(setup);
        let found = match solve(&setup, Solver::BUDGET, || true).0 {
            Answer::Solved(turns) => Some(turns.len()),
            Answer::Unsolvable => None,
            Answer::GaveUp => {
                panic!("the real rules refuted the solution of {:?}", turning(&setup).terms)
            }
        };
        assert_eq!(found, brute_force(&setup, 3), "{:?}", turning(&setup).terms);
        lengths[found.unwrap_or(4)] += 1;
    }
    assert!(lengths.iter().all(|count| *count > 0), "every answer is met: {lengths:?}");
}

#[test]
fn giving_up_is_not_taken_for_unsolvable() {
    let hard = shipped().stages["puzzle-33"].setup(0).clone();
    assert_eq!(solve(&hard, 1000, || true).0, Answer::GaveUp);
    let short = TurnSetup { turn_limit: Some(3), ..turning(&hard) };
    assert_eq!(solve(&short.into(), Solver::BUDGET, || true).0, Answer::Unsolvable);
}

#[test]
fn each_shipped_puzzles_stored_solution_wins_in_par_at_every_pace() {
    let content = shipped();
    let ids: Vec<_> = content.campaigns["puzzles"].stages().collect();
    assert!(ids.len() >= 30);
    for (id, number) in ids.into_iter().zip(1..) {
        let (stage, par) =
            (&content.stages[id], content.stages[id].stage.puzzle.as_ref().unwrap().par);
        let turns =
            puzzle::stored(stage).unwrap_or_else(|| panic!("{id} has no solution, or a stale one"));
        assert_eq!((id.0.clone(), turns.len() as u32), (format!("puzzle-{number}"), par));
        for pace in 0..content.game.paces.len() {
            assert_eq!(perform(stage.setup(pace), turns).outcome(), Some(Outcome::Won), "{id}");
        }
    }
}

#[test]
fn the_maker_restacks_the_same_cubes_for_exactly_the_par_asked() {
    let setup = Arc::new(turning(shipped().stages["puzzle-7"].setup(0)));
    let colors = |setup: &TurnSetup| {
        let mut colors: Vec<_> = setup
            .terms
            .board
            .as_ref()
            .unwrap()
            .words()
            .iter()
            .map(|(_, word)| word.to_string())
            .collect();
        colors.sort();
        colors
    };
    for par in 1..=3 {
        let mut maker = Maker::new(&setup, par, 1);
        let mut made = TurnSetup::clone(&setup);
        made.terms_mut().board =
            Some(std::iter::repeat_with(|| maker.attempt()).flatten().next().unwrap().0);
        assert_eq!(colors(&made), colors(&setup));
        assert!(Play::new(made.clone().into(), 1).is_settled());
        assert!(
            matches!(solve(&made.into(), Solver::BUDGET, || true).0, Answer::Solved(turns) if turns.len() as u32 == par)
        );
    }
}

#[test]
fn a_puzzle_has_no_feed_build_or_rewards_and_its_turns_wait_for_a_still_board() {
    // Anticlockwise, the reds clear, and two yellows then fall beside the other two: a combo of 2.
    let board =
        r#"board: [". . Y . . .", ". . Y . . .", "R Y R . . .", "R Y R R . G"], frame: (0, 0)"#;
    let mut play = Play::new(
        stage(&format!("{board}, goals: [EmptyBoard], puzzle: (turn_limit: 2, par: 1)")),
        1,
    );
    let log = run(&mut play, &[Input::Build, Input::Ccw, Input::Cw], 3000);
    let count = |wanted: fn(&Happening) -> bool| {
        log.iter().filter(|(_, happening)| wanted(happening)).count()
    };
    assert_eq!(
        [count(|seen| *seen == Happening::Refused), count(|seen| *seen == Happening::TurnBegan)],
        [2, 1]
    );
    let state = play.sides()[0].snapshot();
    assert_eq!(
        (state.cubes.len(), state.waiting.len(), state.owed.len(), play.outcome()),
        (1, 0, 0, None)
    );

    run(&mut play, &[Input::Cw], 3100);
    assert_eq!((play.outcome(), play.tick().0), (Some(Outcome::Lost(Loss::OutOfTurns)), 3030));
}
