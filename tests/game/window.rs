//! The real program, in a real window, with real keys.
#![cfg(target_os = "linux")]

use std::{fs, process::Command};

use rorocube_testing::{Display, Project};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rorocube");

#[test]
fn a_stage_is_played_with_keys_and_won_by_an_edit() {
    const STAGE: &str = "stages/missions/mission-1-1.ron";
    let project = Project::default();
    // An anticlockwise turn makes a chain of four, which is 80 points.
    project.replace(
        STAGE,
        "clock_s: 60,",
        r#"clock_s: 900, feed: false, frame: (0, 0), board: ["R B . . . .", "R Y R R . ."],"#,
    );
    project.replace(STAGE, "    dialogue: \"lesson-1\",\n", "");
    let home = project.scratch.path().join("home");
    let arguments = [
        "--content".as_ref(),
        project.root.as_os_str(),
        "--watch".as_ref(),
        "--stage".as_ref(),
        "mission-1-1".as_ref(),
        "--lang".as_ref(),
        "zh-Hans".as_ref(),
    ];
    let mut display = Display::start(PROGRAM, &arguments, &home, "960x720x24");

    // Cells are 44 px wide, and the lowest of the fourth column is a red cube until it clears.
    let is_red =
        |display: &Display| matches!(display.pixel(487, 602), [200..=255, 0..100, 0..110, _]);
    display.until("the board is built", is_red);
    display.until("the chain clears", |display| {
        display.keys("z");
        !is_red(display)
    });
    project.replace(STAGE, "Score(1000)", "Score(80)");
    let save = || {
        fs::read_to_string(home.join("save.json"))
            .unwrap_or_default()
            .parse::<Value>()
            .unwrap_or_default()
    };
    display.until("the win is saved", |_| save()["won"][0] == "mission-1-1");
    assert_eq!(save()["records"]["classic"]["best"]["mission-1-1"], 80);
}

#[test]
fn a_wrong_call_or_broken_content_is_explained_before_any_window_opens() {
    let project = Project::default();
    project.write("stages/bad.ron", "Stage(");
    let cases: [(&[&str], _, _); 3] = [
        (&["--stage", "mision-1-1"], 2, "did you mean `mission-1-1`?"),
        (&["--lang", "fr"], 2, "no language `fr`"),
        (&["--content", project.root.to_str().unwrap()], 1, "stages/bad.ron:1:"),
    ];
    for (arguments, status, words) in cases {
        let output = Command::new(PROGRAM).args(arguments).env_remove("DISPLAY").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(words), "{said}");
    }
}

#[test]
fn completions_fail_on_a_full_disk_and_not_on_a_closed_pipe() {
    let program = env!("CARGO_BIN_EXE_rorocube").as_ref();
    assert_eq!(
        rorocube_testing::statuses_with_output_lost(program, &["--completions", "bash"]),
        [1, 0]
    );
}
