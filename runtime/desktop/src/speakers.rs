//! Plays the cues that the game asks for.

use std::{collections::HashMap, io::Cursor, sync::Arc};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween,
    backend::Backend,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
    track::{TrackBuilder, TrackHandle},
};
use rorocube_schemas::{
    Content, Listed, SourceFile,
    model::{Cue, CueId},
};
use rustysynth::SoundFont;

use crate::midi::{Midi, MidiHandle};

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
    samples: Cache<StaticSoundData>,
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
        self.samples.0.retain(|path, _| content.sources.contains_key(path));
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
        if let Some(file) = &cue.soundfont {
            let instruments = self
                .instruments
                .get(file, || SoundFont::new(&mut &file.bytes[..]).ok().map(Arc::new))?;
            return track
                .play(Midi::new(&cue.file.bytes, &instruments, looping, gain)?)
                .ok()
                .map(Voice::Midi);
        }
        let sample = self.samples.get(&cue.file, || {
            StaticSoundData::from_cursor(Cursor::new(cue.file.bytes.clone())).ok()
        })?;
        let sample = if looping { sample.loop_region(..) } else { sample };
        track.play(sample.volume(decibels(gain))).ok().map(Voice::Sample)
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
