//! Bots are players: they predict the real rules, see what a person sees, and keep to their pace.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use rorocube_bots::{Bot, Forecast, play_out};
use rorocube_schemas::model::{Bond, Cell, Color, Cube, Drawing, Input, Item, Setup};
use rorocube_sim::{
    Outcome, Play, Random, Stream, Ticks,
    turn::{Happening, Motion},
};
use rorocube_testing::{shipped, turning};

use crate::{run, seeded, stage};

/// Any cubes anywhere, floating or not.
pub fn scatter(random: &mut Random, colors: usize, (width, height): (u8, u8)) -> Drawing {
    let mut cubes: Vec<(Cell, Cube)> = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let plain = Cube::plain(random.pick(Color::ALL[..colors].iter().copied()).unwrap());
        let whole =
            |size| Bond::parts(size, None).map(|bond| Cube { bond: Some(bond), ..plain }).collect();
        let parts: Vec<_> = match random.below(24) {
            0..=2 => Vec::new(),
            3 | 4 => vec![Cube::default()],
            5 | 6 => {
                vec![Cube { item: random.pick(Item::MARKS.iter().map(|mark| mark.0)), ..plain }]
            }
            7 => whole((2, 1)),
            8 => whole((1, 2)),
            9 => whole((2, 2)),
            _ => vec![plain],
        };
        let placed = parts.into_iter().map(|cube| {
            (cube.bond.map_or(Cell(x, y), |bond| Cell(x + bond.offset.0, y + bond.offset.1)), cube)
        });
        if placed
            .clone()
            .all(|(cell, _)| cell.0 < width && cubes.iter().all(|(taken, _)| *taken != cell))
        {
            cubes.extend(placed);
        }
    }
    Drawing::of(width, cubes)
}

pub fn without_digits(cubes: impl Iterator<Item = (Cell, Cube)>) -> Drawing {
    Drawing::of(
        6,
        cubes.map(|(cell, cube)| {
            (cell, Cube { bond: cube.bond.map(|bond| Bond { digit: None, ..bond }), ..cube })
        }),
    )
}

/// Runs until nothing turns, falls or waits its turn to join.
fn come_to_rest(play: &mut Play) {
    play.step(&[]);
    while play.sides()[0]
        .snapshot()
        .cubes
        .iter()
        .any(|cube| !matches!(cube.motion, Motion::Resting | Motion::Shaking))
    {
        play.step(&[]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Turns are made on a still board and during shakes, and after each the two boards must agree.
    #[test]
    fn the_compact_board_agrees_with_the_entities(seed: u64, colors in 3..=6_usize, side in 2..=4_u8) {
        static BASE: LazyLock<Setup> = LazyLock::new(|| stage("feed: false, overrides: (chains: (shake_ms: 30000))"));
        let (mut random, mut setup) = (Random::new(seed, Stream::Bot(0)), turning(&BASE));
        setup.terms_mut().board = Some(scatter(&mut random, colors, (6, 8)));
        Arc::make_mut(&mut setup.rules).frame.side = side;
        let (rules, mut play) = (setup.rules.clone(), Play::new(setup.into(), seed));
        let (mut forecast, mut score) = (Forecast::of(&play.sides()[0].view(), &rules), 0);

        for round in 0..6 {
            come_to_rest(&mut play);
            let moves: Vec<_> = (0..6).filter_map(|_| random.pick(Input::ALL[..4].iter().copied())).collect();
            let until = play.tick().0 + 150;
            run(&mut play, &moves, until);
            let (frame, clockwise) = (play.sides()[0].view().frame, random.below(2) == 0);
            let refused = run(&mut play, &[if clockwise { Input::Cw } else { Input::Ccw }], until + 1).contains(&(until + 1, Happening::Refused));
            prop_assert_eq!(forecast.turn(frame, clockwise, &rules).is_none(), refused);
            if round % 2 == 1 {
                while !play.sides()[0].is_settled() {
                    play.step(&[]);
                }
                while forecast.is_shaking() {
                    score += forecast.points(&rules);
                    forecast.clear(&rules);
                }
                let state = play.sides()[0].snapshot();
                prop_assert_eq!(without_digits(forecast.cubes()), without_digits(state.cubes.iter().map(|cube| (cube.cell, cube.cube))));
                prop_assert_eq!(score, state.tally.score);
            }
        }
    }
}

#[test]
fn a_view_leaves_out_what_is_fenced_off_or_greyed_out() {
    // Strength 1 is a chain of 7: two rows of fence, or seven seconds of blindness.
    let setup = stage(
        "colors: [Yellow, Orange, Green], feed: false, events: [(when: EverySeconds(1), then: [Attack(1), Attack(1)])]",
    );
    let mut play = Play::new(setup, 1);
    run(&mut play, &[], 400);
    let view = play.sides()[0].view();
    assert_eq!((view.cubes.len(), view.cubes.iter().map(|cube| cube.cell.1).min()), (18, Some(2)));
    let colorless: Vec<_> =
        view.cubes.iter().filter(|cube| cube.cube.color.is_none()).map(|cube| cube.cell).collect();
    assert_eq!(colorless, [Cell(2, 2), Cell(3, 2), Cell(2, 3), Cell(3, 3)]);
}

#[test]
fn no_bot_presses_faster_than_its_pace_or_before_it_has_thought() {
    let content = shipped();
    for (id, key, plan) in
        [("casual", 15, 150), ("good", 9, 60), ("expert", 6, 24), ("baseline", 6, 24)]
    {
        let (mut play, mut bot) = (
            Play::new(content.stages["mission-5-3"].setup(0).clone(), 5),
            Bot::new(content.bots[id].clone(), 5, 0),
        );
        let mut presses = Vec::new();
        for tick in 1..=2400 {
            let input = bot.act(&play);
            presses.extend(input.map(|input| (tick, input)));
            play.step(&[input]);
        }
        assert_eq!(presses.windows(2).map(|pair| pair[1].0 - pair[0].0).min(), Some(key), "{id}");
        assert!(presses.iter().find(|press| press.1 != Input::Build).unwrap().0 >= plan, "{id}");
    }
}

#[test]
fn a_bot_keeps_turning_under_each_lasting_attack() {
    for color in ["Yellow", "Orange", "Red", "Green"] {
        // Every attack is this colour's, and there are arrows for a blind frame to cover.
        let mut setup =
            turning(&stage("events: [(when: EverySeconds(1), then: [Attack(1), Give(Arrow)])]"));
        let rows = &mut Arc::make_mut(&mut setup.attacks).rows;
        rows.retain(|_, row| format!("{:?}", row.color) == format!("Some({color})"));
        rows.values_mut().for_each(|row| row.color = None);
        for seed in 0..3 {
            let play = play_out(
                setup.clone().into(),
                seed,
                &[shipped().bots["expert"].clone()],
                Ticks(7200),
            );
            let bursts = play.sides()[0].snapshot().tally.bursts;
            assert!(
                play.outcome().is_none() && bursts >= 8,
                "{color}: {bursts} bursts in two minutes"
            );
        }
    }
}

fn wins(stage: &str, bots: &[&str], runs: u64) -> usize {
    let content = shipped();
    let profiles: Vec<_> = bots.iter().map(|id| content.bots[*id].clone()).collect();
    (500..500 + runs)
        .filter(|&seed| {
            play_out(content.stages[stage].setup(0).clone(), seed, &profiles, Ticks(72_000))
                .outcome()
                == Some(Outcome::Won)
        })
        .count()
}

#[test]
fn the_expert_wins_every_mission_stage() {
    for stage in shipped().campaigns["missions"].stages() {
        assert!(wins(&stage.0, &["expert"], 5) >= 4, "{stage}");
    }
}

#[test]
fn a_newcomer_wins_at_the_start_and_not_at_the_end() {
    assert!(wins("mission-1-1", &["casual"], 10) >= 7);
    assert!(wins("mission-5-3", &["casual"], 10) <= 2);
    assert!(wins("versus-1", &["casual", "foreman"], 5) >= 4);
    assert_eq!(wins("versus-6", &["casual", "athlete"], 3), 0);
    assert!(wins("mission-1-3", &["baseline"], 5) >= 4);
}

#[test]
fn the_expert_beats_the_priority_list() {
    assert!(wins("versus-1", &["expert", "baseline"], 5) >= 4);
}
