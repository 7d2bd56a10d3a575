//! What a sound file holds, found without playing it.

use rorocube_schemas::{
    Listed, SourceFile,
    model::{Cue, Millis},
};

/// How long it lasts, or why it cannot be decoded. A MIDI file's own loop must take time.
pub fn length(file: &SourceFile) -> Result<Millis, String> {
    let timing = rorocube_audio::measure(file).map_err(|unusable| unusable.cause)?;
    match timing.own_loop() {
        Err(unusable) if file.is_midi() => Err(unusable.cause),
        _ => Ok(timing.length()),
    }
}

/// The loudest sample, from 0 to 1, in each of up to `slices` equal parts of a cue.
pub fn waveform(cue: &Listed<Cue>, slices: usize) -> Option<Vec<f32>> {
    rorocube_audio::outline(cue, slices)
}
