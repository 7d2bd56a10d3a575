//! What is kept of a frame whose text is being measured, and not drawn.

use std::collections::HashMap;

use egui::{FontFamily, Vec2};

/// A piece of text, and the share of its size at which it was drawn.
pub(crate) struct Drawn {
    pub text: String,
    pub percent: u32,
    /// Its box, in heights of its letters.
    pub room: Vec2,
}

/// All that decides how far text must shrink, while the fonts stay the same.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fit {
    text: String,
    font: FontFamily,
    /// The bits of the letters' size, and of the box's.
    sizes: [u32; 3],
}

impl Fit {
    pub fn new(text: &str, font: FontFamily, size: f32, room: Vec2) -> Self {
        Self { text: text.to_owned(), font, sizes: [size, room.x, room.y].map(f32::to_bits) }
    }
}

#[derive(Default)]
pub(crate) struct Proof {
    pub drawn: Vec<Drawn>,
    /// From earlier frames too, since most of a screen's text is on many others.
    percents: HashMap<Fit, u32>,
}

impl Proof {
    pub(super) fn known(&self, fit: &Fit) -> Option<u32> {
        self.percents.get(fit).copied()
    }

    pub(super) fn note(&mut self, fit: Fit, percent: u32, room: Vec2) {
        self.drawn.push(Drawn { text: fit.text.clone(), percent, room });
        self.percents.insert(fit, percent);
    }
}
