//! The list of replays.

use std::collections::HashMap;

use egui::{Align, Align2, Rect, Vec2, vec2};
use rorocube_schemas::model::{CampaignId, Control, StageId, Word};
use rorocube_sim::Ticks;

use super::{
    Go, RepaintPolicy, ReplayActions, Screen, named,
    rows::{around, arrows_ui, bare_value_ui, split_row_ui},
};
use crate::{
    FileRequest, Filed, ScreenInfo, context::FrameContext, paint::Lettering, words::minutes,
};

/// The most files that a filter reads in one frame, so that a long list does not freeze the window.
const READS_PER_FRAME: usize = 16;

#[derive(Default)]
pub(crate) struct Replays {
    /// `None` until the first frame, and again once a replay may have been deleted.
    files: Option<Vec<Filed>>,
    /// The stage, ticks and score of each file that has been read. A damaged one has none.
    read: HashMap<String, Option<(StageId, u32, u64)>>,
    /// A position among the filters.
    filter: usize,
    is_on_filter: bool,
    is_reading: bool,
    cursor: usize,
}

#[derive(Clone, Copy)]
enum Filter<'a> {
    All,
    Kept,
    Campaign(&'a CampaignId),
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

impl Replays {
    fn summary(&mut self, name: &str, context: &FrameContext) -> Option<&(StageId, u32, u64)> {
        let read =
            || context.recorder.open(name).ok().map(|it| (it.stage.clone(), it.ticks, it.score));
        self.read.entry(name.to_owned()).or_insert_with(read).as_ref()
    }

    /// Draws the filter, and gives the replays that pass it.
    fn filter_ui(&mut self, context: &mut FrameContext, area: Rect) -> Vec<Filed> {
        let content = context.content;
        let campaigns = content.game.all_campaigns().map(Filter::Campaign);
        let filters: Vec<_> = [Filter::All, Filter::Kept].into_iter().chain(campaigns).collect();
        let name = match filters[self.filter % filters.len()] {
            Filter::All => context.word(Word::ReplaysAll),
            Filter::Kept => context.word(Word::ReplaysKept),
            Filter::Campaign(id) => {
                content.campaigns.get(id).map_or("", |it| context.line(&it.name))
            }
        };
        let steps = bare_value_ui(
            context,
            area,
            (context.word(Word::ReplaysFilter), name),
            self.is_on_filter,
        );
        self.filter = around(self.filter, steps, filters.len());
        self.cursor *= usize::from(steps == 0);

        let listed =
            || context.recorder.archive.iter().flat_map(|archive| archive.list()).collect();
        let mut files = self.files.get_or_insert_with(listed).clone();
        self.is_reading = false;
        match filters[self.filter] {
            Filter::All => {}
            Filter::Kept => files.retain(|filed| context.save.is_replay_kept(&filed.name)),
            Filter::Campaign(id) => {
                let unread = files.iter().filter(|filed| !self.read.contains_key(&filed.name));
                for filed in unread.take(READS_PER_FRAME).collect::<Vec<_>>() {
                    self.summary(&filed.name, context);
                    self.is_reading = true;
                }
                let has = |stage| {
                    content.campaigns.get(id).is_some_and(|it| it.stages().any(|own| own == stage))
                };
                files.retain(|filed| matches!(self.read.get(&filed.name), Some(Some((stage, ..))) if has(stage)));
            }
        }
        files
    }

    /// Moves the cursor, which passes through the filter on its way from the last row to the first.
    fn move_cursor(&mut self, context: &mut FrameContext, count: usize) {
        let mut place =
            if self.is_on_filter { count } else { self.cursor.min(count.saturating_sub(1)) };
        context.step_cursor(&mut place, context.steps(Control::Up, Control::Down), count + 1);
        self.is_on_filter = place == count;
        self.cursor = if self.is_on_filter { 0 } else { place };
    }

    fn pager_ui(&mut self, context: &mut FrameContext, area: Rect, count: usize) {
        let (theme, per_page) =
            (context.theme, usize::from(context.theme.screens.replays.rows_per_page));
        let pages = count.div_ceil(per_page);
        if pages > 1 {
            let arrows =
                Rect::from_center_size(area.center(), vec2(theme.layout.row * 4.4, area.height()));
            let keyed =
                if self.is_on_filter { 0 } else { context.steps(Control::Left, Control::Right) };
            let turned = keyed + arrows_ui(context, arrows, context.word(Word::Replays));
            let page = around(self.cursor / per_page, turned, pages);
            let moved = (page * per_page + self.cursor % per_page).min(count - 1);
            context.move_cursor(&mut self.cursor, moved);
            self.is_on_filter &= turned == 0;
            let lettering = Lettering::new(theme.text.body, theme.palette.faint);
            context.canvas.text(&format!("{} / {pages}", page + 1), area, lettering);
        }
    }

    /// Draws a replay's row. Gives its title and its date, if it has been chosen.
    fn row_ui(
        &mut self,
        context: &mut FrameContext,
        area: Rect,
        (index, filed): (usize, &Filed),
    ) -> Option<String> {
        let (theme, style) = (context.theme, &context.theme.screens.replays);
        let (title, figures) = match self.summary(&filed.name, context) {
            Some((stage, ticks, score)) => (
                title_of(stage, context),
                vec![filed.date.clone(), minutes(ticks / Ticks::PER_SECOND), score.to_string()],
            ),
            None => (filed.name.clone(), vec![filed.date.clone()]),
        };
        let mut cursor = if self.is_on_filter { usize::MAX } else { self.cursor };
        let (room, clicked) =
            split_row_ui(context, area, &title, (index, &mut cursor), style.name_share.fraction());
        if cursor == index {
            (self.cursor, self.is_on_filter) = (index, false);
        }
        if context.save.is_replay_kept(&filed.name) {
            let star = Rect::from_center_size(
                area.left_center(),
                Vec2::splat(area.height().min(theme.layout.gap * 3.2)),
            );
            context.canvas.sprite(&theme.pictures.star, star, context.canvas.look());
        }
        for (figure, span) in figures.iter().zip([style.date, style.time, style.score]) {
            let (from, to) = span.edges();
            let column = Rect::from_x_y_ranges(
                room.lerp_inside([from, 0.0]).x..=room.lerp_inside([to, 0.0]).x,
                room.y_range(),
            );
            context.canvas.text(
                figure,
                column,
                Lettering::new(theme.text.small, theme.palette.ink).aligned(Align2::RIGHT_CENTER),
            );
        }
        (clicked || cursor == index && context.confirmed())
            .then(|| format!("{title} · {}", filed.date))
    }
}

/// Where the replays are kept, or in a browser a button that opens a file.
fn folder_ui(context: &mut FrameContext, area: Rect) {
    let theme = context.theme;
    if context.files.is_some() {
        if context
            .side_button(area.shrink2(vec2(area.width() / 5.0, 0.0)), context.word(Word::OpenFile))
        {
            context.files.iter_mut().for_each(|files| files.push(FileRequest::Open));
        }
    } else if let Some(place) = context.recorder.archive.as_ref().map(|archive| archive.place()) {
        let lettering =
            Lettering::new(theme.text.small * theme.text_scales.caption, theme.palette.faint);
        context.canvas.text(
            &context.filled(
                Word::ReplaysFolder,
                &[("folder", &rorocube_schemas::text::literal(&place))],
            ),
            area,
            lettering,
        );
    }
}

impl Screen for Replays {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, inside) = (context.theme, context.sheet(context.word(Word::Replays)));
        let per_page = usize::from(theme.screens.replays.rows_per_page);
        let [pager_height, line] =
            [0.675, 0.825].map(|share| context.tappable(theme.layout.row * share));
        let (filter, rest) = inside.split_top_bottom_at_y(inside.top() + line);
        let rest = rest.with_min_y(rest.top() + theme.layout.gap);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - pager_height - line);
        let (pager, folder) = foot.split_top_bottom_at_y(foot.top() + pager_height);
        folder_ui(context, folder);
        let files = self.filter_ui(context, filter);
        if files.is_empty() && !self.is_reading {
            let word = if self.filter == 0 { Word::ReplaysNone } else { Word::ReplaysNoneHere };
            context.canvas.text(
                context.word(word),
                body,
                Lettering::new(theme.text.body, theme.palette.faint),
            );
        }
        self.move_cursor(context, files.len());
        self.pager_ui(context, pager, files.len());
        let mut chosen = None;
        let shown = files.iter().enumerate().skip(self.cursor / per_page * per_page);
        for (area, row) in context.rows(body, per_page, Align::Min).zip(shown) {
            chosen =
                self.row_ui(context, area, row).map(|title| (row.1.name.clone(), title)).or(chosen);
        }
        if context.leaves() {
            return Some(Go::Back);
        }
        let (name, title) = chosen?;
        context.play(&theme.sounds.menu_ok);
        self.files = None;
        Some(Go::into(ReplayActions::new(name, title)))
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if self.is_reading { RepaintPolicy::Busy } else { RepaintPolicy::Looping }
    }

    fn screen_info(&self) -> ScreenInfo {
        named("replays")
    }
}
