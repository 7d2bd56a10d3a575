//! SVG files.

use std::{
    borrow::Cow,
    sync::{Arc, Mutex, PoisonError},
};

use egui::{ColorImage, Rect, Vec2, pos2, vec2};
use image::ImageFormat;
use resvg::{
    tiny_skia,
    usvg::{self, ImageKind, roxmltree},
};
use rorocube_schemas::{Unusable, folder, limits};

use super::{
    bitmap::{self, Bitmap},
    undrawn::undrawn,
    {FORMATS, Omission},
};

pub(super) const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub(super) struct Svg(Box<usvg::Tree>);

impl Svg {
    pub fn decode(bytes: &[u8]) -> Result<(Self, Vec<Omission>), Unusable> {
        let bytes = inflated(bytes)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if !text.trim_start().starts_with('<') {
            return Err(Unusable::foreign(&bytes, FORMATS));
        }
        let xml = roxmltree::Document::parse_with_options(text.trim_start(), parsing());
        let xml = xml.map_err(|error| match text.contains("<svg") {
            true => Unusable::new(
                format!("its XML is {}", where_broken(&error)),
                "mend it there, or export it again",
            ),
            false => Unusable::foreign(&bytes, FORMATS),
        })?;
        if xml.root_element().tag_name().name() != "svg" {
            return Err(Unusable::foreign(&bytes, FORMATS));
        }

        let omissions = Mutex::new(undrawn(&xml));
        let omit =
            |omission| omissions.lock().unwrap_or_else(PoisonError::into_inner).push(omission);
        let mut resolvers = usvg::Resolvers::default();
        // A picture may not pull in other files, which could lie outside the content folder.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, data, options, resolvers| {
            let failed = |unusable: Unusable| {
                omit(Omission::new(
                    format!("a picture inside it, since {}", unusable.cause),
                    unusable.fix,
                ))
            };
            if let Ok(inner) = str::from_utf8(&data)
                && let Ok(inner) = roxmltree::Document::parse_with_options(inner, parsing())
            {
                undrawn(&inner).into_iter().for_each(|inner| {
                    omit(Omission {
                        what: format!("{} of a picture inside it", inner.what),
                        ..inner
                    })
                });
            }
            embedded(data, options, resolvers).map_err(failed).ok()
        });
        let tree = usvg::Tree::from_xmltree(&xml, &usvg::Options::default(), &resolvers).map_err(
            |error| match error {
                usvg::Error::InvalidSize => Unusable::new(
                    "it has no width or no height",
                    "give its `svg` element a `viewBox`",
                ),
                usvg::Error::ElementsLimitReached => Unusable::past_limit(
                    "it has too many elements",
                    "simplify it, or export it as PNG",
                ),
                _ => Unusable::new(
                    "its `svg` element is not one that can be drawn",
                    format!("give it `xmlns=\"{NAMESPACE}\"`, or export it again"),
                ),
            },
        )?;
        drop(resolvers);
        let mut omissions = omissions.into_inner().unwrap_or_else(PoisonError::into_inner);
        omissions.dedup();
        Ok((Self(tree.into()), omissions))
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.0.size().width(), self.0.size().height())
    }

    pub fn has_layer(&self, id: &str) -> bool {
        self.0.node_by_id(id).is_some()
    }

    /// The pixels within `area`, at `scale` pixels a unit or as near as `max_side` allows.
    pub fn render(&self, area: Rect, scale: Vec2, max_side: usize) -> Option<ColorImage> {
        let pixels =
            (area.size() * scale).round().clamp(Vec2::splat(1.0), Vec2::splat(max_side as f32));
        let scale = pixels / area.size();
        draw(pixels, scale, area.min.to_vec2() * scale, |transform, pixmap| {
            resvg::render(&self.0, transform, pixmap);
            Some(())
        })
    }

    /// The same for one element, with the part of the picture that its pixels cover.
    pub fn render_layer(
        &self,
        id: &str,
        scale: Vec2,
        max_side: usize,
    ) -> Option<(ColorImage, Rect)> {
        let node = self.0.node_by_id(id)?;
        let bounds = node.abs_layer_bounding_box()?;
        let bounds = Rect::from_min_size(
            pos2(bounds.x(), bounds.y()),
            vec2(bounds.width(), bounds.height()),
        );
        let scale = scale.min(Vec2::splat(max_side.saturating_sub(4) as f32) / bounds.size());
        // Whole pixels, so that layers at rest line up with each other and with the screen.
        let min = (bounds.min.to_vec2() * scale).floor() - Vec2::splat(1.0);
        let max = (bounds.max.to_vec2() * scale).ceil() + Vec2::splat(1.0);
        let image = draw(max - min, scale, min, |transform, pixmap| {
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
            resvg::render_node(node, placed, pixmap)
        })?;
        Some((image, Rect::from_min_max((min / scale).to_pos2(), (max / scale).to_pos2())))
    }
}

/// An image of this many `pixels`, whose `corner` is given in pixels from the picture's own.
fn draw(
    pixels: Vec2,
    scale: Vec2,
    corner: Vec2,
    paint: impl FnOnce(tiny_skia::Transform, &mut tiny_skia::PixmapMut) -> Option<()>,
) -> Option<ColorImage> {
    let mut pixmap = tiny_skia::Pixmap::new(pixels.x as u32, pixels.y as u32)?;
    paint(
        tiny_skia::Transform::from_row(scale.x, 0.0, 0.0, scale.y, -corner.x, -corner.y),
        &mut pixmap.as_mut(),
    )?;
    Some(ColorImage::from_rgba_premultiplied(
        [pixmap.width() as usize, pixmap.height() as usize],
        pixmap.data(),
    ))
}

/// The XML of a file that may be compressed, as `.svgz` is.
fn inflated(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Unusable> {
    if !bytes.starts_with(&[0x1F, 0x8B]) {
        return Ok(bytes.into());
    }
    let xml = folder::read_up_to(flate2::read::GzDecoder::new(bytes), limits::RON_BYTES)
        .map_err(|_| Unusable::damaged("SVGZ"))?;
    if xml.len() as u64 > limits::RON_BYTES {
        let cause = format!("it unpacks to more than the limit of {} MiB", limits::RON_BYTES >> 20);
        return Err(Unusable::past_limit(cause, "save it as plain SVG, or export it as PNG"));
    }
    Ok(xml.into())
}

fn parsing<'a>() -> roxmltree::ParsingOptions<'a> {
    roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() }
}

fn where_broken(error: &roxmltree::Error) -> String {
    match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            "cut short".to_owned()
        }
        _ => format!("broken at line {}, column {}", error.pos().row, error.pos().col),
    }
}

/// A picture inside an SVG, by its bytes, since the type that is written with it is often wrong.
fn embedded(
    data: Arc<Vec<u8>>,
    options: &usvg::Options,
    resolvers: &usvg::Resolvers,
) -> Result<ImageKind, Unusable> {
    let Some(format) = bitmap::format_of(&data) else {
        let tree = usvg::Tree::from_data_nested(&data, options, resolvers);
        return tree.map(ImageKind::SVG).map_err(|_| Unusable::foreign(&data, FORMATS));
    };
    // The renderer would pass over a damaged one in silence, and decode one of any size.
    Bitmap::decode(&data, format)?;
    Ok(match format {
        ImageFormat::Jpeg => ImageKind::JPEG(data),
        ImageFormat::Gif => ImageKind::GIF(data),
        ImageFormat::WebP => ImageKind::WEBP(data),
        _ => ImageKind::PNG(data),
    })
}
