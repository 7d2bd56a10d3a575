//! MIDI files as kira sounds, synthesised as they play.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use kira::{
    Frame,
    info::Info,
    sound::{Sound, SoundData},
};
use midly::MidiMessage;
use rorocube_schemas::{SourceFile, Unusable};
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};

use crate::score::{Event, Score};

const SAMPLE_RATE: i32 = 44_100;
/// Frames that are synthesised between one look at the score and the next.
const BLOCK: usize = 64;
/// How long the last notes ring on after a tune that does not loop.
const TAIL_SECONDS: f64 = 1.0;
/// How long a stopped tune takes to fade.
const FADE_SECONDS: f64 = 0.15;

/// Says why a file cannot serve as a manifest's `soundfont`.
pub fn check_instruments(file: &SourceFile) -> Result<(), Unusable> {
    instruments(file).map(drop)
}

pub(crate) fn instruments(file: &SourceFile) -> Result<Arc<SoundFont>, Unusable> {
    if file.bytes.get(8..12) != Some(b"sfbk") {
        return Err(Unusable::foreign(&file.bytes, "a SoundFont 2 file"));
    }
    SoundFont::new(&mut &file.bytes[..]).map(Arc::new).map_err(|error| match error {
        rustysynth::SoundFontError::UnsupportedSampleFormat => {
            Unusable::new("its samples are compressed, as in an .sf3 file", "export it as .sf2")
        }
        _ => Unusable::damaged("SoundFont"),
    })
}

/// Plays a score on a synthesiser.
pub(crate) struct Sequencer {
    synthesizer: Synthesizer,
    score: Score,
    /// The seconds that repeat, if any do.
    looped: Option<Range<f64>>,
    seconds: f64,
    next_event: usize,
    /// Synthesised samples, left and right, and how many have been used.
    block: ([f32; BLOCK], [f32; BLOCK], usize),
}

impl Sequencer {
    /// With no reverberation, and no loop.
    pub fn dry(score: Score, instruments: &Arc<SoundFont>, rate: i32) -> Option<Self> {
        let mut settings = SynthesizerSettings::new(rate);
        settings.enable_reverb_and_chorus = false;
        Some(Self::new(score, Synthesizer::new(instruments, &settings).ok()?, None))
    }

    fn new(score: Score, synthesizer: Synthesizer, looped: Option<Range<f64>>) -> Self {
        Self {
            synthesizer,
            score,
            looped,
            seconds: 0.0,
            next_event: 0,
            block: ([0.0; BLOCK], [0.0; BLOCK], BLOCK),
        }
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.block.2 == BLOCK {
            self.follow_score();
            self.synthesizer.render(&mut self.block.0, &mut self.block.1);
            self.seconds += BLOCK as f64 / f64::from(self.synthesizer.get_sample_rate());
            self.block.2 = 0;
        }
        let (left, right, used) = &mut self.block;
        *used += 1;
        Frame::new(left[*used - 1], right[*used - 1])
    }

    fn follow_score(&mut self) {
        if let Some(looped) = self.looped.clone().filter(|looped| self.seconds >= looped.end) {
            // What is let go at the very end must be, but what starts there belongs after the loop.
            self.send_until(looped.end, |event| event.seconds < looped.end || !event.starts_note());
            self.synthesizer.note_off_all(false);
            self.seconds = looped.start + (self.seconds - looped.end) % (looped.end - looped.start);
            self.next_event =
                self.score.events.partition_point(|event| event.seconds < looped.start);
        }
        self.send_until(self.seconds, |_| true);
    }

    fn send_until(&mut self, seconds: f64, is_wanted: impl Fn(&Event) -> bool) {
        for event in
            self.score.events[self.next_event..].iter().take_while(|event| event.seconds <= seconds)
        {
            self.next_event += 1;
            let (command, first, second) = match event.message {
                _ if !is_wanted(event) => continue,
                MidiMessage::NoteOff { key, vel } => (0x80, key.as_int(), vel.as_int()),
                MidiMessage::NoteOn { key, vel } => (0x90, key.as_int(), vel.as_int()),
                MidiMessage::Controller { controller, value } => {
                    (0xB0, controller.as_int(), value.as_int())
                }
                MidiMessage::ProgramChange { program } => (0xC0, program.as_int(), 0),
                MidiMessage::PitchBend { bend } => {
                    (0xE0, (bend.0.as_int() & 0x7F) as u8, (bend.0.as_int() >> 7) as u8)
                }
                MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => continue,
            };
            self.synthesizer.process_midi_message(
                event.channel.into(),
                command,
                first.into(),
                second.into(),
            );
        }
    }

    fn has_ended(&self) -> bool {
        self.looped.is_none() && self.seconds > self.score.timing.length
    }
}

/// A sequencer as a kira sound.
pub(crate) struct Midi {
    sequencer: Sequencer,
    gain: f32,
    stopping: Arc<AtomicBool>,
    /// The two samples that the output lies between, and how far from the first it is.
    between: (Frame, Frame, f64),
    tail: f64,
    fade: f64,
}

/// Fades its tune out when dropped.
pub(crate) struct MidiHandle(Arc<AtomicBool>);

impl Drop for MidiHandle {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Midi {
    pub fn new(
        score: Score,
        instruments: &Arc<SoundFont>,
        looped: Option<Range<f64>>,
        gain: f32,
    ) -> Option<Self> {
        let synthesizer =
            Synthesizer::new(instruments, &SynthesizerSettings::new(SAMPLE_RATE)).ok()?;
        Some(Self {
            sequencer: Sequencer::new(score, synthesizer, looped),
            gain,
            stopping: Arc::default(),
            between: (Frame::ZERO, Frame::ZERO, 0.0),
            tail: TAIL_SECONDS,
            fade: 1.0,
        })
    }
}

impl SoundData for Midi {
    type Error = std::convert::Infallible;
    type Handle = MidiHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, MidiHandle), Self::Error> {
        let handle = MidiHandle(self.stopping.clone());
        Ok((Box::new(self), handle))
    }
}

impl Sound for Midi {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let fading = if self.stopping.load(Ordering::Relaxed) { dt / FADE_SECONDS } else { 0.0 };
        for frame in out.iter_mut() {
            // The device's rate is not known until now, and may change, so samples are interpolated.
            self.between.2 += dt * f64::from(SAMPLE_RATE);
            while self.between.2 >= 1.0 {
                self.between = (self.between.1, self.sequencer.next_frame(), self.between.2 - 1.0);
            }
            let (from, to, along) = self.between;
            self.fade = (self.fade - fading).max(0.0);
            *frame = (from + (to - from) * along as f32) * self.gain * self.fade as f32;
        }
        if self.sequencer.has_ended() {
            self.tail -= dt * out.len() as f64;
        }
    }

    fn finished(&self) -> bool {
        self.tail <= 0.0 || self.fade <= 0.0
    }
}
