//! What must hold of every rule, whoever adds it: its state is declared, and its place in a tick is fixed.

use std::{
    any::TypeId,
    collections::BTreeSet,
    path::Path,
    sync::{Arc, LazyLock},
};

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings},
};
use rorocube_schemas::{
    Content, Document, folder, link,
    model::{Cell, Color, FallSetup, Input, Setup, SwapSetup, TurnSetup},
};

use crate::{
    Play, Random, Stream, Ticks,
    engine::{Engine, Origin, Tuning},
    fall::Well,
    rewind::{Declared, WorldSnapshot},
    scenario::Run,
    swap::Tray,
    turn::{
        Side,
        lull::{self, Lull},
    },
};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| read("content"));
/// It has a scenario for each behaviour of a kind of cube.
static KINDS: LazyLock<Arc<Content>> = LazyLock::new(|| read("tests/samples/kinds"));

fn read(folder: &str) -> Arc<Content> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    link(&folder::read(&root)).content.expect("the content is sound")
}

fn engines(play: &mut Play) -> Vec<&mut Engine> {
    match play.setup() {
        Setup::Turn(_) => {
            play.boards.of_mut::<Side>().iter_mut().map(|side| &mut side.engine).collect()
        }
        Setup::Fall(_) => play.boards.of_mut::<Well>().iter_mut().map(|well| &mut well.0).collect(),
        Setup::Swap(_) => play.boards.of_mut::<Tray>().iter_mut().map(|tray| &mut tray.0).collect(),
    }
}

fn state(play: &mut Play) -> Vec<WorldSnapshot> {
    engines(play).into_iter().map(|engine| WorldSnapshot::of(&engine.world)).collect()
}

fn any_press(random: &mut Random) -> Option<Input> {
    let pick = Input::Pick(Cell(random.below(4) as u8, random.below(4) as u8));
    random.pick(Input::ALL.into_iter().chain([pick]))
}

/// Recordings of each scenario, which between them use every rule, and of each stage under random
/// presses. Each game is back at tick 0, ready to play its recording.
fn recorded_games() -> impl Iterator<Item = (&'static str, Play)> {
    const RANDOM_TICKS: u32 = 300;
    let scenarios = [&*CONTENT, &*KINDS]
        .into_iter()
        .flat_map(|it| it.sources.values().map(move |file| (it, file)));
    let scenarios = scenarios.filter_map(|(content, file)| {
        let Document::Scenario(scenario) = file.document()? else { return None };
        let mut run = Run::new(scenario, content.scenario_setup(file, scenario).ok()?);
        while run.step() {}
        Some((file.path.as_str(), run.play().back_to(Ticks::ZERO)))
    });
    let stages = CONTENT.stages.values().map(|stage| {
        let (mut play, mut random) =
            (Play::new(stage.setup(0).clone(), 1), Random::new(1, Stream::Bot(0)));
        (0..RANDOM_TICKS)
            .for_each(|_| play.step(&[any_press(&mut random), any_press(&mut random)]));
        (stage.file.path.as_str(), play.back_to(Ticks::ZERO))
    });
    scenarios.chain(stages)
}

/// Plays two copies of a recording, and returns the first tick at which their states differ. Before every
/// tick, `rewound` runs a tick of random presses and is then restored from a checkpoint.
fn first_difference(mut straight: Play, mut rewound: Play) -> Option<Ticks> {
    /// The comparison stops here, because the longer scenarios only wait for time to pass.
    const LONGEST: Ticks = Ticks(600);
    let mut random = Random::new(2, Stream::Bot(0));
    while straight.is_behind() && straight.tick() < LONGEST {
        let checkpoint = rewound.checkpoint();
        rewound.run(&[any_press(&mut random), any_press(&mut random)]);
        rewound.restore(&checkpoint);
        [&mut straight, &mut rewound].into_iter().for_each(Play::step_recorded);
        if state(&mut straight) != state(&mut rewound) {
            return Some(straight.tick());
        }
    }
    None
}

/// How many types of resource and component the world holds that no snapshot would.
fn undeclared(world: &World) -> usize {
    let present = |world: &World| {
        let filled = world.archetypes().iter().filter(|archetype| !archetype.is_empty());
        let ids = filled.flat_map(|archetype| archetype.components().to_vec());
        BTreeSet::from_iter(ids.filter_map(|id| world.components().get_info(id)?.type_id()))
    };
    let mut bare = World::new();
    Schedule::default().add_systems(|| {}).run(&mut bare);
    let fixed = [
        TypeId::of::<Declared>(),
        TypeId::of::<Origin>(),
        TypeId::of::<Tuning<TurnSetup>>(),
        TypeId::of::<Tuning<FallSetup>>(),
        TypeId::of::<Tuning<SwapSetup>>(),
    ];
    let declared = &world.resource::<Declared>().types;
    present(world)
        .difference(&present(&bare))
        .filter(|id| !fixed.contains(id) && !declared.contains(id))
        .count()
}

#[test]
fn a_game_restored_before_every_tick_has_all_the_same_state() {
    let mut games = 0;
    for (name, play) in recorded_games() {
        assert_eq!(
            first_difference(play.back_to(Ticks::ZERO), play.back_to(Ticks::ZERO)),
            None,
            "{name}"
        );
        assert!(
            engines(&mut play.finish()).iter().all(|engine| undeclared(&engine.world) == 0),
            "{name} has state that is not declared"
        );
        games += 1;
    }
    assert!(games > 400);
}

#[test]
fn ticks_in_a_lull_leave_the_same_state_as_whole_ones() {
    let without_lulls = |play: &mut Play| {
        engines(play).into_iter().for_each(|engine| lull::interrupt(&mut engine.world))
    };
    let is_in_a_lull =
        |play: &mut Play| *engines(play)[0].world.resource::<Lull>() != Lull::default();
    // Few presses leave long lulls, and fired attacks bring falls at two speeds, pairs and rocks.
    let long_games = CONTENT.stages.values().zip(0..).map(|(stage, seed)| {
        let (mut play, mut random) = (
            Play::new(stage.setup(seed % 2).clone(), seed as u64),
            Random::new(seed as u64, Stream::Bot(0)),
        );
        for _ in 0..2500 {
            play.step(&[(); 2].map(|()| any_press(&mut random).filter(|_| random.below(6) == 0)));
            if let Some(color) =
                random.pick(Color::ALL.into_iter()).filter(|_| random.below(400) == 0)
            {
                play.fire(color, 4 + random.below(5));
            }
        }
        (stage.file.path.as_str(), play.back_to(Ticks::ZERO))
    });
    let mut lulls = 0;
    for (name, mut quick) in recorded_games().chain(long_games) {
        if quick.setup().turn().is_none() {
            continue;
        }
        let mut whole = quick.back_to(Ticks::ZERO);
        while whole.is_behind() && whole.tick() < Ticks(2500) {
            lulls += usize::from(is_in_a_lull(&mut quick));
            [&mut quick, &mut whole].into_iter().for_each(Play::step_recorded);
            let kept: Vec<Lull> =
                engines(&mut quick).iter().map(|it| *it.world.resource()).collect();
            [&mut quick, &mut whole].into_iter().for_each(without_lulls);
            assert!(state(&mut quick) == state(&mut whole), "{name}, at {:?}", whole.tick());
            engines(&mut quick)
                .into_iter()
                .zip(kept)
                .for_each(|(it, lull)| it.world.insert_resource(lull));
        }
    }
    assert!(lulls > 50_000, "only {lulls} ticks were in lulls");
}

#[test]
fn a_rule_that_hides_its_state_is_caught() {
    #[derive(Resource, Default)]
    struct Forgotten(u64);

    let start = || {
        let mut play = Play::new(CONTENT.stages["survival"].setup(0).clone(), 1);
        (0..9).for_each(|_| play.step(&[]));
        play.back_to(Ticks::ZERO)
    };
    let with_local = || {
        let mut play = start();
        engines(&mut play)[0].schedule.add_systems(
            |mut runs: Local<u32>, mut tally: ResMut<crate::Tally>| {
                *runs += 1;
                tally.cells = *runs;
            },
        );
        play
    };
    assert_eq!(first_difference(with_local(), with_local()), Some(Ticks(1)));

    let mut play = start();
    let world = &mut engines(&mut play).remove(0).world;
    world.get_resource_or_init::<Forgotten>().0 += 1;
    assert_eq!(undeclared(world), 1);
}

#[test]
fn no_two_systems_that_share_state_can_run_in_either_order() {
    let is_ordered = |engine: &mut Engine| {
        engine.schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        engine.schedule.initialize(&mut engine.world).is_ok()
    };
    for (id, stage) in CONTENT.stages.iter().chain(&KINDS.stages) {
        assert!(
            engines(&mut Play::new(stage.setup(0).clone(), 1)).into_iter().all(is_ordered),
            "{id}"
        );
    }
    let mut play = Play::new(CONTENT.stages["survival"].setup(0).clone(), 1);
    let engine = engines(&mut play).remove(0);
    engine.schedule.add_systems(|mut tally: ResMut<crate::Tally>| tally.score += 1);
    assert!(!is_ordered(engine), "a system in no phase");
}
