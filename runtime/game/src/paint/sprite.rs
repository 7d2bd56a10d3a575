//! Sprites: whole pictures, frames of sheets, stretching panels and animated layers.

use egui::{
    Align2, Color32, Mesh, Pos2, Rect, TextureId, Vec2, emath::GuiRounding, epaint::Vertex, pos2,
    vec2,
};
use rorocube_assets::Part;
use rorocube_schemas::Listed;
use rorocube_schemas::model::{Key, Layer, Sprite, SpriteId};

use super::{
    Canvas,
    keys::{pose_at, posed},
    texture_cache::TextureRequest,
};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// How a sprite is drawn this once.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// Seconds into its animation.
    pub time: f32,
    /// Multiplies its colours.
    pub tint: Color32,
    /// About the centre of its box, in canvas units. It does not change the detail, so it is free to animate.
    pub pose: Key,
    /// In black and white.
    pub grey: bool,
}

impl Look {
    pub fn at(self, time: f32) -> Self {
        Self { time, ..self }
    }

    pub fn tinted(self, tint: Color32) -> Self {
        Self { tint, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { pose: Key { opacity: self.pose.opacity * opacity, ..self.pose }, ..self }
    }

    pub fn turned(self, degrees: f32) -> Self {
        Self { pose: Key { turn: self.pose.turn + degrees, ..self.pose }, ..self }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self {
            pose: Key {
                scale_x: self.pose.scale_x * by,
                scale_y: self.pose.scale_y * by,
                ..self.pose
            },
            ..self
        }
    }

    pub fn mirrored(self, mirrored: bool) -> Self {
        Self {
            pose: Key {
                scale_x: if mirrored { -self.pose.scale_x } else { self.pose.scale_x },
                ..self.pose
            },
            ..self
        }
    }
}

impl Canvas<'_> {
    /// Plain, and animated by the game's own clock.
    pub fn look(&self) -> Look {
        Look { time: self.time, tint: Color32::WHITE, pose: Key::STILL, grey: false }
    }

    /// The size of a sprite's picture, or of one frame of its sheet.
    pub(super) fn size_of(&mut self, id: &SpriteId) -> Option<Vec2> {
        let listed = self.content.sprites.get(id).filter(|_| self.proof.is_none())?;
        Some(frame_area(&listed.entry, self.texture_cache.size(&listed.file)?, 0.0)?.size())
    }

    /// Draws a sprite as large as fits in `area` without changing its shape.
    pub fn sprite(&mut self, id: &SpriteId, area: Rect, look: Look) {
        self.sprite_at(id, area, Align2::CENTER_CENTER, look);
    }

    /// The same, at a side or a corner of `area`.
    pub fn sprite_at(&mut self, id: &SpriteId, area: Rect, align: Align2, look: Look) {
        if let Some(size) = self.size_of(id) {
            let size = size * (area.size() / size).min_elem();
            self.stretch(id, align.align_size_within_rect(size, area), look);
        }
    }

    /// Fills `area` with a sprite that has no more to say than that.
    pub fn panel(&mut self, id: &SpriteId, area: Rect) {
        self.stretch(id, area, self.look());
    }

    /// Has a plain sprite made ready to be drawn at this size.
    pub(super) fn prefetch(&mut self, id: &SpriteId, size: Vec2, look: Look) -> Option<()> {
        let Listed { entry, file, .. } = self.content.sprites.get(id)?;
        let part = Part::Area(frame_area(entry, self.texture_cache.size(file)?, 0.0)?);
        let request = TextureRequest {
            part,
            pixels: size * self.detail,
            grey: look.grey,
            smooth: entry.smooth,
        };
        self.texture_cache.prefetch(self.painter.ctx(), file, request);
        Some(())
    }

    /// Draws a sprite to fill `area`.
    pub fn stretch(&mut self, id: &SpriteId, area: Rect, look: Look) {
        let Some(listed) =
            self.content.sprites.get(id).filter(|_| area.is_positive() && self.proof.is_none())
        else {
            return;
        };
        let (sprite, file, ctx) = (&listed.entry, &listed.file, self.painter.ctx().clone());
        let percent = progress(sprite, if self.calm && sprite.looping { 0.0 } else { look.time });
        let Some(whole) = self.texture_cache.size(file) else { return };
        let Some(frame) = frame_area(sprite, whole, percent) else { return };
        let size = frame.size();
        let request =
            |part, pixels| TextureRequest { part, pixels, grey: look.grey, smooth: sprite.smooth };
        let own = pose_at(&sprite.keys, percent);
        let tint = look.tint.gamma_multiply((look.pose.opacity * own.opacity).clamp(0.0, 1.0));

        let (mut screen, points) = (self.to_screen * area, self.painter.pixels_per_point());
        screen = Rect::from_min_size(
            screen.min.round_to_pixels(points),
            screen.size().round_to_pixels(points),
        );
        if let Some(border) = sprite.border {
            if let Some((texture, _)) = self.texture_cache.texture(
                &ctx,
                file,
                request(Part::Area(frame), size * self.detail),
            ) {
                let corner = (border * self.to_screen.scaling)
                    .round_to_pixels(points)
                    .min(screen.size().min_elem() / 2.0);
                self.painter.add(nine_slices(
                    texture,
                    screen,
                    corner,
                    Vec2::splat(border) / size,
                    tint,
                ));
            }
            return;
        }

        let pivot = |pivot: Option<(f32, f32)>| pivot.map_or((size / 2.0).to_pos2(), Pos2::from);
        let outer = Key {
            x: look.pose.x * self.to_screen.scaling,
            y: look.pose.y * self.to_screen.scaling,
            ..look.pose
        };
        let to_screen = |point: Pos2| {
            let point = posed(point, &own, pivot(sprite.pivot));
            posed(screen.min + point.to_vec2() / size * screen.size(), &outer, screen.center())
        };
        let pixels = area.size() * self.detail;
        if sprite.layers.is_empty()
            && let Some((texture, _)) =
                self.texture_cache.texture(&ctx, file, request(Part::Area(frame), pixels))
        {
            self.painter.add(quad(texture, Rect::from_min_size(Pos2::ZERO, size), tint, to_screen));
        }
        // All at once, so that they are rasterised side by side, and a blink is ready before its turn.
        for layer in &sprite.layers {
            let wanted = request(Part::Layer(&layer.id), pixels * (whole / size));
            self.texture_cache.prefetch(&ctx, file, wanted);
        }
        for layer in sprite.layers.iter().filter(|layer| is_shown(layer, percent)) {
            let Some((texture, covers)) = self.texture_cache.texture(
                &ctx,
                file,
                request(Part::Layer(&layer.id), pixels * (whole / size)),
            ) else {
                continue;
            };
            let line = std::iter::successors(Some(layer), |layer| sprite.parent_of(layer));
            let poses: Vec<_> =
                line.map(|layer| (pose_at(&layer.keys, percent), pivot(layer.pivot))).collect();
            let place = |point| {
                to_screen(
                    poses.iter().fold(point, |point, (pose, pivot)| posed(point, pose, *pivot)),
                )
            };
            self.painter.add(quad(texture, covers, tint.gamma_multiply(poses[0].0.opacity), place));
        }
    }
}

/// In percent of the length.
fn progress(sprite: &Sprite, time: f32) -> f32 {
    let runs =
        if sprite.length_ms.0 == 0 { 0.0 } else { time.max(0.0) / sprite.length_ms.seconds() };
    100.0 * if sprite.looping { runs.fract() } else { runs.min(1.0) }
}

fn is_shown(layer: &Layer, percent: f32) -> bool {
    layer.shown.is_none_or(|(from, to)| percent >= from && (percent < to || to >= 100.0))
}

/// The part of a picture of this size that is on show. Nothing, if a sheet's gaps leave no room for frames.
fn frame_area(sprite: &Sprite, whole: Vec2, percent: f32) -> Option<Rect> {
    let Some(sheet) = &sprite.sheet else { return Some(Rect::from_min_size(Pos2::ZERO, whole)) };
    let (size, frame) =
        (Vec2::from(sheet.frame_size(whole.into())), sheet.frame_at(percent / 100.0));
    let cell = vec2((frame % sheet.columns) as f32, (frame / sheet.columns) as f32);
    let corner =
        Vec2::splat(sheet.margin as f32) + cell * (size + Vec2::splat(sheet.spacing as f32));
    Some(Rect::from_min_size(corner.to_pos2(), size)).filter(Rect::is_positive)
}

fn quad(texture: TextureId, area: Rect, color: Color32, place: impl Fn(Pos2) -> Pos2) -> Mesh {
    let corners =
        |rect: Rect| [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let vertices = corners(area).into_iter().zip(corners(WHOLE)).map(|(pos, uv)| Vertex {
        pos: place(pos),
        uv,
        color,
    });
    Mesh { indices: vec![0, 1, 2, 2, 1, 3], vertices: vertices.collect(), texture_id: texture }
}

fn nine_slices(
    texture: TextureId,
    area: Rect,
    corner: f32,
    corner_uv: Vec2,
    color: Color32,
) -> Mesh {
    let cuts = |from: f32, to: f32, inset: f32| [from, from + inset, to - inset, to];
    let (xs, ys) =
        (cuts(area.left(), area.right(), corner), cuts(area.top(), area.bottom(), corner));
    let (us, vs) = (cuts(0.0, 1.0, corner_uv.x), cuts(0.0, 1.0, corner_uv.y));
    let mut mesh = Mesh::with_texture(texture);
    for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))) {
        let slice = |xs: [f32; 4], ys: [f32; 4]| {
            Rect::from_min_max(pos2(xs[x], ys[y]), pos2(xs[x + 1], ys[y + 1]))
        };
        mesh.add_rect_with_uv(slice(xs, ys), slice(us, vs), color);
    }
    mesh
}
