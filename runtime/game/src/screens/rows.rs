//! A list's rows, each with a label and room for a value.

use egui::{Align2, Rect, Vec2, vec2};

use rorocube_schemas::model::Control;

use crate::{
    context::FrameContext,
    paint::{Lettering, color},
};

/// Draws a row of a list with its label, moves the cursor to it under the mouse, and gives the room for its value.
pub(super) fn row_ui(
    context: &mut FrameContext,
    area: Rect,
    label: &str,
    place: (usize, &mut usize),
) -> (Rect, bool) {
    split_row_ui(context, area, label, place, context.theme.screens.lists.label_share.fraction())
}

/// The same, with a quarter more room for its value.
pub(super) fn roomy_row_ui(
    context: &mut FrameContext,
    area: Rect,
    label: &str,
    place: (usize, &mut usize),
) -> (Rect, bool) {
    let value_share = (1.0 - context.theme.screens.lists.label_share.fraction()) * 1.25;
    split_row_ui(context, area, label, place, (1.0 - value_share).max(0.1))
}

/// The same, with this share of its width for the label.
pub(super) fn split_row_ui(
    context: &mut FrameContext,
    area: Rect,
    label: &str,
    (index, cursor): (usize, &mut usize),
    label_share: f32,
) -> (Rect, bool) {
    let pointer = context.pointer_response(area, label);
    if pointer.pointed || pointer.clicked {
        context.move_cursor(cursor, index);
    }
    backing_ui(context, area, index == *cursor);
    (label_ui(context, area, label, label_share), pointer.clicked)
}

/// Draws a row that is only to be read, and gives the room for its value.
pub(super) fn labelled_row_ui(context: &mut FrameContext, area: Rect, label: &str) -> Rect {
    backing_ui(context, area, false);
    label_ui(context, area, label, context.theme.screens.lists.label_share.fraction())
}

fn label_ui(context: &mut FrameContext, area: Rect, label: &str, share: f32) -> Rect {
    let theme = context.theme;
    let (left, right) =
        area.shrink2(vec2(theme.layout.gap * 2.0, 0.0)).split_left_right_at_fraction(share);
    let lettering = Lettering::new(theme.text.body * theme.text_scales.list, theme.palette.ink)
        .aligned(Align2::LEFT_CENTER);
    context.canvas.text(label, left, lettering);
    right
}

/// An arrow at each end of `area`. Gives -1 or 1 when one is clicked.
pub(super) fn arrows_ui(context: &mut FrameContext, area: Rect, name: &str) -> isize {
    let ends = [(-1, Align2::LEFT_CENTER, "<"), (1, Align2::RIGHT_CENTER, ">")];
    let arrow = |(step, end, sign): (isize, Align2, &str)| {
        let area = end.align_size_within_rect(Vec2::splat(area.height()), area);
        let pointer = context.pointer_response(area, &format!("{name} {sign}"));
        let look = context.canvas.look().mirrored(step < 0).scaled(if pointer.hovered {
            1.0
        } else {
            0.8
        });
        context.canvas.sprite(&context.theme.pictures.arrow, area, look);
        step * isize::from(pointer.clicked)
    };
    ends.map(arrow).iter().sum()
}

/// The room that [`arrows_ui`] leaves clear. An arrow's picture is narrower than its box.
pub(super) fn between_arrows(area: Rect) -> Rect {
    area.shrink2(vec2(area.height() * 0.8, 0.0))
}

/// Draws a value between arrows, and gives the steps that the player asks it to move. A click on its row, or
/// confirming while it has the cursor, is one step on.
pub(super) fn value_ui(
    context: &mut FrameContext,
    room: Rect,
    (name, value): (&str, &str),
    (is_focused, clicked): (bool, bool),
) -> isize {
    let theme = context.theme;
    let lettering = Lettering::new(theme.text.body * theme.text_scales.list, theme.palette.ink);
    context.canvas.text(value, between_arrows(room), lettering);
    let keyed = context.steps(Control::Left, Control::Right) + isize::from(context.confirmed());
    arrows_ui(context, room, name) + isize::from(clicked) + if is_focused { keyed } else { 0 }
}

/// The same on a row of its own, with no label.
pub(super) fn bare_value_ui(
    context: &mut FrameContext,
    area: Rect,
    (name, value): (&str, &str),
    is_focused: bool,
) -> isize {
    backing_ui(context, area, is_focused);
    let steps = value_ui(context, area, (name, value), (is_focused, false));
    if steps != 0 {
        context.play(&context.theme.sounds.menu_move);
    }
    steps
}

pub(super) fn backing_ui(context: &mut FrameContext, area: Rect, is_lit: bool) {
    let theme = context.theme;
    let fill = match is_lit {
        true => color(theme.palette.accent),
        false => {
            color(theme.palette.faint).gamma_multiply(theme.screens.lists.row_opacity.fraction())
        }
    };
    context.canvas.fill(area, area.height() / 3.0, fill);
}

/// The position that is `steps` on from another, in a list that wraps round.
pub(super) fn around(from: usize, steps: isize, count: usize) -> usize {
    (from as isize + steps).rem_euclid(count.max(1) as isize) as usize
}
