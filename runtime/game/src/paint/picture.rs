//! SVG and PNG files, and pixels from them.

use std::io::Cursor;

use egui::{Color32, ColorImage, Rect, Vec2, pos2, vec2};
use resvg::{tiny_skia, usvg};
use rorocube_schemas::{SourceFile, folder, limits};

/// A decoded picture file.
pub struct Picture(Art);

enum Art {
    Vector(Box<usvg::Tree>),
    Bitmap(image::RgbaImage),
}

impl Picture {
    /// Decodes a file, or says why it cannot be.
    pub fn decode(file: &SourceFile) -> Result<Self, String> {
        let too_large =
            || format!("a side is longer than the limit of {} px", limits::PICTURE_SIDE);
        let art = match folder::extension(&file.path).as_str() {
            "svg" => {
                // A picture may not pull in other files, which could lie outside the content folder.
                let mut resolvers = usvg::Resolvers::default();
                resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
                Art::Vector(Box::new(
                    usvg::Tree::from_data(&file.bytes, &usvg::Options::default(), &resolvers)
                        .map_err(|error| error.to_string())?,
                ))
            }
            "png" => {
                let reader = || {
                    image::ImageReader::with_format(
                        Cursor::new(&file.bytes[..]),
                        image::ImageFormat::Png,
                    )
                };
                let (width, height) =
                    reader().into_dimensions().map_err(|error| error.to_string())?;
                if width.max(height) > limits::PICTURE_SIDE {
                    return Err(too_large());
                }
                Art::Bitmap(reader().decode().map_err(|error| error.to_string())?.into_rgba8())
            }
            _ => return Err("a picture must be an SVG or PNG file".into()),
        };
        let picture = Self(art);
        if picture.size().max_elem() > limits::PICTURE_SIDE as f32 {
            Err(too_large())
        } else {
            Ok(picture)
        }
    }

    /// Whether a sprite can name this as a layer.
    pub fn has_layer(&self, id: &str) -> bool {
        matches!(&self.0, Art::Vector(tree) if tree.node_by_id(id).is_some())
    }

    /// In its own units.
    pub(crate) fn size(&self) -> Vec2 {
        match &self.0 {
            Art::Vector(tree) => vec2(tree.size().width(), tree.size().height()),
            Art::Bitmap(image) => vec2(image.width() as f32, image.height() as f32),
        }
    }

    /// The whole at this many pixels across, as a window's icon.
    pub fn icon(&self, side: u32) -> Option<egui::IconData> {
        let (image, _) =
            self.render(None, Vec2::splat(side as f32) / self.size(), side as usize)?;
        let rgba = image.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
        Some(egui::IconData { rgba, width: image.width() as u32, height: image.height() as u32 })
    }

    /// The pixels of the whole or of one layer, at `scale` pixels a unit or as near as `max_side`
    /// allows, and the part of the picture that they cover.
    pub(crate) fn render(
        &self,
        layer: Option<&str>,
        scale: Vec2,
        max_side: usize,
    ) -> Option<(ColorImage, Rect)> {
        let whole = Rect::from_min_size(pos2(0.0, 0.0), self.size());
        let tree = match &self.0 {
            Art::Vector(tree) => tree,
            Art::Bitmap(image) => {
                // Shrunk here, since a texture's own filtering would skip pixels; never enlarged.
                let size = (self.size() * scale.min(Vec2::splat(1.0)))
                    .round()
                    .clamp(Vec2::splat(1.0), Vec2::splat(max_side as f32));
                let image = image::imageops::thumbnail(image, size.x as u32, size.y as u32);
                return Some((
                    ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &image),
                    whole,
                ));
            }
        };
        let node =
            layer.map(|id| tree.node_by_id(id)).map_or(Some(None), |found| found.map(Some))?;
        let bounds = match node {
            Some(node) => node
                .abs_layer_bounding_box()
                .map(|b| Rect::from_min_size(pos2(b.x(), b.y()), vec2(b.width(), b.height())))?,
            None => whole,
        };
        let room = Vec2::splat(max_side.saturating_sub(if node.is_some() { 4 } else { 0 }) as f32);
        let scale = scale.min(room / bounds.size());
        // Whole pixels, so that layers at rest line up with each other and with the screen.
        let (min, max) = match node {
            Some(_) => (
                (bounds.min.to_vec2() * scale).floor() - Vec2::splat(1.0),
                (bounds.max.to_vec2() * scale).ceil() + Vec2::splat(1.0),
            ),
            None => (Vec2::ZERO, (bounds.size() * scale).round().max(Vec2::splat(1.0))),
        };
        let scale = if node.is_some() { scale } else { max / bounds.size() };
        let mut pixmap = tiny_skia::Pixmap::new((max.x - min.x) as u32, (max.y - min.y) as u32)?;
        let transform = tiny_skia::Transform::from_row(scale.x, 0.0, 0.0, scale.y, -min.x, -min.y);
        match node {
            Some(node) => {
                // `render_node` ignores the node's ancestors, and shifts it to the origin.
                let own = if let usvg::Node::Group(group) = node {
                    group.transform().invert()?
                } else {
                    Default::default()
                };
                let placed = transform
                    .pre_concat(node.abs_transform())
                    .pre_concat(own)
                    .pre_translate(bounds.min.x, bounds.min.y);
                resvg::render_node(node, placed, &mut pixmap.as_mut())?;
            }
            None => resvg::render(tree, transform, &mut pixmap.as_mut()),
        }
        let image = ColorImage::from_rgba_premultiplied(
            [pixmap.width() as usize, pixmap.height() as usize],
            pixmap.data(),
        );
        Some((image, Rect::from_min_max((min / scale).to_pos2(), (max / scale).to_pos2())))
    }
}
