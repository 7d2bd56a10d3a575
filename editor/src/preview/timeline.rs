//! The strip that shows a run's score over time, and scrubs it.

use egui::{Align2, Color32, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use rorocube_sim::Ticks;

use super::Preview;
use crate::{style, widgets::clock};

impl Preview {
    pub(super) fn timeline_ui(&mut self, ui: &mut Ui) {
        let (strip, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, t!("timeline.timeline")));
        let (painter, area, font) =
            (ui.painter_at(strip), strip.shrink(5.0), TextStyle::Small.resolve(ui.style()));
        painter.rect_filled(strip, 5.0, style::GUTTER);
        let Some(length) = self.run.as_ref().map(|run| run.timeline.length().0.max(1) as f32)
        else {
            painter.text(
                area.center(),
                Align2::CENTER_CENTER,
                t!("timeline.stages-run-recorded-here"),
                font,
                ui.visuals().weak_text_color(),
            );
            return;
        };
        let pressed = response
            .interact_pointer_pos()
            .filter(|_| response.is_pointer_button_down_on() || response.clicked());
        let wanted = pressed.map(|pointer| {
            Ticks((((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0) * length).round()
                as u32)
        });
        if let Some(tick) = wanted
            .filter(|tick| !self.held || self.run.as_ref().is_some_and(|run| run.position != *tick))
        {
            self.seek(tick);
        }
        let Some(run) = &self.run else { return };

        let (scores, earlier) = (
            run.timeline.scores(),
            run.comparison.as_ref().map_or(&[][..], |scores| &scores.earlier_scores),
        );
        let most =
            scores.iter().chain(earlier).map(|(_, score)| *score).max().unwrap_or(0).max(1) as f32;
        let x = |tick: Ticks| area.left() + area.width() * tick.0 as f32 / length;
        painter.rect_filled(
            strip.with_max_x(x(run.position)),
            5.0,
            style::ACCENT.gamma_multiply(0.16),
        );
        for (curve, ink) in [(earlier, Color32::GRAY), (&scores[..], style::GOOD)] {
            painter.line(
                curve
                    .iter()
                    .map(|(tick, score)| {
                        pos2(x(*tick), area.bottom() - area.height() * *score as f32 / most)
                    })
                    .collect(),
                (1.5, ink),
            );
        }
        painter.vline(x(run.position), strip.y_range(), (2.5, style::ACCENT));
        let times = format!("{} / {}", clock(run.position), clock(run.timeline.length()));
        painter.text(
            area.left_top() + vec2(3.0, -2.0),
            Align2::LEFT_TOP,
            times,
            font,
            ui.visuals().text_color(),
        );
        response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    }
}
