//! Picking a stage: a row for each chapter.

use egui::{Align, Align2, Rect, TouchPhase, Vec2, vec2};
use rorocube_schemas::{
    Content,
    model::{Campaign, CampaignId, CharacterId, Control, StageId, Word},
};
use rorocube_story::{Facts, Setting};

use super::{Go, Screen, hud::number_ui, named, stars};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow::Then,
    journey::Journey,
    paint::{Lettering, color},
    widgets::columns,
};

pub(crate) struct StageSelect {
    campaign: CampaignId,
    player: CharacterId,
    chapter: usize,
    position: usize,
    /// The first chapter and position in view.
    scroll: (usize, usize),
    /// The fraction of a row that the mouse wheel has scrolled, kept until it adds up to a whole row.
    wheel: f32,
}

impl StageSelect {
    pub fn new(campaign: CampaignId, player: CharacterId, chapter: usize) -> Self {
        Self { campaign, player, chapter, position: 0, scroll: (0, 0), wheel: 0.0 }
    }

    fn is_open(&self, context: &FrameContext, campaign: &Campaign, place: (usize, usize)) -> bool {
        let setting = Setting {
            campaign: Some(self.campaign.clone()),
            stage: None,
            player: self.player.clone(),
        };
        Facts::new(context.content, &context.save.progress, &setting).is_open(campaign, place)
    }

    /// Draws an arrow at each edge of the list beyond which there is more. Clicking it moves the cursor there.
    fn more_ui(&mut self, context: &mut FrameContext, inside: Rect, campaign: &Campaign) {
        let style = &context.theme.screens.stage_select;
        let size = context.theme.layout.row * 0.6;
        let (top, left) = self.scroll;
        let (below, right) =
            (top + usize::from(style.chapters_shown), left + usize::from(style.max_columns));
        let mut shown = campaign.chapters.iter().enumerate().take(below).skip(top);
        let longer = shown
            .find(|(_, chapter)| chapter.stages.len() > right)
            .map(|(index, _)| (index, right));
        let ends = [
            (top.checked_sub(1).map(|above| (above, 0)), inside.center_top(), -Vec2::Y),
            (
                (below < campaign.chapters.len()).then_some((below, 0)),
                inside.center_bottom(),
                Vec2::Y,
            ),
            (
                left.checked_sub(1).map(|before| (self.chapter, before)),
                inside.left_center(),
                -Vec2::X,
            ),
            (longer, inside.right_center(), Vec2::X),
        ];
        for (place, edge, way) in ends {
            let Some((chapter, position)) = place else { continue };
            let area = Rect::from_center_size(edge + way * size * 0.6, Vec2::splat(size));
            let look = context.canvas.look().turned(way.angle().to_degrees());
            context.canvas.sprite(&context.theme.pictures.arrow, area, look);
            let reach = way.abs() * context.tappable(size) + way.rot90().abs() * size * 3.0;
            if context
                .pointer_response(
                    Rect::from_center_size(area.center(), reach),
                    context.word(Word::Continue),
                )
                .clicked
            {
                context.move_cursor(&mut self.chapter, chapter);
                context.move_cursor(&mut self.position, position);
            }
        }
    }

    /// A finger that has been drawn across the list takes the cursor to the next page that way.
    fn follow_swipes(&mut self, context: &FrameContext, campaign: &Campaign) {
        let style = &context.theme.screens.stage_select;
        for contact in context.pointers.changes.iter().filter(|it| it.phase == TouchPhase::End) {
            let moved = contact.moved() / context.canvas.to_screen.scaling;
            let paged = |first: usize, shown: u8, by: f32| match by < 0.0 {
                true => first + 2 * usize::from(shown) - 1,
                false => first.saturating_sub(shown.into()),
            };
            if moved.abs().max_elem() < context.theme.layout.row {
                continue;
            } else if moved.y.abs() > moved.x.abs() {
                self.chapter = paged(self.scroll.0, style.chapters_shown, moved.y)
                    .min(campaign.chapters.len() - 1);
            } else {
                self.position = paged(self.scroll.1, style.max_columns, moved.x);
            }
        }
    }

    fn move_cursor(&mut self, context: &mut FrameContext, campaign: &Campaign) {
        context.step_cursor(
            &mut self.chapter,
            context.steps(Control::Up, Control::Down),
            campaign.chapters.len(),
        );
        context.step_cursor(
            &mut self.position,
            context.steps(Control::Left, Control::Right),
            campaign.chapters[self.chapter].stages.len(),
        );
        self.wheel -=
            context.ui.input(|input| input.smooth_scroll_delta.y) / context.theme.layout.row;
        self.chapter = self
            .chapter
            .saturating_add_signed(self.wheel as isize)
            .min(campaign.chapters.len() - 1);
        self.wheel = self.wheel.fract();
        let keep_in_view = |first: usize, cursor: usize, shown: usize| {
            first.clamp((cursor + 1).saturating_sub(shown), cursor)
        };
        let style = &context.theme.screens.stage_select;
        self.scroll = (
            keep_in_view(self.scroll.0, self.chapter, usize::from(style.chapters_shown)),
            keep_in_view(self.scroll.1, self.position, usize::from(style.max_columns)),
        );
    }
}

impl Screen for StageSelect {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        let campaign = content.campaigns.get(&self.campaign)?;
        let inside = context.sheet(context.line(&campaign.name)).shrink(theme.layout.gap);
        self.follow_swipes(context, campaign);
        self.move_cursor(context, campaign);

        let mut chosen = context.confirmed();
        let style = &theme.screens.stage_select;
        let (shown, most) = (usize::from(style.chapters_shown), usize::from(style.max_columns));
        let widest = campaign
            .chapters
            .iter()
            .map(|chapter| chapter.stages.len())
            .max()
            .unwrap_or(1)
            .clamp(usize::from(style.min_columns).min(most), most);
        let pitch = (inside.height() + theme.layout.gap) / shown as f32;
        for (row, (index, chapter)) in
            campaign.chapters.iter().enumerate().skip(self.scroll.0).take(shown).enumerate()
        {
            let area = Rect::from_min_size(
                inside.min + vec2(0.0, pitch * row as f32),
                vec2(inside.width(), pitch - theme.layout.gap),
            );
            let (name, stages) = match style.name_above {
                true => {
                    let (name, stages) =
                        area.split_top_bottom_at_fraction(style.name_share.fraction());
                    (name.with_max_y(stars_area(stages).top()), stages)
                }
                false => area.split_left_right_at_fraction(style.name_share.fraction()),
            };
            let ink = if self.is_open(context, campaign, (index, 0)) {
                theme.palette.ink
            } else {
                theme.palette.faint
            };
            context.canvas.text(
                context.line(&chapter.name),
                name,
                Lettering::new(theme.text.body * theme.text_scales.subheading, ink)
                    .aligned(Align2::LEFT_CENTER),
            );
            for (card, (position, stage)) in columns(stages, widest, theme.layout.gap)
                .zip(chapter.stages.iter().enumerate().skip(self.scroll.1))
            {
                let pointer = context.pointer_response(card, &stage.0);
                if pointer.pointed || pointer.clicked {
                    context.move_cursor(&mut self.chapter, index);
                    context.move_cursor(&mut self.position, position);
                }
                chosen |= pointer.clicked;
                let is_open = self.is_open(context, campaign, (index, position));
                card_ui(
                    context,
                    card,
                    stage,
                    is_open,
                    (index, position) == (self.chapter, self.position),
                );
            }
        }
        self.more_ui(context, inside, campaign);
        if context.leaves() {
            return Some(Go::Back);
        }
        let stage = campaign.chapters[self.chapter].stages.get(self.position).filter(|_| chosen)?;
        let is_open = self.is_open(context, campaign, (self.chapter, self.position));
        context.play(if is_open { &theme.sounds.menu_ok } else { &theme.sounds.refuse });
        let journey = Journey::new(Some(&self.campaign), stage, &self.player);
        is_open.then(|| Go::Into(journey.screen(Then::Stage, content)))
    }

    fn screen_info(&self) -> ScreenInfo {
        named("stage-select")
    }

    fn reload(&mut self, content: &Content) -> bool {
        content.campaigns.contains_key(&self.campaign)
            && content.characters.contains_key(&self.player)
    }
}

/// A card's stars stand on its top edge, and mostly above it.
fn stars_area(card: Rect) -> Rect {
    let size = card.size().min_elem() / 3.6;
    Rect::from_center_size(card.center_top() - vec2(0.0, size / 8.0), vec2(card.width(), size))
}

fn card_ui(context: &mut FrameContext, card: Rect, id: &StageId, is_open: bool, focused: bool) {
    let (theme, Some(stage)) = (context.theme, context.content.stages.get(id)) else { return };
    let (pictures, inside) = (
        &theme.pictures,
        card.shrink(card.size().min_elem() / 7.0).translate(vec2(0.0, -card.height() / 24.0)),
    );
    if !is_open {
        let style = &theme.screens.stage_select;
        let opacity = if focused { 1.0 } else { style.locked_opacity.fraction() };
        let face = if focused { &pictures.focused_button } else { &pictures.button };
        context.canvas.stretch(
            face,
            card,
            context.canvas.look().tinted(color(style.locked_tint)).faded(opacity),
        );
        return context.canvas.sprite(
            &pictures.lock,
            inside.shrink(inside.height() / 6.0),
            context.canvas.look().faded(0.75),
        );
    }
    context.face(card, focused);
    let best = if stage.stage.puzzle.is_some() {
        0
    } else {
        context.save.best(context.content, id, &context.save.mode(context.content))
    };
    let (top, bottom) = inside.split_top_bottom_at_fraction(if best > 0 { 0.62 } else { 1.0 });
    if !stage.stage.number.is_empty() {
        let digits =
            Rect::from_center_size(top.center(), vec2(top.width(), inside.height() * 0.62));
        number_ui(context, &stage.stage.number, digits, Align::Center, context.canvas.look());
    } else {
        context.canvas.text(
            context.line(&stage.stage.name),
            top,
            Lettering::new(theme.text.small, theme.palette.ink),
        );
    }
    if best > 0 {
        context.canvas.text(
            &format!("{} {best}", context.word(Word::Best)),
            bottom,
            Lettering::new(theme.text.small * theme.text_scales.footnote, theme.palette.ink),
        );
    }
    if !stage.stage.stars.is_empty() {
        let (lit, area) = (context.save.progress.stars_of(context.content, id), stars_area(card));
        stars::row_ui(context, area.center(), area.height(), (lit, stage.stage.stars.len()));
    } else if context.save.progress.won.contains(id) {
        let corner = card.right_top() + vec2(-1.0, 1.0) * card.height() / 7.0;
        context.canvas.sprite(
            if context.save.has_met_par(context.content, id) {
                &pictures.medal
            } else {
                &pictures.star
            },
            Rect::from_center_size(corner, Vec2::splat(card.size().min_elem() / 2.2)),
            context.canvas.look(),
        );
    }
}
