//! Sound, for every platform: decoding files, synthesising MIDI, and mixing both through kira.
//!
//! The checks [`measure`] a file with the very code that [`Speakers`] play it with.

mod assets;
mod outline;
mod recording;
mod score;
mod speakers;
mod synth;
mod timing;
mod wav;

use rorocube_schemas::{SourceFile, Unusable};

pub use self::{outline::outline, speakers::Speakers, synth::check_instruments, timing::Timing};

/// The formats that are played, as messages list them.
const FORMATS: &str = "WAV, Ogg Vorbis, MP3, FLAC or MIDI";

/// Decodes all of a file, and keeps only its length and its loop points.
pub fn measure(file: &SourceFile) -> Result<Timing, Unusable> {
    match file.is_midi() {
        true => score::Score::parse(&file.bytes).map(|score| score.timing),
        false => recording::decode(&file.bytes, |_| {}).map(|(timing, _)| timing),
    }
}
