//! `roro remove` and `prune`.

use rorocube_testing::{Project, shipped_file};

use crate::{STAGE, json, roro};

fn assert_clean(project: &Project) {
    let (status, _, errors) = roro(&project.root, "check --deny-warnings");
    assert_eq!(status, 0, "{errors}");
}

#[test]
fn a_language_takes_its_lines_with_it() {
    let project = Project::default();
    assert_eq!(roro(&project.root, "remove language zh-Hant").0, 0);
    let texts =
        project.everything().into_values().flatten().filter_map(|it| String::from_utf8(it).ok());
    assert_eq!(texts.filter(|text| text.contains("\"zh-Hant\"")).count(), 0);
    assert!(project.read(STAGE).contains("\"zh-Hans\": \"消除\""));
    assert_clean(&project);
}

#[test]
fn the_only_copy_of_a_line_is_never_removed() {
    let project = Project::blank(&["en", "zh-Hans"]);
    project.replace("stages/first.ron", ", \"zh-Hans\": \"第一步\"", "");
    let before = project.everything();
    let (status, _, errors) = roro(&project.root, "remove language en --cascade");
    assert!(
        status == 1 && errors.contains("stages/first.ron:3") && errors.contains("only in `en`"),
        "{errors}"
    );
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn what_is_needed_is_refused_by_its_place_unless_the_removal_cascades() {
    let project = Project::default();
    let before = project.everything();
    let (status, _, errors) = roro(&project.root, "remove skin swap-three");
    assert!(
        status == 1 && errors.contains("stages/swap/swap-1.ron") && errors.contains("--cascade"),
        "{errors}"
    );
    assert_eq!(roro(&project.root, "remove stage mission-1-1 mision-1-2").0, 2);
    assert_eq!(project.changed_since(&before), [""; 0]);

    let (status, result) = json(&project.root, "remove stages mission-1-2");
    let changed = json!([
        "campaigns/missions.ron",
        "stages/missions/mission-1-2.ron",
        "translations/stage/mission-1-2.ron"
    ]);
    assert_eq!((status, &result["changed"]), (0, &changed));
}

#[test]
fn a_cascade_takes_a_campaign_s_stages_lessons_and_tests() {
    let project = Project::whole();
    assert_eq!(roro(&project.root, "remove campaign missions puzzles --cascade").0, 0);
    for (path, stays) in [
        (STAGE, false),
        ("dialogue/lesson-1.ron", false),
        ("stages/survival.ron", true),
        ("characters/boy.ron", true),
    ] {
        assert_eq!(project.root.join(path).exists(), stays, "{path}");
    }
    assert_clean(&project);
    assert_eq!(json(&project.root, "test").1["failed"], 0);
}

#[test]
fn prune_deletes_what_nothing_leads_to_and_check_only_lists_it() {
    let project = Project::blank(&[]);
    let clean = project.everything();
    project.write("art/spare.svg", &shipped_file("art/cubes/red.svg").bytes);
    project.write("stages/draft.ron", project.read("stages/first.ron"));
    project.replace(
        "art/pictures.ron",
        "sprites: {\n",
        "sprites: {\n        \"spare\": (file: \"spare.svg\"),\n",
    );
    let before = project.everything();
    let (status, result) = json(&project.root, "prune --check");
    assert_eq!((status, &result["deleted"]), (1, &json!(["art/spare.svg", "stages/draft.ron"])));
    assert_eq!(project.changed_since(&before), [""; 0]);
    assert_eq!(roro(&project.root, "prune").0, 0);
    assert_eq!(project.changed_since(&clean), [""; 0]);
}
