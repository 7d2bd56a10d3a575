//! The editor's language and layout, kept between runs.

use std::{
    io,
    path::{Path, PathBuf},
};

use rorocube_schemas::{atomic, folder, model::LanguageId};
use serde::{Deserialize, Serialize};

use crate::{dock::Layout, locale::Locale};

const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preferences {
    format: u32,
    pub language: Locale,
    pub layout: Layout,
    /// The games' languages that the forms leave out.
    #[serde(default)]
    pub hidden_languages: Vec<LanguageId>,
}

/// Where they are kept, and what was last kept there.
pub(crate) struct PreferencesStore(Option<PathBuf>, Preferences);

impl Preferences {
    /// Those under `home`. A damaged file gives the standard ones, and one from a newer version is also left alone.
    pub fn load(home: Option<&Path>, language: Locale) -> (Self, PreferencesStore) {
        let file = home.map(|home| home.join("editor.json"));
        let stored = file.as_ref().and_then(|file| {
            serde_json::from_slice::<serde_json::Value>(&folder::read_limited(file).ok()?).ok()
        });
        let is_newer =
            stored.as_ref().and_then(|stored| stored["format"].as_u64()) > Some(FORMAT.into());
        let read = stored.filter(|_| !is_newer).and_then(|stored| Self::deserialize(stored).ok());
        let mut own = read.unwrap_or(Self {
            format: FORMAT,
            language,
            layout: Layout::standard(),
            hidden_languages: Vec::new(),
        });
        own.layout.mend();
        (own.clone(), PreferencesStore(file.filter(|_| !is_newer), own))
    }
}

impl PreferencesStore {
    /// Stores them, if they have changed.
    pub fn keep(&mut self, preferences: &Preferences) -> io::Result<()> {
        let (Some(file), true) = (&self.0, self.1 != *preferences) else { return Ok(()) };
        self.1 = preferences.clone();
        atomic::write(file, &serde_json::to_vec_pretty(preferences)?)
    }
}
