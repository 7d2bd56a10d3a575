//! The real editor, in a real window, with real keys.
#![cfg(target_os = "linux")]

use std::fs;

use rorocube_testing::{Display, Project};
use serde_json::{Value, json};

use crate::STAGE;

#[test]
fn typing_in_the_text_pane_and_saving_reaches_the_disk() {
    let project = Project::default();
    let original = project.read(STAGE);
    let home = project.scratch.path().join("home");
    let mut display = Display::start(
        env!("CARGO_BIN_EXE_rorocube-editor"),
        &[project.root.as_os_str()],
        &home,
        "1440x880x24",
    );
    display.until("the game shows", shows_the_game);
    // The RON panel's tab, and then its text.
    for [x, y] in [["274", "44"], ["450", "760"]] {
        display.xdotool(&["mousemove", x, y, "sleep", "1", "click", "1", "sleep", "1"]);
    }
    display.keys("ctrl+End slash slash h i ctrl+s");
    display.until("the file is saved", |_| project.read(STAGE) != original);
    assert_eq!(project.read(STAGE), original + "//hi");
}

#[test]
fn with_no_folder_it_offers_to_start_a_project() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, editor) = (scratch.path().as_os_str(), env!("CARGO_BIN_EXE_rorocube-editor"));
    let mut display = Display::start(
        "env",
        &["-C".as_ref(), folder, editor.as_ref()],
        &scratch.path().join("home"),
        "1440x880x24",
    );
    display.until("the project is started", |display| {
        display.keys("Return");
        scratch.path().join("my-game/README.md").exists()
    });
    display.until("the game shows", shows_the_game);
}

#[test]
fn a_list_of_recent_projects_in_format_1_is_kept_and_added_to() {
    let project = Project::default();
    let home = project.scratch.path().join("home");
    let list = home.join("recent.json");
    fs::create_dir_all(&home).unwrap();
    fs::write(&list, r#"{"format": 1, "folders": ["/games/older/content"]}"#).unwrap();
    let editor = env!("CARGO_BIN_EXE_rorocube-editor");
    let mut display = Display::start(editor, &[project.root.as_os_str()], &home, "1440x880x24");
    let stored = || serde_json::from_slice::<Value>(&fs::read(&list).unwrap()).unwrap();
    display.until("the project is listed", |_| stored()["folders"][0] != "/games/older/content");
    assert_eq!(stored(), json!({"format": 1, "folders": [project.root, "/games/older/content"]}));
}

/// The preview is the only bright thing in a dark window.
fn shows_the_game(display: &Display) -> bool {
    let is_bright = |pixel: &[u8]| pixel[..3].iter().any(|channel| *channel > 200);
    display.picture().pixels().filter(|pixel| is_bright(&pixel.0)).count() > 50_000
}

#[test]
fn completions_fail_on_a_full_disk_and_not_on_a_closed_pipe() {
    let program = env!("CARGO_BIN_EXE_rorocube-editor").as_ref();
    assert_eq!(
        rorocube_testing::statuses_with_output_lost(program, &["--completions", "bash"]),
        [1, 0]
    );
}

#[test]
fn a_folder_that_is_polled_is_followed() {
    let project = Project::default();
    let arguments = [
        "ROROCUBE_POLL=1".as_ref(),
        env!("CARGO_BIN_EXE_rorocube-editor").as_ref(),
        project.root.as_os_str(),
    ];
    let mut display =
        Display::start("env", &arguments, &project.scratch.path().join("home"), "1440x880x24");
    display.until("the game shows", shows_the_game);
    let green = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 6'><rect width='8' height='6' fill='lime'/></svg>";
    project.write("art/scenes/classroom.svg", green);
    display.until("the new background shows", |display| {
        display.picture().pixels().filter(|pixel| pixel.0 == [0, 255, 0, 255]).count() > 10_000
    });
}
