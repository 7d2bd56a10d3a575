//! Picking a character.

use egui::{Rect, vec2};
use rorocube_schemas::{
    Content,
    model::{CampaignId, Character, CharacterId, Control, CueId, LocalId, Occasion, Pose, Word},
};
use rorocube_story::Setting;

use super::{Go, Screen, named};
use crate::{
    Device, ScreenInfo,
    context::FrameContext,
    flow,
    paint::{Lettering, color, rect},
    speech::own_line,
    widgets::cells,
};

pub(crate) struct CastSelect {
    campaign: CampaignId,
    cursor: usize,
    /// Seconds since the choice was made.
    chosen: Option<f32>,
    /// Whether the screen waits for a press after a choice, instead of moving on by itself. The
    /// editor's preview sets this, so that a designer can look at the chosen character.
    lingers: bool,
    /// What the chosen character says.
    shout: Option<LocalId>,
}

fn first_opponent<'a>(campaign: &CampaignId, content: &'a Content) -> Option<&'a CharacterId> {
    let stage = content.stages.get(content.campaigns.get(campaign)?.stages().next()?)?;
    Some(&stage.stage.opponent.as_ref()?.character)
}

impl CastSelect {
    /// The cursor starts on someone other than the first opponent, so that the two sides look different.
    pub fn new(campaign: CampaignId, content: &Content) -> Self {
        let opponent = first_opponent(&campaign, content);
        let cursor = content.game.cast.iter().position(|id| Some(id) != opponent).unwrap_or(0);
        Self { campaign, cursor, chosen: None, lingers: false, shout: None }
    }

    /// Opens the screen with the cursor on `character`, already picked and saying it if there is a `shout`. It uses the
    /// first campaign that lets the player pick, or else the first of all.
    pub fn at(character: &CharacterId, shout: Option<LocalId>, content: &Content) -> Option<Self> {
        let campaigns = &content.game.campaigns;
        let campaign = campaigns.iter().find(|id| content.campaigns[*id].player.is_none());
        Some(Self {
            campaign: campaign.or(campaigns.first())?.clone(),
            cursor: content.game.cast.iter().position(|id| id == character)?,
            chosen: shout.is_some().then_some(0.0),
            lingers: shout.is_some(),
            shout,
        })
    }

    /// Draws the row of cards, and tells whether one was clicked.
    fn cards_ui(&mut self, context: &mut FrameContext, cast: &[&Character]) -> bool {
        let (theme, mut clicked) = (context.theme, false);
        let style = &theme.screens.characters;
        // A small cast's cards are not stretched across the whole screen.
        let (room, rows) = (
            rect(theme.layout.cast.cards),
            usize::from(style.card_rows).clamp(1, cast.len().max(1)),
        );
        let width = room.height() / rows as f32
            * style.card_figure_width
            * cast.len().div_ceil(rows) as f32;
        let room =
            Rect::from_center_size(room.center(), vec2(width.min(room.width()), room.height()));
        for (index, (card, character)) in
            cells(room, cast.len(), style.card_rows, theme.layout.gap).zip(cast).enumerate()
        {
            let pointer = context.pointer_response(card, context.line(&character.name));
            if (pointer.pointed || pointer.clicked) && self.chosen.is_none() {
                // A finger cannot hover, so its first tap only shows who this is.
                let is_touch = context.device == Device::Touch;
                clicked |= pointer.clicked && (!is_touch || index == self.cursor);
                if pointer.clicked || !is_touch {
                    context.move_cursor(&mut self.cursor, index);
                }
            }
            let focused = index == self.cursor;
            context.face(card, focused);
            let (window, plate) = card
                .shrink(theme.layout.gap / 2.0)
                .split_top_bottom_at_fraction(style.card_portrait_share.fraction());
            // The character is drawn larger than the card and clipped, so that only the head and
            // shoulders show.
            let size = vec2(style.card_figure_width, style.card_figure_height) * window.height();
            let figure = Rect::from_min_size(window.center_top() - vec2(size.x / 2.0, 0.0), size);
            let look = if focused {
                context.canvas.look()
            } else {
                context.canvas.look().at(0.0).tinted(color(style.card_tint))
            };
            context.canvas.clipped(window.with_max_y(plate.center().y), |canvas| {
                canvas.sprite(&character.poses[Pose::Idle], figure, look)
            });
            context.name_plate(character, plate);
        }
        clicked
    }
}

impl Screen for CastSelect {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, layout) = (context.content, context.theme, &context.theme.layout.cast);
        let cast: Vec<_> = content
            .game
            .cast
            .iter()
            .filter_map(|id| content.characters.get(id).map(|character| &**character))
            .collect();
        let steps =
            if self.chosen.is_none() { context.steps(Control::Left, Control::Right) } else { 0 };
        context.step_cursor(&mut self.cursor, steps, cast.len());
        let character = *cast.get(self.cursor)?;

        context.canvas.background(&character.background);
        context.heading(context.word(Word::CastHeading));
        let opponent =
            first_opponent(&self.campaign, content).and_then(|id| content.characters.get(id));
        let (pose, look) = self.chosen.map_or((Pose::Idle, context.canvas.look()), |age| {
            (Pose::Excited, context.canvas.look().at(age))
        });
        context.canvas.sprite(
            &character.poses[pose],
            rect(if opponent.is_some() { layout.player } else { layout.alone }),
            look,
        );
        if let Some(opponent) = opponent {
            context.canvas.sprite(
                &opponent.poses[Pose::Idle],
                rect(layout.opponent),
                context.canvas.look().mirrored(opponent.is_mirrored(true)),
            );
            let lettering =
                Lettering::new(theme.text.banner, theme.palette.accent).outlined(theme.palette.ink);
            context.canvas.text(context.word(Word::CastVersus), rect(layout.alone), lettering);
        }
        let player = content.game.cast.get(self.cursor)?.clone();
        let setting = Setting { campaign: Some(self.campaign.clone()), stage: None, player };
        match own_line(character, &self.shout).filter(|_| self.chosen.is_some()) {
            Some(shout) => {
                let speech = context.speech(shout, &setting, 0);
                context.speech_bubble(&speech, rect(layout.about), theme.text.body)
            }
            None => context.note(
                context.line(&character.about),
                rect(layout.about),
                theme.text.small * theme.text_scales.remark,
            ),
        }
        let confirmed = self.cards_ui(context, &cast) || context.confirmed();
        if context.leaves() {
            return self.chosen.take().is_none().then_some(Go::Back);
        }
        let Some(age) = &mut self.chosen else {
            self.chosen = confirmed.then_some(0.0);
            self.shout = self
                .chosen
                .and_then(|_| context.next_line(&setting.player, Occasion::Chosen, &setting));
            return None;
        };
        *age += context.seconds;
        let done = confirmed || !self.lingers && *age >= theme.timing.chosen_ms.seconds();
        done.then(|| {
            Go::onward(
                flow::start_as(
                    &self.campaign,
                    &content.game.cast[self.cursor],
                    content,
                    &context.save,
                ),
                content,
            )
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        named("cast-select")
    }

    fn reload(&mut self, content: &Content) -> bool {
        content.campaigns.contains_key(&self.campaign)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        let sounds = &content.theme.sounds;
        Some(Some(if self.chosen.is_some() { &sounds.chosen } else { &sounds.select }))
    }
}
