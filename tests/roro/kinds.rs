//! Kinds of cube under the commands that change a project, and the sample game that is made of them.

use rorocube_schemas::{folder, link};
use rorocube_testing::Project;

use crate::{json, own_game::assert_clean, roro};

#[test]
fn the_sample_game_is_clean_tested_and_within_its_bands() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(roro(scratch.path(), "new garden --template sample").0, 0);
    let root = scratch.path().join("garden");
    assert_clean(
        &root,
        &["check --deny-warnings", "fmt --check", "test", "prune --check", "balance"],
    );

    // A stored solution outlasts the renaming of a kind that is in its puzzle.
    assert_clean(&root, &["rename cube dewdrop drop"]);
    let content = link(&folder::read(&root.join("content"))).content.unwrap();
    assert!(rorocube_tools::puzzle::stored(&content.stages["dewdrops"]).is_some());

    assert_eq!(roro(scratch.path(), "new own --template sample --lang zh-Hans --name Own").0, 0);
    assert_clean(&scratch.path().join("own"), &["check --deny-warnings"]);
}

fn with_ice() -> Project {
    let project = Project::blank(&[]);
    project.write(
        "cubes/ice.ron",
        r#"Cube(name: {"en": "Ice"}, mark: "i", armor: (hit_by: [Chain], then: Becomes("slush")))"#,
    );
    project.write("cubes/slush.ron", r#"Cube(name: {"en": "Slush"}, mark: "s")"#);
    project.replace(
        "stages/first.ron",
        "clock_s: 120,",
        "clock_s: 120,\n    board: [\"Ri . . . . .\"],",
    );
    project
}

#[test]
fn renaming_a_kind_reaches_every_use_and_leaves_its_recordings_matching() {
    let project = with_ice();
    project.replace(
        "stages/first.ron",
        "goals: [",
        r#"feed_cubes: {"slush": 200}, goals: [ClearKind("slush", 2), "#,
    );
    std::fs::create_dir(project.root.join("tests")).unwrap();
    assert_clean(
        &project.root,
        &[
            "sim first --record tests/first.ron",
            "rename cube slush melt",
            "check --deny-warnings",
            "test",
        ],
    );
    let uses = |path, id: &str| project.read(path).matches(&format!("\"{id}\"")).count();
    assert_eq!(
        [
            uses("stages/first.ron", "melt"),
            uses("cubes/ice.ron", "melt"),
            uses("stages/first.ron", "slush")
        ],
        [2, 1, 0]
    );
    let listed = json(&project.root, "list cubes").1;
    assert!(
        listed.as_array().unwrap().contains(&json!({"id": "melt", "file": "cubes/melt.ron"})),
        "{listed}"
    );
}

#[test]
fn a_mark_on_a_board_is_a_use() {
    let project = with_ice();
    assert_clean(&project.root, &["check --deny-warnings", "prune --check"]);
    let before = project.everything();
    let (status, out, errors) = roro(&project.root, "remove cube ice");
    assert!(status != 0 && (out + &errors).contains("stages/first.ron"));
    assert!(project.changed_since(&before).is_empty());

    project.replace("stages/first.ron", "Ri", "R");
    assert_eq!(
        json(&project.root, "prune").1["changed"],
        json!(["cubes/ice.ron", "cubes/slush.ron"])
    );
}
