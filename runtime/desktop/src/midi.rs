//! MIDI files as kira sounds, synthesised as they play.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use kira::{
    Frame,
    info::Info,
    sound::{Sound, SoundData},
};
use rustysynth::{
    MidiFile, MidiFileLoopType, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings,
};

const SAMPLE_RATE: i32 = 44_100;
const BLOCK: usize = 256;
/// How long the last notes ring on after a tune that does not loop.
const TAIL_SECONDS: f64 = 1.0;
/// How long a stopped tune takes to fade.
const FADE_SECONDS: f64 = 0.15;

pub(crate) struct Midi {
    sequencer: MidiFileSequencer,
    gain: f32,
    stopping: Arc<AtomicBool>,
    /// Synthesised samples, left and right, and how many have been used.
    block: ([f32; BLOCK], [f32; BLOCK], usize),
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
    /// Nothing, if the bytes are not a MIDI file.
    pub fn new(
        bytes: &[u8],
        instruments: &Arc<SoundFont>,
        looping: bool,
        gain: f32,
    ) -> Option<Self> {
        // That type is controllers 116 and 117.
        let file = Arc::new(
            MidiFile::new_with_loop_type(&mut &*bytes, MidiFileLoopType::FinalFantasy).ok()?,
        );
        let mut sequencer = MidiFileSequencer::new(
            Synthesizer::new(instruments, &SynthesizerSettings::new(SAMPLE_RATE)).ok()?,
        );
        sequencer.play(&file, looping && !rorocube_game::has_empty_loop(bytes));
        let (block, between) =
            (([0.0; BLOCK], [0.0; BLOCK], BLOCK), (Frame::ZERO, Frame::ZERO, 0.0));
        Some(Self {
            sequencer,
            gain,
            stopping: Arc::default(),
            block,
            between,
            tail: TAIL_SECONDS,
            fade: 1.0,
        })
    }

    fn next_sample(&mut self) -> Frame {
        let (left, right, used) = &mut self.block;
        if *used == BLOCK {
            self.sequencer.render(left, right);
            *used = 0;
        }
        *used += 1;
        Frame::new(left[*used - 1], right[*used - 1])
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
                self.between = (self.between.1, self.next_sample(), self.between.2 - 1.0);
            }
            let (from, to, along) = self.between;
            self.fade = (self.fade - fading).max(0.0);
            *frame = (from + (to - from) * along as f32) * self.gain * self.fade as f32;
        }
        if self.sequencer.end_of_sequence() {
            self.tail -= dt * out.len() as f64;
        }
    }

    fn finished(&self) -> bool {
        self.tail <= 0.0 || self.fade <= 0.0
    }
}
