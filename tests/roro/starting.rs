//! `list`, `run` and `sim` read only what they need, and still refuse whatever is wrong there.

use rorocube_testing::Project;

use crate::{STAGE, json, roro};

const SIM: &str = "sim mission-1-1 --bot casual";
const RUN: &str = "run ../a.ron";

fn project() -> Project {
    let project = Project::default();
    project.write("../a.ron", r#"Scenario(stage: "mission-1-1", steps: [Wait(100)])"#);
    project
}

#[test]
fn a_broken_file_that_they_do_not_need_does_not_stop_them() {
    let project = project();
    let results = || {
        let (status, sim) = json(&project.root, SIM);
        [
            (status, sim["hash"].clone()),
            json(&project.root, RUN),
            json(&project.root, "list stages"),
        ]
    };
    let before = results();
    project.write("dialogue/lesson-1.ron", "Dialogue(");
    assert!(before.iter().all(|(status, _)| *status == 0) && results() == before);
    assert_eq!(json(&project.root, "list dialogues").0, 1);
}

#[test]
fn a_fault_in_what_they_need_is_reported_as_the_check_would() {
    type Spoil = fn(&Project);
    let faults: [(&str, Spoil); 6] = [
        ("syntax", |it| it.write(STAGE, "Stage(")),
        ("unknown-id", |it| it.replace(STAGE, "Score(1000)", r#"ClearKind("ice", 1)"#)),
        ("unknown-id", |it| it.write("bots/casual.ron", r#"Bot(extends: "nobody")"#)),
        ("repeated-id", |it| it.write("stages/mission-1-1.ron", it.read(STAGE))),
        ("bad-id", |it| it.write("bots/casual (1).ron", r#"Bot(extends: "good")"#)),
        ("contradiction", |it| it.replace(STAGE, "clock_s", "frame: (60, 0), clock_s")),
    ];
    for (code, spoil) in faults {
        let project = project();
        spoil(&project);
        for call in [SIM, RUN] {
            let (status, said) = json(&project.root, call);
            assert_eq!((status, &said["problems"][0]["code"]), (1, &json!(code)), "{call}");
        }
    }
    let (status, _, errors) = roro(&project().root, "sim mision-1-1");
    assert!(status == 2 && errors.contains("did you mean `mission-1-1`?"), "{errors}");
}

#[test]
fn a_list_with_an_id_that_is_repeated_or_cannot_be_one_is_refused() {
    for (code, path) in [("repeated-id", "stages/mission-1-1.ron"), ("bad-id", "stages/A copy.ron")]
    {
        let project = project();
        project.write(path, project.read(STAGE));
        let (status, said) = json(&project.root, "list stages");
        assert_eq!((status, &said["problems"][0]["code"]), (1, &json!(code)));
    }
}

#[test]
fn a_recorded_win_that_is_no_longer_one_fails_its_test() {
    let project = Project::default();
    assert_eq!(json(&project.root, &format!("{SIM} --record tests/a.replay")).1["wins"], 1);
    assert_eq!(json(&project.root, "test").1["failed"], 0);
    project.replace(STAGE, "Score(1000)", "Score(999999)");
    let (status, said) = json(&project.root, "test");
    assert!(
        status == 1 && said["problems"][0]["message"].to_string().contains("no longer over"),
        "{said}"
    );
}

#[test]
fn arguments_that_do_not_parse_still_give_one_json_value() {
    let (status, said) = json(&Project::default().root, "sim mission-1-1 --runs 0");
    assert!(status == 2 && said["error"].to_string().contains("--runs"), "{said}");
    assert!(json(&Project::default().root, "sim").1["error"].to_string().contains("<STAGE>"));
}
