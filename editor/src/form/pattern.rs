//! Painting the cells that a cube reaches.

use std::collections::BTreeSet;

use egui::{Rect, RichText, Sense, Ui, Vec2, WidgetInfo, vec2};
use rorocube_schemas::model::Pattern;
use serde::Deserialize;
use serde_json::json;

use super::{Form, Slot};
use crate::style;

const PITCH: f32 = 17.0;
/// The cells that are shown each way from the cube, however small the pattern.
const LEAST_RADIUS: i32 = 2;

/// How far right of and above the cube each cell is.
type Offsets = BTreeSet<(i32, i32)>;

/// The smallest drawing that holds the cube and these cells.
fn rows(cells: &Offsets) -> Vec<String> {
    let span = |part: fn(&(i32, i32)) -> i32| {
        let all = || cells.iter().map(part);
        all().min().unwrap_or(0).min(0)..=all().max().unwrap_or(0).max(0)
    };
    let sign = |cell| match cell {
        (0, 0) => "*",
        _ if cells.contains(&cell) => "#",
        _ => ".",
    };
    let row = |y| span(|cell| cell.0).map(|x| sign((x, y))).collect::<Vec<_>>().join(" ");
    span(|cell| cell.1).rev().map(row).collect()
}

impl Form<'_, '_> {
    /// It shows a ring of cells to spare, so that the pattern can grow.
    pub(super) fn pattern_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let pattern = slot.shown().and_then(|value| Pattern::deserialize(value).ok());
        let mut cells: Offsets = pattern.iter().flat_map(Pattern::offsets).collect();
        let furthest = cells.iter().map(|(x, y)| x.abs().max(y.abs())).max().unwrap_or(0);
        let radius = (furthest + 1).clamp(LEAST_RADIUS, Pattern::SIDE as i32 / 2);
        let (area, response) =
            ui.allocate_exact_size(Vec2::splat((2 * radius + 1) as f32 * PITCH), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, &slot.path));
        let hovered = response.interact_pointer_pos().or(response.hover_pos()).map(|point| {
            let steps = ((point - area.center()) / PITCH).round();
            ((steps.x as i32).clamp(-radius, radius), (-steps.y as i32).clamp(-radius, radius))
        });
        if let Some(cell) = hovered.filter(|cell| response.clicked() && *cell != (0, 0)) {
            cells = &cells ^ &Offsets::from([cell]);
            self.set(slot, json!(rows(&cells)));
        }
        for cell in (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y))) {
            let center = area.center() + vec2(cell.0 as f32, -cell.1 as f32) * PITCH;
            let fill = match cell {
                _ if cells.contains(&cell) => style::ACCENT,
                _ if hovered == Some(cell) && cell != (0, 0) => style::ACCENT.gamma_multiply(0.4),
                _ => style::GUTTER,
            };
            ui.painter().rect_filled(
                Rect::from_center_size(center, Vec2::splat(PITCH - 1.5)),
                2.0,
                fill,
            );
        }
        ui.painter().circle_filled(area.center(), PITCH / 3.2, ui.visuals().strong_text_color());
        ui.label(RichText::new(t!("pattern.dot-cube-click-cell")).small().weak());
        self.problems_within_ui(ui, &slot.path);
    }
}
