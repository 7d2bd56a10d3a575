//! Kinds of cube: their scenarios, and what holds of any that a designer might invent.

use std::sync::Arc;

use proptest::prelude::*;
use rorocube_bots::{
    Bot, Forecast, play_out,
    puzzle::{Answer, Solver, solve},
};
use rorocube_schemas::{
    Document, Kind, SourceFile, folder, link,
    model::{Cell, Color, FamilyKind, Goal, Input, Setup},
    ron,
};
use rorocube_sim::{Play, Random, Stream, Ticks, Timeline, turn::Happening};
use rorocube_testing::{
    INVENTED, Liberty, assert_sound, invented, mash, repository, shipped, turning, with_files,
};
use rorocube_tools::suite;

use crate::{bots::without_digits, puzzles::brute_force, run, seeded};

fn invention(
    seed: u64,
    family: FamilyKind,
    liberty: Liberty,
    board: (u8, u8),
    fields: &str,
) -> Setup {
    invented(seed, family, liberty, (board, fields)).stages[INVENTED].setup(0).clone()
}

fn anything(seed: u64, is_swap: bool) -> Setup {
    let (family, board) =
        if is_swap { (FamilyKind::Swap, (7, 7)) } else { (FamilyKind::Turn, (6, 5)) };
    invention(seed, family, Liberty::Full, board, "")
}

/// Runs until the board is still, and fails if that takes longer than any finite cascade could.
fn settle(play: &mut Play) {
    let start = play.tick();
    play.step(&[]);
    while play.outcome().is_none() && !play.is_settled() {
        assert!(play.tick() - start < Ticks(60_000), "it never comes to rest");
        play.step(&[]);
    }
}

#[test]
fn each_behaviour_does_what_its_scenarios_have_worked_out() {
    let report = link(&folder::read(&repository().join("tests/samples/kinds")));
    let content = report.content.unwrap_or_else(|| panic!("{:#?}", report.problems));
    let results: Vec<_> = suite::run_all(&content).collect();
    let misses: Vec<_> = results.iter().flat_map(|(_, problems)| problems).collect();
    assert!(misses.is_empty() && results.len() >= 60, "{misses:#?}");
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn random_kinds_lose_no_cube_and_replay_and_rewind_exactly(seed: u64, is_swap: bool) {
        let (mut play, mut random) = (Play::new(anything(seed, is_swap), seed), Random::new(seed, Stream::Bot(1)));
        let mut bot = Bot::new(shipped().bots["good"].clone(), seed, 0);
        let mut hashes = vec![play.hash()];
        while play.outcome().is_none() && play.tick().0 < 1500 {
            let stray = mash(&mut random).filter(|_| seed % 2 == 0 && !is_swap);
            let input = stray.or_else(|| bot.act(&play));
            play.step(&[input, mash(&mut random)]);
            assert_sound(&play);
            hashes.push(play.hash());
        }
        // The replay is read with no project, so it must carry its kinds.
        let text = ron::to_document(Kind::Replay, &play.record(INVENTED, None));
        let file = SourceFile::of_kind(Some(Kind::Replay), "a.replay", text.as_bytes().into());
        let Some(Document::Replay(replay)) = file.document() else { panic!("{:#?}", file.problems) };
        prop_assert!(file.problems.is_empty(), "{:#?}", file.problems);
        prop_assert!(Play::replaying(replay, replay.setup.clone()).unwrap().finish().matches(replay));
        let mut timeline = Timeline::new(&play);
        for tick in [(); 4].map(|()| random.below(hashes.len() as u32)) {
            prop_assert_eq!(&timeline.seek(Ticks(tick)).hash(), &hashes[tick as usize]);
        }
    }

    #[test]
    fn a_tray_of_random_kinds_always_comes_to_rest(seed: u64) {
        let mut play = Play::new(anything(seed, true), seed);
        for _ in 0..8 {
            settle(&mut play);
            let tray = play.tray().unwrap();
            let swaps = tray.snapshot().pieces.swaps(&tray.setup().terms.cubes, 3);
            prop_assert!(play.outcome().is_some() || !swaps.is_empty(), "the player has no move");
            swaps.iter().take(1).flat_map(|it| [it.0, it.1]).for_each(|cell| play.step(&[Some(Input::Pick(cell))]));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_compact_board_agrees_with_the_entities_on_random_kinds(seed: u64, side in 2..=3_u8) {
        let quick = format!("frame: (side: {side}, turn_ms: 30), falling: (speed: 600), chains: (shake_ms: 100, join_ms: 30, join_adds_ms: 0, take_ms: 30)");
        let fields = format!(r#"rules: "rorocube", feed: false, overrides: ({quick}),"#);
        let setup = invention(seed, FamilyKind::Turn, Liberty::Foreseeable, (6, 6), &fields);
        let (rules, mut play) = (turning(&setup).rules, Play::new(setup, seed));
        let (mut forecast, mut random) = (Forecast::of(&play.sides()[0].view(), &rules), Random::new(seed, Stream::Bot(0)));
        for _ in 0..10 {
            settle(&mut play);
            while forecast.is_shaking() {
                forecast.clear(&rules);
            }
            if play.outcome().is_some() {
                break;
            }
            let (state, real) = (play.sides()[0].snapshot(), play.progress());
            prop_assert_eq!(without_digits(forecast.cubes()), without_digits(state.cubes.iter().map(|cube| (cube.cell, cube.cube))));
            if let Some(foreseen) = forecast.progress() {
                prop_assert_eq!((&foreseen.counts, foreseen.tally), (&real.counts, real.tally));
            }
            let moves: Vec<_> = (0..5).filter_map(|_| random.pick([Input::Left, Input::Right, Input::Up, Input::Down, Input::Down].into_iter())).collect();
            let until = play.tick().0 + 5;
            run(&mut play, &moves, until);
            let (frame, clockwise) = (play.sides()[0].view().frame, random.below(2) == 0);
            let refused = run(&mut play, &[if clockwise { Input::Cw } else { Input::Ccw }], until + 1).contains(&(until + 1, Happening::Refused));
            prop_assert_eq!(forecast.turn(frame, clockwise, &rules).is_none(), refused);
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force_on_random_kinds() {
    let quick = "frame: (turn_ms: 1), falling: (speed: 2000), chains: (cubes: 3, shake_ms: 1, join_ms: 1, join_adds_ms: 0, take_ms: 1)";
    let fields = format!(
        r##"rules: "rorocube", overrides: (board: (width: 3, height: 6, starting_rows: 0), {quick}), marked: ["# . #"],
        goals: [EmptyBoard], puzzle: (turn_limit: 3, par: 1),"##
    );
    let goals = [
        vec![Goal::EmptyBoard],
        vec![Goal::ClearMarked, Goal::Bursts(2)],
        vec![Goal::Any(vec![Goal::ClearKind("k0".into(), 2), Goal::ClearColor(Color::Blue, 3)])],
        vec![Goal::RidOf("k1".into()), Goal::Score(150)],
    ];
    let mut lengths = [0; 5];
    for seed in 0..200 {
        let mut setup =
            turning(&invention(seed, FamilyKind::Turn, Liberty::Foreseeable, (3, 3), &fields));
        setup.terms_mut().goals.clone_from(&goals[seed as usize % goals.len()]);
        let setup = Setup::from(setup);
        let fewest = brute_force(&setup, 3);
        let found = match solve(&setup, Solver::BUDGET, || true).0 {
            Answer::Solved(turns) => Some(turns.len()),
            Answer::Unsolvable => None,
            Answer::GaveUp => panic!("seed {seed} was given up"),
        };
        assert_eq!(found, fewest, "seed {seed}");
        lengths[fewest.unwrap_or(4)] += 1;
    }
    assert!(lengths.iter().all(|count| *count >= 3), "too few puzzles of some length: {lengths:?}");
}

const ICE: &str = r#"Cube(name: {}, mark: "i", armor: (hits: 2, hit_by: [Chain]))"#;

fn with_kind(kind: &str, fields: &str) -> Setup {
    let stage = format!("Stage(name: {{}}, {fields})");
    let report =
        with_files(&[("cubes/ice.ron", kind.as_bytes()), ("stages/test.ron", stage.as_bytes())]);
    report.content.unwrap_or_else(|| panic!("{:#?}", report.problems)).stages["test"]
        .setup(0)
        .clone()
}

#[test]
fn the_solver_says_that_it_gave_up_on_what_it_cannot_follow() {
    let puzzle = r#"rules: "rorocube-puzzle", board: [". Ri . R R R"], goals: [EmptyBoard], puzzle: (turn_limit: 3, par: 1)"#;
    let hasty =
        with_kind(ICE, &format!("{puzzle}, lose_when: [All([WithinTurns(2), EmptyBoard])]"));
    assert_eq!(solve(&hasty, Solver::BUDGET, || true).0, Answer::GaveUp);
    for behaviour in
        ["timer: (after: Seconds(9), then: [Lose])", "on_clear: [Run([AddPoints(base: 1)])]"]
    {
        let setup = with_kind(&format!(r#"Cube(name: {{}}, mark: "i", {behaviour})"#), puzzle);
        assert_eq!(solve(&setup, Solver::BUDGET, || true).0, Answer::GaveUp, "{behaviour}");
    }
}

#[test]
fn a_reload_applies_a_kind_s_figures_at_once_and_restarts_for_a_new_behaviour() {
    let fields = r#"rules: "rorocube-brisk", feed: false, frame: (0, 0), board: [". Ri . R R R"]"#;
    let cubes_left = |edited: &str| {
        let mut play = Play::new(with_kind(ICE, fields), 1);
        run(&mut play, &[Input::Right], 5);
        let has_restarted = play.retune(with_kind(edited, fields));
        run(&mut play, &[Input::Ccw], 600);
        (has_restarted, play.standing().filled)
    };
    assert_eq!(cubes_left(ICE), (false, 1));
    assert_eq!(cubes_left(&ICE.replace("hits: 2", "hits: 1")), (false, 0));
    assert!(cubes_left(&ICE.replace("armor:", "floats: true, armor:")).0);
}

#[test]
fn the_inspector_shows_a_component_for_each_behaviour() {
    let kind =
        ICE.replace("armor:", "fixed: true, timer: (after: Turns(3), then: [Spread]), armor:");
    let play = Play::new(with_kind(&kind, r#"rules: "rorocube", board: ["Ri R . . . ."]"#), 1);
    let names =
        |x| Vec::from_iter(play.inspect(Cell(x, 0)).unwrap().components.into_iter().map(|it| it.0));
    let own: Vec<_> = names(0).into_iter().filter(|name| !names(1).contains(name)).collect();
    assert_eq!(own, ["Kind", "Fixed", "Armor", "Timer"]);
}

#[test]
fn bots_reach_a_goal_in_fewer_turns_for_weighing_it() {
    let seed = r#"Cube(name: {}, mark: "s", matches: Never, exits: true, armor: (hit_by: []))"#;
    let swaps = r#"skin: "swap-three", swap: (extends: "swap-three", kinds: 5), "#;
    let stages = [
        r#"rules: "rorocube-brisk", goals: [ClearColor(Green, 8)]"#.to_owned(),
        r##"rules: "rorocube-brisk", goals: [ClearMarked], marked: ["# . . . . #", ". . . . . .", "# . . . . #"]"##.to_owned(),
        r#"rules: "rorocube-brisk", goals: [Deliver("ice", 1)], board: ["R s B Y G P", "B Y G P R B", "G P R B Y G", "R B Y G P R"]"#.to_owned(),
        format!(r##"{swaps} goals: [ClearMarked], marked: [". . # # # # . .", ". . . . . . . .", ". . # # # # . ."]"##),
    ];
    for fields in stages {
        let (setup, keen) = (with_kind(seed, &fields), shipped().bots["expert"].clone());
        let mut careless = keen.clone();
        Arc::make_mut(&mut careless).weights.goal = Some(0);
        let turns = |bot: &Arc<_>| -> u32 {
            let games = (0..6)
                .map(|seed| play_out(setup.clone(), seed, std::slice::from_ref(bot), Ticks(3000)));
            games.map(|play| play.progress().counts.turns).sum()
        };
        let (keen, careless) = (turns(&keen), turns(&careless));
        assert!(keen * 8 < careless * 7, "{keen} turns against {careless} in {fields}");
    }
}
