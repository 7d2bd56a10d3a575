//! What lies behind and over the cubes: the well, the fence, and the signs of attacks.

use egui::{Rect, Vec2, pos2, vec2};
use rorocube_schemas::model::AttackKind;
use rorocube_sim::turn::Snapshot;

use super::{Showing, Well, kinds::badge_ui, seconds};
use crate::paint::{Canvas, Look, color, ease};

/// Whether something that flashes is lit. With reduced motion it stays lit.
pub(super) fn flashes(canvas: &Canvas, now: f32) -> bool {
    canvas.calm || (now / canvas.theme.timing.flash_ms.seconds()).fract() < 0.5
}

pub(super) fn well_ui(canvas: &mut Canvas, well: &Well, state: &Snapshot) {
    let (theme, Well { inside, cell, .. }) = (canvas.theme, *well);
    canvas.panel(&theme.pictures.well, inside.expand(theme.layout.rim));
    for x in (1..state.geometry.width).step_by(2) {
        let column = Rect::from_min_size(
            inside.min + vec2(f32::from(x) * cell, 0.0),
            vec2(cell, inside.height()),
        );
        canvas.fill(column, 0.0, color(theme.palette.grid));
    }
    let (top_row, waiting_row) =
        (inside.with_max_y(inside.top() + cell), inside.with_min_y(inside.bottom() - cell));
    let (style, is_worried) = (&theme.board.well, state.stack_height() >= theme.moods.worried_rows);
    let alarm = if is_worried { style.worried_opacity } else { style.top_row_opacity };
    canvas.fill(top_row, cell / 8.0, color(theme.palette.danger).gamma_multiply(alarm.fraction()));
    canvas.fill(waiting_row, cell / 8.0, color(style.waiting_shade));
}

/// The fence, `age` seconds after it went up.
pub(super) fn fence_ui(
    canvas: &mut Canvas,
    well: &Well,
    state: &Snapshot,
    showing: &Showing,
    age: f32,
) {
    let rising =
        if canvas.calm { 0.0 } else { 1.0 - ease(age / canvas.theme.timing.nudge_ms.seconds()) };
    let (width, rows) = (f32::from(state.geometry.width), f32::from(state.fence_rows));
    for row in 0..state.fence_rows {
        let area =
            well.around(vec2(width / 2.0, f32::from(row) + 0.5 - rising * rows), vec2(width, 1.0));
        canvas.stretch(showing.fence, area, Look { grey: showing.drained >= 1.0, ..canvas.look() });
    }
}

/// Draws badges along the top of the board: on the left the attacks in force, each with a bar of
/// its time left, and on the right the attacks on their way.
pub(super) fn attacks_ui(canvas: &mut Canvas, well: &Well, state: &Snapshot, now: f32) {
    let (theme, look, Well { inside, cell, .. }) = (canvas.theme, canvas.look().at(now), *well);
    let style = &theme.board.attacks;
    let badge = |x: f32| {
        Rect::from_center_size(
            pos2(x, inside.top() + cell * 0.45),
            Vec2::splat(cell * style.badge_size),
        )
    };
    for (place, effect) in state.effects.iter().enumerate() {
        let area = badge(inside.left() + cell * (0.5 + place as f32 * style.badge_spacing));
        badge_ui(canvas, effect.attack.kind, area, look);
        let left = 1.0 - seconds(effect.elapsed) * 1000.0 / effect.attack.ms.max(1) as f32;
        let bar = Rect::from_min_size(
            area.left_bottom(),
            vec2(area.width() * left.max(0.0), cell * 0.12),
        );
        canvas.fill(bar, cell * 0.06, color(theme.palette.accent));
    }
    let shown = usize::from(state.geometry.width).saturating_sub(state.effects.len() + 1).max(1);
    for (place, attack) in state.incoming.iter().take(shown).enumerate() {
        let area = badge(inside.right() - cell * (1.45 + place as f32 * style.incoming_spacing));
        badge_ui(
            canvas,
            attack.kind,
            area,
            look.faded(if flashes(canvas, now) { 1.0 } else { style.incoming_opacity.fraction() }),
        );
    }
    if !state.incoming.is_empty() {
        canvas.sprite(
            &theme.attacks.warning,
            badge(inside.right() - cell * 0.55).expand(cell * 0.15),
            look,
        );
    }
    if state.suffers(AttackKind::Reverse) {
        let area = Rect::from_center_size(
            pos2(inside.center().x, inside.top() + cell * 1.75),
            vec2(2.2, 1.1) * cell,
        );
        canvas.sprite(&theme.attacks.reversed, area, look.faded(style.reversed_opacity.fraction()));
    }
}
