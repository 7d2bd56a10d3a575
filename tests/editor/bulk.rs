//! Work on many files at once, each as one step of the history.

use egui::{Key, Modifiers};
use rorocube_testing::{Designer, Project};

use crate::STAGE;

/// Saves, gives the paths that changed, and checks that one Undo takes it all back.
fn saved_and_undone(project: &Project, designer: &mut Designer, check: impl FnOnce(Vec<String>)) {
    let before = project.everything();
    designer.click("Save all");
    check(project.changed_since(&before));
    designer.click("Undo");
    designer.click("Save all");
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn files_are_in_folders_and_in_natural_order() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    assert!(!designer.shows("puzzle-2"));
    designer.click("Folder: stages/puzzles");
    let top = |name: &str| designer.find(name).rect().top();
    assert!(top("puzzle-2") < top("puzzle-10") && top("Characters") < top("mission-1-1"));
    designer.click("Characters");
    assert!(designer.shows("teacher") && !designer.shows("puzzle-2"));
}

#[test]
fn a_range_of_files_is_moved_to_a_new_folder() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click_with("mission-1-3", Modifiers::SHIFT);
    designer.menu("Edit", "Move to a folder…");
    designer.write("school");
    designer.press(Key::Enter);
    assert!(designer.shows("Open file: stages/school/mission-1-1.ron"));
    saved_and_undone(&project, &mut designer, |changed| {
        let new: Vec<_> =
            changed.iter().filter(|path| path.starts_with("stages/school/")).collect();
        assert_eq!((new.len(), project.root.join(STAGE).exists()), (3, false), "{changed:?}");
    });
}

#[test]
fn picked_files_are_deleted_with_what_only_they_used() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click_with("mission-1-3", Modifiers::COMMAND);
    designer.menu("Edit", "Delete…");
    designer.click("Also delete what depends on it, and what then serves nothing");
    designer.click("Delete");
    saved_and_undone(&project, &mut designer, |_| {
        let paths = [
            STAGE,
            "stages/missions/mission-1-2.ron",
            "stages/missions/mission-1-3.ron",
            "dialogue/lesson-1.ron",
        ];
        assert_eq!(paths.map(|path| project.root.join(path).exists()), [false, true, false, false]);
    });
}

#[test]
fn words_are_replaced_in_lines_and_not_in_ids() {
    let project = Project::blank(&[]);
    let mut designer = Designer::open(&project);
    designer.shortcut(Key::H);
    designer.write("first");
    designer.retype("What to put in its place", "\"Tiny\"");
    assert!(designer.shows("To be replaced: 1."));
    designer.click("Replace");
    saved_and_undone(&project, &mut designer, |changed| {
        assert_eq!(changed, ["stages/first.ron"]);
        assert_eq!(project.content().stages["first"].stage.name.0["en"], "\"Tiny\" steps");
    });
}
