//! A picture file of any format, and pixels from it.

mod bitmap;
mod raster;
mod svg;
mod undrawn;

use egui::{Color32, ColorImage, Pos2, Rect, Vec2};
use rorocube_schemas::{SourceFile, Unusable, limits};

pub use self::raster::{Raster, Rendered};
use self::{bitmap::Bitmap, svg::Svg};
use crate::Decode;

/// The formats that are drawn, as messages list them.
const FORMATS: &str = "SVG, PNG, JPEG, WebP or GIF";

/// A decoded picture file.
pub struct Picture {
    art: Art,
    omissions: Vec<Omission>,
}

enum Art {
    Vector(Svg),
    Bitmap(Bitmap),
}

/// Something in a picture's file that is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omission {
    /// Such as "its text".
    pub what: String,
    /// How to have it drawn.
    pub fix: String,
}

impl Omission {
    fn new(what: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { what: what.into(), fix: fix.into() }
    }
}

/// How much of a picture goes into one texture.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// The whole, or a frame of a sheet, in the picture's own units.
    Area(Rect),
    /// An SVG's element, by its id.
    Layer(&'a str),
}

impl Decode for Picture {
    fn from_file(file: &SourceFile) -> Result<Self, Unusable> {
        Self::open(file)
    }
}

impl Picture {
    /// Decodes a file, whatever its extension says.
    pub fn open(file: &SourceFile) -> Result<Self, Unusable> {
        let Some(format) = bitmap::format_of(&file.bytes) else {
            return Svg::decode(&file.bytes)
                .map(|(svg, omissions)| Self { art: Art::Vector(svg), omissions });
        };
        let art = Art::Bitmap(Bitmap::decode(&file.bytes, format)?);
        let later_frames = bitmap::is_animated(&file.bytes, format).then(|| {
            Omission::new(
                "any frame but its first",
                "export its frames as one picture, and cut that with `sheet`",
            )
        });
        Ok(Self { art, omissions: later_frames.into_iter().collect() })
    }

    /// The same, with only the cause of a failure.
    pub fn decode(file: &SourceFile) -> Result<Self, String> {
        Self::open(file).map_err(|unusable| unusable.cause)
    }

    /// What its file has that is not drawn.
    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    /// Whether a sprite can name this as a layer.
    pub fn has_layer(&self, id: &str) -> bool {
        matches!(&self.art, Art::Vector(svg) if svg.has_layer(id))
    }

    /// Whether its units are pixels.
    pub fn is_bitmap(&self) -> bool {
        matches!(self.art, Art::Bitmap(_))
    }

    /// In its own units.
    pub fn size(&self) -> Vec2 {
        match &self.art {
            Art::Vector(svg) => svg.size(),
            Art::Bitmap(bitmap) => bitmap.size(),
        }
    }

    /// The memory that its pixels take.
    pub fn bytes(&self) -> usize {
        if let Art::Bitmap(bitmap) = &self.art { bitmap.bytes() } else { 0 }
    }

    /// The whole at this many pixels across, as a window's icon.
    pub fn icon(&self, side: u32) -> Option<egui::IconData> {
        let whole = Part::Area(Rect::from_min_size(Pos2::ZERO, self.size()));
        let (image, _) =
            self.render(whole, Vec2::splat(side as f32) / self.size(), side as usize)?;
        let rgba = image.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
        Some(egui::IconData { rgba, width: image.width() as u32, height: image.height() as u32 })
    }

    /// The pixels of a part, at `scale` pixels a unit or as near as `max_side` allows, and the area
    /// of the picture that they cover.
    pub fn render(&self, part: Part, scale: Vec2, max_side: usize) -> Option<(ColorImage, Rect)> {
        let max_side = max_side.min(limits::PICTURE_SIDE as usize);
        match (&self.art, part) {
            (Art::Vector(svg), Part::Area(area)) => {
                Some((svg.render(area, scale, max_side)?, area))
            }
            (Art::Vector(svg), Part::Layer(id)) => svg.render_layer(id, scale, max_side),
            (Art::Bitmap(bitmap), Part::Area(area)) => {
                Some((bitmap.render(area, scale, max_side)?, area))
            }
            (Art::Bitmap(_), Part::Layer(_)) => None,
        }
    }
}
