//! Runs egui with no window, and takes pictures of it.

mod raster;

use egui::{
    ClippedPrimitive, Context, Event, FullOutput, Pos2, RawInput, Rect, Ui, ViewportId, vec2,
};
use image::RgbaImage;

use crate::raster::Textures;

/// A window that is not there.
pub struct HeadlessRenderer {
    ctx: Context,
    pixels: [u32; 2],
    pixels_per_point: f32,
    time: f64,
    textures: Textures,
    primitives: Vec<ClippedPrimitive>,
}

impl HeadlessRenderer {
    /// A window of this many pixels, with this many to a point.
    pub fn new(pixels: [u32; 2], pixels_per_point: f32) -> Self {
        Self {
            ctx: Context::default(),
            pixels,
            pixels_per_point,
            time: 0.0,
            textures: Textures::default(),
            primitives: Vec::new(),
        }
    }

    /// Runs one frame, `seconds` after the last, as far as a GPU would be given it.
    pub fn frame(
        &mut self,
        seconds: f32,
        events: Vec<Event>,
        ui: impl FnMut(&mut Ui),
    ) -> egui::PlatformOutput {
        self.time += f64::from(seconds);
        let size = vec2(self.pixels[0] as f32, self.pixels[1] as f32) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(8192),
            time: Some(self.time),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        let FullOutput { mut textures_delta, shapes, platform_output, .. } =
            self.ctx.run_ui(input, ui);
        self.textures.update(&mut textures_delta);
        self.primitives = self.ctx.tessellate(shapes, self.pixels_per_point);
        platform_output
    }

    /// The last frame, drawn on the CPU.
    pub fn picture(&self) -> RgbaImage {
        self.textures.draw(&self.primitives, self.pixels, self.pixels_per_point)
    }
}
