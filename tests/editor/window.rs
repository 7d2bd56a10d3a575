//! The real editor, in a real window, with real keys.
#![cfg(target_os = "linux")]

use rorocube_testing::{Display, Project};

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
    // The preview's classroom is the only bright thing in a dark window.
    display.until("the game shows", |display| {
        display.picture().pixels().filter(|pixel| pixel.0[0] > 200).count() > 50_000
    });
    display.xdotool(&["mousemove", "450", "760", "sleep", "1", "click", "1", "sleep", "1"]);
    display.keys("ctrl+End slash slash h i ctrl+s");
    display.until("the file is saved", |_| project.read(STAGE) != original);
    assert_eq!(project.read(STAGE), original + "//hi");
}
