//! The random parts of attacks, and duels.

use std::collections::BTreeSet;

use rorocube_schemas::model::{AttackKind, Color, Input, Item, Setup};
use rorocube_sim::{Loss, Outcome, Play, turn::Happening};

use crate::{run, stage};

const DUEL: &str = r#"feed: false, opponent: (character: "boy", bot: "boy"),"#;

/// A board that is sent a scripted attack each second. The first lands on tick 120.
fn struck(colors: &str, strength: u32, board: &str) -> Setup {
    stage(&format!(
        "colors: [{colors}], feed: false, board: [{board}], events: [(when: EverySeconds(1), then: [Attack({strength})])]"
    ))
}

#[test]
fn greys_fall_anywhere_and_a_few_are_items_of_the_stage_s_colours() {
    let (setup, mut columns, mut items) =
        (struck("Red, Yellow, Blue", 0, ""), BTreeSet::new(), Vec::new());
    for seed in 0..2500 {
        let mut play = Play::new(setup.clone(), seed);
        run(&mut play, &[], 120);
        let cubes = play.sides()[0].snapshot().cubes;
        // Strength 0 is a chain of 6, which drops 4.
        assert_eq!(cubes.iter().map(|cube| cube.cell.1).collect::<Vec<_>>(), [12; 4]);
        columns.insert(cubes.iter().map(|cube| cube.cell.0).collect::<Vec<_>>());
        assert!(cubes.iter().all(|cube| cube.cube.color.is_some() == cube.cube.item.is_some()
            && cube.cube.color.is_none_or(|color| color <= Color::Blue)));
        items.extend(cubes.iter().filter_map(|cube| cube.cube.item));
    }
    assert_eq!(columns.len(), 15, "every choice of four columns out of six");
    // Of 10,000: 100 and 30, give or take three standard deviations.
    let count = |item| items.iter().filter(|found| **found == item).count();
    assert!(
        (70..=130).contains(&count(Item::Cross)) && (14..=46).contains(&count(Item::Sun)),
        "{items:?}"
    );
}

#[test]
fn a_scripted_attack_is_that_of_six_plus_its_strength_up_to_twelve() {
    for (strength, rocks, blind_ms) in
        [(1, 2, 7000), (3, 3, 13_000), (6, 4, 22_000), (9, 4, 22_000)]
    {
        let (setup, mut kinds) = (
            struck("Blue, Orange, Purple", strength, r#""O O B B P P", "P P O O B B""#),
            BTreeSet::new(),
        );
        for seed in 0..20 {
            let mut play = Play::new(setup.clone(), seed);
            let log = run(&mut play, &[], 120);
            let Some((120, Happening::Struck(attack))) = log.last() else { panic!("{log:?}") };
            let pairs = log
                .iter()
                .filter(|(_, happening)| matches!(happening, Happening::Fused(..)))
                .count() as u32;
            let due = match attack.kind {
                AttackKind::Blind => (0, blind_ms, 0),
                AttackKind::Rocks => (rocks, 0, 0),
                _ => (rocks, 0, rocks),
            };
            assert_eq!((attack.amount, attack.ms, pairs), due);
            assert!(play.sides()[0].snapshot().cubes.iter().all(|cube| {
                setup.turn().unwrap().terms.colors.contains(&cube.cube.color.unwrap())
            }));
            kinds.insert(attack.kind);
        }
        assert_eq!(Vec::from_iter(kinds), [AttackKind::Blind, AttackKind::Glue, AttackKind::Rocks]);
    }
}

#[test]
fn a_drop_waits_for_the_turn_and_lands_before_the_buffered_one() {
    let mut play = Play::new(struck("Red, Yellow, Blue", 0, r#""R Y B R Y B""#), 1);
    run(&mut play, &[], 100);
    let log = run(&mut play, &[Input::Cw, Input::Cw], 131);
    let order: Vec<_> = log
        .iter()
        .filter_map(|(tick, happening)| match happening {
            Happening::Struck(_) => Some((*tick, "drop")),
            Happening::TurnBegan => Some((*tick, "turn")),
            _ => None,
        })
        .collect();
    assert_eq!(order, [(101, "turn"), (130, "drop"), (131, "turn")]);
}

#[test]
fn a_chain_attacks_the_other_board_a_second_after_it_clears() {
    let mut play = Play::new(
        stage(&format!(
            r#"{DUEL} frame: (0, 0), board: [". . . P . .", ". . . O . .", "G B . Y . .", "G Y G G^ . ."]"#
        )),
        1,
    );
    run(&mut play, &[Input::Ccw], 269);
    assert!(!play.sides()[1].view().reversed);
    run(&mut play, &[], 270);
    assert_eq!([0, 1].map(|side| play.sides()[side].view().reversed), [false, true]);
}

#[test]
fn a_duel_is_won_when_the_other_loses_and_drawn_when_both_do() {
    let tall = ["R . . . . .", "B . . . . ."].repeat(6).join("\", \"");
    let setup = stage(&format!(
        r#"opponent: (character: "boy", bot: "boy"), frame: (0, 11), board: ["{tall}"]"#
    ));
    // A turn to the right takes the top cube off the tower, before the rise on tick 552.
    for (inputs, outcome) in [
        ([Some(Input::Ccw), None], Outcome::Won),
        ([None, Some(Input::Ccw)], Outcome::Lost(Loss::ToppedOut)),
        ([None, None], Outcome::Draw),
    ] {
        let mut play = Play::new(setup.clone(), 1);
        play.step(&inputs);
        run(&mut play, &[], 600);
        assert_eq!((play.outcome(), play.tick().0), (Some(outcome), 552));
    }
}
