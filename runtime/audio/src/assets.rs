//! Sound files as typed assets, each kept until a newer version of its file has decoded.

use std::{collections::HashMap, sync::Arc, task::Poll};

use kira::sound::static_sound::StaticSoundData;
use rorocube_assets::{Decode, Media, MediaLoader};
use rorocube_schemas::{SourceFile, Unusable};
use rustysynth::SoundFont;

use crate::{Timing, recording, score::Score, synth};

/// A cue's file, ready to play.
pub(crate) enum Sound {
    Recording(Box<StaticSoundData>, Timing),
    Midi(Score),
}

impl Decode for Sound {
    fn from_file(file: &SourceFile) -> Result<Self, Unusable> {
        if file.is_midi() {
            return Score::parse(&file.bytes).map(Self::Midi);
        }
        let mut frames = Vec::new();
        let (timing, sample_rate) =
            recording::decode(&file.bytes, |more| frames.extend_from_slice(more))?;
        let (frames, settings) = (frames.into(), Default::default());
        Ok(Self::Recording(
            StaticSoundData { sample_rate, frames, settings, slice: None }.into(),
            timing,
        ))
    }
}

/// What plays MIDI files.
pub(crate) struct Instruments(pub Arc<SoundFont>);

impl Decode for Instruments {
    fn from_file(file: &SourceFile) -> Result<Self, Unusable> {
        synth::instruments(file).map(Self)
    }
}

/// Decoded files, by path.
pub(crate) struct Cache<T: Decode>(HashMap<String, Entry<T>>);

struct Entry<T: Decode> {
    hash: u64,
    latest: Media<T>,
    /// The last earlier version that decoded, so that a half-written file silences nothing.
    earlier: Option<Arc<T>>,
}

impl<T: Decode> Default for Cache<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Decode> Cache<T> {
    pub fn get(
        &mut self,
        file: &Arc<SourceFile>,
        loader: &mut MediaLoader,
    ) -> Poll<Option<Arc<T>>> {
        let entry = self.0.entry(file.path.clone()).or_insert_with(|| Entry {
            hash: file.hash,
            latest: loader.load(file),
            earlier: None,
        });
        if std::mem::replace(&mut entry.hash, file.hash) != file.hash {
            let replaced = std::mem::replace(&mut entry.latest, loader.load(file));
            entry.earlier = replaced.ready().cloned().or(entry.earlier.take());
        }
        loader.wait(&mut entry.latest).map(|latest| {
            entry.earlier.take_if(|_| latest.is_some());
            latest.or(entry.earlier.clone())
        })
    }

    pub fn retain(&mut self, keeps: impl Fn(&String) -> bool) {
        self.0.retain(|path, _| keeps(path));
    }
}
