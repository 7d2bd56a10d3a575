//! The player's save on disk.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rorocube_game::{Notice, Save, SaveError};
use rorocube_schemas::{atomic, folder, model::Word};

use crate::console;

const RETRY: Duration = Duration::from_secs(5);
/// The error kind that stands for a save from a newer version, which gets its own notice.
const NEWER: io::ErrorKind = io::ErrorKind::InvalidData;
const FILE: &str = "save.json";
const LOCK: &str = ".save.lock";
const BACKUP: &str = "save.backup.json";
/// In the order in which they are tried.
pub(crate) const FILES: [&str; 2] = [FILE, BACKUP];

/// Keeps a [`Save`] in a folder, with the one before it as a backup.
pub struct Store {
    folder: PathBuf,
    /// The save as it was last read or written, even if that write failed.
    known: Save,
    /// The game's save when the file last held all of it, which is the base for merging. Whatever differs
    /// from this was changed by this copy of the game.
    base: Save,
    /// False when writing would overwrite a save that could not be read, such as a newer version's.
    writable: bool,
    failed_at: Option<Instant>,
}

enum Found {
    Nothing,
    Sound(Box<Save>),
    Damaged,
    Newer,
    Unreadable(io::Error),
}

impl Store {
    /// Opens the folder's save, or the best that is left of it, and says if anything was amiss.
    pub fn open(folder: &Path) -> (Self, Save, Option<Notice>) {
        atomic::sweep(folder);
        let (mut save, mut writable, mut notice) = (Save::default(), true, None::<Notice>);
        for name in FILES {
            let (word, detail) = match read(&folder.join(name)) {
                Found::Nothing => continue,
                Found::Sound(found) => {
                    save = *found;
                    if let Some(notice) =
                        notice.as_mut().filter(|notice| notice.word == Word::NoticeSaveDamaged)
                    {
                        notice.word = Word::NoticeSaveRestored;
                    }
                    break;
                }
                Found::Newer => (Word::NoticeSaveNewer, String::new()),
                Found::Unreadable(error) => (Word::NoticeSaveFailed, error.to_string()),
                Found::Damaged => match set_aside(folder, name) {
                    Ok(kept_as) => (Word::NoticeSaveDamaged, kept_as),
                    Err(error) => (Word::NoticeSaveFailed, error.to_string()),
                },
            };
            (writable, notice) = (word == Word::NoticeSaveDamaged, Some(Notice { word, detail }));
            if !writable {
                break;
            }
        }
        (
            Self {
                folder: folder.to_owned(),
                known: save.clone(),
                base: save.clone(),
                writable,
                failed_at: None,
            },
            save,
            notice,
        )
    }

    /// Writes the save if it has changed. Only the first of a run of failures returns a notice. A failed
    /// write is tried again every few seconds, and when the store is dropped.
    pub fn keep(&mut self, save: &Save) -> Option<Notice> {
        let is_due =
            *save != self.known || self.failed_at.is_some_and(|then| then.elapsed() >= RETRY);
        if !self.writable || !is_due {
            return None;
        }
        self.known = save.clone();
        let failure = self.write().err();
        let had_failed =
            std::mem::replace(&mut self.failed_at, failure.as_ref().map(|_| Instant::now()))
                .is_some();
        failure.filter(|_| !had_failed).map(|error| {
            let word =
                if error.kind() == NEWER { Word::NoticeSaveNewer } else { Word::NoticeSaveFailed };
            Notice { word, detail: error.to_string() }
        })
    }

    /// Merges into `save` whatever another copy of the game has stored meanwhile. `None` if
    /// that changes nothing.
    pub fn refreshed(&mut self, save: &Save) -> Option<Save> {
        let Found::Sound(stored) = read(&self.folder.join(FILE)) else { return None };
        let merged = save.merged(&self.base, &stored);
        self.base = *stored;
        self.known = self.base.clone();
        Some(merged).filter(|merged| merged != save)
    }

    /// How long until a write that failed is due again.
    pub(crate) fn next_try(&self) -> Option<Duration> {
        Some(RETRY.saturating_sub(self.failed_at?.elapsed()))
    }

    fn write(&mut self) -> io::Result<()> {
        let (file, backup) = (self.folder.join(FILE), self.folder.join(BACKUP));
        // Another copy of the game may have saved since this one started, or be saving now, so
        // lock and then merge.
        fs::create_dir_all(&self.folder)?;
        let turn = fs::File::create(self.folder.join(LOCK));
        // A failure to lock is ignored: without the lock, changes are lost only if two copies
        // write at the same instant.
        let _ = turn.as_ref().map(fs::File::lock);
        let mut save = self.known.clone();
        match read(&file) {
            Found::Nothing => {}
            Found::Damaged => drop(set_aside(&self.folder, FILE)?),
            Found::Newer => return Err(io::Error::new(NEWER, "a newer version has saved here")),
            Found::Unreadable(error) => return Err(error),
            Found::Sound(stored) => {
                save = save.merged(&self.base, &stored);
                if matches!(read(&backup), Found::Damaged | Found::Newer) {
                    set_aside(&self.folder, BACKUP)?;
                }
                atomic::write(&backup, &fs::read(&file)?)?;
            }
        }
        atomic::write(&file, save.to_json().as_bytes())?;
        self.base = self.known.clone();
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.failed_at.map(|_| self.write()) {
            console::alert(&format!("error: cannot save in `{}`: {error}", self.folder.display()));
        }
    }
}

fn read(path: &Path) -> Found {
    let bytes = match folder::read_limited(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Found::Nothing,
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Found::Damaged,
        Err(error) => return Found::Unreadable(error),
    };
    match Save::from_json(&bytes) {
        Ok(save) => Found::Sound(save.into()),
        Err(SaveError::Newer) => Found::Newer,
        Err(_) => Found::Damaged,
    }
}

/// Renames a file to a name that is not taken, and gives that name.
fn set_aside(folder: &Path, name: &str) -> io::Result<String> {
    let free = (1_u32..)
        .map(|count| format!("damaged-{count}.{name}"))
        .find(|name| !folder.join(name).exists())
        .unwrap_or_default();
    fs::rename(folder.join(name), folder.join(&free))?;
    Ok(free)
}
