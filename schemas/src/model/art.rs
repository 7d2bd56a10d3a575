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
    /// An SVG or PNG file, relative to the manifest.
    pub file: AssetPath,
    /// One run of the animation.
    #[serde(default)]
    pub length_ms: Millis,
    /// Whether it starts again, rather than holding its end.
    #[serde(default)]
    pub looping: bool,
    /// Cuts the file into frames, which share the length equally.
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
    /// The frames to show, counted from 0 along the rows; without any, all of them.
    #[serde(default)]
    pub frames: Vec<u32>,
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
        if let Some(sheet) = &self.sheet
            && let Some(index) =
                sheet.frames.iter().position(|&frame| frame >= sheet.columns * sheet.rows)
        {
            let help = format!("frames are counted from 0 to {}", sheet.columns * sheet.rows - 1);
            faults.push(
                Fault::new(Code::OutOfRange, "the sheet has no such frame", help)
                    .at(format!("sheet/frames/{index}")),
            );
        }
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
