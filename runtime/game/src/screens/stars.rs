//! The stars that a stage offers, and those that a game has earned.

use egui::{Align2, Color32, Rect, Vec2, vec2};
use rorocube_schemas::model::{Rgba, Stage, Star, Word};
use rorocube_sim::{Ticks, kinds::Progress};

use super::goals;
use crate::{context::FrameContext, paint::Lettering, widgets::columns, words::minutes};

/// Whether a win meets each of a stage's stars. `turns` are those of a puzzle.
pub(super) fn earned(stage: &Stage, standing: &Progress, turns: u32) -> Vec<bool> {
    let meets = |star: &Star| match star {
        Star::Win => true,
        Star::Reach(goal) => standing.reaches(std::slice::from_ref(goal)),
        // In the whole seconds that the results show.
        Star::Within(time) => standing.played.0 / Ticks::PER_SECOND <= time.0,
        Star::TimeLeft(time) => standing.seconds_left() >= Some(time.0),
        Star::Par => stage.puzzle.as_ref().is_some_and(|puzzle| turns <= puzzle.par),
    };
    stage.stars.iter().map(meets).collect()
}

fn sentence(context: &FrameContext, star: &Star) -> String {
    let (word, time) = match star {
        Star::Reach(goal) => return goals::sentence(context, goal),
        Star::Win => (Word::StarWin, 0),
        Star::Within(time) => (Word::StarWithin, time.0),
        Star::TimeLeft(time) => (Word::StarTimeLeft, time.0),
        Star::Par => (Word::StarPar, 0),
    };
    context.filled(word, &[("n", &minutes(time))])
}

fn star_ui(context: &mut FrameContext, area: Rect, is_lit: bool) {
    let look = match is_lit {
        true => context.canvas.look(),
        false => context
            .canvas
            .look()
            .at(0.0)
            .tinted(Color32::GRAY)
            .faded(context.theme.hud.unlit_star_opacity.fraction()),
    };
    context.canvas.sprite(&context.theme.pictures.star, area, look);
}

/// A row of `offered` stars, the first `lit` of them bright.
pub(super) fn row_ui(
    context: &mut FrameContext,
    center: egui::Pos2,
    size: f32,
    (lit, offered): (u32, usize),
) {
    let area = Rect::from_center_size(center, vec2(size * offered as f32, size));
    for (place, index) in columns(area, offered, 0.0).zip(0..) {
        star_ui(context, place, index < lit);
    }
}

/// Each star beside what earns it. Those that `lit` does not cover are bright.
pub(super) fn list_ui(
    context: &mut FrameContext,
    area: Rect,
    stars: &[Star],
    lit: &[bool],
    ink: Rgba,
) {
    let height = area.height() / stars.len().max(1) as f32;
    for (index, star) in stars.iter().enumerate() {
        let row = Rect::from_min_size(
            area.min + vec2(0.0, height * index as f32),
            vec2(area.width(), height),
        );
        star_ui(
            context,
            Rect::from_min_size(row.min, Vec2::splat(height)).shrink(1.0),
            lit.get(index) != Some(&false),
        );
        let lettering = Lettering::new(context.theme.text.small, ink).aligned(Align2::LEFT_CENTER);
        context.canvas.text(
            &sentence(context, star),
            row.with_min_x(row.left() + height * 1.3),
            lettering,
        );
    }
}

/// The height that [`list_ui`] needs.
pub(super) fn list_height(context: &FrameContext, stars: &[Star]) -> f32 {
    context.theme.text.small * context.theme.hud.goal_row_height * stars.len() as f32
}

/// What a stage offers, on a note that is shown while it begins.
pub(super) fn briefing_ui(context: &mut FrameContext, stars: &[Star]) {
    let (theme, room) = (context.theme, crate::paint::rect(context.theme.screens.story.stars));
    let margin = theme.layout.gap * 1.5;
    let area = room.with_min_y(room.bottom() - list_height(context, stars) - margin * 2.0);
    context.canvas.panel(&theme.pictures.dark_panel, area);
    list_ui(context, area.shrink(margin), stars, &[], theme.palette.paper);
}
