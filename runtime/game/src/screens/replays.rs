//! The list of replays, under the leaderboards that have some.

use std::collections::HashMap;

use egui::{Align, Align2, Rect, vec2};
use rorocube_schemas::model::{CampaignId, Control, StageId, Word};
use rorocube_sim::Ticks;

use super::{
    Go, Leaderboard, Screen, Viewer, named,
    rows::{arrows_ui, split_row_ui},
};
use crate::{
    FileRequest, Filed, ScreenInfo, context::FrameContext, paint::Lettering, words::minutes,
};

#[derive(Default)]
pub(crate) struct Replays {
    /// The rows of the list. `None` until the first frame, which has the save and the archive to
    /// list them from.
    rows: Option<Vec<Row>>,
    /// The stage, ticks and score of each file that has been in view. A damaged one has none.
    read: HashMap<String, Option<(StageId, u32, u64)>>,
    cursor: usize,
}

enum Row {
    Leaderboard(CampaignId),
    Replay(Filed),
}

fn list(context: &FrameContext) -> Vec<Row> {
    let ranked = context
        .save
        .records(context.content)
        .into_iter()
        .flat_map(|records| records.leaderboards.keys());
    let ranked = ranked
        .filter(|id| context.content.campaigns.contains_key(*id))
        .cloned()
        .map(Row::Leaderboard);
    ranked
        .chain(context.recorder.archive.iter().flat_map(|archive| archive.list()).map(Row::Replay))
        .collect()
}

/// What a replay is called: its stage, or else that stage's id.
pub(super) fn title_of(stage: &StageId, context: &FrameContext) -> String {
    match context.content.stages.get(stage) {
        Some(linked) => format!("{}  {}", linked.stage.number, context.line(&linked.stage.name))
            .trim()
            .to_owned(),
        None => stage.0.clone(),
    }
}

impl Screen for Replays {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, inside) = (context.theme, context.sheet(context.word(Word::Replays)));
        let style = &theme.screens.replays;
        let per_page = usize::from(style.rows_per_page);
        let pager_height = context.tappable(theme.layout.row * 0.675);
        let (body, foot) = inside.split_top_bottom_at_y(
            inside.bottom() - pager_height - context.tappable(theme.layout.row * 0.825),
        );
        let (pager, folder) = foot.split_top_bottom_at_y(foot.top() + pager_height);
        let rows = self.rows.get_or_insert_with(|| list(context));
        let faint = |size| Lettering::new(size, theme.palette.faint);
        if context.files.is_some() {
            if context.side_button(
                folder.shrink2(vec2(folder.width() / 5.0, 0.0)),
                context.word(Word::OpenFile),
            ) {
                context.files.as_mut()?.push(FileRequest::Open);
            }
        } else if let Some(place) = context.recorder.archive.as_ref().map(|archive| archive.place())
        {
            context.canvas.text(
                &context.word(Word::ReplaysFolder).replace("{folder}", &place),
                folder,
                faint(theme.text.small * theme.text_scales.caption),
            );
        }
        if rows.is_empty() {
            context.canvas.text(context.word(Word::ReplaysNone), body, faint(theme.text.body));
        }
        context.step_cursor(
            &mut self.cursor,
            context.steps(Control::Up, Control::Down),
            rows.len(),
        );
        let pages = rows.len().div_ceil(per_page);
        if pages > 1 {
            let turned = context.steps(Control::Left, Control::Right)
                + arrows_ui(
                    context,
                    Rect::from_center_size(
                        pager.center(),
                        vec2(theme.layout.row * 4.4, pager.height()),
                    ),
                    context.word(Word::Replays),
                );
            let page =
                ((self.cursor / per_page) as isize + turned).rem_euclid(pages as isize) as usize;
            let moved = (page * per_page + self.cursor % per_page).min(rows.len() - 1);
            context.move_cursor(&mut self.cursor, moved);
            context.canvas.text(&format!("{} / {pages}", page + 1), pager, faint(theme.text.body));
        }
        let mut is_chosen = context.confirmed();
        let shown = rows.iter().enumerate().skip(self.cursor / per_page * per_page);
        for (area, (index, row)) in context.rows(body, per_page, Align::Min).zip(shown) {
            let (title, figures) = match row {
                Row::Leaderboard(id) => {
                    let name = context
                        .content
                        .campaigns
                        .get(id)
                        .map_or("", |campaign| context.line(&campaign.name));
                    (format!("{} · {name}", context.word(Word::Leaderboard)), Vec::new())
                }
                Row::Replay(filed) => {
                    match self.read.entry(filed.name.clone()).or_insert_with(|| {
                        let replay = context.recorder.open(&filed.name).ok()?;
                        Some((replay.stage.clone(), replay.ticks, replay.score))
                    }) {
                        Some((stage, ticks, score)) => (
                            title_of(stage, context),
                            vec![
                                filed.date.clone(),
                                minutes(*ticks / Ticks::PER_SECOND),
                                score.to_string(),
                            ],
                        ),
                        None => (filed.name.clone(), vec![filed.date.clone()]),
                    }
                }
            };
            let (room, clicked) = split_row_ui(
                context,
                area,
                &title,
                (index, &mut self.cursor),
                style.name_share.fraction(),
            );
            is_chosen |= clicked;
            for (figure, span) in figures.iter().zip([style.date, style.time, style.score]) {
                let (from, to) = span.edges();
                let column = Rect::from_x_y_ranges(
                    room.lerp_inside([from, 0.0]).x..=room.lerp_inside([to, 0.0]).x,
                    room.y_range(),
                );
                context.canvas.text(
                    figure,
                    column,
                    Lettering::new(theme.text.small, theme.palette.ink)
                        .aligned(Align2::RIGHT_CENTER),
                );
            }
        }
        if context.leaves() {
            return Some(Go::Back);
        }
        match rows.get(self.cursor).filter(|_| is_chosen)? {
            Row::Leaderboard(id) => Some(Go::into(Leaderboard {
                campaign: id.clone(),
                rank: None,
                cursor: Some(0),
                then: None,
            })),
            Row::Replay(filed) => Viewer::open(&filed.name, context),
        }
    }

    fn screen_info(&self) -> ScreenInfo {
        named("replays")
    }
}
