//! A campaign's best results.

use egui::{Align, Align2, Rect, vec2};
use rorocube_schemas::model::{CampaignId, ColumnSpan, Control, Pose, Word};

use super::{Go, Screen, Viewer, named};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow::Journey,
    paint::{Lettering, color},
    words::minutes,
};

pub(crate) struct Leaderboard {
    pub campaign: CampaignId,
    /// The row that has just been earned.
    pub rank: Option<usize>,
    /// The row whose replay confirming opens. While it is `None`, confirming leaves the screen instead.
    pub cursor: Option<usize>,
    /// A journey to go on with, after a win.
    pub then: Option<Journey>,
}

impl Screen for Leaderboard {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, style) =
            (context.content, context.theme, &context.theme.screens.leaderboard);
        let inside = context.sheet(context.word(Word::Leaderboard));
        let entries = context
            .save
            .records(content)
            .and_then(|records| records.leaderboards.get(&self.campaign))
            .cloned()
            .unwrap_or_default();
        let steps = context.steps(Control::Up, Control::Down);
        if steps != 0 && !entries.is_empty() {
            let (cursor, steps) = match self.cursor {
                Some(cursor) => (self.cursor.insert(cursor), steps),
                None => (self.cursor.insert(self.rank.unwrap_or(0)), 0),
            };
            context.step_cursor(cursor, steps, entries.len());
        }
        let mut chosen = self.cursor.filter(|_| context.confirmed());
        for (rank, row) in
            context.rows(inside, content.game.leaderboard_rows as usize, Align::Center).enumerate()
        {
            let fill = if Some(rank) == self.cursor.or(self.rank) {
                color(theme.palette.accent)
            } else {
                color(theme.palette.faint)
                    .gamma_multiply(theme.screens.lists.row_opacity.fraction())
            };
            context.canvas.fill(row, row.height() / 3.0, fill);
            let part = |column: ColumnSpan| {
                let (from, to) = column.edges();
                Rect::from_x_y_ranges(
                    row.left() + row.width() * from..=row.left() + row.width() * to,
                    row.y_range(),
                )
            };
            let inset = |area: Rect| area.shrink2(vec2(0.0, row.height() / 7.0));
            let look = context.canvas.look().at(0.0);
            let Some(entry) = entries.get(rank) else {
                context.canvas.digits(
                    &(rank + 1).to_string(),
                    inset(part(style.place)),
                    Align::Center,
                    look.faded(style.empty_opacity.fraction()),
                );
                continue;
            };
            context.canvas.digits(
                &(rank + 1).to_string(),
                inset(part(style.place)),
                Align::Center,
                look,
            );
            let pointer = context
                .pointer_response(row, &format!("{} {}", context.word(Word::Watch), rank + 1));
            self.cursor = pointer.pointed.then_some(rank).or(self.cursor);
            chosen = pointer.clicked.then_some(rank).or(chosen);
            if entry.replay.is_some() {
                context.canvas.sprite(&theme.pictures.arrow, inset(part(style.arrow)), look);
            }
            let lettering = |size, ink| Lettering::new(size, ink).aligned(Align2::LEFT_CENTER);
            if let Some(character) = content.characters.get(&entry.character) {
                let head = part(style.portrait);
                let figure = head.with_max_y(head.top() + head.height() * style.figure_height);
                context.canvas.clipped(head, |canvas| {
                    canvas.sprite(&character.poses[Pose::Idle], figure, look)
                });
                context.canvas.text(
                    context.line(&character.name),
                    part(style.name),
                    lettering(theme.text.body * theme.text_scales.list, theme.palette.ink),
                );
            }
            let level = format!("{} {}", context.word(Word::Level), entry.level);
            context.canvas.text(
                &level,
                part(style.level),
                lettering(theme.text.small, theme.palette.faint),
            );
            context.canvas.text(
                &minutes(entry.seconds),
                part(style.time),
                lettering(theme.text.small, theme.palette.faint),
            );
            context.canvas.digits(
                &entry.score.to_string(),
                inset(part(style.score)),
                Align::Max,
                look,
            );
        }
        if let Some(name) = chosen.and_then(|rank| entries.get(rank)?.replay.as_ref()) {
            return Viewer::open(name, context);
        }
        (context.leaves() || context.confirmed()).then(|| {
            Go::onward(
                self.then.take().and_then(|journey| journey.onward(content, &context.save)),
                content,
            )
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        named("leaderboard")
    }
}
