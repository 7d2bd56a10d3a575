//! No work is lost.

use std::fs;

use egui::{Event, Key, Modifiers, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use rorocube_schemas::model::Goal;
use rorocube_testing::{Designer, Project};

use crate::{STAGE, TARGET, goals};

#[test]
fn an_outside_save_is_followed_unless_it_meets_unsaved_edits() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    project.replace(STAGE, "Score(1000)", "Score(2000)");
    designer.until("the save arrives", |designer| {
        designer.text().contains("Score(2000)") && goals(designer) == [Goal::Score(2000)]
    });

    designer.fill(TARGET, "7");
    project.replace(STAGE, "Score(2000)", "Score(3000)");
    let theirs = project.read(STAGE);
    designer.click("Save all");
    designer
        .until("the conflict shows", |designer| designer.shows("changed on disk, and you have"));
    assert_eq!((project.read(STAGE), goals(&designer)), (theirs.clone(), vec![Goal::Score(7)]));
    designer.0.run_steps(3);
    designer.click("Undo");
    designer.click("Redo");
    designer.click("Take the disk's");
    assert_eq!(goals(&designer), [Goal::Score(3000)]);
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
    designer.go("mission-1-2");
    designer.fill(TARGET, "8");
    let mut permissions = fs::metadata(project.root.join(STAGE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.root.join(STAGE), permissions).unwrap();
    designer.click("Save all");
    assert!(project.read("stages/missions/mission-1-2.ron").contains("Score(8)"));
    assert!(
        designer.shows("mission-1-1.ron was not saved: the file is read-only")
            && goals(&designer) == [Goal::Score(7)]
    );
}

#[test]
fn unsaved_edits_survive_a_kill() {
    let project = Project::all_own();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.create("Dialogue", "finale");
    designer.go("baseline bot");
    designer.menu("Edit", "Delete…");
    designer.click("Delete");
    designer.0.run_steps(10);
    assert!(
        Designer::open(&project).shows("Everything is saved"),
        "a second editor leaves them alone"
    );
    drop(designer);
    let mut designer = Designer::open(&project);
    assert!(designer.shows(
        "are back in bots/baseline.ron, dialogue/finale.ron, stages/missions/mission-1-1.ron"
    ));
    assert_eq!(goals(&designer), [Goal::Score(7)]);
    designer.click("Drop them");
    assert!(designer.shows("Everything is saved") && goals(&designer) == [Goal::Score(1000)]);
    designer.click("Redo");
    designer.click("Save all");
    assert!(
        project.root.join("dialogue/finale.ron").exists()
            && !project.root.join("bots/baseline.ron").exists()
    );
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

#[test]
fn edits_to_a_file_that_is_deleted_on_disk_can_be_dropped_and_brought_back() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    fs::remove_file(project.root.join(STAGE)).unwrap();
    designer.until("the conflict shows", |designer| designer.shows("deleted on disk"));
    designer.click("Take the disk's");
    assert!(designer.shows("Everything is saved"));
    designer.click("Undo");
    designer.click("Save mine");
    assert!(project.read(STAGE).contains("Score(7)"));
}

#[test]
fn closing_asks_first() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    let close = |designer: &mut Designer| {
        designer
            .0
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        designer.0.step();
        let commands = &designer.0.output().viewport_output[&ViewportId::ROOT].commands;
        assert!(commands.contains(&egui::ViewportCommand::CancelClose));
        designer.0.run_steps(3);
    };
    close(&mut designer);
    designer.click("Cancel");
    assert!(!designer.shows("Save before closing?") && project.read(STAGE).contains("Score(1000)"));
    close(&mut designer);
    designer.click("Save and close");
    assert!(project.read(STAGE).contains("Score(7)"));
}

#[test]
fn drafts_and_a_layout_in_format_1_open_whole() {
    let project = Project::default();
    let (home, samples) =
        (project.scratch.path().join("home"), rorocube_testing::repository().join("tests/samples"));
    // The drafts' name comes from the project's path, so an editor is left to choose it.
    drop(Designer::open(&project));
    let lock = fs::read_dir(home.join("drafts")).unwrap().next().unwrap().unwrap().path();
    let text = "Dialogue(background: \"background.boy\", script: [])\n";
    let hash = rorocube_schemas::SourceFile::hash_of(text.as_bytes());
    fs::create_dir(lock.with_extension("")).unwrap();
    fs::write(lock.with_extension("").join(format!("{hash:016x}")), text).unwrap();
    let index = format!(
        r#"{{"format": 1, "files": {{"dialogue/old.ron": {{"base": null, "current": {hash}}}}}}}"#
    );
    fs::write(lock.with_extension("json"), index).unwrap();
    fs::copy(samples.join("editor-format-1.json"), home.join("editor.json")).unwrap();
    let designer = Designer::in_window(&project, [1400.0, 900.0]);
    assert_eq!(designer.text(), text);
    assert!(designer.shows("Balance panel"), "a panel that the layout lacks is added");

    drop(designer);
    fs::write(lock.with_extension("json"), "{\"format\": 1, \"fil").unwrap();
    assert!(Designer::in_window(&project, [1400.0, 900.0]).shows("could not be restored"));
    let kept = walk(&home).into_iter().filter(|bytes| bytes == text.as_bytes());
    assert_eq!(kept.count(), 1, "what cannot be read is set aside, not deleted");
}

fn walk(folder: &std::path::Path) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| fs::read(&path).map_or_else(|_| walk(&path), |bytes| vec![bytes]))
        .collect()
}

#[test]
fn a_renamed_file_that_changes_on_disk_can_be_settled_and_is_never_half_undone() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.press(Key::F2);
    designer.retype("The new id", "first");
    designer.press(Key::Enter);
    project.replace(STAGE, "Score(1000)", "Score(2000)");
    designer
        .until("the conflict shows", |designer| designer.shows("changed on disk, and you have"));
    designer.click("Save mine");
    designer.click("Save all");
    assert!(
        !project.root.join(STAGE).exists()
            && project.read(&format!("{STAGE}.theirs-1")).contains("Score(2000)")
    );

    project.replace("campaigns/missions.ron", "Start here!", "Begin here!");
    designer.until("the change arrives", |designer| {
        format!("{:?}", designer.game().content().campaigns).contains("Begin here!")
    });
    designer.shortcut(Key::Z);
    assert!(designer.shows("Everything is saved"));
}

#[test]
fn a_save_in_the_frame_of_an_undo_saves_what_is_undone() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.click("Save all");
    let shortcut = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    designer.0.input_mut().events.extend([Key::Z, Key::S].map(shortcut));
    designer.0.run_steps(2);
    assert!(project.read(STAGE).contains("Score(1000)"));
}

#[test]
fn a_project_that_is_moved_is_saved_where_it_has_gone_and_nowhere_else() {
    let mut project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.create("Dialogue", "finale");
    let old = std::mem::replace(&mut project.root, project.scratch.path().join("moved"));
    fs::rename(&old, &project.root).unwrap();
    designer.shortcut(Key::S);
    assert!(
        !old.exists() && designer.shows("Nothing was saved.") && designer.shows("2 unsaved files")
    );

    designer.click("Find the project…");
    designer.write(&project.root.to_string_lossy());
    designer.press(Key::Enter);
    designer.shortcut(Key::S);
    assert!(
        project.read(STAGE).contains("Score(7)")
            && project.root.join("dialogue/finale.ron").exists()
    );
    assert!(
        !old.exists() && !designer.shows("no longer in") && designer.shows("Everything is saved")
    );
}

#[test]
#[cfg(unix)]
fn a_rename_is_saved_as_a_move_even_after_edits_and_by_case_alone() {
    let project = Project::default();
    let shared = project.scratch.path().join("shared.ron");
    fs::rename(project.root.join(STAGE), &shared).unwrap();
    std::os::unix::fs::symlink(&shared, project.root.join(STAGE)).unwrap();
    let mut designer = Designer::open(&project);
    for (id, is_saved) in [("tmp", false), ("Mission-1-1", true), ("first", true)] {
        designer.press(Key::F2);
        designer.retype("The new id", id);
        designer.press(Key::Enter);
        designer.fill(TARGET, &id.len().to_string());
        if is_saved {
            designer.shortcut(Key::S);
            assert!(project.root.join(format!("stages/missions/{id}.ron")).is_symlink(), "{id}");
            assert!(designer.shows("Everything is saved"), "{id}");
            assert!(fs::read_to_string(&shared).unwrap().contains(&format!("Score({})", id.len())));
        }
    }
    assert!(!project.root.join(STAGE).is_symlink());
}

#[test]
fn closing_a_minimised_editor_brings_it_back_to_ask() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    let mut input = egui::RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let output =
        designer.0.ctx.clone().run_logic(&input, |ctx| designer.0.state_mut().guard_closing(ctx));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(
        [egui::ViewportCommand::CancelClose, egui::ViewportCommand::Minimized(false)]
            .iter()
            .all(|command| commands.contains(command))
    );
    designer.0.run_steps(3);
    assert!(designer.shows("Save before closing?"));
}

#[test]
fn an_export_replaces_a_translator_s_edits_only_by_its_own_button() {
    let project = Project::default();
    let (sheet, mut designer) =
        (project.scratch.path().join("translations.csv"), Designer::open(&project));
    fs::write(&sheet, "id,en\nword/back,Return\n").unwrap();
    designer.menu("Project", "Export translations…");
    designer.press(Key::Enter);
    assert!(
        designer.shows("would lose work: row 2")
            && fs::read_to_string(&sheet).unwrap().contains("Return")
    );
    designer.click("Replace it anyway");
    assert!(fs::read_to_string(&sheet).unwrap().contains("word/quit"));
}
