//! A puzzle's verdict, solution and proposals, as it is painted.

use egui::vec2;
use rorocube_schemas::folder;
use rorocube_sim::Outcome;
use rorocube_testing::{Designer, Project};
use rorocube_tools::check;

/// Paints a cell of the bottom row.
fn paint(designer: &mut Designer, brush: &str, x: u8) {
    designer.click(brush);
    let board = designer.find("Starting board").rect();
    let point = board.left_bottom() + vec2(f32::from(x) + 0.5, -0.5) * board.width() / 6.0;
    designer.drag(point, point);
}

#[test]
fn the_verdict_follows_the_brush_and_the_solution_is_watched_and_kept() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("puzzle-1");
    designer.until("it is solved", |designer| designer.shows("Fewest turns: 1."));
    paint(&mut designer, "Eraser", 1);
    designer.until("three reds are too few", |designer| designer.shows("It cannot be solved"));
    paint(&mut designer, "Paint in red", 0);
    designer.until("it is solved again", |designer| {
        designer.shows("anticlockwise at (0, 0)  →  anticlockwise at (1, 0)")
    });
    designer.click("Watch the solution");
    designer.until("it is played", |designer| designer.play().outcome() == Some(Outcome::Won));
    designer.click("Keep it as par");
    designer.click("Save all");
    assert!(project.read("stages/puzzles/puzzle-1.ron").contains("par: 2,"));
    assert_eq!(check::all(&folder::read(&project.root)), []);
}

#[test]
fn a_stage_is_made_a_puzzle_and_takes_a_proposed_board() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.pick("Kind of game", "Puzzle");
    designer.fill("puzzle.par", "2");
    designer.click("Propose boards");
    designer.until("there is a board", |designer| designer.shows("Take board 2"));
    designer.click("Take board 2");
    designer.until("it is solved", |designer| designer.shows("Fewest turns: 2."));
    assert_eq!(designer.play().standing().filled, 4, "the starter's cubes, stacked anew");
    designer.click("Save all");
    assert_eq!(check::all(&folder::read(&project.root)), []);
}
