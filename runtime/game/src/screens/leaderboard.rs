//! Each campaign's best results, at each pace and difficulty.

use egui::{Align, Align2, Rect, vec2};
use rorocube_schemas::{
    Content,
    model::{CampaignId, ColumnSpan, Control, Pose, Word},
};

use super::{
    Go, Screen, Viewer,
    chooser::difficulty_name,
    named,
    rows::{around, backing_ui, bare_value_ui},
};
use crate::{
    ScreenInfo,
    context::FrameContext,
    journey::Journey,
    mode::Mode,
    paint::Lettering,
    save::{Entry, has_paces},
    widgets::cells,
    words::minutes,
};

#[derive(Clone)]
pub(crate) struct Leaderboard {
    campaign: CampaignId,
    /// In place of the player's own.
    mode: Option<Mode>,
    /// The game that has just been played.
    latest: Option<Entry>,
    /// A position among the choosers, and then the rows. While it is `None`, confirming leaves the screen.
    cursor: Option<usize>,
    /// A journey to go on with, after a win.
    then: Option<Journey>,
}

/// The campaigns that have a leaderboard.
pub(crate) fn ranked(content: &Content) -> Vec<&CampaignId> {
    let campaigns = content.game.all_campaigns();
    campaigns.filter(|id| content.campaigns.get(*id).is_some_and(|it| it.leaderboard)).collect()
}

/// Each pace and difficulty at which a campaign has a board of its own.
fn modes(content: &Content, campaign: &CampaignId) -> Vec<Mode> {
    let paces = if has_paces(content, campaign) { content.game.paces.len() } else { 1 };
    let at_each_pace = |difficulty| {
        (0..paces).map(move |pace| Mode { pace, difficulty: Clone::clone(&difficulty) })
    };
    content.game.difficulty_ids().into_iter().flat_map(at_each_pace).collect()
}

impl Leaderboard {
    pub fn of(campaign: CampaignId) -> Self {
        Self { campaign, mode: None, latest: None, cursor: None, then: None }
    }

    /// With the row of the game that has just been played lit, if it has one.
    pub(super) fn after(
        campaign: CampaignId,
        mode: Mode,
        latest: Entry,
        then: Option<Journey>,
    ) -> Self {
        Self { mode: Some(mode), latest: Some(latest), then, ..Self::of(campaign) }
    }

    fn mode(&self, context: &FrameContext) -> Mode {
        let mode = self.mode.clone().unwrap_or_else(|| context.save.mode(context.content));
        Mode {
            pace: if has_paces(context.content, &self.campaign) { mode.pace } else { 0 },
            ..mode
        }
    }

    /// Draws the choosers of the campaign and of the mode, where there is a choice. Gives their number, and the room
    /// under them.
    fn choosers_ui(&mut self, context: &mut FrameContext, inside: Rect) -> (usize, Rect) {
        let (content, gap, mode) = (context.content, context.theme.layout.gap, self.mode(context));
        let (campaigns, modes) = (ranked(content), modes(content, &self.campaign));
        let count = usize::from(campaigns.len() > 1) + usize::from(modes.len() > 1);
        let rows = if inside.width() > inside.height() { count.min(1) } else { count };
        let pitch = context.tappable(context.theme.layout.row * 0.85) + gap;
        let (top, rest) = inside.split_top_bottom_at_y(inside.top() + pitch * rows as f32);
        let mut areas =
            cells(top.with_max_y(top.bottom() - gap), count, rows as u8, gap).enumerate();
        let cursor = self.cursor;
        let mut chooser_ui = |context: &mut FrameContext, word, value: &str| {
            let Some((index, area)) = areas.next() else { return 0 };
            // Left and right work the first chooser from anywhere in the list.
            let is_elsewhere = index == 0 && cursor.is_none_or(|it| it >= count);
            let keyed = context.steps(Control::Left, Control::Right) * isize::from(is_elsewhere);
            keyed + bare_value_ui(context, area, (context.word(word), value), cursor == Some(index))
        };
        if campaigns.len() > 1 {
            let name =
                content.campaigns.get(&self.campaign).map_or("", |it| context.line(&it.name));
            let steps = chooser_ui(context, Word::Leaderboard, name);
            let position = campaigns.iter().position(|id| **id == self.campaign).unwrap_or(0);
            self.campaign = campaigns[around(position, steps, campaigns.len())].clone();
        }
        if modes.len() > 1 {
            let pace =
                content.game.paces.get(mode.pace).filter(|_| modes.iter().any(|it| it.pace > 0));
            let names = [
                difficulty_name(context, &mode.difficulty),
                pace.map_or("", |it| context.line(&it.name)),
            ];
            let name = Vec::from_iter(names.into_iter().filter(|it| !it.is_empty())).join(" · ");
            let steps = chooser_ui(context, Word::Difficulty, &name);
            if steps != 0 {
                let position = modes.iter().position(|it| *it == mode).unwrap_or(0);
                self.mode = Some(modes[around(position, steps, modes.len())].clone());
            }
        }
        (count, rest)
    }
}

fn row_ui(context: &mut FrameContext, row: Rect, rank: usize, entry: Option<&Entry>) {
    let (theme, style) = (context.theme, &context.theme.screens.leaderboard);
    let part = |column: ColumnSpan| {
        let (from, to) = column.edges();
        Rect::from_x_y_ranges(
            row.left() + row.width() * from..=row.left() + row.width() * to,
            row.y_range(),
        )
    };
    let inset = |column| part(column).shrink2(vec2(0.0, row.height() / 7.0));
    let look = context.canvas.look().at(0.0);
    let opacity = if entry.is_some() { 1.0 } else { style.empty_opacity.fraction() };
    context.canvas.digits(
        &(rank + 1).to_string(),
        inset(style.place),
        Align::Center,
        look.faded(opacity),
    );
    let Some(entry) = entry else { return };
    if entry.replay.is_some() {
        context.canvas.sprite(&theme.pictures.arrow, inset(style.arrow), look);
    }
    let character = context.content.characters.get(&entry.character);
    if let Some(character) = character {
        let head = part(style.portrait);
        let figure = head.with_max_y(head.top() + head.height() * style.figure_height);
        context
            .canvas
            .clipped(head, |canvas| canvas.sprite(&character.poses[Pose::Idle], figure, look));
    }
    let lettering = |size, ink| Lettering::new(size, ink).aligned(Align2::LEFT_CENTER);
    let name =
        entry.name.as_deref().or(character.map(|it| context.line(&it.name))).unwrap_or_default();
    let (above, below) =
        part(style.name).split_top_bottom_at_fraction(if entry.date.is_some() { 0.6 } else { 1.0 });
    context.canvas.text(
        name,
        above,
        lettering(theme.text.body * theme.text_scales.list, theme.palette.ink),
    );
    if let Some(date) = &entry.date {
        context.canvas.text(
            date,
            below,
            lettering(theme.text.small * theme.text_scales.caption, theme.palette.faint),
        );
    }
    let level = format!("{} {}", context.word(Word::Level), entry.level);
    for (figure, column) in [(level, style.level), (minutes(entry.seconds), style.time)] {
        context.canvas.text(
            &figure,
            part(column),
            lettering(theme.text.small, theme.palette.faint),
        );
    }
    context.canvas.digits(&entry.score.to_string(), inset(style.score), Align::Max, look);
}

impl Screen for Leaderboard {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let content = context.content;
        let inside = context.sheet(context.word(Word::Leaderboard));
        let (choosers, list) = self.choosers_ui(context, inside);
        let entries = context.save.leaderboard(content, &self.campaign, &self.mode(context));
        let latest = self
            .latest
            .as_ref()
            .and_then(|own| entries.iter().rposition(|it| it.is_same_game(own)));
        let steps = context.steps(Control::Up, Control::Down);
        if steps != 0 || self.cursor.is_some() {
            // The first press only shows the cursor.
            let steps = steps * isize::from(self.cursor.is_some());
            let cursor = self.cursor.get_or_insert(choosers + latest.unwrap_or(0));
            context.step_cursor(cursor, steps, choosers + entries.len());
        }
        let pointed = self.cursor.and_then(|it| it.checked_sub(choosers));
        let mut chosen = pointed.filter(|_| context.confirmed());
        for (rank, row) in
            context.rows(list, content.game.leaderboard_rows as usize, Align::Center).enumerate()
        {
            backing_ui(
                context,
                row,
                Some(rank) == if self.cursor.is_some() { pointed } else { latest },
            );
            row_ui(context, row, rank, entries.get(rank));
            if rank < entries.len() {
                let pointer = context
                    .pointer_response(row, &format!("{} {}", context.word(Word::Watch), rank + 1));
                self.cursor = pointer.pointed.then_some(choosers + rank).or(self.cursor);
                chosen = pointer.clicked.then_some(rank).or(chosen);
            }
        }
        if let Some(name) = chosen.and_then(|rank| entries.get(rank)?.replay.as_ref()) {
            return Viewer::open(name, context);
        }
        let is_on_chooser = self.cursor.is_some_and(|it| it < choosers);
        (context.leaves() || context.confirmed() && !is_on_chooser).then(|| {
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
