//! What a sound file holds, found without playing it.

use std::{io::Cursor, sync::Arc};

use kira::sound::{static_sound::StaticSoundData, streaming::StreamingSoundData};
use rorocube_game::has_empty_loop;
use rorocube_schemas::{
    Listed, SourceFile, folder, limits,
    model::{Cue, Millis},
};
use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};

/// How long it lasts, or why it cannot be decoded.
pub fn length(file: &SourceFile) -> Result<Millis, String> {
    let seconds = match folder::extension(&file.path).as_str() {
        "mid" if has_empty_loop(&file.bytes) => {
            return Err("its loop ends where it starts".into());
        }
        "mid" => {
            MidiFile::new(&mut &file.bytes[..]).map_err(|error| error.to_string())?.get_length()
        }
        _ => StreamingSoundData::from_cursor(Cursor::new(file.bytes.clone()))
            .map_err(|error| error.to_string())?
            .duration()
            .as_secs_f64(),
    };
    Ok(Millis((seconds * 1000.0).round() as u32))
}

/// The loudest sample, from 0 to 1, in each of up to `slices` equal parts of a cue.
pub fn waveform(cue: &Listed<Cue>, slices: usize) -> Option<Vec<f32>> {
    let length =
        length(&cue.file).ok().filter(|length| length.0 <= limits::SOUND_SECONDS * 1000)?;
    let samples = match &cue.soundfont {
        Some(instruments) => synthesised(&cue.file, instruments, length)?,
        None => {
            let sound = StaticSoundData::from_cursor(Cursor::new(cue.file.bytes.clone())).ok()?;
            sound.frames.iter().map(|frame| frame.as_mono().left).collect()
        }
    };
    let peak =
        |slice: &[f32]| slice.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs())).min(1.0);
    Some(samples.chunks(samples.len().div_ceil(slices.max(1)).max(1)).map(peak).collect())
}

fn synthesised(tune: &SourceFile, instruments: &SourceFile, length: Millis) -> Option<Vec<f32>> {
    // The least that the synthesiser takes: only the outline is wanted.
    const RATE: i32 = 16_000;
    let mut settings = SynthesizerSettings::new(RATE);
    settings.enable_reverb_and_chorus = false;
    let instruments = Arc::new(SoundFont::new(&mut &instruments.bytes[..]).ok()?);
    let mut sequencer = MidiFileSequencer::new(Synthesizer::new(&instruments, &settings).ok()?);
    sequencer.play(&Arc::new(MidiFile::new(&mut &tune.bytes[..]).ok()?), false);
    let mut left = vec![0.0; (length.seconds() * RATE as f32) as usize];
    let mut right = left.clone();
    sequencer.render(&mut left, &mut right);
    Some(left)
}
