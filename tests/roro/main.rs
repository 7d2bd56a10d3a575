//! `roro`, against its contract.
#![allow(clippy::unwrap_used)]

mod balance;
mod diff;
mod formats;
mod kinds;
mod limits;
mod lsp;
mod merging;
mod own_game;
mod puzzles;
mod removing;
mod rewriting;
mod shipping;
mod slips;
mod starting;
mod story;
mod translators;
mod tune;
mod web;

use std::{fs, path::Path, process::Command};

use rorocube_testing::{Project, repository};
use serde_json::{Value, json};

const STAGE: &str = "stages/missions/mission-1-1.ron";

/// The exit status, standard output and standard error of a call made in `folder`.
fn roro(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_roro"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Runs git in `folder`, and tells whether it succeeded.
fn git(folder: &Path, arguments: &str) -> bool {
    let identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ];
    Command::new("git")
        .args(identity)
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
        .status
        .success()
}

fn commit(folder: &Path) {
    assert!(
        git(folder, "init --initial-branch main")
            && git(folder, "add --all")
            && git(folder, "commit --message work")
    );
}

fn json(folder: &Path, arguments: &str) -> (i32, Value) {
    let (status, out, errors) = roro(folder, &format!("{arguments} --json"));
    (status, out.parse().unwrap_or_else(|_| panic!("{out}\n{errors}")))
}

#[test]
fn the_shipped_content_is_clean_and_passes_its_scenarios() {
    for call in [
        "check --deny-warnings",
        "fmt --check",
        "schema --check",
        "balance --runs 6 --bot casual --bot good --shard 1/2",
        "balance --runs 8 --difficulty easy --difficulty normal",
    ] {
        let (status, out, errors) = roro(repository(), call);
        assert_eq!(status, 0, "{out}{errors}");
    }
    let (status, result) = json(repository(), "test");
    assert!(status == 0 && result["passed"].as_u64() > Some(300), "{result:#}");
}

#[test]
fn check_gives_places_and_fails_on_errors_or_denied_warnings() {
    let project = Project::default();
    project.write("notes.ron", "()");
    assert_eq!(
        ["check --content .", "check --content . --deny-warnings"].map(|call| roro(
            &project.root,
            call
        )
        .0),
        [0, 1]
    );
    project.replace(STAGE, "clock_s", "clok_s");
    let (status, report) = json(&project.root, "check --content .");
    let problem = json!({"severity": "error", "code": "unknown-field", "file": STAGE, "line": 10, "column": 5,
        "message": "there is no field `clok_s` here", "help": "did you mean `clock_s`?"});
    assert_eq!((status, &report["problems"][1]), (1, &problem));
    assert!(
        roro(&project.root, "check --content . --github")
            .1
            .contains(&format!("::error file={STAGE},line=10,col=5,"))
    );
    assert_eq!(json(&project.root, "sim mission-1-1 --content .").1["problems"], json!([problem]));
}

#[test]
fn the_built_in_content_serves_away_from_any_project() {
    let nowhere = tempfile::tempdir().unwrap();
    let (status, stages) = json(nowhere.path(), "list stages");
    assert_eq!(
        (status, &stages[2], stages.as_array().unwrap().len()),
        (0, &json!({"id": "mission-1-1", "file": STAGE}), 15 + 9 + 1 + 6 + 3 + 5 + 35 + 1)
    );
    assert_eq!(json(nowhere.path(), "list ruleset").1[1]["id"], "rorocube-brisk");
    assert_eq!(roro(nowhere.path(), "schema --check").0, 1);
    assert_eq!(["schema", "schema --check"].map(|call| roro(nowhere.path(), call).0), [0, 0]);
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    let calls = [
        ("sim mision-1-1", "did you mean `mission-1-1`?"),
        ("sim mission-1-1 --bot exprt", "did you mean `expert`?"),
        ("sim mission-1-1 --opponent good", "not a duel"),
        ("sim mission-1-1 --runs 0", "--runs"),
        ("list stags", "did you mean `stage`?"),
        ("run nothing.ron", "cannot read `nothing.ron`"),
        ("check --content nowhere", "no content folder `nowhere`"),
        ("shot survival --out x.png --lang fr", "no language `fr`"),
    ];
    for (call, words) in calls {
        let (status, _, errors) = roro(repository(), call);
        assert!(status == 2 && errors.contains(words), "{call}: {errors}");
    }
}

#[test]
fn run_prints_the_contract_s_example_and_fails_a_missed_expectation() {
    let example = "content/tests/examples/four-in-a-row.ron";
    let (status, result) = json(repository(), &format!("run {example}"));
    let expected = json!({"ticks": 232, "score": 80, "lost": false, "frame": [0, 0], "board": ["B Y . . . ."],
        "bursts": [{"tick": 210, "combo": 1, "points": 80, "chains": [{"color": "R", "cells": 4}]}], "attacks": [], "rewards": []});
    assert!(
        status == 0
            && expected.as_object().unwrap().iter().all(|(field, value)| result[field] == *value),
        "{result}"
    );

    let project = Project::default();
    project.write(
        "tests/wrong.ron",
        fs::read_to_string(repository().join(example))
            .unwrap()
            .replace("80", "90")
            .replace("\"B Y", "\"Y B"),
    );
    let (status, _, errors) = roro(&project.root, "run tests/wrong.ron --content .");
    assert!(
        status == 1 && errors.contains("`score` came out as 80") && errors.contains("B Y . . . ."),
        "{errors}"
    );
    assert_eq!(json(&project.root, "test --content .").1["failed"], 1);
}

#[test]
fn sim_uses_consecutive_seeds_and_any_number_of_jobs() {
    let sim = |flags| json(repository(), &format!("sim mission-1-1 --bot baseline {flags}")).1;
    let (one, two, last) =
        (sim("--runs 3 --seed 7 --jobs 1"), sim("--runs 3 --seed 7 --jobs 2"), sim("--seed 9"));
    assert!(
        ["runs", "wins", "ticks", "scores", "hash"]
            .iter()
            .all(|field| one[field] == two[field] && !one[field].is_null())
    );
    assert_eq!((&one["runs"], &one["scores"][2]), (&json!(3), &last["scores"][0]));
    assert!(one["hash"] != last["hash"] && one["seconds"].is_f64());
}

#[test]
fn a_run_stops_at_the_stage_s_cap_with_no_win() {
    let project = Project::default();
    project.replace("stages/survival.ron", "hazards", "cap_s: 5, hazards");
    let result = json(&project.root, "sim survival --runs 2 --content .").1;
    assert_eq!((&result["ticks"], &result["wins"]), (&json!(600), &json!(0)));
}

#[test]
fn a_replay_outlives_retuning_while_test_notices_it() {
    let project = Project::default();
    let sim =
        json(&project.root, "sim versus-1 --bot baseline --record tests/duel.ron --content .").1;
    assert_eq!(roro(&project.root, "test --content .").0, 0);
    project.replace("rules/rorocube.ron", "cube_ms: 1000", "cube_ms: 900");
    project.replace("rules/rorocube.ron", "turn_ms: 500", "turn_ms: 600");
    let (status, replay) = json(&project.root, "replay tests/duel.ron --repeat 2");
    assert_eq!((status, &replay["matches"], &replay["hash"]), (0, &json!(true), &sim["hash"]));
    assert_eq!(replay["ticks"].as_u64(), sim["ticks"].as_u64().map(|ticks| ticks * 2));
    assert!(
        json(&project.root, "test --content .").1["problems"]
            .as_array()
            .unwrap()
            .iter()
            .any(|problem| problem["file"] == "tests/duel.ron")
    );

    let text = project.read("tests/duel.ron");
    let damages = [
        (text.replace("seed: 1", "seed: 2"), "DOES NOT match"),
        (text[..900].to_owned(), "duel.ron:"),
        (text.replace("width: 6", "width: 60"), "limit"),
    ];
    for (damaged, words) in damages {
        project.write("tests/duel.ron", damaged);
        let (status, out, errors) = roro(&project.root, "replay tests/duel.ron");
        assert!(status == 1 && (out + &errors).contains(words), "{errors}");
    }
}

#[test]
fn a_replay_of_format_1_still_matches() {
    assert_eq!(json(repository(), "replay tests/samples/replay-format-1.ron").1["matches"], true);
}

#[test]
fn shot_draws_the_tick_and_language_that_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |flags: &str| {
        assert_eq!(
            roro(
                folder.path(),
                &format!("shot mission-1-1 --out a.png --width 240 --height 180{flags}")
            )
            .0,
            0
        );
        image::open(folder.path().join("a.png")).unwrap().into_rgba8()
    };
    let start = shot("");
    assert!(start.dimensions() == (240, 180) && start == shot(" --tick 0"));
    assert!(start != shot(" --tick 600") && start != shot(" --lang zh-Hant"));
}
