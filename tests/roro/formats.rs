//! What an earlier version stored still opens whole.

use std::fs;

use rorocube_testing::{Project, first_release, repository};

use crate::{STAGE, json, roro};

fn with_samples(names: &[&str]) -> Project {
    let project = Project::of(&first_release());
    for name in names {
        fs::copy(repository().join("tests/samples").join(name), project.scratch.path().join(name))
            .unwrap();
    }
    project
}

#[test]
fn shards_of_balance_results_in_format_1_merge() {
    let project = with_samples(&["balance-format-1.shard-1.json", "balance-format-1.shard-2.json"]);
    let call = "balance --merge ../balance-format-1.shard-1.json ../balance-format-1.shard-2.json";
    let (status, merged) = json(&project.root, call);
    let (_, fresh) = json(&project.root, "balance --stage mission-1-1 --runs 2");
    assert_eq!((status, merged["results"].as_array().unwrap().len()), (0, 3));
    // The same seeds give the same games as they did then, too.
    assert_eq!(merged["results"], fresh["results"]);
}

#[test]
fn a_sheet_in_format_1_changes_only_the_cell_that_its_translator_changed() {
    let project = with_samples(&["sheet-format-1.csv"]);
    let second = project.read("stages/missions/mission-1-2.ron");
    assert_eq!(roro(&project.root, "text import ../sheet-format-1.csv").0, 0);
    assert!(project.read(STAGE).contains(r#""zh-Hans": "第一课""#));
    assert_eq!(project.read("stages/missions/mission-1-2.ron"), second);
}

#[test]
fn a_split_record_of_translations_knows_a_stale_line() {
    let project = Project::default();
    let record =
        r#"Translations(lines: {"stage/mission-1-1/name": {"zh-Hans": "ea7e4c55 236f2e6b"}})"#;
    project.write("translations/stage/mission-1-1.ron", record);
    project.replace(STAGE, "Clearing", "Tidying");
    let (_, report) = json(&project.root, "check");
    assert_eq!(
        (&report["problems"][0]["code"], &report["problems"][1]),
        (&json!("stale-text"), &json!(null))
    );
}

#[test]
fn an_unfinished_change_in_format_1_is_finished() {
    let (project, text) = (Project::default(), r#"Bot(extends: "good")"#);
    let counted = |text: &str| [&[text.len() as u8], text.as_bytes()].concat();
    // Its version, its label and one step: a path, no origin, nothing before, and something after.
    let journal = [
        vec![1],
        counted("a rename"),
        vec![1],
        counted("bots/new.ron"),
        vec![0, 0, 1],
        counted(text),
    ];
    project.write(".unfinished-change", journal.concat());
    let (status, _, errors) = roro(&project.root, "list bots");
    assert!(status == 0 && errors.contains("a rename was cut short"), "{errors}");
    assert_eq!(project.read("bots/new.ron"), text);
}
