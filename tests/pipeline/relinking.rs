//! Linking only what a change touches gives what linking everything would.

use std::sync::Arc;

use rorocube_schemas::{
    Content, Kind, Linker, Report, folder, link,
    model::{Millis, StageId},
};
use rorocube_sim::{Random, Stream};
use rorocube_testing::{all_own, changed, mutated, repository, shipped, shipped_file, with_files};

fn assert_same(quick: &Report, whole: &Report) {
    assert_eq!(quick.problems, whole.problems);
    let gist = |content: &Content| {
        let stages = content.stages.iter().map(|(id, stage)| {
            (
                id.clone(),
                (stage.file.path.clone(), stage.file.hash),
                stage.setup(0).clone(),
                stage.setup(1).clone(),
                stage.at_difficulty(&"easy".into()).setup(1).clone(),
                content.campaign_of(id).map(|(id, _)| id.clone()),
            )
        });
        (stages.collect::<Vec<_>>(), content.demos.clone())
    };
    assert!(quick.draft.as_deref().map(gist) == whole.draft.as_deref().map(gist));
}

#[test]
fn any_run_of_edits_deletions_copies_and_mends_links_as_it_would_afresh() {
    let mut original = all_own();
    let tests = folder::read(&repository().join("content"));
    original.extend(tests.into_iter().filter(|(path, _)| path.starts_with("tests/")));
    // A tenth of the scenarios is enough.
    original = original
        .into_iter()
        .filter(|(_, file)| file.kind != Some(Kind::Scenario) || file.hash % 10 == 0)
        .collect();
    let (mut sources, mut linker, mut random) =
        (original.clone(), Linker::default(), Random::new(9, Stream::Feed));
    let mut sound = 0;
    for _ in 0..500 {
        let kinds = Kind::files().filter(|kind| *kind != Kind::Translations).chain([
            Kind::Stage,
            Kind::Ruleset,
            Kind::Attacks,
        ]);
        let kind = random.pick(Vec::from_iter(kinds).into_iter()).unwrap();
        let Some(file) = random.pick(Vec::from_iter(kind.at_home(&original)).into_iter()) else {
            continue;
        };
        let copy = format!("{}/copies/{}.ron", kind.home(), file.id());
        match random.below(10) {
            0 => drop(sources.remove(&file.path)),
            1 if !kind.is_single() => drop(sources.insert(copy.clone(), file.moved(&copy).into())),
            2..=4 => sources = original.clone(),
            _ => drop(sources.insert(file.path.clone(), mutated(file, &mut random).into())),
        }
        let report = linker.link(&sources);
        assert_same(&report, &link(&sources));
        sound += usize::from(report.content.is_some());
    }
    assert!((100..400).contains(&sound), "{sound} were sound");
}

#[test]
fn an_edit_links_only_the_stages_that_it_touches() {
    let (mut linker, mut sources) = (Linker::default(), shipped().sources.clone());
    let mut before = linker.link(&sources).content.unwrap();
    let mut relinked = |path: &str, from: &str, to: &str| {
        sources
            .insert(path.to_owned(), shipped_file(path).with_text(&changed(path, from, to)).into());
        let after = linker.link(&sources).content.unwrap();
        let before = std::mem::replace(&mut before, after.clone());
        let is_new = |id: &&StageId| {
            let [old, new] = [&before, &after]
                .map(|content| content.stages[*id].setup(0).turn().map(Arc::as_ptr));
            old != new
        };
        after.stages.keys().filter(is_new).map(|id| id.0.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        relinked("stages/missions/mission-1-1.ron", "Score(1000)", "Score(9)"),
        ["mission-1-1"]
    );
    assert_eq!(relinked("rules/rorocube.ron", "Ruleset(", "Ruleset( // Only a comment."), [""; 0]);
    let puzzles = relinked("rules/rorocube-puzzle.ron", "turn_ms: 220", "turn_ms: 300");
    assert_eq!((puzzles.len(), puzzles.iter().all(|id| id.starts_with("puzzle-"))), (35, true));
}

#[test]
fn rulesets_that_are_edited_in_turn_keep_each_other_s_figures_and_spare_older_content() {
    let (mut linker, mut sources) = (Linker::default(), shipped().sources.clone());
    let (missions, puzzles) = (("rorocube", 500), ("rorocube-puzzle", 220));
    let mut versions = vec![linker.link(&sources).content.unwrap()];
    for ((id, written), turn_ms) in
        [(missions, 301), (puzzles, 302), (puzzles, 303), (missions, 304), (puzzles, 305)]
    {
        let path = format!("rules/{id}.ron");
        let text = changed(&path, &format!("turn_ms: {written}"), &format!("turn_ms: {turn_ms}"));
        sources.insert(path.clone(), shipped_file(&path).with_text(&text).into());
        versions.push(linker.link(&sources).content.unwrap());
    }
    let turn_times = |stage: &str| {
        let rules = versions.iter().map(|it| &it.stages[stage].setup(0).turn().unwrap().rules);
        Vec::from_iter(rules.map(|rules| rules.frame.turn_ms))
    };
    assert_eq!(turn_times("mission-1-1"), [500, 301, 301, 301, 304, 304].map(Millis));
    assert_eq!(turn_times("puzzle-1"), [220, 220, 302, 303, 303, 305].map(Millis));
}

#[test]
fn a_ruleset_s_new_figure_makes_and_mends_a_fault_in_a_scenario_s_overrides() {
    let (path, low) = ("rules/rorocube.ron", "tests/low.ron");
    let scenario = br#"Scenario(rules: "rorocube", overrides: (board: (height: 6)))"#;
    let (mut linker, mut sources) =
        (Linker::default(), with_files(&[(low, scenario)]).content.unwrap().sources.clone());
    let is_at_fault = [5, 6, 5].map(|rows| {
        let text = changed(path, "starting_rows: 5", &format!("starting_rows: {rows}"));
        sources.insert(path.into(), shipped_file(path).with_text(&text).into());
        linker.link(&sources).problems.iter().any(|problem| problem.file == low)
    });
    assert_eq!(is_at_fault, [false, true, false]);
}
