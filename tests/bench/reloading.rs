//! From the start of a write until a frame with the new content has been drawn.

use std::{
    process::Command,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use rorocube_assets::LiveContent;
use rorocube_schemas::model::Setup;
use rorocube_testing::{Player, Project, program};

use crate::{MANY, report};

const FRAME: Duration = Duration::from_micros(16_667);

/// A figure to change, and how to read it from the running game.
struct Change {
    file: &'static str,
    /// As it is written, with `{}` for the figure; and that figure.
    written: (&'static str, u32),
    read: fn(&Setup) -> String,
}

const STAGE: Change = Change {
    file: "stages/missions/mission-1-1.ron",
    written: ("Score({})", 1000),
    read: |setup| format!("{:?}", setup.goals()),
};
const RULESET: Change = Change {
    file: "rules/rorocube.ron",
    written: ("turn_ms: {}", 500),
    read: |setup| format!("{:?}", setup.turn().unwrap().rules.frame.turn_ms),
};

/// When the game looks for changes.
#[derive(Clone, Copy)]
enum Looks {
    /// At each frame, and as soon as the watcher wakes it.
    Woken,
    /// Only 60 times a second, as when it waits for a display.
    EachFrame,
}

pub fn all() {
    let project = Project::whole();
    let own = report("a stage's save to a drawn frame", saves(&project, &STAGE, Looks::Woken, 200));
    let paced = report("  at 60 Hz", saves(&project, &STAGE, Looks::EachFrame, 200));
    let default =
        report("  to a changed asset, by bevy_asset's own watcher", by_default_watcher(&project));
    println!(
        "  which takes {:.0} times as long, or {:.1} times at 60 Hz",
        default / own,
        default / paced
    );
    report("a ruleset's save to a drawn frame", saves(&project, &RULESET, Looks::Woken, 50));
    project.crowd(MANY, 10);
    report("a stage's, among 10,000 more", saves(&project, &STAGE, Looks::Woken, 200));
    report("  at 60 Hz", saves(&project, &STAGE, Looks::EachFrame, 200));
    report("a ruleset's, which all of those use", saves(&project, &RULESET, Looks::Woken, 50));
}

fn saves(project: &Project, change: &Change, looks: Looks, count: u32) -> Vec<Duration> {
    let (wake, woken) = mpsc::channel();
    let mut live = LiveContent::watch(&project.root, move || wake.send(()).unwrap_or(())).unwrap();
    let mut player = Player::playing(live.content().unwrap().clone(), "mission-1-1");
    let (text, spelt) = (project.read(change.file), |figure: u32| {
        change.written.0.replace("{}", &figure.to_string())
    });
    let save = |figure: u32| {
        let (saved, when) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                // At a different point of the frame each time.
                thread::sleep(FRAME + FRAME * (figure * 37 % 100) / 100);
                saved.send(Instant::now()).unwrap();
                project.write(change.file, text.replace(&spelt(change.written.1), &spelt(figure)));
            });
            loop {
                let start = Instant::now();
                live.poll();
                player.game.set_content(live.content().unwrap());
                player.frame(FRAME.as_secs_f32(), Vec::new());
                if (change.read)(player.game.play().unwrap().setup()).contains(&figure.to_string())
                {
                    break when.recv().unwrap().elapsed();
                }
                let rest = FRAME.saturating_sub(start.elapsed());
                match looks {
                    Looks::Woken => woken.recv_timeout(rest).unwrap_or(()),
                    Looks::EachFrame => thread::sleep(rest),
                }
            }
        })
    };
    let times = (2000..2000 + count).map(save).collect();
    project.write(change.file, text);
    times
}

fn by_default_watcher(project: &Project) -> Vec<Duration> {
    let output = Command::new(program("default-watcher"))
        .arg(&project.root)
        .arg(STAGE.file)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| Duration::from_micros(line.parse().unwrap())).collect()
}
