//! The real programs under Xvfb, where OpenGL is software and counts against every figure.

use std::{ffi::OsStr, fs, thread, time::Duration};

use rorocube_testing::{Display, Project, cpu_time, megabytes, program};

use crate::report;

pub fn all() {
    let home = tempfile::tempdir().unwrap();
    let save = r#"{"format": 1, "settings": {"language": "en", "muted": true}}"#;
    fs::write(home.path().join("save.json"), save).unwrap();
    let game = |arguments: &[&OsStr]| {
        Display::start(program("rorocube"), arguments, home.path(), "960x720x24")
    };
    let to_title = |_| {
        let mut display = game(&[]);
        // The loading screen is dark there, and the title is sky.
        display.until("the title shows", |display| display.pixel(20, 20)[2] > 200);
        display.started.elapsed()
    };
    report("start to the title on screen", (0..10).map(to_title).collect());

    let duel = game(&["--stage".as_ref(), "versus-6".as_ref()]);
    thread::sleep(Duration::from_secs(1));
    duel.keys("Escape");
    thread::sleep(Duration::from_secs(20));
    println!(
        "memory after 20 s of a duel: {:.0} MB at its peak",
        megabytes(duel.program.id(), "VmHWM").unwrap()
    );
    duel.keys("Escape");
    idle("a paused game", duel);

    let project = Project::whole();
    idle(
        "an editor left alone",
        Display::start(
            program("rorocube-editor"),
            &[project.root.as_os_str()],
            home.path(),
            "1440x880x24",
        ),
    );
}

fn idle(what: &str, display: Display) {
    const WATCHED: Duration = Duration::from_secs(20);
    thread::sleep(Duration::from_secs(10));
    let before = cpu_time(display.program.id());
    thread::sleep(WATCHED);
    let share = cpu_time(display.program.id()).saturating_sub(before).div_duration_f64(WATCHED);
    println!("{what}: {:.2}% of a core", share * 100.0);
}
