//! Drawing on the theme's canvas: sprites from the art manifests, and text in the player's language.

mod breaking;
mod coverage;
mod direction;
mod fonts;
mod keys;
mod layout;
mod pictures;
mod proof;
mod sprite;
mod text;
mod texture_cache;

use egui::{
    Color32, FontFamily, Mesh, Painter, Pos2, Rect, Vec2,
    emath::{GuiRounding, TSTransform},
    pos2, vec2,
};
use rorocube_schemas::{
    Content,
    model::{Area, Layout, Rgba, SpriteId, Theme},
};

pub use self::{breaking::set_word_finder, coverage::GlyphCoverage, layout::PSEUDO_LANGUAGE};
pub(crate) use self::{
    fonts::Fonts,
    keys::{ease, pose_at},
    layout::Writing,
    proof::{Drawn, Proof},
    sprite::Look,
    text::{Lettering, Span},
    texture_cache::TextureCache,
};

/// One frame's drawing surface. Its coordinates are the theme's, whatever the window's size.
pub(crate) struct Canvas<'a> {
    pub content: &'a Content,
    pub theme: &'a Theme,
    pub painter: Painter,
    pub texture_cache: &'a mut TextureCache,
    pub to_screen: TSTransform,
    /// The part of the window that is clear of notches, which a canvas is fitted into.
    pub room: Rect,
    /// Pixels to a canvas unit that pictures are rendered at. It lags while the window is being resized.
    pub detail: f32,
    pub font: FontFamily,
    pub writing: Writing,
    /// Seconds since the game began, for animations that just loop.
    pub time: f32,
    /// Reduced motion: loops stand still, and nothing zooms or sprays.
    pub calm: bool,
    /// While text is being measured: what has been drawn. Pictures are then left out.
    pub proof: Option<&'a mut Proof>,
}

/// A theme's box as a rectangle.
pub(crate) fn rect(Area(left, top, width, height): Area) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

/// The same, on the other side of the canvas.
pub(crate) fn mirrored(Area(left, top, width, height): Area, layout: &Layout) -> Rect {
    rect(Area(layout.width - left - width, top, width, height))
}

pub(crate) fn color(Rgba([r, g, b, a]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// From a canvas of `size` to the middle of `area`, as large as fits. Nothing, if there is no room.
pub(crate) fn fitting(size: Vec2, area: Rect, pixels_per_point: f32) -> Option<TSTransform> {
    let scale =
        Some((area.size() / size).min_elem()).filter(|scale| scale.is_normal() && *scale > 0.0)?;
    let corner = (area.center() - size * scale / 2.0).round_to_pixels(pixels_per_point);
    Some(TSTransform::new(corner.to_vec2(), scale))
}

impl Canvas<'_> {
    /// Draws through another transform from now on, and gives the one that it had.
    pub fn rescale(&mut self, to_screen: TSTransform) -> TSTransform {
        self.detail *= to_screen.scaling / self.to_screen.scaling;
        std::mem::replace(&mut self.to_screen, to_screen)
    }

    /// All that the window shows, which is more than the canvas unless their shapes agree.
    pub fn visible(&self) -> Rect {
        self.to_screen.inverse() * self.painter.clip_rect()
    }

    /// The middle of the canvas.
    pub fn center(&self) -> Pos2 {
        pos2(self.theme.layout.width, self.theme.layout.height) / 2.0
    }

    /// Screen pixels to a canvas unit.
    pub fn pixels_per_unit(&self) -> f32 {
        self.to_screen.scaling * self.painter.pixels_per_point()
    }

    pub fn fill(&self, area: Rect, rounding: f32, fill: Color32) {
        self.painter.rect_filled(self.to_screen * area, rounding * self.to_screen.scaling, fill);
    }

    /// Fills `area` with a colour that fades out from its top to its bottom.
    pub fn wash(&self, area: Rect, fill: Color32) {
        let (area, mut mesh) = (self.to_screen * area, Mesh::default());
        for (y, color) in [(area.top(), fill), (area.bottom(), Color32::TRANSPARENT)] {
            mesh.colored_vertex(pos2(area.left(), y), color);
            mesh.colored_vertex(pos2(area.right(), y), color);
        }
        mesh.indices.extend([0, 1, 2, 1, 2, 3]);
        self.painter.add(mesh);
    }

    /// Draws with nothing showing outside `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let inner = self.painter.with_clip_rect(self.to_screen * area);
        let outer = std::mem::replace(&mut self.painter, inner);
        draw(self);
        self.painter = outer;
    }

    /// Fills the window with a picture, cropping what does not fit.
    pub fn background(&mut self, id: &SpriteId) {
        let (visible, Some(size)) = (self.visible(), self.size_of(id)) else { return };
        let area =
            Rect::from_center_size(visible.center(), size * (visible.size() / size).max_elem());
        self.stretch(id, area.expand(1.0), self.look());
    }

    /// Darkens all that has been drawn.
    pub fn shade(&self) {
        self.fill(self.visible(), 0.0, color(self.theme.palette.shade));
    }
}
