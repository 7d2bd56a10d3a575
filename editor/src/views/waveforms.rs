//! The outlines of sounds, worked out one at a time on another thread.

use std::collections::HashMap;

use egui::{Context, Painter, Rect, Stroke};
use rorocube_schemas::{
    Listed,
    model::{Cue, Millis},
};
use rorocube_tools::sound;

use crate::{job::Job, style};

const SLICES: usize = 200;

pub(super) struct Waveform {
    pub length: Millis,
    peaks: Vec<f32>,
}

/// By the hashes of the sound and its instruments. One that does not decode has none.
#[derive(Default)]
pub(super) struct Waveforms {
    known: HashMap<u64, Option<Waveform>>,
    running: Option<Job<(u64, Option<Waveform>)>>,
}

impl Waveforms {
    /// Nothing, until it is ready.
    pub fn get(&mut self, ctx: &Context, cue: &Listed<Cue>) -> Option<&Waveform> {
        self.known.extend(Job::finish(&mut self.running));
        let key = cue.file.hash ^ cue.soundfont.as_ref().map_or(0, |file| file.hash);
        if !self.known.contains_key(&key) && self.running.is_none() {
            // Noted at once, so that a decoder that panics is not tried again.
            self.known.insert(key, None);
            let cue = cue.clone();
            let outline = move || {
                Some(Waveform {
                    length: sound::length(&cue.file).ok()?,
                    peaks: sound::waveform(&cue, SLICES)?,
                })
            };
            self.running = Some(Job::start(ctx, move || (key, outline())));
        }
        self.known.get(&key)?.as_ref()
    }
}

impl Waveform {
    /// `played` is the share that has been heard, from 0 to 1.
    pub fn paint(&self, painter: &Painter, area: Rect, played: f32) {
        let width = area.width() / self.peaks.len().max(1) as f32;
        for (index, peak) in self.peaks.iter().enumerate() {
            let (x, half) =
                (area.left() + width * (index as f32 + 0.5), (peak * area.height() / 2.0).max(0.5));
            let ink =
                if x < area.left() + played * area.width() { style::GOOD } else { style::ACCENT };
            painter.vline(
                x,
                area.center().y - half..=area.center().y + half,
                Stroke::new(width.max(1.0), ink),
            );
        }
    }
}
