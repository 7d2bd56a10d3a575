//! Picking a character.

use egui::{Color32, Rect, vec2};
use rorocube_schemas::{
    Content,
    model::{CampaignId, Character, CharacterId, Control, CueId, Occasion, Pose, Word},
};

use super::{Go, Screen, named};
use crate::{
    Whereabouts, flow,
    paint::{Lettering, rect},
    scene::{Scene, columns},
};

pub(crate) struct CastSelect {
    campaign: CampaignId,
    cursor: usize,
    /// Seconds since the choice was made.
    chosen: Option<f32>,
    /// Whether it waits for a press even after a choice, since a designer is looking at it.
    lingers: bool,
}

impl CastSelect {
    pub fn new(campaign: CampaignId) -> Self {
        Self { campaign, cursor: 0, chosen: None, lingers: false }
    }

    /// With the cursor on someone, in a campaign where the player picks.
    pub fn at(character: &CharacterId, chosen: bool, content: &Content) -> Option<Self> {
        let campaigns = &content.game.campaigns;
        let campaign = campaigns.iter().find(|id| content.campaigns[*id].player.is_none());
        Some(Self {
            campaign: campaign.or(campaigns.first())?.clone(),
            cursor: content.game.cast.iter().position(|id| id == character)?,
            chosen: chosen.then_some(0.0),
            lingers: chosen,
        })
    }

    fn first_opponent<'a>(&self, content: &'a Content) -> Option<&'a Character> {
        let stage = content.stages.get(content.campaigns.get(&self.campaign)?.stages().next()?)?;
        content
            .characters
            .get(&stage.stage.opponent.as_ref()?.character)
            .map(|character| &**character)
    }

    /// Draws the row of cards, and tells whether one was clicked.
    fn cards_ui(&mut self, scene: &mut Scene, cast: &[&Character]) -> bool {
        let (theme, mut clicked) = (scene.theme, false);
        for (index, (card, character)) in
            columns(rect(theme.layout.cast.cards), cast.len(), theme.layout.gap)
                .zip(cast)
                .enumerate()
        {
            let touch = scene.touch(card, scene.line(&character.name));
            if (touch.pointed || touch.clicked) && self.chosen.is_none() {
                scene.move_cursor(&mut self.cursor, index);
                clicked |= touch.clicked;
            }
            let focused = index == self.cursor;
            scene.face(card, focused);
            let (window, plate) =
                card.shrink(theme.layout.gap / 2.0).split_top_bottom_at_fraction(0.75);
            // The whole figure, of which the window shows the head and shoulders.
            let figure = Rect::from_min_size(
                window.center_top() - vec2(window.height() * 0.64, 0.0),
                vec2(1.28, 1.6) * window.height(),
            );
            let look = if focused {
                scene.canvas.look()
            } else {
                scene.canvas.look().at(0.0).tinted(Color32::from_gray(225))
            };
            scene.canvas.clipped(window.with_max_y(plate.center().y), |canvas| {
                canvas.sprite(&character.poses[Pose::Idle], figure, look)
            });
            scene.name_plate(character, plate);
        }
        clicked
    }
}

impl Screen for CastSelect {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme, layout) = (scene.content, scene.theme, &scene.theme.layout.cast);
        let cast: Vec<_> = content
            .game
            .cast
            .iter()
            .filter_map(|id| content.characters.get(id).map(|character| &**character))
            .collect();
        let steps =
            if self.chosen.is_none() { scene.steps(Control::Left, Control::Right) } else { 0 };
        scene.step_cursor(&mut self.cursor, steps, cast.len());
        let character = *cast.get(self.cursor)?;

        scene.canvas.background(&character.background);
        scene.heading(scene.word(Word::CastHeading));
        let opponent = self.first_opponent(content);
        let (pose, look) = self.chosen.map_or((Pose::Idle, scene.canvas.look()), |age| {
            (Pose::Excited, scene.canvas.look().at(age))
        });
        scene.canvas.sprite(
            &character.poses[pose],
            rect(if opponent.is_some() { layout.player } else { layout.alone }),
            look,
        );
        if let Some(opponent) = opponent {
            scene.canvas.sprite(
                &opponent.poses[Pose::Idle],
                rect(layout.opponent),
                scene.canvas.look().mirrored(true),
            );
            let lettering =
                Lettering::new(theme.text.banner, theme.palette.accent).outlined(theme.palette.ink);
            scene.canvas.text(scene.word(Word::CastVersus), rect(layout.alone), lettering);
        }
        match character.line(Occasion::Chosen, 0).filter(|_| self.chosen.is_some()) {
            Some(shout) => scene.bubble(scene.line(shout), rect(layout.about), theme.text.body),
            None => {
                scene.note(scene.line(&character.about), rect(layout.about), theme.text.small * 1.1)
            }
        }
        let confirmed = self.cards_ui(scene, &cast) || scene.confirmed();
        if scene.leaves() {
            return self.chosen.take().is_none().then_some(Go::Back);
        }
        let Some(age) = &mut self.chosen else {
            self.chosen = confirmed.then_some(0.0);
            return None;
        };
        *age += scene.seconds;
        let done = confirmed || !self.lingers && *age >= theme.timing.chosen_ms.seconds();
        done.then(|| {
            Go::onward(flow::start_as(&self.campaign, &content.game.cast[self.cursor], content))
        })
    }

    fn whereabouts(&self) -> Whereabouts {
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
