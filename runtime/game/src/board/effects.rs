//! Bursts, particles and pop-ups. Each is a function of its age, so none needs updating.

use std::f32::consts::TAU;

use egui::{Align, Color32, Rect, Vec2, lerp, vec2};
use rorocube_schemas::{
    SourceFile,
    model::{Between, Cell, Color, Key, Motion, Particles, PopupBox, SpriteId, Theme, Word},
};
use rorocube_sim::{
    kinds::{Fate, KindEvent},
    turn::{Clear, Happening, Snapshot},
};

use super::{Well, corner_of};
use crate::{
    context::FrameContext,
    paint::{Canvas, Look, color, pose_at},
};

#[derive(Default)]
pub(super) struct Effects(Vec<Effect<Kind>>);

/// One running visual effect: its kind, and where and when it began.
pub(crate) struct Effect<K> {
    pub kind: K,
    /// Where it began, in cells from the board's bottom-left corner.
    pub at: Vec2,
    pub born: f32,
}

impl<K> Effect<K> {
    /// The seed that scatters this effect's particles. It comes from the effect's time and place,
    /// so it is the same in every frame.
    pub fn key(&self) -> [u32; 2] {
        [self.born.to_bits() ^ self.at.x.to_bits(), self.at.y.to_bits()]
    }
}

enum Kind {
    Burst(Color),
    Sparks,
    Fuse,
    Points(u64),
    Combo(u32),
    Chain(u32),
}

fn center_of(cell: Cell) -> Vec2 {
    corner_of(cell) + Vec2::splat(0.5)
}

/// A number from 0 to 1 that is always the same for the same key.
fn scatter(key: [u32; 3]) -> f32 {
    (SourceFile::hash_of(key.map(u32::to_le_bytes).as_flattened()) >> 40) as f32 / (1 << 24) as f32
}

fn between(Between(least, most): Between<f32>, t: f32) -> f32 {
    lerp(least..=most, t)
}

/// A theme's motion at `progress` from 0 to 1, with distances in `unit`s. Reduced motion keeps only its fading.
pub(crate) fn motion(canvas: &Canvas, motion: &Motion, progress: f32, unit: f32) -> Key {
    let pose = pose_at(&motion.keys, progress * 100.0);
    if canvas.calm {
        Key { opacity: pose.opacity, ..Key::STILL }
    } else {
        Key { x: pose.x * unit, y: pose.y * unit, ..pose }
    }
}

impl Effects {
    pub fn start(&mut self, happening: &Happening, state: &Snapshot, now: f32, theme: &Theme) {
        let mut add = |kind, at| self.0.push(Effect { kind, at, born: now });
        match happening {
            Happening::Joined(cell) | Happening::Fired(cell) if cell.1 >= state.fence_rows => {
                add(Kind::Sparks, center_of(*cell))
            }
            Happening::Changed(cell)
            | Happening::Kind(KindEvent {
                cell,
                what: Fate::Hit | Fate::Delivered | Fate::TimedOut,
                ..
            }) if cell.1 >= state.fence_rows => add(Kind::Sparks, center_of(*cell)),
            Happening::Fused(first, second) => {
                add(Kind::Fuse, (center_of(*first) + center_of(*second)) / 2.0)
            }
            Happening::Cleared(clear) => Self::start_clear(clear, state, theme, add),
            _ => {}
        }
    }

    fn start_clear(
        clear: &Clear,
        state: &Snapshot,
        theme: &Theme,
        mut add: impl FnMut(Kind, Vec2),
    ) {
        let cubes = clear
            .chains
            .iter()
            .flat_map(|chain| chain.cubes.iter().map(|(cell, _)| (chain.color, *cell)));
        for (color, cell) in cubes.clone().filter(|(_, cell)| cell.1 >= state.fence_rows) {
            add(Kind::Burst(color), center_of(cell));
        }
        let middle = cubes.clone().fold(Vec2::ZERO, |sum, (_, cell)| sum + center_of(cell))
            / cubes.count() as f32;
        let (width, height) = (f32::from(state.geometry.width), f32::from(state.geometry.height));
        let inset = (width / 2.0).min(1.7);
        let x = middle.x.clamp(inset, width - inset);
        add(Kind::Points(clear.points), vec2(x, middle.y));
        // The "chain" and "combo" pop-ups go above the stack, so that they hide no cube that the
        // player needs for the combo's next step.
        let mut y = (f32::from(state.stack_height()).max(middle.y + 0.5) + 1.0).min(height - 2.0);
        let largest = clear.chains.iter().map(|chain| chain.size()).max();
        let chain = largest.filter(|&size| size >= theme.moods.chain_popup_cells).map(Kind::Chain);
        for kind in chain.into_iter().chain((clear.step > 1).then_some(Kind::Combo(clear.step))) {
            add(kind, vec2(x, y));
            y += theme.board.popups.spacing;
        }
    }

    pub fn expire(&mut self, now: f32, theme: &Theme) {
        let effects = &theme.effects;
        let longest =
            effects.popup.length_ms.max(effects.shards.life_ms).max(effects.sparks.life_ms);
        self.0.retain(|effect| now - effect.born < longest.seconds());
    }

    /// Draws the cubes that are bursting and the glue on new pairs. These are apart from the other
    /// effects because they are clipped to the well.
    pub fn bursts_ui(&self, canvas: &mut Canvas, well: &Well, now: f32) {
        let cubes = &canvas.theme.cubes;
        for Effect { kind, at, born } in &self.0 {
            let (picture, size) = match kind {
                Kind::Burst(color) => (&cubes.colors[*color].bursting, 1.0),
                Kind::Fuse => (&cubes.fuse, canvas.theme.board.cubes.fuse_size),
                _ => continue,
            };
            canvas.stretch(
                picture,
                well.around(*at, Vec2::splat(size)),
                canvas.look().at(now - born),
            );
        }
    }

    pub fn ui(&self, context: &mut FrameContext, well: &Well, now: f32) {
        let (theme, style) = (context.theme, &context.theme.board.popups);
        for effect in &self.0 {
            let (age, canvas) = (now - effect.born, &mut context.canvas);
            let pose = motion(
                canvas,
                &theme.effects.popup,
                age / theme.effects.popup.length_ms.seconds(),
                well.cell,
            );
            let look = Look { pose, ..canvas.look() };
            let part = |place: PopupBox| {
                well.around(
                    effect.at + vec2(place.x * pose.scale_x, 0.0),
                    vec2(place.width, place.height),
                )
            };
            let spot = (well.around(effect.at, Vec2::splat(1.0)), effect.key());
            let (count, word, picture) = match effect.kind {
                Kind::Burst(cube) => {
                    spray_ui(
                        canvas,
                        spot,
                        &theme.effects.shards,
                        age,
                        color(theme.cubes.colors[cube].tint),
                    );
                    continue;
                }
                Kind::Sparks => {
                    spray_ui(canvas, spot, &theme.effects.sparks, age, Color32::WHITE);
                    continue;
                }
                Kind::Points(points) => {
                    canvas.digits(&points.to_string(), part(style.points), Align::Center, look);
                    continue;
                }
                Kind::Fuse => continue,
                Kind::Combo(step) => (step, Word::Combo, &theme.pictures.combo_popup),
                Kind::Chain(cells) => (cells, Word::Chain, &theme.pictures.chain_popup),
            };
            canvas.stretch(picture, part(style.picture), look);
            canvas.digits(
                &count.to_string(),
                part(style.count),
                Align::Center,
                look.tinted(color(theme.palette.accent)),
            );
            let (text, lettering) =
                (context.word(word), context.shout(well.cell * style.text_size).posed(pose));
            context.canvas.text(text, part(style.text), lettering);
        }
    }
}

/// Draws particles flying from a cell, `age` seconds after they set off. `key` seeds their
/// directions, speeds and sizes, so that sprays differ.
pub(crate) fn spray_ui(
    canvas: &mut Canvas,
    (cell, key): (Rect, [u32; 2]),
    particles: &Particles,
    age: f32,
    tint: Color32,
) {
    let left = 1.0 - age / particles.life_ms.seconds();
    for particle in
        (0..particles.count).filter(|_| left > 0.0).take(if canvas.calm { 0 } else { usize::MAX })
    {
        let chance = |what| scatter([key[0], key[1].wrapping_add(particle), what]);
        let flight = Vec2::angled(chance(0) * TAU) * between(particles.speed, chance(1)) * age;
        let flown = vec2(flight.x, particles.gravity * age * age / 2.0 - flight.y);
        let look = canvas
            .look()
            .at(age)
            .tinted(tint)
            .turned((chance(2) * 2.0 - 1.0) * particles.spin * age);
        let size = between(particles.size, chance(3)) * left.sqrt();
        canvas.stretch(&particles.sprite, cell.translate(flown * cell.width()), look.scaled(size));
    }
}

/// Rains `pictures` over `area`, `age` seconds after it began.
pub(crate) fn confetti_ui(canvas: &mut Canvas, area: Rect, pictures: &[SpriteId], age: f32) {
    let (particles, unit) = (&canvas.theme.effects.confetti, canvas.theme.layout.row * 0.8);
    let (life, style) = (particles.life_ms.seconds(), &canvas.theme.board);
    for (particle, picture) in
        (0..if canvas.calm { 0 } else { particles.count }).zip(pictures.iter().cycle())
    {
        let since_first = age - scatter([particle, 0, 0]) * life;
        let (round, age) = ((since_first / life) as u32, since_first % life);
        let chance = |what| scatter([particle, round + 1, what]);
        let fallen =
            between(particles.speed, chance(0)) * age + particles.gravity * age * age / 2.0 - 1.0;
        let sway = (age * style.confetti_sway_speed + chance(2) * TAU).sin();
        let at = area.left_top()
            + vec2(chance(1) * area.width() + sway * unit * style.confetti_sway, fallen * unit);
        let look = canvas
            .look()
            .turned((chance(3) * 2.0 - 1.0) * particles.spin * age)
            .scaled(between(particles.size, chance(4)));
        if since_first >= 0.0 {
            canvas.sprite(picture, Rect::from_center_size(at, Vec2::splat(unit)), look);
        }
    }
}
