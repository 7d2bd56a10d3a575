//! A designer invents a cube, tries it out, and paints with it.

use egui::{Pos2, vec2};
use rorocube_schemas::{
    folder,
    model::{Cell, Reach},
};
use rorocube_testing::{Designer, Project};
use rorocube_tools::project::{StageKind, convert_stage};

const PATTERN: &str = "on_clear.0.Take.Pattern";

fn cell(designer: &Designer, width: u8, (x, y): (u8, u8)) -> Pos2 {
    let board = designer.find("Starting board").rect();
    board.left_bottom()
        + vec2(f32::from(x) + 0.5, -f32::from(y) - 0.5) * board.width() / f32::from(width)
}

fn paint(designer: &mut Designer, tools: &[&str], width: u8, place: (u8, u8)) {
    tools.iter().for_each(|tool| designer.click(tool));
    designer.drag(cell(designer, width, place), cell(designer, width, place));
}

fn bottom_row(designer: &Designer) -> String {
    let board = designer.game().content().stages["first"].stage.terms.board.clone().unwrap();
    Vec::from_iter(board.0.last().unwrap().0.split_whitespace()).join(" ")
}

#[test]
fn a_new_kind_is_tried_out_as_its_pattern_is_painted_and_then_is_on_the_palette() {
    let project = Project::blank(&[]);
    let mut designer = Designer::in_window(&project, [1700.0, 1800.0]);
    designer.create("Kind of cube", "bomb");
    // The trial's chain of four takes three more, since the fourth cell of the cross is in it: 80 + 3 x 30.
    designer.until("the trial clears", |it| it.shows("170 points"));

    let grid = designer.find(PATTERN).rect();
    let two_up = grid.center() - vec2(0.0, grid.height() * 0.4);
    designer.drag(two_up, two_up);
    let bomb = designer.game().content().cubes["bomb"].rules.clone();
    let Some(Reach::Pattern(pattern)) = bomb.takes().next() else { panic!("{bomb:?}") };
    assert_eq!(pattern.offsets(), [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 2)]);
    designer.until("the trial takes one more", |it| it.shows("200 points"));

    designer.go("first");
    paint(&mut designer, &["Paint bomb (b)", "Paint in blue"], 6, (0, 0));
    paint(&mut designer, &["Paint wall (=)"], 6, (2, 0));
    assert_eq!(bottom_row(&designer), "Bb . = . . .");
    let marked = |it: &Designer| {
        it.game().content().stages["first"].setup(0).objectives().unwrap().marked_cells()
    };
    paint(&mut designer, &["Mark cells to clear"], 6, (1, 2));
    assert_eq!(marked(&designer), [Cell(1, 2)]);
    paint(&mut designer, &[], 6, (1, 2));
    assert_eq!(marked(&designer), []);
}

#[test]
fn a_board_of_swaps_takes_kinds_holes_and_random_pieces() {
    let project = Project::blank(&[]);
    project.apply(
        &convert_stage(&folder::read(&project.root), "stages/first.ron", StageKind::Swap).unwrap(),
    );
    let mut designer = Designer::open(&project);
    paint(&mut designer, &["Paint ?"], 8, (0, 0));
    paint(&mut designer, &["Paint cross (+)"], 8, (1, 0));
    paint(&mut designer, &["Paint 2"], 8, (2, 0));
    paint(&mut designer, &["Paint 2"], 8, (3, 0));
    paint(&mut designer, &["Paint hole (_)"], 8, (4, 0));
    assert!(bottom_row(&designer).starts_with("? ?+ 2+ 2 _ "), "{}", bottom_row(&designer));
}
