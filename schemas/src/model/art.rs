//! Pictures and their animation.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Millis, NewSpriteId, keyed_map};
use crate::{Code, Fault, ron::ValuePath};

/// A manifest of pictures. There can be any number, and their ids are shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Art {
    /// By id.
    #[schemars(schema_with = "keyed_map::<NewSpriteId, Sprite>")]
    pub sprites: BTreeMap<NewSpriteId, Arc<Sprite>>,
}

/// A picture, still or animated. Distances are in the picture's own units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    /// An SVG, PNG, JPEG, WebP or GIF file, relative to the manifest.
    pub file: AssetPath,
    /// Whether it is blurred when enlarged. Turn it off for pixel art.
    #[serde(default = "super::stage::yes")]
    pub smooth: bool,
    /// One run of the animation.
    #[serde(default)]
    pub length_ms: Millis,
    /// Whether it starts again, rather than holding its end.
    #[serde(default)]
    pub looping: bool,
    /// Cuts the file into frames, which share the length.
    pub sheet: Option<Sheet>,
    /// Makes it stretch to any size while corners this large keep their shape.
    #[schemars(range(min = 0, max = 8192))]
    pub border: Option<f32>,
    /// The point that `keys` turn and scale about; without it, the centre.
    pub pivot: Option<(f32, f32)>,
    /// Moves the whole picture.
    #[serde(default)]
    pub keys: Vec<Key>,
    /// Parts of an SVG file, from back to front; without any, the whole file.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub layers: Vec<Layer>,
}

/// A grid of frames in one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// Frames across.
    #[schemars(range(min = 1, max = 1024))]
    pub columns: u32,
    /// Frames down.
    #[schemars(range(min = 1, max = 1024))]
    pub rows: u32,
    /// Empty pixels round the whole grid.
    #[serde(default)]
    #[schemars(range(max = 8192))]
    pub margin: u32,
    /// Empty pixels between one frame and the next.
    #[serde(default)]
    #[schemars(range(max = 8192))]
    pub spacing: u32,
    /// The frames to show, counted from 0 along the rows; without any, all of them.
    #[serde(default)]
    pub frames: Vec<u32>,
    /// How long each of those is held, in proportion to the others; without any, equally long.
    #[serde(default)]
    pub holds: Vec<u32>,
}

impl Sheet {
    /// The width and height of a frame, in a picture of this size.
    pub fn frame_size(&self, [width, height]: [f32; 2]) -> [f32; 2] {
        let side = |whole: f32, count: u32| {
            (whole - (2 * self.margin + (count - 1) * self.spacing) as f32) / count as f32
        };
        [side(width, self.columns), side(height, self.rows)]
    }

    /// The frame on show at `progress`, from 0 to 1, through the animation.
    pub fn frame_at(&self, progress: f32) -> u32 {
        let last = self.steps() - 1;
        let step = if self.holds.is_empty() {
            (progress * self.steps() as f32) as usize
        } else {
            let mut left = progress * self.holds.iter().map(|&hold| hold as f32).sum::<f32>();
            let is_over = |hold: &&u32| {
                left -= **hold as f32;
                left >= 0.0
            };
            self.holds.iter().take_while(is_over).count()
        };
        self.frames.get(step.min(last)).copied().unwrap_or(step.min(last) as u32)
    }

    /// How many frames one run shows.
    fn steps(&self) -> usize {
        if self.frames.is_empty() { (self.columns * self.rows) as usize } else { self.frames.len() }
    }

    fn fault(&self) -> Option<Fault> {
        let count = self.columns * self.rows;
        if let Some(index) = self.frames.iter().position(|&frame| frame >= count) {
            let help = format!("frames are counted from 0 to {}", count - 1);
            return Some(
                Fault::new(Code::OutOfRange, "the sheet has no such frame", help)
                    .at(format!("frames/{index}")),
            );
        }
        let message = format!("there are {} holds for {} frames", self.holds.len(), self.steps());
        (![0, self.steps()].contains(&self.holds.len())).then(|| {
            Fault::new(Code::Contradiction, message, "give each frame one, or leave `holds` out")
                .at("holds")
        })
    }
}

/// A part of an SVG file that moves by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// The element's id in the file.
    pub id: String,
    /// Another layer, whose movement this one follows.
    pub parent: Option<String>,
    /// The point that `keys` turn and scale about; without it, the centre.
    pub pivot: Option<(f32, f32)>,
    /// From and to, in percent of the length; without it, always.
    pub shown: Option<(f32, f32)>,
    /// How it moves.
    #[serde(default)]
    pub keys: Vec<Key>,
}

/// A pose at one moment. Values ease from each key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// When, in percent of the length.
    #[schemars(range(min = 0, max = 100))]
    pub at: f32,
    /// To the right.
    #[serde(default)]
    pub x: f32,
    /// Downward.
    #[serde(default)]
    pub y: f32,
    /// Degrees clockwise.
    #[serde(default)]
    pub turn: f32,
    /// Width, as a multiple.
    #[serde(default = "whole")]
    #[schemars(range(min = -100, max = 100))]
    pub scale_x: f32,
    /// Height, as a multiple.
    #[serde(default = "whole")]
    #[schemars(range(min = -100, max = 100))]
    pub scale_y: f32,
    /// From invisible to solid.
    #[serde(default = "whole")]
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
}

fn whole() -> f32 {
    1.0
}

impl Key {
    /// Changes nothing.
    pub const STILL: Self =
        Self { at: 0.0, x: 0.0, y: 0.0, turn: 0.0, scale_x: 1.0, scale_y: 1.0, opacity: 1.0 };
}

impl Sprite {
    /// The layer that `layer` follows.
    pub fn parent_of(&self, layer: &Layer) -> Option<&Layer> {
        self.layers.iter().find(|other| Some(&other.id) == layer.parent.as_ref())
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(unordered(&self.keys));
        for (index, layer) in self.layers.iter().enumerate() {
            let mut ancestors = std::iter::successors(Some(layer), |layer| self.parent_of(layer));
            let fault = match &layer.parent {
                Some(parent) if self.parent_of(layer).is_none() => {
                    let help = crate::problem::suggest(
                        parent,
                        self.layers.iter().map(|layer| layer.id.as_str()),
                    );
                    Some(
                        Fault::new(
                            Code::UnknownId,
                            format!("this sprite has no layer `{parent}`"),
                            help,
                        )
                        .at("parent"),
                    )
                }
                _ if ancestors.nth(self.layers.len()).is_some() => {
                    let message = "these layers follow each other in a circle";
                    Some(
                        Fault::new(Code::Contradiction, message, "take one `parent` away")
                            .at("parent"),
                    )
                }
                _ => unordered(&layer.keys),
            };
            faults.extend(fault.map(|fault| fault.at(format!("layers/{index}"))));
        }
        faults.extend(self.sheet.as_ref().and_then(Sheet::fault).map(|fault| fault.at("sheet")));
        faults
    }
}

fn unordered(keys: &[Key]) -> Option<Fault> {
    let index = keys.windows(2).position(|pair| pair[1].at < pair[0].at)? + 1;
    let fault = Fault::new(
        Code::Contradiction,
        "this key is earlier than the one before it",
        "order the keys by `at`",
    );
    Some(fault.at(format!("keys/{index}/at")))
}

impl Art {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let placed = |(id, sprite): (&NewSpriteId, &Arc<Sprite>)| {
            let path = ValuePath::from("sprites").key(&id.0);
            sprite.faults().into_iter().map(move |fault| fault.at(path.clone()))
        };
        self.sprites.iter().flat_map(placed).collect()
    }
}
