//! Plays the cues that the game asks for.

use std::{collections::HashMap, task::Poll};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween,
    backend::Backend,
    sound::{EndPosition, PlaybackPosition, Region, static_sound::StaticSoundHandle},
    track::{TrackBuilder, TrackHandle},
};
use rorocube_assets::MediaLoader;
use rorocube_schemas::{
    Content, Listed, defaults,
    model::{Cue, CueId},
};

use crate::{
    Timing,
    assets::{Cache, Instruments, Sound},
    synth::{Midi, MidiHandle},
};

/// One track for music and one for effects. A cue that cannot be decoded is silent here, and
/// reported by the deep checks.
pub struct Speakers<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    music: TrackHandle,
    effects: TrackHandle,
    volumes: Option<(f32, f32)>,
    /// The tune that was last asked for, as it was then, and its voice once it has been decoded.
    tune: Option<(Listed<Cue>, Poll<Option<Voice>>)>,
    /// The effects that have been asked for, and start as soon as they have been decoded.
    awaited: Vec<CueId>,
    /// MIDI effects, each until it is played again.
    jingles: HashMap<CueId, MidiHandle>,
    /// The voice of the line on screen.
    speech: Option<(Listed<Cue>, Poll<Option<Voice>>)>,
    loader: MediaLoader,
    sounds: Cache<Sound>,
    instruments: Cache<Instruments>,
}

enum Voice {
    Sample(StaticSoundHandle),
    Midi(MidiHandle),
}

impl<B: Backend> Speakers<B> {
    /// Nothing, if there is no sound device.
    pub fn new(settings: AudioManagerSettings<B>) -> Option<Self> {
        let mut manager = AudioManager::new(settings).ok()?;
        let (music, effects) = (
            manager.add_sub_track(TrackBuilder::new()).ok()?,
            manager.add_sub_track(TrackBuilder::new()).ok()?,
        );
        Some(Self {
            manager,
            music,
            effects,
            volumes: None,
            tune: None,
            speech: None,
            jingles: HashMap::new(),
            awaited: Vec::new(),
            loader: MediaLoader::default(),
            sounds: Cache::default(),
            instruments: Cache::default(),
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

    /// Decodes through this loader from now on. Without one, starting a cue waits until it is decoded.
    pub fn set_loader(&mut self, loader: MediaLoader) {
        self.loader = loader;
    }

    /// Starts the cues that have been decoded since they were asked for, and tells whether any are still
    /// awaited. Call it once a frame, if the loader works in the background.
    pub fn update(&mut self, content: &Content) -> bool {
        std::mem::take(&mut self.awaited).iter().for_each(|id| self.play(id, content));
        if let Some((cue, _)) = self.tune.take_if(|(_, voice)| voice.is_pending()) {
            self.tune = Some((cue.clone(), self.start(&cue, true)));
        }
        if let Some((cue, _)) = self.speech.take_if(|(_, voice)| voice.is_pending()) {
            self.speech = Some((cue.clone(), self.start(&cue, false)));
        }
        self.loader.begin_frame();
        !self.awaited.is_empty()
            || self.tune.iter().chain(&self.speech).any(|(_, voice)| voice.is_pending())
    }

    /// Stops the line that is being spoken, and starts another if there is one.
    pub fn speak(&mut self, id: Option<&CueId>, content: &Content) {
        if let Some((cue, Poll::Ready(Some(Voice::Sample(mut handle))))) = self.speech.take() {
            handle.stop(Tween::default());
            // A voiced story has hours of lines, and each is heard once.
            self.sounds.retain(|path| *path != cue.file.path);
        }
        self.speech =
            id.and_then(|id| content.cues.get(id)).map(|cue| (cue.clone(), self.start(cue, false)));
    }

    /// Whether a recorded line has yet to end.
    pub fn is_speaking(&self) -> bool {
        match &self.speech {
            Some((_, Poll::Ready(Some(Voice::Sample(handle))))) => handle.state().is_advancing(),
            speech => speech.as_ref().is_some_and(|(_, voice)| voice.is_pending()),
        }
    }

    /// Starts an effect.
    pub fn play(&mut self, id: &CueId, content: &Content) {
        match content.cues.get(id).map(|cue| self.start(cue, false)) {
            Some(Poll::Pending) if !self.awaited.contains(id) => self.awaited.push(id.clone()),
            Some(Poll::Ready(Some(Voice::Midi(handle)))) => {
                _ = self.jingles.insert(id.clone(), handle)
            }
            _ => {}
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
        let exists = |path: &String| defaults::find(&content.sources, path).is_some();
        self.sounds.retain(|path| exists(path) && Some(path) != ended);
        self.instruments.retain(exists);
        if let Some((_, Poll::Ready(Some(Voice::Sample(mut handle))))) = self.tune.take() {
            handle.stop(Tween::default());
        }
        self.tune = wanted.map(|cue| (cue.clone(), self.start(cue, true)));
    }

    /// `None`, if the cue does not decode.
    fn start(&mut self, cue: &Listed<Cue>, is_tune: bool) -> Poll<Option<Voice>> {
        let sound = self.sounds.get(&cue.file, &mut self.loader);
        let instruments = match &cue.soundfont {
            Some(file) => self.instruments.get(file, &mut self.loader),
            None => Poll::Ready(None),
        };
        let (Poll::Ready(sound), Poll::Ready(instruments)) = (sound, instruments) else {
            return Poll::Pending;
        };
        Poll::Ready(
            sound.and_then(|sound| self.voice(cue, &sound, instruments.as_deref(), is_tune)),
        )
    }

    fn voice(
        &mut self,
        cue: &Listed<Cue>,
        sound: &Sound,
        instruments: Option<&Instruments>,
        is_tune: bool,
    ) -> Option<Voice> {
        let track = if is_tune { &mut self.music } else { &mut self.effects };
        // An effect that looped could never be stopped.
        let (gain, looping) = (cue.entry.volume.0 as f32 / 100.0, cue.entry.looping && is_tune);
        let looped = |timing: &Timing| timing.looped(&cue.entry).ok().filter(|_| looping);
        let (sample, timing) = match sound {
            Sound::Recording(sample, timing) => (sample, timing),
            Sound::Midi(score) => {
                let midi = Midi::new(score.clone(), &instruments?.0, looped(&score.timing), gain)?;
                return track.play(midi).ok().map(Voice::Midi);
            }
        };
        let frame = |seconds: f64| (seconds * f64::from(sample.sample_rate)).round() as usize;
        let frames = looped(timing).map(|seconds| frame(seconds.start)..frame(seconds.end));
        let region = frames.filter(|frames| !frames.is_empty()).map(|frames| Region {
            start: PlaybackPosition::Samples(frames.start),
            end: EndPosition::Custom(PlaybackPosition::Samples(frames.end)),
        });
        track.play(sample.loop_region(region).volume(decibels(gain))).ok().map(Voice::Sample)
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
