//! Two branches of one project, merged by git.

use rorocube_testing::Project;

use crate::{commit, git, json, roro};

fn run(project: &Project, call: &str) {
    let (status, out, errors) = roro(&project.root, &format!("{call} --content ."));
    assert_eq!(status, 0, "{call}: {out}{errors}");
}

/// Does each piece of work on a branch of its own, and tells whether they merge cleanly.
fn merges(project: &Project, work: impl Fn(usize)) -> bool {
    commit(&project.root);
    for (branch, checkout) in [(0, "checkout -b other"), (1, "checkout main")] {
        assert!(git(&project.root, checkout));
        work(branch);
        commit(&project.root);
    }
    git(&project.root, "merge other --message merged")
}

fn translate(project: &Project, line: &str, language: &str) {
    std::fs::write(
        project.scratch.path().join("sheet.csv"),
        format!("id,{language}\n{line},你好\n"),
    )
    .unwrap();
    run(project, "text import ../sheet.csv");
}

/// The stale lines' problems, once every line of the first lesson has been reworded.
fn stale_after_rewording(project: &Project) -> Vec<String> {
    let path = "dialogue/lesson-1.ron";
    project.write(path, project.read(path).replace("\"en\": \"", "\"en\": \"So. "));
    let report = json(&project.root, "check --content .").1;
    let stale =
        report["problems"].as_array().unwrap().iter().filter(|it| it["code"] == "stale-text");
    stale.map(|it| it["message"].to_string()).collect()
}

fn two_translators(project: &Project) -> bool {
    merges(project, |branch| {
        let (line, language) = [("greet", "zh-Hans"), ("join", "zh-Hant")][branch];
        translate(project, &format!("dialogue/lesson-1/script/{line}"), language);
    })
}

fn both_are_on_record(project: &Project) {
    run(project, "check --deny-warnings");
    let stale = stale_after_rewording(project);
    for (line, language) in [("greet`", "zh-Hans"), ("join`", "zh-Hant")] {
        assert!(stale.iter().any(|it| it.contains(line) && it.contains(language)), "{stale:#?}");
    }
}

#[test]
fn two_translators_of_one_script_merge_cleanly() {
    let project = Project::default();
    assert!(two_translators(&project));
    both_are_on_record(&project);
}

#[test]
fn two_new_stages_with_neighbouring_ids_merge_cleanly() {
    let project = Project::default();
    assert!(merges(&project, |branch| {
        let name = r#"{"en": "New", "zh-Hans": "新", "zh-Hant": "新"}"#;
        project.write(
            &format!("stages/new-{branch}.ron"),
            format!("Stage(name: {name}, rules: \"rorocube\")"),
        );
        run(&project, "text accept");
    }));
    assert!(project.read("translations/stage/new-0.ron").contains("stage/new-0/name"));
}

#[test]
#[allow(deprecated)]
fn a_record_of_the_first_format_is_split_whole_and_a_conflict_is_mended() {
    let project = Project::default();
    let (today, sources) = (project.everything(), project.content().sources.clone());
    let ledger = rorocube_schemas::text::Ledger::read(&sources).unwrap();
    std::fs::remove_dir_all(project.root.join("translations")).unwrap();
    let whole = ledger.file(&project.content().sources).unwrap();
    project.write(&whole.path, &whole.bytes);
    run(&project, "text mend");
    assert_eq!(
        (whole.path.as_str(), project.changed_since(&today)),
        ("translations.ron", Vec::new())
    );

    // Each branch splits it for itself, so each adds its own version of one file.
    std::fs::remove_dir_all(project.root.join("translations")).unwrap();
    project.write(&whole.path, &whole.bytes);
    assert!(!two_translators(&project));
    assert!(roro(&project.root, "check --content .").1.contains("run `roro text mend`"));
    run(&project, "text mend");
    both_are_on_record(&project);
}

#[test]
fn a_translation_follows_a_file_that_the_other_branch_has_renamed() {
    let project = Project::default();
    translate(&project, "dialogue/lesson-1/script/greet", "zh-Hans");
    let theirs = project.read("translations/dialogue/lesson-1.ron");
    run(&project, "rename dialogue lesson-1 first");
    let ours = project.read("translations/dialogue/first.ron");
    // As git leaves it: the new name has the old entry, and the old name the new one.
    project.write(
        "translations/dialogue/first.ron",
        Project::default().read("translations/dialogue/lesson-1.ron").replace("lesson-1", "first"),
    );
    project.write("translations/dialogue/lesson-1.ron", theirs);
    run(&project, "text mend");
    assert_eq!(
        (
            project.read("translations/dialogue/first.ron"),
            project.root.join("translations/dialogue/lesson-1.ron").exists()
        ),
        (ours, false)
    );
}
