//! The shape of a sound, for drawing.

use rorocube_schemas::{Listed, model::Cue};

use crate::{
    recording,
    score::Score,
    synth::{self, Sequencer},
};

/// The loudest sample, from 0 to 1, in each of up to `slices` equal parts of a cue.
pub fn outline(cue: &Listed<Cue>, slices: usize) -> Option<Vec<f32>> {
    let mut samples = Vec::new();
    match &cue.soundfont {
        Some(instruments) => {
            // The least that the synthesiser takes.
            const RATE: i32 = 16_000;
            let score = Score::parse(&cue.file.bytes).ok()?;
            let count = (score.timing.length * f64::from(RATE)) as usize;
            let mut sequencer =
                Sequencer::dry(score, &synth::instruments(instruments).ok()?, RATE)?;
            samples.extend((0..count).map(|_| sequencer.next_frame().left));
        }
        None => {
            _ = recording::decode(&cue.file.bytes, |frames| {
                samples.extend(frames.iter().map(|frame| frame.as_mono().left))
            })
            .ok()?
        }
    }
    let peak =
        |slice: &[f32]| slice.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs())).min(1.0);
    Some(samples.chunks(samples.len().div_ceil(slices.max(1)).max(1)).map(peak).collect())
}
