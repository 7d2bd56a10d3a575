//! What holds whatever is pressed.

use std::{collections::BTreeSet, sync::LazyLock};

use proptest::prelude::*;
use rorocube_bots::Bot;
use rorocube_schemas::{
    Document, Kind, SourceFile,
    model::{Cell, Color, Input, Setup},
    ron,
};
use rorocube_sim::{
    Loss, Outcome, Play, Random, Stream, Ticks, Timeline,
    turn::{CellSet, Happening, Motion, Snapshot, subpixels},
};
use rorocube_testing::{shipped, turning};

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

/// Mostly turns and moves, kept low, where the cubes are.
pub fn mash(random: &mut Random) -> Option<Input> {
    use Input::*;
    let choices = [Left, Right, Up, Down, Down, Cw, Ccw, Cw, Ccw];
    match random.below(400) {
        0 => Some(Build),
        roll => choices.get(roll as usize % 27).copied(),
    }
}

fn assert_sound(state: &Snapshot, cell: u32) {
    let geometry = &state.geometry;
    let cells: CellSet = state.cubes.iter().map(|cube| geometry.index(cube.cell)).collect();
    assert_eq!(cells.size() as usize, state.cubes.len(), "two cubes share a cell");
    assert!(
        state
            .cubes
            .iter()
            .all(|cube| cube.cell.0 < geometry.width && cube.cell.1 < geometry.height)
    );
    let serials: BTreeSet<_> =
        state.cubes.iter().chain(&state.waiting).map(|cube| cube.serial).collect();
    assert_eq!(serials.len(), state.cubes.len() + state.waiting.len(), "a cube is doubled");
    assert_eq!(serials.len() as u32 + state.tally.cells, state.made, "a cube is lost");

    let at = |cell: Cell| state.cubes.iter().find(|cube| cube.cell == cell);
    let sunk = |motion| if let Motion::Falling { sunk, .. } = motion { sunk } else { 0 };
    for cube in &state.cubes {
        assert!(sunk(cube.motion) < cell);
        if sunk(cube.motion) > 0 {
            let below = at(Cell(
                cube.cell.0,
                cube.cell.1.checked_sub(1).expect("a cube is sinking through the floor"),
            ));
            assert!(
                below.is_none_or(|below| sunk(below.motion) >= sunk(cube.motion)),
                "two cubes overlap"
            );
        }
        for index in geometry
            .whole(geometry.index(cube.cell), cube.cube.bond)
            .filter(|_| cube.cube.bond.is_some())
        {
            let part = at(geometry.cell(index)).expect("a pair or rock has lost a cell");
            assert_eq!(
                (part.cube.color, part.motion, part.cube.bond.unwrap().size),
                (cube.cube.color, cube.motion, cube.cube.bond.unwrap().size)
            );
        }
    }
    let Cell(x, y) = state.frame.corner;
    assert!(
        x + state.frame.side <= geometry.width
            && y + state.frame.side <= geometry.height
            && y >= state.fence_rows
    );
}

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
            play.sides().iter().for_each(|side| assert_sound(&side.snapshot(), subpixels(&play.setup().turn().unwrap().rules)));
        }
    }

    #[test]
    fn a_replay_read_from_its_file_gives_the_same_state(seed: u64, storm in 0..3_usize, retuned: bool) {
        let (mut play, mut random) = (Play::new(STORMS[storm].clone(), seed), Random::new(seed, Stream::Bot(0)));
        for tick in 0..1500 {
            if retuned && tick == 700 {
                let mut faster = turning(play.setup());
                faster.terms.speed_steps = 9;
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
