//! Plays the cues that the game asks for.

use std::{collections::HashMap, sync::Arc};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween,
    backend::Backend,
    sound::{
        EndPosition, PlaybackPosition, Region,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::{TrackBuilder, TrackHandle},
};
use rorocube_schemas::{
    Content, Listed, SourceFile,
    model::{Cue, CueId},
};
use rustysynth::SoundFont;

use crate::{
    Timing, recording,
    score::Score,
    synth::{self, Midi, MidiHandle},
};

/// One track for music and one for effects. A cue that cannot be decoded is silent here, and
/// reported by the deep checks.
pub struct Speakers<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    music: TrackHandle,
    effects: TrackHandle,
    volumes: Option<(f32, f32)>,
    /// The tune that was last asked for, as it was then, and its sound.
    tune: Option<(Listed<Cue>, Option<Voice>)>,
    /// MIDI effects, each until it is played again.
    jingles: HashMap<CueId, MidiHandle>,
    samples: Cache<(StaticSoundData, Timing)>,
    instruments: Cache<Arc<SoundFont>>,
}

enum Voice {
    Sample(StaticSoundHandle),
    Midi(MidiHandle),
}

/// By path: the hash of the file's bytes, and the last thing that decoded from them.
struct Cache<T>(HashMap<String, (u64, Option<T>)>);

impl<T: Clone> Cache<T> {
    fn get(&mut self, file: &SourceFile, decode: impl FnOnce() -> Option<T>) -> Option<T> {
        let (hash, decoded) = self.0.entry(file.path.clone()).or_insert((!file.hash, None));
        if std::mem::replace(hash, file.hash) != file.hash {
            *decoded = decode().or(decoded.take());
        }
        decoded.clone()
    }
}

impl<B: Backend> Speakers<B> {
    /// Nothing, if there is no sound device.
    pub fn new(settings: AudioManagerSettings<B>) -> Option<Self> {
        let mut manager = AudioManager::new(settings).ok()?;
        let (music, effects) = (
            manager.add_sub_track(TrackBuilder::new()).ok()?,
            manager.add_sub_track(TrackBuilder::new()).ok()?,
        );
        let (samples, instruments) = (Cache(HashMap::new()), Cache(HashMap::new()));
        Some(Self {
            manager,
            music,
            effects,
            volumes: None,
            tune: None,
            jingles: HashMap::new(),
            samples,
            instruments,
        })
    }

    /// What the sound goes out through.
    pub fn backend_mut(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Sets how loud music and effects are, each from 0 to 1.
    pub fn set_volumes(&mut self, volumes: (f32, f32)) {
        let before = self.volumes.replace(volumes);
        if before != Some(volumes) {
            // The first setting must hold from the first sample, or a muted game would start with a blip.
            let tween = if before.is_some() {
                Tween::default()
            } else {
                Tween { duration: Default::default(), ..Tween::default() }
            };
            self.music.set_volume(decibels(volumes.0), tween);
            self.effects.set_volume(decibels(volumes.1), tween);
        }
    }

    /// Starts an effect.
    pub fn play(&mut self, id: &CueId, content: &Content) {
        if let Some(Voice::Midi(handle)) =
            content.cues.get(id).and_then(|cue| self.start(cue, false))
        {
            self.jingles.insert(id.clone(), handle);
        }
    }

    /// Has this tune playing, or none. It starts again only if it, or its file, has changed.
    pub fn set_tune(&mut self, id: Option<&CueId>, content: &Content) {
        let wanted = id.and_then(|id| content.cues.get(id));
        let essence = |cue: &Listed<Cue>| {
            (cue.entry.clone(), cue.file.hash, cue.soundfont.as_ref().map(|file| file.hash))
        };
        if wanted.map(essence) == self.tune.as_ref().map(|(cue, _)| essence(cue)) {
            return;
        }
        // Minutes of decoded music are large, so only the tune that is playing is kept.
        let ended = self
            .tune
            .as_ref()
            .map(|(cue, _)| &cue.file.path)
            .filter(|path| Some(*path) != wanted.map(|cue| &cue.file.path));
        self.samples.0.retain(|path, _| content.sources.contains_key(path) && Some(path) != ended);
        self.instruments.0.retain(|path, _| content.sources.contains_key(path));
        if let Some((_, Some(Voice::Sample(mut handle)))) = self.tune.take() {
            handle.stop(Tween::default());
        }
        self.tune = wanted.map(|cue| (cue.clone(), self.start(cue, true)));
    }

    fn start(&mut self, cue: &Listed<Cue>, is_tune: bool) -> Option<Voice> {
        let track = if is_tune { &mut self.music } else { &mut self.effects };
        // An effect that looped could never be stopped.
        let (gain, looping) = (cue.entry.volume.0 as f32 / 100.0, cue.entry.looping && is_tune);
        let looped = |timing: &Timing| timing.looped(&cue.entry).ok().filter(|_| looping);
        if let Some(file) = &cue.soundfont {
            let instruments = self.instruments.get(file, || synth::instruments(file).ok())?;
            let score = Score::parse(&cue.file.bytes).ok()?;
            let looped = looped(&score.timing);
            return track.play(Midi::new(score, &instruments, looped, gain)?).ok().map(Voice::Midi);
        }
        let (sample, timing) = self.samples.get(&cue.file, || decoded(&cue.file))?;
        let frame = |seconds: f64| (seconds * f64::from(sample.sample_rate)).round() as usize;
        let frames = looped(&timing).map(|seconds| frame(seconds.start)..frame(seconds.end));
        let region = frames.filter(|frames| !frames.is_empty()).map(|frames| Region {
            start: PlaybackPosition::Samples(frames.start),
            end: EndPosition::Custom(PlaybackPosition::Samples(frames.end)),
        });
        track.play(sample.loop_region(region).volume(decibels(gain))).ok().map(Voice::Sample)
    }
}

fn decoded(file: &SourceFile) -> Option<(StaticSoundData, Timing)> {
    let mut frames = Vec::new();
    let (timing, sample_rate) =
        recording::decode(&file.bytes, |more| frames.extend_from_slice(more)).ok()?;
    Some((
        StaticSoundData {
            sample_rate,
            frames: frames.into(),
            settings: Default::default(),
            slice: None,
        },
        timing,
    ))
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
