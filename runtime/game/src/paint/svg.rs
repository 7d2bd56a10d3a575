//! SVG files, and what in them is not drawn.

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
    picture::{FORMATS, Omission},
};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub(super) struct Svg(Box<usvg::Tree>);

impl Svg {
    pub fn decode(bytes: &[u8]) -> Result<(Self, Vec<Omission>), Unusable> {
        let bytes = inflated(bytes)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if !text.trim_start().starts_with('<') {
            return Err(Unusable::foreign(&bytes, FORMATS));
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(text.trim_start(), options);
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
        resolvers.image_href.resolve_string = Box::new(|link, _, _| {
            let link: String = link.chars().take(100).collect();
            omit(Omission::new(
                format!("the picture that it links to, `{link}`"),
                "embed that picture in the SVG file",
            ));
            None
        });
        resolvers.image_href.resolve_data = Box::new(|_, data, options, resolvers| {
            let failed = |unusable: Unusable| {
                omit(Omission::new(
                    format!("a picture inside it, since {}", unusable.cause),
                    unusable.fix,
                ))
            };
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

/// The first of each kind of element that a browser would show and the renderer leaves out.
fn undrawn(xml: &roxmltree::Document) -> Vec<Omission> {
    const ANIMATE: &str = "animate it with `keys` and `layers` in the manifest";
    const KINDS: [(&[&str], &str, &str); 5] = [
        (
            &["text", "flowRoot"],
            "its text",
            "turn the text into paths: Object to Path, or Create Outlines",
        ),
        (&["foreignObject"], "its HTML", "turn it into paths, or export the picture as PNG"),
        (&["animate", "animateTransform", "animateMotion", "set"], "its animation", ANIMATE),
        (&["script"], "what its script does", ANIMATE),
        (
            &["meshgradient", "meshGradient", "hatch"],
            "its mesh or hatch fill",
            "use a plain gradient, or export the picture as PNG",
        ),
    ];
    let is_hidden = |node: roxmltree::Node| {
        node.attribute("display") == Some("none")
            || node
                .attribute("style")
                .is_some_and(|style| style.replace(' ', "").contains("display:none"))
    };
    let has_words = |node: &roxmltree::Node| {
        node.descendants()
            .any(|part| part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let first = |&(names, what, fix): &(&[&str], &str, &str)| {
        let node = xml.descendants().find(|node| {
            let name = node.tag_name().name();
            names.contains(&name)
                && node.tag_name().namespace().is_none_or(|namespace| namespace == NAMESPACE)
                && (!["text", "flowRoot", "foreignObject"].contains(&name) || has_words(node))
                && !node.ancestors().any(is_hidden)
        })?;
        Some(Omission::new(
            format!("{what}, on line {}", xml.text_pos_at(node.range().start).row),
            fix,
        ))
    };
    KINDS.iter().filter_map(first).collect()
}
