//! `roro diff`.

use std::fs;

use rorocube_testing::Project;

use crate::{STAGE, Value, commit, json, roro};

fn committed() -> Project {
    let project = Project::default();
    #[cfg(unix)]
    std::os::unix::fs::symlink("mark-bad.svg", project.root.join("art/fall/linked.svg")).unwrap();
    commit(project.scratch.path());
    project
}

fn diff(project: &Project, flags: &str) -> Value {
    let (status, diff) = json(&project.root, format!("diff HEAD --content . {flags}").trim());
    assert_eq!(status, 0, "{diff}");
    diff
}

#[test]
fn comments_layout_and_a_move_are_no_change() {
    let project = committed();
    let text = project
        .read(STAGE)
        .replace("clock_s: 60", "// A minute.\n clock_s:0x3c")
        .replace('\n', "\r\n");
    fs::remove_file(project.root.join(STAGE)).unwrap();
    project.write("stages/mission-1-1.ron", text);
    assert_eq!(diff(&project, "")["changes"], json!([]));
    assert_eq!(
        roro(&project.root, "diff HEAD --content .").1.trim(),
        "Nothing has changed for players."
    );
    for wrong in ["nowhere", "--output=x"] {
        let (status, _, errors) = roro(&project.root, &format!("diff --content . -- {wrong}"));
        assert!(
            status == 2 && errors.contains("neither a project's folder nor a git revision"),
            "{errors}"
        );
    }
}

#[test]
fn a_figure_is_one_change_and_its_heirs_are_named() {
    let project = committed();
    project.replace("swap/swap-three.ron", "points: 50", "points: 0");
    project.replace(STAGE, "clock_s: 60", "clock_s: 61");
    let found = diff(&project, "");
    assert_eq!(
        found["changes"],
        json!([
            { "kind": "stage", "id": "mission-1-1", "path": "clock_s", "before": 60, "after": 61 },
            { "kind": "swap-ruleset", "id": "swap-three", "path": "points", "before": 50, "after": 0 },
        ])
    );
    let stages = ["swap-1", "swap-2", "swap-3", "swap-4", "swap-5"];
    assert_eq!(
        found["inherited"],
        json!([{ "path": "swap.points", "before": 50, "after": 0, "pace": null, "stages": stages }])
    );
    let folder = committed();
    fs::rename(&folder.root, project.scratch.path().join("old")).unwrap();
    assert_eq!(json(&project.root, "diff ../old --content .").1, found);
}

#[test]
fn only_the_stages_and_difficulties_that_are_touched_are_played() {
    let project = committed();
    // Easy has a target of its own.
    project.replace(STAGE, "Score(1000)", "Score(9999999)");
    let shifts = diff(&project, "--balance --runs 2")["balance"].take();
    let played = shifts.as_array().unwrap().iter().map(|it| {
        json!([
            it["stage"],
            it["difficulty"],
            it["bot"],
            it["before"]["value"],
            it["after"]["value"]
        ])
    });
    let pairs = [
        ("normal", "regular"),
        ("original", "casual"),
        ("original", "expert"),
        ("original", "good"),
    ];
    assert_eq!(
        Vec::from_iter(played),
        pairs.map(|(id, bot)| json!(["mission-1-1", id, bot, 100.0, 0.0]))
    );
}

#[test]
fn lines_stale_translations_story_paths_and_pictures_are_shown_as_text() {
    let (project, name) = (committed(), "<img src=x> | `a` @me");
    project.replace(STAGE, "\"Clearing\"", &format!("\"{name}\""));
    project.replace(STAGE, "dialogue: \"lesson-1\",", "board: [\"R B R B R B\"],");
    project.write("art/fall/mark-good.svg", project.read("art/fall/mark-bad.svg"));
    let found = diff(&project, "--html ../diff.html");
    let id = "stage/mission-1-1/name";
    assert_eq!(
        found["lines"],
        json!([{ "id": id, "language": "en", "before": "Clearing", "after": name }])
    );
    assert_eq!(
        found["stale"],
        json!([{ "id": id, "language": "zh-Hans" }, { "id": id, "language": "zh-Hant" }])
    );
    assert!(
        found["story"]["lost"]
            .as_array()
            .unwrap()
            .contains(&json!("dialogue/lesson-1/script/greet"))
    );

    let page = fs::read_to_string(project.scratch.path().join("diff.html")).unwrap();
    assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img src=x"));
    assert_eq!(
        ["png", "svg+xml"]
            .map(|kind| page.matches(&format!("<img src=\"data:image/{kind};")).count()),
        [2, 2]
    );
    let markdown = roro(&project.root, "diff HEAD --content . --markdown").1;
    assert!(markdown.contains("| `Clearing` | `` <img src=x> \\| `a` @me `` |"), "{markdown}");
}
