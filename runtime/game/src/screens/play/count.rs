//! The count that gives a player time to get ready, after a pause.

use egui::{Align, Rect, Vec2};

use crate::{
    board::motion,
    context::FrameContext,
    paint::{Look, color},
};

/// Lets a frame of the count pass, and draws its number over the board. `left` is in seconds.
pub(super) fn ui(context: &mut FrameContext, board: Rect, left: &mut f32) {
    let (theme, step) = (context.theme, context.theme.hud.resume_step_ms.seconds());
    let (number, before) = ((*left / step).ceil(), *left);
    *left = (*left - context.seconds).max(0.0);
    if (*left / step).ceil() < number {
        context.play(&theme.sounds.menu_move);
    }
    let size = board.width() / 2.0;
    let pose = motion(&context.canvas, &theme.effects.zoom, number - before / step, size);
    let look = Look { pose, ..context.canvas.look().tinted(color(theme.palette.accent)) };
    let area = Rect::from_center_size(board.lerp_inside([0.5, 0.3]), Vec2::splat(size));
    context.canvas.digits(&number.to_string(), area, Align::Center, look);
}
