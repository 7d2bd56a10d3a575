//! Edits reach the game, and no work is lost.

use std::fs;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use rorocube_schemas::model::Goal;
use rorocube_testing::Project;

use crate::{Designer, STAGE};

const TARGET: &str = "goals.0.Score";

#[test]
fn a_form_edit_reaches_the_running_game_and_saving_changes_only_its_bytes() {
    let project = Project::default();
    let original = format!("\u{feff}{}", project.read(STAGE).replace('\n', "\r\n"));
    project.write(STAGE, &original);
    let mut designer = Designer::open(&project);
    designer.click("Restart");
    designer.0.key_press(Key::Space);
    designer.0.run_steps(2);
    designer.click("Hold");
    let board = |designer: &Designer| {
        designer.0.state().game().unwrap().play().unwrap().sides()[0].snapshot()
    };
    let before = board(&designer);
    assert_eq!(before.rises, 1, "the keyboard plays the game");

    designer.fill(TARGET, "2500");
    assert_eq!(
        designer.0.state().game().unwrap().play().unwrap().setup().terms.goals,
        [Goal::Score(2500)]
    );
    assert_eq!((board(&designer), project.read(STAGE)), (before, original.clone()));
    designer.click("Save all");
    assert_eq!(
        (project.read(STAGE), designer.goals()),
        (original.replace("Score(1000)", "Score(2500)"), vec![Goal::Score(2500)])
    );

    designer.fill("RON text", &designer.text().replace("clock_s: 60,", "clock_s: 61,\n"));
    designer.shortcut(Key::S);
    assert!(
        project.read(STAGE).contains("],\r\n    clock_s: 61,\r\n\r\n    events"),
        "{:?}",
        project.read(STAGE)
    );
}

#[test]
fn a_line_changes_on_the_page_that_is_open() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.select("lesson-1");
    designer.click("show script.3");
    let page = |designer: &Designer| designer.0.state().game().unwrap().whereabouts().page.unwrap();
    let (script, id, _) = page(&designer);
    designer.fill("script.3.Say.text.en", "Press {key.build}, \"class\"!");
    assert_eq!(page(&designer), (script, id, "Press Space, \"class\"!".to_owned()));
}

#[test]
fn broken_text_shows_its_problem_while_the_last_good_content_plays() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(
        "RON text",
        &designer.text().replace("Score(1000)", "Score(5)").replace("clock_s", "clok_s"),
    );
    assert!(
        designer.shows("last content that had none") && designer.goals() == [Goal::Score(1000)]
    );

    designer.select("mission-1-2");
    designer.0.get_by_label_contains("no field `clok_s`").click();
    designer.0.run_steps(3);
    // The jump selects the mistake, so typing mends it.
    designer.0.get_by_label("RON text").type_text("clock_s");
    designer.0.run_steps(3);
    assert_eq!(designer.goals(), [Goal::Score(5)]);
}

#[test]
fn showing_a_value_or_putting_it_back_changes_nothing() {
    let project = Project::default();
    project.replace(STAGE, "Score(1000)", "Score(1_000)");
    project.replace(STAGE, "clock_s: 60", "clock_s: 999999");
    let mut designer = Designer::open(&project);
    assert!(designer.shows("Everything is saved"), "an out-of-range value is not clamped");
    designer.fill("clock_s", "70");
    designer.fill(TARGET, "7");
    designer.fill("speed_steps", "3");
    designer.fill(TARGET, "1000");
    designer.fill("speed_steps", "0");
    assert_eq!(designer.text(), project.read(STAGE).replace("999999", "70"));
}

#[test]
fn an_inherited_figure_is_overridden_and_reset() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click("overrides");
    designer.0.run_steps(5);
    designer.0.get_all_by_label("frame").next().unwrap().click();
    designer.0.run_steps(8);
    assert_eq!(designer.0.get_by_label("overrides.frame.turn_ms").value().unwrap(), "500 ms");
    designer.fill("overrides.frame.turn_ms", "250");
    assert!(
        designer.text().contains("    overrides: (frame: (turn_ms: 250)),\n"),
        "{}",
        designer.text()
    );
    designer.click("reset overrides.frame.turn_ms");
    assert_eq!(designer.text(), project.read(STAGE));
}

#[test]
fn undo_takes_back_the_last_change_in_whichever_file() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.fill("clock_s", "70");
    designer.select("mission-1-2");
    designer.shortcut(Key::Z);
    assert_eq!(designer.text(), project.read(STAGE).replace("Score(1000)", "Score(7)"));
    designer.click("Undo");
    assert!(designer.shows("Everything is saved"));
    designer.click("Redo");
    assert_eq!(designer.goals(), [Goal::Score(7)]);
}

#[test]
fn an_outside_save_is_followed_unless_it_meets_unsaved_edits() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    project.replace(STAGE, "Score(1000)", "Score(2000)");
    designer.until("the save arrives", |designer| {
        designer.text().contains("Score(2000)") && designer.goals() == [Goal::Score(2000)]
    });

    designer.fill(TARGET, "7");
    project.replace(STAGE, "Score(2000)", "Score(3000)");
    let theirs = project.read(STAGE);
    designer.click("Save all");
    designer
        .until("the conflict shows", |designer| designer.shows("changed on disk, and you have"));
    assert_eq!((project.read(STAGE), designer.goals()), (theirs.clone(), vec![Goal::Score(7)]));
    designer.0.run_steps(3);
    designer.click("Undo");
    designer.click("Redo");
    designer.click("Take the disk's");
    assert_eq!(designer.goals(), [Goal::Score(3000)]);
    designer.click("Undo");
    designer.click("Save mine");
    assert!(
        project.read(STAGE).contains("Score(7)")
            && project.read(&format!("{STAGE}.theirs-1")) == theirs
    );
}

#[test]
fn one_file_that_cannot_be_saved_does_not_stop_the_others() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.select("mission-1-2");
    designer.fill(TARGET, "8");
    let mut permissions = fs::metadata(project.root.join(STAGE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.root.join(STAGE), permissions).unwrap();
    designer.click("Save all");
    assert!(project.read("stages/missions/mission-1-2.ron").contains("Score(8)"));
    assert!(
        designer.shows("mission-1-1.ron was not saved: the file is read-only")
            && designer.goals() == [Goal::Score(7)]
    );
}

#[test]
fn unsaved_edits_survive_a_kill() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.0.run_steps(10);
    assert!(
        Designer::open(&project).shows("Everything is saved"),
        "a second editor leaves them alone"
    );
    drop(designer);
    let mut designer = Designer::open(&project);
    assert!(
        designer.shows("Unsaved edits from last time are back")
            && designer.goals() == [Goal::Score(7)]
    );
    designer.click("Save all");
    drop(designer);
    assert!(Designer::open(&project).shows("Everything is saved"));
}

#[test]
fn saving_takes_in_what_was_typed_in_the_same_frame() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.0.get_by_label("RON text").focus();
    designer.0.run_steps(2);
    let save = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    designer.0.input_mut().events.extend([Event::Text("/* note */".into()), save]);
    designer.0.run_steps(2);
    assert!(project.read(STAGE).contains("/* note */"));
}
