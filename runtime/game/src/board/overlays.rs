//! What lies behind and over the cubes: the well, the fence, and the signs of attacks.

use egui::{Align, Rect, Vec2, pos2, vec2};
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

/// A gauge of the shake's time left on each side of the board, so that one is in sight wherever the frame is.
pub(super) fn shake_ui(canvas: &mut Canvas, well: &Well, state: &Snapshot) {
    let (theme, style, Some(shake)) = (canvas.theme, &canvas.theme.board.well, &state.shake) else {
        return;
    };
    let (inside, width) = (well.inside, well.cell * style.shake_gauge_width);
    let (left, elapsed) = (seconds(shake.left), seconds(shake.elapsed));
    let is_short = left <= style.shake_hurry_ms.seconds();
    let fill = color(if is_short { theme.palette.danger } else { theme.palette.good });
    let top = inside.bottom() - inside.height() * left / (left + elapsed).max(f32::EPSILON);
    for x in [inside.left() - width / 2.0, inside.right() + width / 2.0] {
        let track =
            Rect::from_center_size(pos2(x, inside.center().y), vec2(width, inside.height()));
        canvas.fill(track.expand(width / 6.0), width, color(theme.palette.ink));
        canvas.fill(track.with_min_y(top), width, fill);
    }
}

/// A wash over the top of the board, behind the cubes, while an attack is on its way.
pub(super) fn alarm_ui(canvas: &mut Canvas, well: &Well, state: &Snapshot, now: f32) {
    let (theme, style) = (canvas.theme, &canvas.theme.board.attacks);
    if !state.incoming.is_empty() {
        let dimmed = if flashes(canvas, now) { 1.0 } else { style.incoming_opacity.fraction() };
        let fill =
            color(theme.palette.danger).gamma_multiply(style.alarm_opacity.fraction() * dimmed);
        canvas.wash(well.inside.with_max_y(well.inside.top() + well.cell * style.alarm_rows), fill);
    }
}

/// Draws the attacks in force along the top of the board, each with a bar of its time left, and under them the
/// attacks on their way.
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
    let (size, pitch) = (cell * style.incoming_size, cell * style.incoming_spacing);
    let room = ((inside.width() / pitch.max(f32::EPSILON)) as usize).saturating_sub(1).max(1);
    let shown = &state.incoming[..state.incoming.len().min(room)];
    let incoming = |place: usize| {
        let x = inside.center().x + (place as f32 - shown.len() as f32 / 2.0) * pitch;
        Rect::from_center_size(pos2(x, inside.top() + cell * 1.1 + size / 2.0), Vec2::splat(size))
    };
    if !shown.is_empty() {
        canvas.sprite(&theme.attacks.warning, incoming(0), look);
    }
    for (place, attack) in (1..).zip(shown) {
        let (area, opacity) = (incoming(place), style.incoming_opacity.fraction());
        badge_ui(
            canvas,
            attack.kind,
            area,
            look.faded(if flashes(canvas, now) { 1.0 } else { opacity }),
        );
        if attack.amount > 1 && attack.ms == 0 {
            let corner = Rect::from_min_max(area.center(), area.max + Vec2::splat(size / 10.0));
            canvas.digits(&attack.amount.to_string(), corner, Align::Max, look);
        }
    }
    if state.suffers(AttackKind::Reverse) {
        let area = Rect::from_center_size(
            pos2(
                inside.center().x,
                inside.top() + cell * 1.75 + if shown.is_empty() { 0.0 } else { size },
            ),
            vec2(2.2, 1.1) * cell,
        );
        canvas.sprite(&theme.attacks.reversed, area, look.faded(style.reversed_opacity.fraction()));
    }
}
