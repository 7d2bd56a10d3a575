//! Solving, storing, checking and proposing puzzles.

use rorocube_testing::Project;
use serde_json::Value;

use crate::{json, roro};

const PUZZLE: &str = "stages/puzzles/puzzle-1.ron";

fn codes(project: &Project) -> Vec<Value> {
    let (_, report) = json(&project.root, "check --content .");
    report["problems"].as_array().unwrap().iter().map(|problem| problem["code"].clone()).collect()
}

#[test]
fn solve_prints_a_solution_and_tells_unsolvable_from_giving_up() {
    let project = Project::default();
    let (status, answer) = json(&project.root, "solve puzzle-1 --content .");
    assert_eq!(
        (status, &answer["verdict"], &answer["solution"]),
        (0, &json!("solved"), &json!([{ "frame": [1, 0], "turn": "Ccw" }]))
    );
    let (status, answer) = json(&project.root, "solve puzzle-33 --nodes 100 --content .");
    assert_eq!((status, &answer["verdict"]), (1, &json!("gave-up")));
    project.replace(PUZZLE, ".  R  .", ".  B  .");
    let (status, answer) = json(&project.root, "solve puzzle-1 --content .");
    assert_eq!(
        (status, &answer["verdict"], codes(&project)),
        (1, &json!("unsolvable"), vec![json!("unsolvable")])
    );
    assert_eq!(roro(&project.root, "solve survival --content .").0, 2);
}

#[test]
fn a_stale_solution_is_searched_again_and_storing_one_mends_the_par() {
    let project = Project::default();
    project.replace(PUZZLE, ".  R  .", "R  .  .");
    assert_eq!(codes(&project), [json!("wrong-par")]);
    assert_eq!(roro(&project.root, "solve puzzle-1 --store --content .").0, 0);
    assert!(
        project.read(PUZZLE).contains("par: 2,")
            && project.read(PUZZLE).contains("[Ccw(0, 0), Ccw(1, 0)]")
    );
    assert_eq!(roro(&project.root, "fmt --check --content .").0, 0);
    // A solution that is edited is stale too, so that it cannot vouch for a false par.
    project.replace(PUZZLE, "Ccw(0, 0), ", "Cw(3, 3), Ccw(0, 0), ");
    project.replace(PUZZLE, "par: 2,", "par: 3,");
    assert_eq!(codes(&project), [json!("wrong-par")]);
}

#[test]
fn proposed_boards_take_par() {
    let project = Project::default();
    let (status, boards) = json(&project.root, "propose puzzle-5 --count 2 --content .");
    let lengths: Vec<_> = boards
        .as_array()
        .unwrap()
        .iter()
        .map(|board| board["solution"].as_array().unwrap().len())
        .collect();
    assert!(status == 0 && lengths == [3, 3] && boards[0]["board"] != boards[1]["board"]);
}

#[test]
fn the_check_searches_no_further_than_the_game_s_budget() {
    let project = Project::default();
    // Its 36 cubes cannot be cleared in four turns, and showing that means trying over a million.
    let rows = ["R Y B O P G", "B O P G R Y", "P G R Y B O"].repeat(2);
    let stage = format!("board: {rows:?}, goals: [EmptyBoard], puzzle: (turn_limit: 4, par: 4)");
    project.write(PUZZLE, format!(r#"Stage(name: {{"en": "A", "zh-Hans": "A", "zh-Hant": "A"}}, rules: "rorocube-puzzle", {stage})"#));
    assert!(codes(&project).contains(&json!("unproven")));
    project.replace("game.ron", "leaderboard_rows", "puzzle_budget: 10, leaderboard_rows");
    assert!(codes(&project).contains(&json!("unsolvable")));
}
