//! Kills the real programs while they save. Each file must then be the old one or the new one.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rorocube_desktop::Store;
use rorocube_testing::{Display, Project, program, repository};

const KILLS: u64 = 200;
const STAGE: &str = "stages/missions/mission-1-1.ron";

pub fn all() {
    game();
    editor();
}

fn temporaries(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(".saving-"))
        .collect()
}

/// Presses `keys` until a write begins in `folder`, and kills the program up to `delay` later.
/// Tells whether a write was cut short.
fn kill_in_a_save(display: &mut Display, keys: &str, folder: &Path, delay: Duration) -> bool {
    loop {
        let mut pressing = display.start_pressing(keys);
        while temporaries(folder).is_empty() && pressing.try_wait().unwrap().is_none() {}
        let (has_begun, start) = (pressing.try_wait().unwrap().is_none(), Instant::now());
        if has_begun {
            while start.elapsed() < delay {}
            display.program.kill().unwrap();
        }
        pressing.wait().unwrap();
        if has_begun {
            break;
        }
        assert!(display.started.elapsed() < Duration::from_secs(60), "it never saves");
    }
    display.program.wait().unwrap();
    let left = temporaries(folder);
    left.iter().for_each(|path| fs::remove_file(path).unwrap());
    !left.is_empty()
}

/// From at once to 1.5 ms, which spans the writes of one save.
fn delay(kill: u64) -> Duration {
    Duration::from_micros(kill * 37 % 100 * 15)
}

/// The pause menu's switch for sound is all that changes the save.
fn game() {
    let home = tempfile::tempdir().unwrap();
    let sample = fs::read_to_string(repository().join("tests/samples/save-format-1.json")).unwrap();
    // The game would put the labels of this keyboard in place of the sample's.
    fs::write(home.path().join("save.json"), sample.replace(r#""Z": "W""#, "")).unwrap();
    let ((_, first, _), mut cut) = (Store::open(home.path()), 0);
    let mut display = Display::start(
        program("rorocube"),
        &["--stage".as_ref(), "puzzle-2".as_ref()],
        home.path(),
        "400x300x24",
    );
    for kill in 0..KILLS {
        thread::sleep(Duration::from_millis(500));
        cut += u32::from(kill_in_a_save(
            &mut display,
            "Escape Down Down Return",
            home.path(),
            delay(kill),
        ));
        let (_, mut save, notice) = Store::open(home.path());
        save.settings.muted = first.settings.muted;
        assert_eq!((&save, notice), (&first, None));
        let backup = fs::read(home.path().join("save.backup.json")).ok();
        assert!(
            backup.is_none_or(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).is_ok())
        );
        display.restart();
    }
    println!(
        "the game: {KILLS} kills, {cut} of them in the middle of a write, and no damaged file"
    );
}

/// Each round adds a space to the end of a stage, and saves.
fn editor() {
    let (project, mut cut) = (Project::default(), 0);
    let (home, folder) =
        (project.scratch.path().join("home"), project.root.join("stages/missions"));
    let (before, original) = (project.everything(), project.read(STAGE));
    let mut display = Display::start(
        program("rorocube-editor"),
        &[project.root.as_os_str()],
        &home,
        "1440x880x24",
    );
    for kill in 0..KILLS {
        let old = project.read(STAGE);
        thread::sleep(Duration::from_millis(700));
        // The RON panel's tab, and then its text. Restored edits add a notice, which moves the tab; but by then it is in front.
        if kill == 0 {
            display.xdotool(&[
                "sleep",
                "2",
                "mousemove",
                "274",
                "44",
                "sleep",
                "1",
                "click",
                "1",
                "sleep",
                "1",
            ]);
        }
        display.xdotool(&["mousemove", "450", "760", "sleep", "0.2", "click", "1", "sleep", "0.2"]);
        cut +=
            u32::from(kill_in_a_save(&mut display, "ctrl+End space ctrl+s", &folder, delay(kill)));
        let new = project.read(STAGE);
        assert!(new.starts_with(&old) && new.trim_end() == original.trim_end(), "{new}");
        assert!(project.changed_since(&before).iter().all(|path| path == STAGE));
        display.restart();
    }
    let saved = project.read(STAGE).len() - original.len();
    println!(
        "the editor: {KILLS} kills, {cut} of them in the middle of a write, and no damaged file; {saved} edits were kept"
    );
}
