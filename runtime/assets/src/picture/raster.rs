//! One texture's worth of work, as plain data that can be sent to another thread or a browser's worker.

use egui::{Color32, ColorImage, Rect, Vec2};

use super::{Part, Picture};

/// Which pixels of a picture are wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    /// An SVG's element, by its id; or else all of `area`.
    pub layer: Option<String>,
    /// In the picture's own units.
    pub area: Rect,
    /// Pixels to one of those units.
    pub scale: Vec2,
    /// The most pixels along a side.
    pub max_side: usize,
    /// Whether they are in black and white.
    pub grey: bool,
}

/// Pixels, and the area of the picture that they cover. An empty layer has none.
pub type Rendered = Option<(ColorImage, Rect)>;

impl Picture {
    /// Does the work.
    pub fn rasterise(&self, raster: &Raster) -> Rendered {
        let part = raster.layer.as_deref().map_or(Part::Area(raster.area), Part::Layer);
        let (mut image, covers) = self.render(part, raster.scale, raster.max_side)?;
        if raster.grey {
            image.pixels_mut().iter_mut().for_each(|pixel| *pixel = drained(*pixel));
        }
        Some((image, covers))
    }
}

fn drained(pixel: Color32) -> Color32 {
    let light =
        ((u32::from(pixel.r()) * 77 + u32::from(pixel.g()) * 150 + u32::from(pixel.b()) * 29) >> 8)
            as u8;
    Color32::from_rgba_premultiplied(light, light, light, pixel.a())
}
