//! The game's pictures outside the game, for an editor's thumbnails and boards.

use egui::{Context, FontFamily, Painter, Rect, emath::TSTransform};
use rorocube_assets::MediaLoader;
use rorocube_schemas::{
    Content,
    model::{Cube, SpriteId, Token},
};
use rorocube_sim::kinds::Wear;

use crate::{
    board::{Figure, still_cube_ui},
    paint::{Canvas, TextureCache},
};

/// Draws single sprites and cubes, and keeps their textures.
#[derive(Default)]
pub struct SpritePainter {
    texture_cache: TextureCache,
    /// The window that it has drawn in during this frame.
    window: Option<Context>,
}

impl SpritePainter {
    /// Decodes and rasterises through this loader from now on.
    pub fn set_loader(&mut self, loader: MediaLoader) {
        self.texture_cache.loader = loader;
    }

    /// Draws a sprite as large as fits in `area`, this many seconds into its animation.
    pub fn sprite(
        &mut self,
        painter: &Painter,
        content: &Content,
        id: &SpriteId,
        area: Rect,
        time: f32,
    ) {
        let mut canvas = self.canvas(painter, content);
        canvas.sprite(id, area, canvas.look().at(time));
    }

    /// Draws a sprite to fill `area`.
    pub fn stretch(&mut self, painter: &Painter, content: &Content, id: &SpriteId, area: Rect) {
        self.canvas(painter, content).panel(id, area);
    }

    /// Draws a cube at rest. A pair or rock fills `area` whole.
    pub fn cube(&mut self, painter: &Painter, content: &Content, cube: Cube, area: Rect) {
        still_cube_ui(&mut self.canvas(painter, content), cube, area);
    }

    /// Draws a single cube or piece at rest, with what its `wear` shows. `pieces` are a skin's pictures of plain
    /// pieces; with none, the theme's cubes serve.
    pub fn token(
        &mut self,
        painter: &Painter,
        content: &Content,
        (token, wear): (Token, Option<Wear>),
        pieces: &[SpriteId],
        area: Rect,
    ) {
        let mut canvas = self.canvas(painter, content);
        let look = canvas.look();
        Figure { wear, ..Figure::still(token, pieces, content) }.ui(&mut canvas, area, look);
    }

    /// Drops the textures that have long gone unused. Call it once a frame.
    pub fn end_frame(&mut self) {
        self.window.take().inspect(|ctx| self.texture_cache.collect(ctx));
        self.texture_cache.end_frame();
    }

    fn canvas<'a>(&'a mut self, painter: &Painter, content: &'a Content) -> Canvas<'a> {
        self.window.get_or_insert_with(|| painter.ctx().clone());
        Canvas {
            content,
            theme: &content.theme,
            painter: painter.clone(),
            texture_cache: &mut self.texture_cache,
            to_screen: TSTransform::IDENTITY,
            room: painter.clip_rect(),
            detail: painter.pixels_per_point(),
            font: FontFamily::Proportional,
            time: 0.0,
            calm: false,
            writing: Default::default(),
            proof: None,
        }
    }
}
