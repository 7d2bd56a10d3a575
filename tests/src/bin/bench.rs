//! Measures what docs/performance.md reports. Run it with `tools/dev bench`.
#![allow(clippy::unwrap_used)]

use std::{
    env, fs,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use rorocube_bots::{
    Bot, play_out,
    puzzle::{Answer, Solver, solve},
};
use rorocube_game::LiveContent;
use rorocube_schemas::{folder, link, model::Goal};
use rorocube_sim::{Play, Ticks};
use rorocube_testing::{Designer, Display, Player, Project, past_each_limit, repository, shipped};

fn main() {
    reload();
    linking();
    bot_ticks();
    missions();
    replays();
    puzzles();
    duel_frames();
    editor();
    refusals();
    window();
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: f64| {
        times[((times.len() - 1) as f64 * share).ceil() as usize].as_secs_f64() * 1000.0
    };
    let mean = times.iter().sum::<Duration>().as_secs_f64() * 1000.0 / times.len() as f64;
    println!(
        "{what}: n {}, mean {mean:.3} ms, median {:.3}, 95% {:.3}, 99% {:.3}, worst {:.3}",
        times.len(),
        at(0.5),
        at(0.95),
        at(0.99),
        at(1.0)
    );
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// From the start of a write until a frame with the new target has been drawn, in a game that runs at 60 Hz.
fn reload() {
    const STAGE: &str = "stages/missions/mission-1-1.ron";
    const FRAME: Duration = Duration::from_micros(16_667);
    let project = whole_project();
    let mut live = LiveContent::watch(&project.root, || ()).unwrap();
    let mut player = Player::playing(live.content().unwrap().clone(), "mission-1-1");
    let (text, mut times) = (project.read(STAGE), Vec::new());
    for target in 2000..2200 {
        let (saved, when) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                // At a different point of the frame each time.
                thread::sleep(FRAME + FRAME * (target * 37 % 100) / 100);
                saved.send(Instant::now()).unwrap();
                project.write(STAGE, text.replace("Score(1000)", &format!("Score({target})")));
            });
            loop {
                let start = Instant::now();
                live.poll();
                player.game.set_content(live.content().unwrap());
                player.frame(FRAME.as_secs_f32(), Vec::new());
                if player.game.play().unwrap().setup().goals() == [Goal::Score(target)] {
                    break times.push(when.recv().unwrap().elapsed());
                }
                thread::sleep(FRAME.saturating_sub(start.elapsed()));
            }
        });
    }
    report("save to a drawn frame", times);
}

fn linking() {
    let sources = folder::read(&repository().join("content"));
    report(
        "linking the shipped content",
        (0..100).map(|_| timed(|| drop(link(&sources)))).collect(),
    );
}

/// The expert's look at the board and its answer, on each tick of three duels.
fn bot_ticks() {
    let (content, mut times) = (shipped(), Vec::new());
    for seed in 1..=3 {
        let mut play = Play::new(content.stages["versus-6"].setup(0).clone(), seed);
        let [mut expert, mut rival] = [("expert", 0), ("athlete", 1)]
            .map(|(id, side)| Bot::new(content.bots[id].clone(), seed, side));
        while play.outcome().is_none() && play.tick().0 < 20_000 {
            let mut input = None;
            times.push(timed(|| input = expert.act(&play)));
            play.step(&[input, rival.act(&play)]);
        }
    }
    report("the expert's tick", times);
}

fn missions() {
    let content = shipped();
    let stages = content.campaigns["missions"]
        .stages()
        .flat_map(|stage| (1..=4).map(move |seed| (stage, seed)));
    let run = |(stage, seed)| {
        timed(|| {
            drop(play_out(
                content.stages[stage].setup(0).clone(),
                seed,
                &[content.bots["expert"].clone()],
                Ticks(72_000),
            ))
        })
    };
    report("a mission stage played by the expert", stages.map(run).collect());
}

fn replays() {
    let content = shipped();
    let bots = [content.bots["good"].clone(), content.bots["boy"].clone()];
    let replay = play_out(content.stages["versus-4"].setup(0).clone(), 1, &bots, Ticks(18_000))
        .record("versus-4", None);
    let time = timed(|| {
        (0..20).for_each(|_| drop(Play::replaying(&replay, replay.setup.clone()).unwrap().finish()))
    });
    println!(
        "a two-board replay: {:.0} ticks a second",
        f64::from(replay.ticks) * 20.0 / time.as_secs_f64()
    );
}

/// Input, two bots, the rules, layout, any rasterising, and tessellation.
/// From the start, with no stored solution, and with the real rules confirming each answer.
fn puzzles() {
    let content = shipped();
    let solved = |id| {
        timed(|| {
            assert!(matches!(
                solve(content.stages[id].setup(0), Solver::BUDGET, || true).0,
                Answer::Solved(_)
            ))
        })
    };
    report("a shipped puzzle solved", content.campaigns["puzzles"].stages().map(solved).collect());
}

fn duel_frames() {
    let mut player = Player::new(shipped(), [1920, 1080]);
    player.game.open_stage(&"versus-6".into(), false);
    player.game.set_autopilot(Some("expert".into()));
    player.skip(0);
    player.frame(0.0, Vec::new());
    report(
        "a duel's frame at 1920x1080",
        (0..3600).map(|_| timed(|| drop(player.frame(1.0 / 60.0, Vec::new())))).collect(),
    );
}

/// The editor at 1440x880, up to tessellation, with the whole of the shipped content open.
fn editor() {
    let project = whole_project();
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.go("lesson-1");
    designer.retype("script.1.Say.text.en", "Hello");
    let (mut worst, mut times, mut line) = (0, Vec::new(), "Hello".to_owned());
    for letter in ('a'..='z').cycle().take(200) {
        line.push(letter);
        designer.0.input_mut().events.push(egui::Event::Text(letter.into()));
        let (start, mut frames) = (Instant::now(), 0);
        while designer.game().whereabouts().page.unwrap().2 != line {
            designer.0.step();
            frames += 1;
        }
        times.push(start.elapsed());
        worst = worst.max(frames - 1);
    }
    report(&format!("a keystroke to the preview, at worst {worst} frame after its own"), times);

    // Two bots that only just differ keep a duel going for the five minutes.
    let (content, length) = (shipped(), Ticks(18_000));
    let bots = ["expert", "athlete"].map(|id| content.bots[id].clone());
    let lasts = |seed: &u64| {
        play_out(content.stages["versus-6"].setup(0).clone(), *seed, &bots, length).tick() == length
    };
    designer.pick("Stage to play", "versus-6");
    designer.click("Hold");
    designer.pick("Who plays", "expert");
    designer.pick("Speed of play", "8×");
    designer.fill("Seed", &(1..).find(lasts).unwrap().to_string());
    while designer.play().tick() < length {
        designer.0.step();
    }
    designer.click("Hold");
    let strip = designer.find("Timeline").rect().shrink(6.0);
    let scrub = |place: u32| {
        let (before, pos) =
            (designer.play().tick(), strip.lerp_inside([(place * 37 % 200) as f32 / 200.0, 0.5]));
        designer.0.hover_at(pos);
        designer.0.step();
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        designer.0.input_mut().events.extend([button(true), button(false)]);
        let time = timed(|| designer.0.step());
        assert_ne!(designer.play().tick(), before);
        time
    };
    report("the frame that scrubs a five-minute duel to any point", (0..200).map(scrub).collect());
}

fn whole_project() -> Project {
    let project = Project::default();
    folder::read(&repository().join("content"))
        .values()
        .for_each(|file| project.write(&file.path, &file.bytes));
    project
}

/// `roro`, from its start to its exit.
fn refusals() {
    let roro = |project: &Project, call: &str| {
        let mut command =
            std::process::Command::new(env::current_exe().unwrap().with_file_name("roro"));
        command.args(call.split(' ')).args(["--content", "."]).current_dir(&project.root);
        timed(|| drop(command.output().unwrap()))
    };
    let project = whole_project();
    report("roro check", (0..10).map(|_| roro(&project, "check")).collect());
    report("roro balance", vec![roro(&project, "balance")]);
    let refuse = |(_, call, spoil): (_, _, fn(&Project))| {
        let project = Project::default();
        spoil(&project);
        roro(&project, call)
    };
    report("refusing input past a limit", past_each_limit().map(refuse).into());
}

/// The real program under Xvfb, where OpenGL is software and counts against both figures.
fn window() {
    let (home, program) =
        (tempfile::tempdir().unwrap(), env::current_exe().unwrap().with_file_name("rorocube"));
    fs::write(
        home.path().join("save.json"),
        r#"{"format": 1, "settings": {"language": "en", "muted": true}}"#,
    )
    .unwrap();
    let to_title = |_| {
        let mut display = Display::start(&program, &[], home.path(), "960x720x24");
        // The loading screen is dark there, and the title is sky.
        display.until("the title shows", |display| display.pixel(20, 20)[2] > 200);
        display.started.elapsed()
    };
    report("start to the title on screen", (0..10).map(to_title).collect());

    let display = Display::start(
        &program,
        &["--stage".as_ref(), "versus-6".as_ref()],
        home.path(),
        "960x720x24",
    );
    thread::sleep(Duration::from_secs(1));
    display.keys("Escape");
    thread::sleep(Duration::from_secs(20));
    let status = fs::read_to_string(format!("/proc/{}/status", display.program.id())).unwrap();
    let lines = status
        .lines()
        .filter(|line| ["VmHWM", "RssAnon", "RssFile"].iter().any(|name| line.starts_with(name)));
    println!(
        "memory after 20 s of a duel: {}",
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    );
}
