//! A campaign's map: the way that a climb has come, or the places that a player picks from.

use egui::{Align, Color32, Pos2, Rect, Vec2, vec2};
use rorocube_schemas::{
    Content,
    model::{Campaign, CampaignId, CharacterId, Control, MapPlace, Pose, StageId, Word},
};
use rorocube_story::{Facts, Setting, key_stage};

use super::{Go, Screen, hud::number_ui, stars};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow::{Then, map_of},
    journey::Journey,
    paint::{Lettering, color, rect},
};

pub(crate) struct MapScreen {
    campaign: Option<CampaignId>,
    player: CharacterId,
    /// Where a climb has got to. With none, the player picks.
    climb: Option<Journey>,
    cursor: usize,
}

/// A stage as the map shows it.
struct Stop<'a> {
    id: &'a StageId,
    place: &'a MapPlace,
    center: Pos2,
    /// The stages that roads lead here from.
    from: Vec<&'a StageId>,
    is_open: bool,
    is_won: bool,
}

impl MapScreen {
    pub fn picking(campaign: CampaignId, player: CharacterId) -> Self {
        Self { campaign: Some(campaign), player, climb: None, cursor: 0 }
    }

    pub fn climbing(journey: Journey) -> Self {
        Self {
            campaign: journey.campaign.clone(),
            player: journey.player.clone(),
            climb: Some(journey),
            cursor: 0,
        }
    }

    fn stops<'a>(
        &self,
        context: &FrameContext<'a>,
        campaign: &'a Campaign,
    ) -> Option<Vec<Stop<'a>>> {
        let (content, map, area) =
            (context.content, map_of(campaign)?, rect(context.theme.screens.story.map));
        let setting =
            Setting { campaign: self.campaign.clone(), stage: None, player: self.player.clone() };
        let (facts, mut stops) =
            (Facts::new(content, &context.save.progress, &setting), Vec::<Stop>::new());
        let mut is_behind = true;
        for (index, chapter) in campaign.chapters.iter().enumerate() {
            for (position, id) in chapter.stages.iter().enumerate() {
                let is_next = self.climb.as_ref().map(|climb| climb.stage == *id);
                is_behind &= is_next != Some(true);
                let (place, is_won) =
                    (&map.places[id], is_behind && context.save.progress.won.contains(id));
                let key = key_stage(content, campaign, (index, position))
                    .filter(|_| self.climb.is_none());
                let usual =
                    key.or(stops.last().map(|stop| stop.id)).filter(|_| place.from.is_empty());
                stops.push(Stop {
                    id,
                    place,
                    center: area.lerp_inside(vec2(place.at.0.fraction(), place.at.1.fraction())),
                    from: place.from.iter().chain(usual).collect(),
                    is_open: is_next.map_or_else(
                        || facts.is_open(campaign, (index, position)),
                        |it| it || is_won,
                    ),
                    is_won,
                });
            }
        }
        Some(stops)
    }
}

impl Screen for MapScreen {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, style) =
            (context.content, context.theme, &context.theme.screens.story);
        let campaign = content.campaigns.get(self.campaign.as_ref()?)?;
        let stops = self.stops(context, campaign)?;
        context.canvas.background(&campaign.map.as_ref()?.background);
        context.heading(context.line(&campaign.name));
        prizes_ui(context, &stops);
        roads_ui(context, &stops);

        let steps = context.steps(Control::Left, Control::Right)
            + context.steps(Control::Up, Control::Down);
        match &self.climb {
            Some(climb) => self.cursor = stops.iter().position(|stop| *stop.id == climb.stage)?,
            None => context.step_cursor(&mut self.cursor, steps, stops.len()),
        }
        let mut is_chosen = context.confirmed();
        for (index, stop) in stops.iter().enumerate() {
            let area = Rect::from_center_size(stop.center, Vec2::splat(style.place_size));
            let pointer = context.pointer_response(area, &stop.id.0);
            if self.climb.is_none() && (pointer.pointed || pointer.clicked) {
                context.move_cursor(&mut self.cursor, index);
            }
            is_chosen |= pointer.clicked && index == self.cursor;
            stop_ui(context, stop, area, index == self.cursor);
        }
        let stop = &stops[self.cursor];
        let name = context.line(&content.stages.get(stop.id)?.stage.name);
        let caption = format!(
            "{name} · {}",
            context.word(if stop.is_open { Word::MapGo } else { Word::MapClosed })
        );
        is_chosen |= context.button(rect(style.map_caption), &caption, stop.is_open).clicked;
        if context.leaves() {
            return Some(Go::Back);
        }
        is_chosen.then(|| {
            context.play(if stop.is_open { &theme.sounds.menu_ok } else { &theme.sounds.refuse })
        })?;
        match self.climb.clone() {
            Some(climb) => Some(Go::Instead(climb.screen(Then::Scene(0), content))),
            None => {
                let journey = Journey::new(self.campaign.as_ref(), stop.id, &self.player);
                stop.is_open.then(|| Go::Into(journey.screen(Then::Scene(0), content)))
            }
        }
    }

    fn screen_info(&self) -> ScreenInfo {
        ScreenInfo {
            screen: "map",
            stage: self.climb.as_ref().map(|climb| climb.stage.clone()),
            page: None,
        }
    }

    fn reload(&mut self, content: &Content) -> bool {
        let campaign = self.campaign.as_ref().and_then(|id| content.campaigns.get(id));
        content.characters.contains_key(&self.player)
            && campaign.is_some_and(|campaign| {
                map_of(campaign).is_some()
                    && self.climb.iter().all(|climb| campaign.stages().any(|id| *id == climb.stage))
            })
    }
}

/// The prizes in a row under the heading, with those still to win in shadow.
fn prizes_ui(context: &mut FrameContext, stops: &[Stop]) {
    let (theme, heading) = (context.theme, rect(context.theme.layout.page.heading));
    let prizes = Vec::from_iter(
        stops.iter().filter_map(|stop| Some((stop.place.prize.as_ref()?, stop.is_won))),
    );
    let size = (theme.layout.row * 0.8).min(heading.width() / prizes.len().max(1) as f32);
    let row = Rect::from_center_size(
        heading.center_bottom() + vec2(0.0, size * 0.65),
        vec2(size * prizes.len() as f32, size),
    );
    if !prizes.is_empty() {
        context.canvas.panel(
            &theme.pictures.dark_panel,
            row.expand2(vec2(theme.layout.gap * 1.5, theme.layout.gap / 2.0)),
        );
    }
    for (area, (prize, is_won)) in crate::widgets::columns(row, prizes.len(), 0.0).zip(prizes) {
        let unlit = context
            .canvas
            .look()
            .at(0.0)
            .tinted(Color32::GRAY)
            .faded(theme.hud.unlit_star_opacity.fraction());
        context.canvas.sprite(
            prize,
            area.shrink(size / 12.0),
            if is_won { context.canvas.look() } else { unlit },
        );
    }
}

/// Stepping stones from place to place, bright where the player has walked.
fn roads_ui(context: &mut FrameContext, stops: &[Stop]) {
    let (palette, stone) = (&context.theme.palette, context.theme.screens.story.place_size / 7.0);
    for stop in stops {
        for from in stops.iter().filter(|other| stop.from.contains(&other.id)) {
            let fill =
                color(if from.is_won && stop.is_open { palette.accent } else { palette.paper });
            let count = (from.center.distance(stop.center) / (stone * 1.7)) as usize;
            for step in 1..count {
                let area = Rect::from_center_size(
                    from.center.lerp(stop.center, step as f32 / count as f32),
                    Vec2::splat(stone),
                );
                context.canvas.fill(area, stone, color(palette.ink));
                context.canvas.fill(area.shrink(stone / 5.0), stone, fill);
            }
        }
    }
}

fn stop_ui(context: &mut FrameContext, stop: &Stop, area: Rect, is_focused: bool) {
    let (content, theme, size) = (context.content, context.theme, area.width());
    let Some(stage) = content.stages.get(stop.id).map(|it| &it.stage) else { return };
    context.face(area, is_focused);
    let inside = area.shrink(size / 12.0).translate(vec2(0.0, -size / 24.0));
    let rival = stage.opponent.as_ref().and_then(|it| content.characters.get(&it.character));
    let shade = if stop.is_open { Color32::WHITE } else { color(theme.palette.ink) };
    match rival {
        Some(rival) => {
            let look =
                if is_focused { context.canvas.look() } else { context.canvas.look().at(0.0) };
            context.head_ui(
                &rival.poses[if stop.is_won { Pose::Happy } else { Pose::Idle }],
                inside,
                look.tinted(shade),
            );
        }
        None if !stop.is_open => {}
        None if stage.number.is_empty() => context.canvas.text(
            context.line(&stage.name),
            inside,
            Lettering::new(theme.text.small, theme.palette.ink),
        ),
        None => number_ui(
            context,
            &stage.number,
            inside.shrink(size / 6.0),
            Align::Center,
            context.canvas.look(),
        ),
    }
    let corner = Rect::from_center_size(
        area.right_top() + vec2(-1.0, 1.0) * size / 12.0,
        Vec2::splat(size / 2.0),
    );
    let badge = match &stop.place.prize {
        _ if !stop.is_open => Some((
            &theme.pictures.lock,
            if rival.is_some() { corner.shrink(size / 14.0) } else { inside.shrink(size / 6.0) },
        )),
        Some(prize) if stop.is_won => Some((prize, corner)),
        _ => (stop.is_won && stage.stars.is_empty()).then_some((&theme.pictures.star, corner)),
    };
    if let Some((sprite, place)) = badge {
        context.canvas.sprite(sprite, place, context.canvas.look());
    }
    if stop.is_open {
        let lit = context.save.progress.stars_of(content, stop.id);
        stars::row_ui(context, area.center_bottom(), size / 3.2, (lit, stage.stars.len()));
    }
    if is_focused {
        let arrow = Rect::from_center_size(
            area.left_center() - vec2(size / 8.0, 0.0),
            Vec2::splat(size / 2.2),
        );
        context.canvas.sprite(&theme.pictures.pointer, arrow, context.canvas.look());
    }
}
