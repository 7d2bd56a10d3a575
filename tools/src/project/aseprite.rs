//! The sprite sheet and JSON that Aseprite exports, as sprites: one for each tag.

use std::io::Cursor;

use image::{GenericImage, GenericImageView, ImageFormat, RgbaImage};
use rorocube_schemas::limits;
use serde::Deserialize;
use serde_json::{Value, json};

/// An export's JSON, in its array or its hash form.
pub(super) struct Export {
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// Where it is in the sheet.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where that lies on the canvas, which is larger if the frame was trimmed.
    sprite_source_size: Area,
    source_size: Size,
    duration: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// How many passes it makes. Aseprite writes it in quotes, and leaves it out for "for ever".
    repeat: Option<String>,
}

/// Where the frames are in a picture.
pub(super) struct Grid {
    columns: u32,
    rows: u32,
    margin: u32,
    spacing: u32,
}

impl Export {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        const NOT_ONE: &str = "it is not the JSON of an Aseprite sprite sheet";
        let json: Value =
            serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
                format!("its JSON is broken at line {}, column {}", error.line(), error.column())
            })?;
        let frames: Vec<_> = match &json["frames"] {
            Value::Object(named) => named.values().collect(),
            other => other.as_array().ok_or(NOT_ONE)?.iter().collect(),
        };
        if has_split_layers(&json) {
            return Err("it has each layer's frames apart; export it with Split Layers off".into());
        }
        let frames: Vec<_> = frames
            .into_iter()
            .map(Frame::deserialize)
            .collect::<Result<_, _>>()
            .map_err(|_| NOT_ONE)?;
        let meta = Meta::deserialize(&json["meta"]).map_err(|_| NOT_ONE)?;
        if frames.is_empty() {
            return Err("it lists no frames".into());
        }
        if frames.iter().any(|frame| frame.rotated) {
            return Err("some frames are rotated; export it without rotation".into());
        }
        if let Some(tag) =
            meta.frame_tags.iter().find(|tag| tag.from > tag.to || tag.to >= frames.len())
        {
            return Err(format!(
                "its tag `{}` names frames that it does not have; export all frames, with Ignore Empty off",
                tag.name
            ));
        }
        Ok(Self { frames, meta })
    }

    /// The sheet's file name. Older versions write the whole path that it had on the artist's computer.
    pub fn image(&self) -> Option<&str> {
        self.meta.image.as_deref()?.rsplit(['/', '\\']).next()
    }

    /// The grid of a picture of this size, if the frames lie in one. The file is then kept as it is, so
    /// that a later export can replace it.
    pub fn grid(&self, (width, height): (u32, u32)) -> Option<Grid> {
        let first = self.frames[0].frame;
        let spacing =
            self.frames.get(1).map_or(Some(0), |second| match second.frame.y == first.y {
                true => second.frame.x.checked_sub(first.x.checked_add(first.w)?),
                false => second.frame.y.checked_sub(first.y.checked_add(first.h)?),
            })?;
        let (margin, pitch) =
            (first.x, (first.w.checked_add(spacing)?, first.h.checked_add(spacing)?));
        let count = |whole: u32, pitch: u32| {
            let span = whole.checked_add(spacing)?.checked_sub(margin.checked_mul(2)?)?;
            span.checked_div(pitch)
                .filter(|count| (1..=1024).contains(count) && count * pitch == span)
        };
        let grid = Grid {
            columns: count(width, pitch.0)?,
            rows: count(height, pitch.1)?,
            margin,
            spacing,
        };
        let is_in_place = |(index, frame): (u32, &Frame)| {
            let (column, row) = (index % grid.columns, index / grid.columns);
            row < grid.rows
                && frame.frame
                    == Area { x: margin + column * pitch.0, y: margin + row * pitch.1, ..first }
                && (frame.source_size.w, frame.source_size.h) == (first.w, first.h)
        };
        (0..).zip(&self.frames).all(is_in_place).then_some(grid)
    }

    /// A PNG with trimmed or packed frames laid out whole, in a grid.
    pub fn unpacked(&self, sheet: &RgbaImage) -> Result<(Vec<u8>, Grid), String> {
        let largest =
            |side: fn(&Frame) -> u32| self.frames.iter().map(side).max().unwrap_or(1).max(1);
        let width = largest(|frame| frame.source_size.w.max(frame.frame.w));
        let height = largest(|frame| frame.source_size.h.max(frame.frame.h));
        let count = self.frames.len() as u32;
        let columns = count.min(limits::PICTURE_SIDE / width).clamp(1, 1024);
        let rows = count.div_ceil(columns);
        if width.max(height.saturating_mul(rows)) > limits::PICTURE_SIDE {
            return Err(format!(
                "laid out whole, its frames pass the limit of {} px a side",
                limits::PICTURE_SIDE
            ));
        }
        let mut image = RgbaImage::new(columns * width, rows * height);
        for (index, Frame { frame, sprite_source_size: place, .. }) in (0..).zip(&self.frames) {
            let mut cell =
                image.sub_image(index % columns * width, index / columns * height, width, height);
            let part = sheet.try_view(frame.x, frame.y, frame.w, frame.h);
            let fits = place.x <= width - frame.w && place.y <= height - frame.h;
            part.ok()
                .filter(|_| fits)
                .and_then(|part| cell.copy_from(&*part, place.x, place.y).ok())
                .ok_or_else(|| {
                    format!("its frame {index} lies outside the picture; export both files again")
                })?;
        }
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
        Ok((png.into_inner(), Grid { columns, rows, margin: 0, spacing: 0 }))
    }

    /// Each sprite's fields but `file`, with its tag's name. With no tags, one sprite has every frame.
    pub fn sprites(&self, grid: &Grid) -> Vec<(&str, Value)> {
        if self.meta.frame_tags.is_empty() {
            return vec![("", self.sprite(grid, (0..self.frames.len()).collect(), true))];
        }
        self.meta
            .frame_tags
            .iter()
            .map(|tag| (tag.name.as_str(), self.sprite(grid, tag.frames(), tag.passes().is_none())))
            .collect()
    }

    fn sprite(&self, grid: &Grid, frames: Vec<usize>, looping: bool) -> Value {
        let holds: Vec<_> = frames.iter().map(|&frame| self.frames[frame].duration).collect();
        let (is_animated, is_even) = (frames.len() > 1, holds.iter().all(|hold| *hold == holds[0]));
        let above_zero = |figure: u32| (figure > 0).then_some(figure);
        json!({
            "smooth": false,
            "length_ms": is_animated.then(|| holds.iter().map(|&hold| u64::from(hold)).sum::<u64>()),
            "looping": (is_animated && looping).then_some(true),
            "sheet": {
                "columns": grid.columns,
                "rows": grid.rows,
                "margin": above_zero(grid.margin),
                "spacing": above_zero(grid.spacing),
                "frames": frames,
                "holds": (!is_even).then_some(holds),
            },
        })
    }
}

/// Whether frames are named after more than one layer, which Aseprite does as `hero (hat) 0.aseprite`.
fn has_split_layers(json: &Value) -> bool {
    let keys = json["frames"].as_object().into_iter().flat_map(|named| named.keys());
    let listed = json["frames"].as_array().into_iter().flatten();
    let names =
        keys.map(String::as_str).chain(listed.filter_map(|frame| frame["filename"].as_str()));
    let mut layers = names.filter_map(|name| Some(name.rsplit_once(" (")?.1.split_once(')')?.0));
    layers.next().is_some_and(|first| layers.any(|layer| layer != first))
}

impl Tag {
    fn passes(&self) -> Option<usize> {
        const MOST: usize = 100;
        self.repeat
            .as_ref()?
            .parse()
            .ok()
            .filter(|passes| *passes > 0)
            .map(|passes: usize| passes.min(MOST))
    }

    /// The frames of one run. Going back and forth, each end is shown once.
    fn frames(&self) -> Vec<usize> {
        let mut pass: Vec<_> = (self.from..=self.to).collect();
        if self.direction.ends_with("reverse") {
            pass.reverse();
        }
        if !self.direction.starts_with("pingpong") || pass.len() == 1 {
            return pass.repeat(self.passes().unwrap_or(1));
        }
        let back = pass[1..pass.len() - 1].iter().rev();
        let count =
            self.passes().map_or(2 * (pass.len() - 1), |passes| passes * (pass.len() - 1) + 1);
        pass.iter().chain(back).copied().cycle().take(count).collect()
    }
}
