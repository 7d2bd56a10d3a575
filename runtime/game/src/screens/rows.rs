//! A list's rows, each with a label and room for a value.

use egui::{Align2, Rect, Vec2, vec2};

use crate::{
    paint::{Lettering, color},
    scene::Scene,
};

/// Draws a row of a list with its label, moves the cursor to it under the mouse, and gives the room for its value.
pub(super) fn row_ui(
    scene: &mut Scene,
    area: Rect,
    label: &str,
    (index, cursor): (usize, &mut usize),
) -> (Rect, bool) {
    let (theme, touch) = (scene.theme, scene.touch(area, label));
    if touch.pointed || touch.clicked {
        scene.move_cursor(cursor, index);
    }
    let fill = if index == *cursor {
        color(theme.palette.accent)
    } else {
        color(theme.palette.faint).gamma_multiply(0.1)
    };
    scene.canvas.fill(area, area.height() / 3.0, fill);
    let (left, right) =
        area.shrink2(vec2(theme.layout.gap * 2.0, 0.0)).split_left_right_at_fraction(0.5);
    let lettering =
        Lettering::new(theme.text.body * 0.9, theme.palette.ink).aligned(Align2::LEFT_CENTER);
    scene.canvas.text(label, left, lettering);
    (right, touch.clicked)
}

/// An arrow at each end of `area`. Gives -1 or 1 when one is clicked.
pub(super) fn arrows_ui(scene: &mut Scene, area: Rect, name: &str) -> isize {
    let ends = [(-1, Align2::LEFT_CENTER, "<"), (1, Align2::RIGHT_CENTER, ">")];
    let arrow = |(step, end, sign): (isize, Align2, &str)| {
        let area = end.align_size_within_rect(Vec2::splat(area.height()), area);
        let touch = scene.touch(area, &format!("{name} {sign}"));
        let look =
            scene.canvas.look().mirrored(step < 0).scaled(if touch.hovered { 1.0 } else { 0.8 });
        scene.canvas.sprite(&scene.theme.pictures.arrow, area, look);
        step * isize::from(touch.clicked)
    };
    ends.map(arrow).iter().sum()
}
