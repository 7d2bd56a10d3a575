//! Hazards, escalation, and stages made of nothing but data.

use std::sync::Arc;

use rorocube_schemas::model::{Color, Input, Setup};
use rorocube_sim::{Loss, Outcome, Play, Random, Stream, turn::Happening};
use rorocube_testing::{mash, shipped, turning};

use crate::{run, stage};

/// A shipped stage's hazards and events, on a board where nothing can end it. With chains of two and
/// only a moment's shake, pressing Build and turning gives bursts by the hundred.
fn endless(id: &str) -> Setup {
    let mut setup = turning(shipped().stages[id].setup(0));
    let (rules, attacks) = (Arc::make_mut(&mut setup.rules), Arc::make_mut(&mut setup.attacks));
    (
        rules.chains.cubes,
        rules.chains.shake_ms.0,
        rules.chains.join_adds_ms.0,
        rules.frame.turn_ms.0,
        rules.falling.speed.0,
    ) = (2, 1, 0, 1, 5000);
    // Announced, and never landing.
    attacks.warning_ms.0 = u32::MAX;
    let terms = setup.terms_mut();
    (terms.goals, terms.clock_s, terms.feed) = (Vec::new(), None, false);
    setup.into()
}

fn burst_until(play: &mut Play, bursts: u32) {
    let mut random = Random::new(1, Stream::Bot(0));
    while let state = play.sides()[0].snapshot()
        && (state.tally.bursts < bursts || state.shake.is_some())
    {
        assert_eq!(play.outcome(), None);
        let input = if state.stack_height() < 5 {
            Some(Input::Build)
        } else {
            mash(&mut random).filter(|input| *input != Input::Build)
        };
        play.step(&[input.filter(|_| state.tally.bursts < bursts)]);
    }
}

/// Over 100,000 idle ticks: the shortest and longest gap between attacks in seconds, and the blindnesses' lengths.
fn attacks(play: &mut Play) -> Option<(u32, u32, Vec<u32>)> {
    let log = run(play, &[], play.tick().0 + 100_000);
    let announced: Vec<_> = log
        .iter()
        .filter_map(|(tick, happening)| {
            if let Happening::Announced(attack) = happening { Some((tick, attack)) } else { None }
        })
        .collect();
    let gaps = announced.windows(2).map(|pair| pair[1].0 - pair[0].0);
    let mut lengths: Vec<_> = announced
        .iter()
        .filter(|(_, attack)| attack.kind.name() == "blind")
        .map(|(_, attack)| attack.ms)
        .collect();
    lengths.sort_unstable();
    lengths.dedup();
    Some((gaps.clone().min()? / 60, gaps.max()?.div_ceil(60), lengths))
}

#[test]
fn only_missions_three_and_five_attack_and_only_they_have_green() {
    let content = shipped();
    for (mission, due) in [
        (1, None),
        (2, None),
        (3, Some((10, 30, vec![7000, 10_000]))),
        (4, None),
        (5, Some((10, 30, vec![7000]))),
    ] {
        let [first, second, third] = [1, 2, 3].map(|stage| {
            content.stages[format!("mission-{mission}-{stage}").as_str()]
                .setup(0)
                .turn()
                .unwrap()
                .terms
                .clone()
        });
        assert_eq!(first.colors.contains(&Color::Green), due.is_some());
        assert!([second, third].iter().all(|later| (&later.colors, &later.hazards, &later.events)
            == (&first.colors, &first.hazards, &first.events)));
        let mut setup = turning(&endless(&format!("mission-{mission}-1")));
        setup.terms_mut().board = Some(Default::default());
        assert_eq!(attacks(&mut Play::new(setup.into(), 3)), due, "mission {mission}");
    }
}

#[test]
fn mission_five_quickens_and_strengthens_every_five_bursts_down_to_its_floor() {
    for (bursts, due) in [(10, (8, 28, vec![13_000])), (150, (5, 10, vec![22_000]))] {
        let mut play = Play::new(endless("mission-5-1"), 3);
        burst_until(&mut play, bursts);
        let found = attacks(&mut play);
        assert!(play.sides()[0].snapshot().tally.bursts < bursts + 5);
        assert_eq!(found, Some(due));
    }
}

#[test]
fn survival_attacks_from_level_ten_and_has_green_from_fifteen() {
    let mut play = Play::new(endless("survival"), 3);
    for (bursts, level, attacked, green) in [
        (265, 9, false, false),
        (270, 10, true, false),
        (415, 14, true, false),
        (420, 15, true, true),
    ] {
        burst_until(&mut play, bursts);
        let found = attacks(&mut play);
        let state = play.sides()[0].snapshot();
        assert_eq!(
            (state.level, state.speed_steps, state.colors.contains(&Color::Green)),
            (level, level - 1, green)
        );
        assert_eq!(found, attacked.then(|| (10, 30, vec![7000])));
    }
    let green: Vec<_> = (1..=6)
        .map(|duel| {
            shipped().stages[format!("versus-{duel}").as_str()]
                .setup(0)
                .turn()
                .unwrap()
                .terms
                .colors
                .contains(&Color::Green)
        })
        .collect();
    assert_eq!(green, [false, false, false, true, true, true]);
}

#[test]
fn a_new_kind_of_stage_needs_no_rust() {
    // Empty a narrow well and reach level 2, where combos pay points and points buy levels and time.
    let setup = stage(
        r#"overrides: (board: (width: 4, height: 8), chains: (cubes: 3, shake_ms: 1000)),
        feed: false, clock_s: 2, frame: (0, 0),
        board: ["R . Y .", "R Y R Y"],
        goals: [EmptyBoard, Level(2), Survive(4)],
        events: [
            (when: Combo(min: 2), then: [AddPoints(base: 0, step: 500)]),
            (when: AtScore(1000), then: [LevelUp]),
            (when: AtLevel(2), then: [AddSeconds(base: 30)]),
        ]"#,
    );
    let mut idle = Play::new(setup.clone(), 1);
    run(&mut idle, &[], 1000);
    assert_eq!((idle.outcome(), idle.tick().0), (Some(Outcome::Lost(Loss::TimeUp)), 120));

    // The turn lays three reds in a row and lifts a yellow. When they clear, the yellows fall into a
    // second step: 50 + 2 x 50 for the chains, and 2 x 500 for the combo.
    let mut play = Play::new(setup, 1);
    run(&mut play, &[Input::Ccw], 1000);
    assert_eq!(
        (play.outcome(), play.tick().0, play.sides()[0].snapshot().tally.score),
        (Some(Outcome::Won), 240, 1150)
    );
}

#[test]
fn pauses_of_the_feed_add_up_and_leave_build_working() {
    let first_rise = |effects: &str, build_at: u32| {
        let events = format!("events: [(when: EverySeconds(5), then: [{effects}])]");
        let mut play = Play::new(stage(&events), 1);
        let mut log = run(&mut play, &[], build_at);
        log.extend(run(&mut play, &[Input::Build], build_at + 1));
        log.into_iter().find(|(_, happening)| matches!(happening, Happening::Rose { .. }))
    };
    let by_itself = |tick| Some((tick, Happening::Rose { built: false }));
    // A cycle is 552 ticks. Pauses of 120 begin at 300 and at 600.
    assert_eq!(first_rise("PauseFeed(0)", 900), by_itself(552));
    assert_eq!(first_rise("PauseFeed(2)", 900), by_itself(792));
    assert_eq!(first_rise("PauseFeed(1), PauseFeed(1)", 900), by_itself(792));
    assert_eq!(first_rise("PauseFeed(2)", 310), Some((311, Happening::Rose { built: true })));
}
