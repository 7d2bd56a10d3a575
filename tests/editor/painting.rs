//! The board painter's tools, in each family.

use egui::{Event, Key, Pos2, vec2};
use rorocube_schemas::folder;
use rorocube_testing::{Designer, Player, Project};
use rorocube_tools::project::{StageKind, convert_stage};

const STAGE: &str = "stages/first.ron";

struct Easel {
    designer: Designer,
    width: u8,
    _project: Project,
}

impl Easel {
    fn of(kind: StageKind, width: u8) -> Self {
        let project = Project::blank(&[]);
        project.apply(&convert_stage(&folder::read(&project.root), STAGE, kind).unwrap());
        Self { designer: Designer::open(&project), width, _project: project }
    }

    fn cell(&self, (x, y): (u8, u8)) -> Pos2 {
        let board = self.designer.find("Starting board").rect();
        board.left_bottom()
            + vec2(f32::from(x) + 0.5, -f32::from(y) - 0.5) * board.width() / f32::from(self.width)
    }

    fn stroke(&mut self, buttons: &[&str], from: (u8, u8), to: (u8, u8)) {
        buttons.iter().for_each(|button| self.designer.click(button));
        self.designer.drag(self.cell(from), self.cell(to));
    }

    /// The stage's board, top row first, with no spaces.
    fn rows(&self) -> Vec<String> {
        let board = &self.designer.game().content().stages["first"].stage.terms.board;
        board.iter().flat_map(|board| &board.0).map(|row| row.0.replace(' ', "")).collect()
    }
}

#[test]
fn lines_fills_and_selections_are_drawn_moved_copied_and_mirrored() {
    let mut easel = Easel::of(StageKind::Mission, 6);
    easel.stroke(&["Paint in red", "Straight line"], (2, 0), (0, 2));
    assert_eq!(easel.rows(), ["R.....", ".R....", "..R..."]);
    easel.stroke(&["Paint in blue", "Fill an area"], (0, 0), (0, 0));
    assert_eq!(easel.rows(), ["R.....", "BR....", "BBR..."]);
    easel.stroke(&["Select and move"], (1, 0), (2, 1));
    easel.stroke(&[], (1, 0), (2, 0));
    assert_eq!(easel.rows(), ["R.....", "B.R...", "B.BR.."]);
    easel.designer.click("Mirror left and right");
    assert_eq!(easel.rows(), ["R.....", "B..R..", "B.RB.."]);
    easel.stroke(
        &["Copy the selection, or the whole board", "Paste where you click next"],
        (5, 0),
        (5, 0),
    );
    assert_eq!(easel.rows(), ["R.....", "B..R.R", "B.RBRB"]);

    let width = easel.designer.find("Starting board").rect().width();
    easel.designer.click("Zoom in");
    assert!(easel.designer.find("Starting board").rect().width() > width);
}

#[test]
fn a_stroke_is_one_step_however_slow_and_keeps_its_first_cell_however_quick() {
    let mut easel = Easel::of(StageKind::Mission, 6);
    let [first, second, last] = [(0, 0), (1, 0), (2, 0)].map(|cell| easel.cell(cell));
    let quick = [
        Event::PointerMoved(first),
        Player::button(first, true),
        Event::PointerMoved(last),
        Player::button(last, false),
    ];
    easel.designer.0.input_mut().events.extend(quick);
    easel.designer.0.run_steps(3);
    assert_eq!(easel.rows(), ["RRR..."]);

    easel.designer.click("Paint in blue");
    easel.designer.0.drag_at(first);
    // Three seconds between the two cells.
    easel.designer.0.run_steps(60);
    easel.designer.0.hover_at(second);
    easel.designer.0.run_steps(2);
    easel.designer.0.drop_at(second);
    easel.designer.0.run_steps(3);
    assert_eq!(easel.rows(), ["BBR..."]);
    easel.designer.shortcut(Key::Z);
    assert_eq!(easel.rows(), ["RRR..."]);
}

#[test]
fn a_well_and_a_tray_are_painted_too() {
    let mut well = Easel::of(StageKind::Falling, 10);
    well.stroke(&["Paint #"], (0, 0), (2, 0));
    assert_eq!(well.rows(), ["###......."]);

    let mut tray = Easel::of(StageKind::Swap, 8);
    tray.stroke(&["Paint 2"], (0, 0), (1, 0));
    let rows = tray.rows();
    assert!(
        rows.len() == 8 && rows[7].starts_with("22") && !rows.concat().contains('.'),
        "{rows:?}"
    );
}
