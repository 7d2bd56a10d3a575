//! What holds whatever is pressed.

use std::{collections::BTreeSet, sync::LazyLock};

use proptest::prelude::*;
use rorocube_bots::Bot;
use rorocube_schemas::{
    Document, Kind, SourceFile,
    model::{Color, Input, Setup},
    ron,
};
use rorocube_sim::{Loss, Outcome, Play, Random, Stream, Ticks, Timeline, turn::Happening};
use rorocube_testing::{assert_sound, mash, shipped, soak, turning};

use crate::{run, seeded, stage};

/// Duels in which every kind of cube and attack is common.
pub static STORMS: LazyLock<Vec<Setup>> = LazyLock::new(|| {
    let storm = |colors: &str, overrides: &str| {
        stage(&format!(
            r#"colors: [{colors}], overrides: ({overrides}), opponent: (character: "boy", bot: "boy"),
            hazards: [(gap_s: (2, 6), strength: (0, 6))],
            events: [(when: EverySeconds(3), then: [Give(Arrow), Give(Cross), Give(Sun)])]"#
        ))
    };
    vec![
        storm("Red, Yellow, Blue, Orange, Purple, Green", ""),
        storm("Blue, Purple, Red", "attacks: \"diamond\", frame: (turn_ms: 100)"),
        storm(
            "Blue, Purple, Yellow, Green",
            "board: (width: 8, height: 16), chains: (shake_ms: 600), falling: (speed: 700)",
        ),
    ]
});

const OTHER_GAMES: [&str; 4] = ["fruit-fall", "classic-fall", "pocket-fall", "swap-5"];

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn the_other_games_replay_and_rewind_exactly(seed: u64, game in 0..4_usize) {
        let content = shipped();
        let mut play = Play::new(content.stages[OTHER_GAMES[game]].setup(0).clone(), seed);
        let (mut bot, mut random) = (Bot::new(content.bots["expert"].clone(), seed, 0), Random::new(seed, Stream::Bot(1)));
        let state = |play: &Play| (play.well().map(|well| well.snapshot()), play.tray().map(|tray| tray.snapshot()));
        let mut states = Vec::new();
        while play.outcome().is_none() && play.tick().0 < 2000 {
            states.push(state(&play));
            let stray = random.pick(Input::ALL.into_iter()).filter(|_| random.below(150) == 0);
            let input = stray.or(bot.act(&play));
            play.step(&[input]);
        }
        let text = ron::to_document(Kind::Replay, &play.record(OTHER_GAMES[game], None));
        let file = SourceFile::of_kind(Some(Kind::Replay), "a.replay", text.as_bytes().into());
        let Some(Document::Replay(replay)) = file.document() else { panic!("{:#?}", file.problems) };
        let again = Play::replaying(replay, replay.setup.clone()).unwrap().finish();
        prop_assert!(again.matches(replay) && state(&again) == state(&play));
        let mut timeline = Timeline::new(&play);
        for _ in 0..6 {
            let tick = random.below(states.len() as u32);
            prop_assert_eq!(&state(&timeline.seek(Ticks(tick))), &states[tick as usize]);
        }
    }


    #[test]
    fn cubes_are_never_lost_doubled_or_overlapped(seed: u64, storm in 0..3_usize) {
        let (mut play, mut random) = (Play::new(STORMS[storm].clone(), seed), Random::new(seed, Stream::Bot(0)));
        while play.outcome().is_none() && play.tick().0 < 2500 {
            play.step(&[mash(&mut random), mash(&mut random)]);
            assert_sound(&play);
        }
    }

    #[test]
    fn a_replay_read_from_its_file_gives_the_same_state(seed: u64, storm in 0..3_usize, retuned: bool) {
        let (mut play, mut random) = (Play::new(STORMS[storm].clone(), seed), Random::new(seed, Stream::Bot(0)));
        for tick in 0..1500 {
            if retuned && tick == 700 {
                let mut faster = turning(play.setup());
                faster.terms_mut().speed_steps = 9;
                prop_assert!(!play.retune(faster.into()));
            }
            play.step(&[mash(&mut random), mash(&mut random)]);
        }
        let text = ron::to_document(Kind::Replay, &play.record("storm", None));
        let file = SourceFile::of_kind(Some(Kind::Replay), "a.replay", text.as_bytes().into());
        let Some(Document::Replay(replay)) = file.document() else { panic!("{:#?}", file.problems) };
        let again = Play::replaying(replay, replay.setup.clone()).unwrap().finish();
        prop_assert!(again.matches(replay));
        for (first, second) in play.sides().iter().zip(again.sides()).filter(|_| !retuned) {
            prop_assert_eq!(first.snapshot(), second.snapshot());
        }
    }

    #[test]
    fn a_timeline_gives_each_tick_as_it_was_played_however_often_it_is_taken_over(seed: u64, storm in 0..3_usize) {
        let (mut play, mut random) = (Play::new(STORMS[storm].clone(), seed), Random::new(seed, Stream::Bot(0)));
        let (mut timeline, mut states) = (Timeline::new(&play), Vec::new());
        let state = |play: &Play| play.sides().iter().map(|side| side.snapshot()).collect::<Vec<_>>();
        for _ in 0..3 {
            states.truncate(play.tick().0 as usize);
            for _ in 0..500 {
                if play.outcome().is_some() {
                    break;
                }
                if random.below(200) == 0 {
                    play.fire(Color::Blue, 7);
                }
                states.push(state(&play));
                play.step(&[mash(&mut random), mash(&mut random)]);
                timeline.follow(&play);
                timeline.prepare(Ticks(random.below(3)));
            }
            for _ in 0..4 {
                let tick = random.below(states.len() as u32);
                play = timeline.seek(Ticks(tick));
                prop_assert_eq!(&state(&play), &states[tick as usize]);
            }
        }
    }

    /// With chains out of reach, only the feed can end the game.
    #[test]
    fn no_run_of_turns_puts_off_losing(seed: u64, brisk: bool) {
        static STAGES: LazyLock<[Setup; 2]> = LazyLock::new(|| {
            let full = ["R Y B O P G", "Y B O P G R"].repeat(5).join("\", \"");
            [500, 50].map(|turn| stage(&format!(r#"overrides: (chains: (cubes: 128), frame: (turn_ms: {turn})), frame: (0, 11),
                board: ["R . . B . .", "Y . . O . .", "{full}"]"#)))
        });
        let (mut play, mut random) = (Play::new(STAGES[usize::from(brisk)].clone(), seed), Random::new(seed, Stream::Bot(0)));
        // One rise takes 552 ticks, and two must bury a stack of 11 or more; juggling may only slow that.
        while play.outcome().is_none() && play.tick().0 < 30_000 {
            play.step(&[random.pick([Input::Left, Input::Right, Input::Cw, Input::Ccw, Input::Cw].into_iter())]);
        }
        prop_assert_eq!(play.outcome(), Some(Outcome::Lost(Loss::ToppedOut)));
    }
}

#[test]
fn the_storms_do_mix_everything() {
    let mut seen = BTreeSet::new();
    for (seed, storm) in (0..12).zip(STORMS.iter().cycle()) {
        let (mut play, mut random) =
            (Play::new(storm.clone(), seed), Random::new(seed, Stream::Bot(0)));
        for tick in 1..2500 {
            for (_, happening) in run(&mut play, &Vec::from_iter(mash(&mut random)), tick) {
                seen.extend(match happening {
                    Happening::Struck(attack) => Some(attack.kind.name()),
                    Happening::Fired(_) => Some("an item"),
                    Happening::Fused(..) => Some("a pair"),
                    Happening::Cleared(clear) => (clear.step > 1).then_some("a combo"),
                    _ => None,
                });
            }
        }
    }
    assert_eq!(
        Vec::from_iter(seen),
        [
            "a combo",
            "a pair",
            "an item",
            "big_frame",
            "blind",
            "fence",
            "glue",
            "grey",
            "reverse",
            "rocks"
        ]
    );
}

#[test]
fn a_short_soak_of_every_stage_is_sound_while_its_content_changes() {
    // Every fourth game is of a random stage.
    let games = (shipped().stages.len() as u64 * 4).div_ceil(3) + 1;
    let soaked = soak(0..games, |_| false);
    assert!(soaked.games == games && soaked.ticks > 50_000 && soaked.retunes > 10, "{soaked:?}");
}

#[test]
fn a_game_that_is_retuned_before_its_first_tick_is_that_game_from_the_start() {
    let (narrow, wide) = (stage(""), stage("overrides: (frame: (side: 4))"));
    let (mut retuned, mut fresh) = (Play::new(narrow, 1), Play::new(wide.clone(), 1));
    retuned.retune(wide);
    for play in [&mut retuned, &mut fresh] {
        run(play, &[Input::Left, Input::Cw], 100);
    }
    assert_eq!(retuned.sides()[0].snapshot(), fresh.sides()[0].snapshot());
}

#[test]
fn a_long_timeline_keeps_few_checkpoints_and_still_finds_every_tick() {
    let mut play = Play::new(stage("feed: false"), 1);
    for _ in 0..100_000 {
        play.step(&[Some([Input::Left, Input::Right, Input::Cw][play.tick().0 as usize % 3])]);
    }
    let mut timeline = Timeline::new(&play);
    for tick in [100_000, 30_720, 99_841, 1].map(Ticks) {
        assert_eq!(timeline.seek(tick).hash(), play.back_to(tick).hash());
    }
    // One every 2 s would be 834.
    assert!(play.outcome().is_none() && timeline.scores().len() < 300);
}

#[test]
fn an_event_that_a_reload_adds_ignores_a_score_that_was_passed_before() {
    let mut play = Play::new(stage(""), 1);
    let mut bot = Bot::new(shipped().bots["expert"].clone(), 1, 0);
    while play.score() == 0 {
        assert_eq!(play.outcome(), None);
        play.step(&[bot.act(&play)]);
    }
    let events = "events: [(when: AtScore(1), then: [LevelUp])]";
    assert!(!play.retune(stage(events)));
    play.step(&[None]);
    assert_eq!(play.standing().level, 1);
}
