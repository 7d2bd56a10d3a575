//! A stage's goals, each as a sentence.

use egui::{Align2, Rect, vec2};
use rorocube_schemas::model::{Goal, Rgba, Word};
use rorocube_sim::Standing;

use super::hud::gauge_ui;
use crate::{
    context::FrameContext,
    paint::{Lettering, color},
    words::minutes,
};

pub(super) fn sentence(context: &FrameContext, goal: &Goal) -> String {
    let (word, figure) = match *goal {
        Goal::Score(points) => (Word::TaskScore, points.to_string()),
        Goal::Chain(cells) => (Word::TaskChain, cells.to_string()),
        Goal::Combo(steps) => (Word::TaskCombo, steps.to_string()),
        Goal::Bursts(1) => (Word::TaskOneBurst, String::new()),
        Goal::Bursts(count) => (Word::TaskBursts, count.to_string()),
        Goal::Level(level) => (Word::TaskLevel, level.to_string()),
        Goal::Survive(time) => (Word::TaskSurvive, minutes(time.0)),
        Goal::EmptyBoard => (Word::TaskEmpty, String::new()),
    };
    context.word(word).replace("{n}", &figure)
}

/// The goals that are on show now. If there are more than `rows`, they take turns.
pub(super) fn page<'a>(context: &FrameContext, goals: &'a [Goal], rows: usize) -> &'a [Goal] {
    let turn = (context.canvas.time / context.theme.hud.goal_page_ms.seconds()) as usize;
    let mut pages = goals.chunks(rows.max(1));
    pages.nth(turn % pages.len().max(1)).unwrap_or_default()
}

/// Each goal over a gauge of how much of it is reached.
pub(super) fn list_ui(
    context: &mut FrameContext,
    area: Rect,
    (goals, standing): (&[Goal], &Standing),
    (size, ink, fill): (f32, Rgba, Rgba),
) {
    let pitch = size * context.theme.hud.goal_row_height;
    let rows = ((area.height() / pitch) as usize).clamp(1, goals.len().max(1));
    let height = area.height() / rows as f32;
    for (index, goal) in page(context, goals, rows).iter().enumerate() {
        let top = area.min + vec2(0.0, height * index as f32);
        let row = Rect::from_min_size(top, vec2(area.width(), height - size / 6.0));
        let (words, track) = row.split_top_bottom_at_y(row.bottom() - size / 3.0);
        let lettering = Lettering::new(size, ink).aligned(Align2::LEFT_CENTER);
        context.canvas.text(&sentence(context, goal), words, lettering);
        let (reached, needed) = standing.progress(goal);
        gauge_ui(context, track, (reached as f32 / needed.max(1) as f32).min(1.0), color(fill));
    }
}

/// All that a stage asks for, on a note that is shown while it begins.
pub(super) fn briefing_ui(context: &mut FrameContext, goals: &[Goal], standing: &Standing) {
    let theme = context.theme;
    let shown = page(context, goals, theme.hud.briefing_goals.into());
    let limit = standing.seconds_left().map(|left| within(context, left));
    let lines: Vec<_> = shown.iter().map(|goal| sentence(context, goal)).chain(limit).collect();
    let room = crate::paint::rect(theme.hud.briefing);
    let height = theme.text.body * theme.hud.goal_row_height * (lines.len() as f32 + 0.8);
    context.note(
        &lines.join("\n"),
        room.with_max_y(room.top() + height.min(room.height())),
        theme.text.body,
    );
}

/// Such as "Time limit 1:30".
pub(super) fn within(context: &FrameContext, seconds: u32) -> String {
    context.word(Word::TaskClock).replace("{n}", &minutes(seconds))
}
