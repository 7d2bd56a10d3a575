//! Sprays, points and banners. Each is a function of its age, so none needs updating.

use egui::{Color32, Rect, Vec2, vec2};
use rorocube_schemas::model::{LocalId, Skin, Theme, Word};

use super::{SkinContext, field::Field};
use crate::{
    board::{Effect, motion, spray_ui},
    context::FrameContext,
    paint::{Lettering, Look},
};

#[derive(Default)]
pub(in crate::screens::play) struct Effects {
    running: Vec<Effect<Kind>>,
    now: f32,
}

pub(super) enum Kind {
    /// A piece has cleared.
    Burst,
    Points(u64),
    /// An item has acted.
    Item(LocalId),
    /// A word that zooms across the board. `Word::Level` is followed by the level's number.
    Banner(Word),
}

impl Effects {
    /// The time on the effects' own clock, in seconds.
    pub(super) fn now(&self) -> f32 {
        self.now
    }

    pub(super) fn start(&mut self, kind: Kind, at: Vec2) {
        self.running.push(Effect { kind, at, born: self.now });
    }

    pub(super) fn age(&mut self, seconds: f32, theme: &Theme, skin: &Skin) {
        self.now += seconds;
        self.running.retain(|effect| {
            let life = match effect.kind {
                Kind::Burst => skin.burst.as_ref().map(|burst| burst.life_ms).unwrap_or_default(),
                Kind::Points(_) => skin.popup.length_ms,
                Kind::Item(_) => skin.popup.length_ms.max(theme.timing.bubble_ms),
                Kind::Banner(_) => theme.effects.zoom.length_ms,
            };
            self.now - effect.born < life.seconds()
        });
    }

    /// The items that have lately acted.
    pub fn items(&self) -> impl Iterator<Item = &LocalId> {
        self.running
            .iter()
            .filter_map(|effect| if let Kind::Item(id) = &effect.kind { Some(id) } else { None })
    }

    pub fn ui(
        &self,
        context: &mut FrameContext,
        SkinContext { skin, .. }: SkinContext,
        field: &Field,
        level: u32,
    ) {
        let (zoom, scales) = (&context.theme.effects.zoom, &context.theme.skins.text);
        let lettering = |size| Lettering::new(size, skin.accent).outlined(skin.outline);
        for effect @ Effect { kind, at, born } in &self.running {
            let (age, square) = (self.now - born, field.square(*at));
            let progress = age / skin.popup.length_ms.seconds();
            let pose = motion(&context.canvas, &skin.popup, progress, field.cell);
            match kind {
                Kind::Burst => {
                    let key = effect.key();
                    if let Some(burst) = &skin.burst {
                        spray_ui(&mut context.canvas, (square, key), burst, age, Color32::WHITE);
                    }
                }
                Kind::Points(points) => {
                    let area = Rect::from_center_size(
                        square.center(),
                        vec2(skin.text * 12.0, skin.text * 2.5),
                    );
                    context.canvas.text(
                        &points.to_string(),
                        area,
                        lettering(skin.text * scales.points).posed(pose),
                    );
                }
                Kind::Item(id) => {
                    if let Some(item) = skin.items.get(id).filter(|_| progress < 1.0) {
                        let look = Look { pose, ..context.canvas.look() };
                        context.canvas.sprite(&item.picture, square.expand(field.cell / 2.0), look);
                    }
                }
                Kind::Banner(word) => {
                    let pose =
                        motion(&context.canvas, zoom, age / zoom.length_ms.seconds(), field.cell);
                    let number =
                        if *word == Word::Level { format!(" {level}") } else { String::new() };
                    let area = Rect::from_center_size(
                        field.inside.center(),
                        vec2(field.inside.width(), skin.text * 6.0),
                    );
                    context.canvas.text(
                        &format!("{}{number}", context.word(*word)),
                        area,
                        lettering(skin.text * scales.banner).posed(pose),
                    );
                }
            }
        }
    }
}
