//! The player's save, in the browser's local storage.

use rorocube_game::{Notice, Save, SaveError};
use rorocube_schemas::model::{Game, Word};
use web_sys::Storage;

/// Keeps a [`Save`] under the game's id. Several tabs may share it.
pub struct Store {
    /// `None`, if it is blocked.
    storage: Option<Storage>,
    key: String,
    /// The save as it was last read or written, even if that write failed.
    known: Save,
    /// The game's save when the storage last held all of it. Whatever differs from this was changed in this tab.
    base: Save,
    /// Why the last write failed.
    failure: Option<Word>,
}

fn key_of(id: &str) -> String {
    format!("rorocube/{id}/save")
}

impl Store {
    /// Opens the game's save, or else the latest under one of its former ids, and says if anything was amiss.
    pub fn open(game: &Game) -> (Self, Save, Vec<Notice>) {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
        let mut store = Self {
            storage,
            key: key_of(game.save_id()),
            known: Save::default(),
            base: Save::default(),
            failure: None,
        };
        let former = game.former_ids.iter().rev().map(|id| key_of(&id.0));
        let found = [store.key.clone()].into_iter().chain(former).find_map(|key| store.read(&key));
        let (save, word) = match found {
            Some(Ok(save)) => (save, None),
            Some(Err(SaveError::Newer)) => (Save::default(), Some(Word::NoticeSaveNewer)),
            Some(Err(_)) => match store.read(&store.backup_key()) {
                Some(Ok(save)) => (save, Some(Word::NoticeSaveRestored)),
                _ => (Save::default(), Some(Word::NoticeSaveDamaged)),
            },
            None => (Save::default(), None),
        };
        let damaged = word.map(|word| Notice { word, detail: store.damaged_key() });
        // A write at once shows whether storage works, before there is any progress to lose.
        store.known = save.clone();
        let failure = store.write().filter(|failure| Some(failure.word) != word);
        (store, save, damaged.into_iter().chain(failure).collect())
    }

    /// Writes the save if it has changed. Only the first of a run of failures returns a notice.
    pub fn keep(&mut self, save: &Save) -> Option<Notice> {
        (*save != self.known).then(|| {
            self.known = save.clone();
            self.write()
        })?
    }

    /// Writes the save at what may be the last chance, so a write that has failed is tried again.
    pub fn keep_last(&mut self, save: &Save) {
        if *save != self.known || self.failure.is_some() {
            self.known = save.clone();
            // A new failure is left for the next write to report, when the player can see it.
            self.failure = self.try_to_write().err().and(self.failure);
        }
    }

    /// Merges into `save` whatever another tab has stored. If that tab wrote over this one's progress in the same
    /// instant, the next [`Self::keep`] writes it again.
    pub fn refreshed(&mut self, save: &Save) -> Option<Save> {
        let stored = self.read(&self.key)?.ok()?;
        let merged = save.merged(&self.base, &stored);
        (self.known, self.base) = (stored.clone(), stored);
        Some(merged)
    }

    fn backup_key(&self) -> String {
        format!("{}.backup", self.key)
    }

    fn damaged_key(&self) -> String {
        format!("{}.damaged", self.key)
    }

    fn text(&self, key: &str) -> Option<String> {
        self.storage.as_ref()?.get_item(key).ok()?
    }

    fn read(&self, key: &str) -> Option<Result<Save, SaveError>> {
        Some(Save::from_json(self.text(key)?.as_bytes()))
    }

    fn write(&mut self) -> Option<Notice> {
        let failure = self.try_to_write().err();
        let is_news = std::mem::replace(&mut self.failure, failure) != failure;
        failure.filter(|_| is_news).map(|word| Notice { word, detail: String::new() })
    }

    fn try_to_write(&mut self) -> Result<(), Word> {
        let storage = self.storage.as_ref().ok_or(Word::NoticeStorage)?;
        let set =
            |key: &str, text: &str| storage.set_item(key, text).map_err(|_| Word::NoticeStorage);
        let (mut save, old) = (self.known.clone(), self.text(&self.key));
        let mut backup = None;
        match old.as_ref().map(|text| (text, Save::from_json(text.as_bytes()))) {
            Some((_, Err(SaveError::Newer))) => return Err(Word::NoticeSaveNewer),
            Some((text, Err(_))) => set(&self.damaged_key(), text)?,
            Some((text, Ok(stored))) => {
                (save, backup) = (save.merged(&self.base, &stored), Some(text))
            }
            None => {}
        }
        // With room for only one of them, the save matters more than its backup.
        set(&self.key, &save.to_json()).or_else(|_| {
            storage.remove_item(&self.backup_key()).ok();
            set(&self.key, &save.to_json())
        })?;
        backup.and_then(|text| set(&self.backup_key(), text).ok());
        self.base = self.known.clone();
        Ok(())
    }
}
