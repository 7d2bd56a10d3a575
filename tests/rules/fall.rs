//! The tables of the falling games, row by row. Their single rules are scenarios in `content/tests/fall`.

use std::collections::BTreeMap;

use rorocube_bots::play_out;
use rorocube_schemas::model::{Cell, Control, FallMove, FallRules, FallSetup, Input, Setup};
use rorocube_sim::{
    Play, Ticks,
    fall::{Happening, Piece},
};
use rorocube_testing::{shipped, with_files};

use crate::result;

fn setup(game: &str) -> FallSetup {
    let Setup::Fall(setup) = shipped().stages[game].setup(0).clone() else {
        panic!("{game} does not fall")
    };
    FallSetup::clone(&setup)
}

/// The ticks that a new piece takes to sink a whole row, with this many points scored.
fn row_ticks(game: &str, score: u32) -> (u32, u32) {
    let mut setup = setup(game);
    setup.terms.score = score;
    let mut play = Play::new(Setup::Fall(setup.into()), 1);
    let top = |play: &Play| play.well().unwrap().hand().unwrap().0.top;
    let start = top(&play);
    while top(&play) == start {
        play.step(&[]);
    }
    (play.standing().level, play.tick().0)
}

/// What an upright I scores by filling this many rows.
fn points(game: &str, width: usize, rows: usize, score: u32) -> u64 {
    // It enters in the four middle columns, and stands up in the third of them.
    let row: Vec<_> = (0..width).map(|x| if x == width / 2 { "." } else { "#" }).collect();
    let board = vec![row.join(" "); rows];
    let fields =
        format!("stage: {game:?}, score: {score}, board: {board:?}, dealt: [\"I\", \"O\"]");
    let end = result(&format!("{fields}, steps: [Up, Wait(40000)]"));
    assert_eq!(end.bursts[0].chains.len(), rows);
    end.bursts[0].points
}

/// The first pieces of a game.
fn pieces(game: &str, score: u32, seed: u64, count: usize) -> Vec<Piece> {
    let mut setup = setup(game);
    setup.terms.score = score;
    // A well so deep, and with so many columns, that they never fill a row or reach the top.
    let rules = std::sync::Arc::make_mut(&mut setup.rules);
    (rules.well.width, rules.well.height) = (64, 64);
    rules.keys = shipped().fall_rules["fruit-fall"].keys.clone();
    let mut play = Play::new(Setup::Fall(setup.into()), seed);
    let mut deal = |index: usize| {
        let piece = play.well().unwrap().hand().unwrap().0;
        let side = if index.is_multiple_of(2) { Input::Left } else { Input::Right };
        (0..index / 2 % 5 * 5).for_each(|_| play.step(&[Some(side)]));
        play.step(&[Some(Input::Build)]);
        piece
    };
    (0..count).map(&mut deal).collect()
}

fn counts(pieces: &[Piece], rules: &FallRules) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    pieces
        .iter()
        .for_each(|piece| *counts.entry(rules.shapes[piece.shape].id.0.clone()).or_default() += 1);
    counts
}

/// Whether `found` of `all` is within four standard deviations of a chance.
fn is_near(found: usize, all: usize, percent: f64) -> bool {
    let (all, chance) = (all as f64, percent / 100.0);
    (found as f64 - all * chance).abs() < 4.0 * (all * chance * (1.0 - chance)).sqrt()
}

#[test]
fn fruit_falls_levels_begin_at_their_scores_and_each_is_a_tenth_of_a_second_quicker() {
    for (level, score) in (1..).zip([0, 300, 600, 1000, 1500, 2000, 2500, 3000, 3500, 4000]) {
        assert_eq!(row_ticks("fruit-fall", score), (level, 96 - 6 * level));
        assert_eq!(row_ticks("fruit-fall", score.saturating_sub(1)).0, (level - 1).max(1));
    }
    assert_eq!(row_ticks("fruit-fall", 1_000_000), (10, 36));
}

#[test]
fn pocket_falls_levels_have_their_scores_speeds_and_points() {
    let table =
        [(0, 120, 100), (3000, 60, 200), (8000, 40, 500), (16_000, 30, 1000), (40_000, 24, 2000)];
    for (level, (score, ticks, each)) in (1..).zip(table) {
        assert_eq!(row_ticks("pocket-fall", score), (level, ticks));
        assert_eq!(row_ticks("pocket-fall", score.saturating_sub(1)).0, (level - 1).max(1));
        assert_eq!([1, 3].map(|rows| points("pocket-fall", 10, rows, score)), [each, 3 * each]);
    }
    assert_eq!(points("pocket-fall", 10, 4, 2900), 400, "at the level before the clear");
}

#[test]
fn rows_score_by_each_games_table() {
    assert_eq!([1, 2, 3, 4].map(|rows| points("fruit-fall", 10, rows, 0)), [10, 20, 45, 80]);
    assert_eq!([1, 2, 3, 4].map(|rows| points("classic-fall", 20, rows, 0)), [1, 2, 3, 4]);
    assert_eq!([0, 1_000_000].map(|score| row_ticks("classic-fall", score)), [(1, 30); 2]);
}

#[test]
fn below_level_5_every_twenty_pieces_are_one_bag() {
    let rules = setup("fruit-fall").rules;
    let bag = [("I", 1), ("J", 3), ("L", 3), ("O", 4), ("S", 3), ("T", 3), ("Z", 3)]
        .map(|(id, count)| (id.to_owned(), count))
        .into();
    let dealt = pieces("fruit-fall", 1499, 3, 100);
    dealt.chunks(20).for_each(|twenty| assert_eq!(counts(twenty, &rules), bag));
    assert_ne!(dealt[..20], dealt[20..40], "each is shuffled afresh");
    assert!(
        pieces("fruit-fall", 1500, 3, 100).chunks(20).any(|twenty| counts(twenty, &rules) != bag)
    );
}

#[test]
fn shapes_and_fruit_come_as_often_as_they_should() {
    let sample =
        |game, score| (0..30).flat_map(|seed| pieces(game, score, seed, 100)).collect::<Vec<_>>();
    let fruit = sample("fruit-fall", 1500);
    let cases = [
        ("fruit-fall", &fruit, "IJLOSTZ", &[5.0, 15.0, 15.0, 20.0, 15.0, 15.0, 15.0][..]),
        ("classic-fall", &sample("classic-fall", 0), "IJLOSTZ", &[100.0 / 7.0; 7]),
        ("pocket-fall", &sample("pocket-fall", 0), "IJOTZ", &[20.0; 5]),
    ];
    for (game, dealt, ids, percents) in cases {
        let counts = counts(dealt, &setup(game).rules);
        assert_eq!(counts.keys().cloned().collect::<String>(), ids);
        assert!(
            counts.values().zip(percents).all(|(count, percent)| is_near(*count, 3000, *percent)),
            "{game}: {counts:?}"
        );
        assert_eq!(dealt.iter().any(|piece| piece.item.is_some()), game == "fruit-fall");
    }
    assert!((0..10).all(|item| is_near(
        fruit.iter().filter(|piece| piece.item == Some(item)).count(),
        3000,
        5.0
    )));
}

#[test]
fn each_state_is_the_last_turned_clockwise_and_its_fruit_turns_with_it() {
    let normal = |cells: Vec<(i32, i32, bool)>| {
        let (left, top) =
            cells.iter().fold((9, 9), |least, cell| (cell.0.min(least.0), cell.1.min(least.1)));
        cells
            .iter()
            .map(|(x, y, hides)| (x - left, y - top, *hides))
            .collect::<std::collections::BTreeSet<_>>()
    };
    for game in ["fruit-fall", "classic-fall", "pocket-fall"] {
        for shape in &setup(game).rules.shapes {
            for (state, next) in shape.states.iter().zip(shape.states.iter().cycle().skip(1)) {
                assert_eq!(
                    normal(state.cells().map(|(x, y, hides)| (-y, x, hides)).collect()),
                    normal(next.cells().collect())
                );
                let hiding = state.cells().filter(|cell| cell.2).count();
                assert_eq!((state.cells().count(), hiding), (4, usize::from(game == "fruit-fall")));
            }
        }
    }
    let states: Vec<_> = setup("classic-fall")
        .rules
        .shapes
        .iter()
        .map(|shape| format!("{}{}", shape.id, shape.states.len()))
        .collect();
    assert_eq!(states, ["I2", "O1", "T4", "S2", "Z2", "J4", "L4"]);
}

#[test]
fn held_together_up_beats_left_and_right_which_beat_down() {
    use Control::*;
    let rules = setup("fruit-fall").rules;
    let acts = |held: &[Control]| rules.winner(held).map(|key| key.does);
    assert_eq!(acts(&[Left, Up, Right, Down]), Some(FallMove::Turn));
    assert_eq!(
        [acts(&[Down, Left]), acts(&[Right, Down])],
        [Some(FallMove::Left), Some(FallMove::Right)]
    );
    assert_eq!(
        [acts(&[Left, Right]), acts(&[Left, Right, Down]), acts(&[Down])],
        [None, None, Some(FallMove::Step)]
    );
}

#[test]
fn rows_that_rise_each_have_one_hole() {
    for (fruit, rows) in [("orange", 2), ("grape", 3)] {
        let mut holes = std::collections::BTreeSet::new();
        for seed in 0..30 {
            let board = format!(
                r#"board: ["{fruit} # # # . . # # # #"], dealt: ["O", "O"], steps: [Build]"#
            );
            let end = result(&format!("stage: \"fruit-fall\", seed: {seed}, {board}"));
            let (top, risen) = end.board.0.split_first().unwrap();
            assert_eq!((top.0.as_str(), risen.len()), (". . . . O O . . . .", rows));
            assert!(risen.iter().all(|row| row.0.matches('.').count() == 1));
            holes.extend(risen.iter().map(|row| row.0.find('.')));
        }
        assert_eq!(holes.len(), 10);
    }
}

#[test]
fn lasting_fruit_changes_the_speed_for_fifteen_seconds() {
    // The row clears on tick 19. The next O enters at rows 18 and 19, and a row takes 90 ticks.
    for (fruit, sunk) in [("pineapple", 4), ("strawberry", 16), ("banana", 8)] {
        let fields = format!(
            r#"stage: "fruit-fall", board: ["{fruit} # # # . . # # # #"], dealt: ["O", "O", "O"]"#
        );
        let after =
            |ms: u32| result(&format!("{fields}, steps: [Build, Settle, Left, Left, Wait({ms})]"));
        assert_eq!(after(11_966).piece[0], Cell(2, 18 - sunk), "{fruit}, after 720 ticks");
        assert_eq!(
            (after(14_950).effects, after(14_966).effects),
            (vec![fruit.to_owned()], vec![])
        );
    }
}

#[test]
fn blocks_are_never_lost_or_doubled() {
    let content = shipped();
    for (game, seed) in ["classic-fall", "pocket-fall"].into_iter().zip(1..) {
        let (mut locked, mut cleared) = (0, 0);
        let end = rorocube_bots::play_while(
            content.stages[game].setup(0).clone(),
            seed,
            &[content.bots["good"].clone()],
            |play| {
                for happening in play.well().unwrap().happenings() {
                    match happening {
                        Happening::Locked(_) => locked += 4,
                        Happening::Cleared { blocks, .. } => cleared += blocks.len(),
                        _ => {}
                    }
                }
                assert_eq!(
                    play.well().unwrap().snapshot().blocks.filled().count(),
                    locked - cleared
                );
                play.tick().0 < 18_000
            },
        );
        assert!(cleared >= 100 && end.outcome().is_none(), "{game}: {cleared}");
    }
}

#[test]
fn a_game_of_five_cell_pieces_takes_only_ron() {
    let rules = r######"FallRules(
        extends: "classic-fall",
        well: (width: 10, height: 24),
        points: [5, 15, 30, 60, 120],
        shapes: [
            (id: "I", share: 1, states: [[".....", ".....", "#####"], ["..#", "..#", "..#", "..#", "..#"]]),
            (id: "P", share: 2, states: [["##", "##", "#."], ["###", ".##"], [".#", "##", "##"], ["##.", "###"]]),
            (id: "U", share: 1, states: [["#.#", "###"], ["##", "#.", "##"], ["###", "#.#"], ["##", ".#", "##"]]),
        ],
    )"######;
    let stage =
        r#"Stage(name: {}, fall: (extends: "fives"), skin: "classic-fall", goals: [Bursts(10)])"#;
    let report =
        with_files(&[("fall/fives.ron", rules.as_bytes()), ("stages/fives.ron", stage.as_bytes())]);
    let content = report.content.unwrap_or_else(|| panic!("{:#?}", report.problems));
    let play = play_out(
        content.stages["fives"].setup(0).clone(),
        1,
        &[content.bots["expert"].clone()],
        Ticks(72_000),
    );
    let end = play.standing();
    assert_eq!((play.outcome(), end.tally.bursts), (Some(rorocube_sim::Outcome::Won), 10));
    // Each piece brings five cells, and two are still in hand.
    assert_eq!(end.filled + end.tally.cells, 5 * (play.well().unwrap().snapshot().dealt - 2));
    assert!(end.tally.score >= 50);

    let mut player = rorocube_testing::Player::playing(content, "fives");
    assert_eq!(player.play_out("expert"), rorocube_sim::Outcome::Won);
}
