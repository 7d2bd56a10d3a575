//! On a disk that ignores letter case. `tools/dev case-disk` mounts one, and runs these with it as `TMPDIR`.

use std::fs;

use egui::Key;
use rorocube_schemas::{Changes, folder};
use rorocube_testing::{Designer, Project};

use crate::{STAGE, TARGET};

const RENAMED: &str = "stages/missions/Mission-1-1.ron";

fn project() -> Project {
    let project = Project::default();
    assert!(project.root.join(RENAMED).exists(), "this disk tells case apart");
    project
}

fn spellings(project: &Project) -> Vec<String> {
    folder::list(&project.root)
        .0
        .into_iter()
        .filter(|path| path.eq_ignore_ascii_case(STAGE))
        .collect()
}

#[test]
#[ignore = "needs a disk that ignores case"]
fn a_rename_by_case_alone_is_saved_and_undone() {
    let project = project();
    let mut designer = Designer::open(&project);
    for id in ["tmp", "Mission-1-1"] {
        designer.press(Key::F2);
        designer.retype("The new id", id);
        designer.press(Key::Enter);
    }
    designer.fill(TARGET, "7");
    designer.shortcut(Key::S);
    assert!(spellings(&project) == [RENAMED] && project.read(RENAMED).contains("Score(7)"));
    designer.until("the checks end", |designer| {
        designer.shows("No problems.") && designer.shows("Everything is saved")
    });
    (0..3).for_each(|_| designer.shortcut(Key::Z));
    designer.shortcut(Key::S);
    assert!(spellings(&project) == [STAGE] && project.read(STAGE).contains("Score(1000)"));
}

#[test]
#[ignore = "needs a disk that ignores case"]
fn another_program_s_rename_by_case_alone_is_followed() {
    let project = project();
    let mut designer = Designer::open(&project);
    fs::rename(project.root.join(STAGE), project.root.join(RENAMED)).unwrap();
    project.replace("campaigns/missions.ron", "\"mission-1-1\"", "\"Mission-1-1\"");
    designer.until("only the new name is known", |designer| {
        let stages = &designer.game().content().stages;
        stages.contains_key("Mission-1-1") && !stages.contains_key("mission-1-1")
    });
}

#[test]
#[ignore = "needs a disk that ignores case"]
fn a_commit_that_changes_only_case_keeps_the_file() {
    let (project, mut changes) = (project(), Changes::default());
    changes.put(folder::read_file(RENAMED, &project.root.join(STAGE)));
    changes.0.insert(STAGE.to_owned(), None);
    changes.commit(&project.root).unwrap();
    assert_eq!(spellings(&project), [RENAMED]);
}
