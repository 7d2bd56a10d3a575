//! The open files, with one history of changes across all of them.

mod document;

use std::{collections::BTreeMap, io, path::Path, sync::Arc};

use rorocube_game::LiveContent;
use rorocube_schemas::{SourceFile, atomic, folder};

pub(crate) use self::document::Document;

/// Changes to one place that follow each other within this many seconds are undone together.
const GESTURE: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Documents {
    open: BTreeMap<String, Document>,
    /// Unsaved files that have also changed on disk, with what is there now, if anything is.
    pub conflicts: BTreeMap<String, Option<Arc<SourceFile>>>,
    /// Files that have been saved, with the hash of what the watcher will go on showing until it notices.
    outdated: BTreeMap<String, Option<u64>>,
    undo: Vec<Change>,
    redo: Vec<Change>,
}

struct Change {
    path: String,
    /// The text to go back to.
    text: String,
    /// The stored file to go back to, if the change was to take another.
    base: Option<Arc<SourceFile>>,
    /// What was being changed, and when it last was.
    gesture: Option<(String, f64)>,
}

impl Documents {
    pub fn get(&self, path: &str) -> Option<&Document> {
        self.open.get(path)
    }

    pub fn open(&mut self, file: &Arc<SourceFile>) -> &mut Document {
        self.open.entry(file.path.clone()).or_insert_with(|| Document::new(file.clone()))
    }

    pub fn modified(&self) -> impl Iterator<Item = (&String, &Document)> {
        self.open.iter().filter(|(_, document)| document.is_modified())
    }

    /// Changes an open file, undoably. `gesture` names what is being changed, and gives the time.
    pub fn change(
        &mut self,
        path: &str,
        gesture: Option<(String, f64)>,
        change: impl FnOnce(&mut Document),
    ) {
        let Some(document) = self.open.get_mut(path) else { return };
        let (text, base) = (document.text().to_owned(), document.base.clone());
        change(document);
        let base = Some(base).filter(|base| base.hash != document.base.hash);
        if document.text() == text {
            return;
        }
        self.redo.clear();
        let continues = |last: &&mut Change| {
            last.path == path
                && last
                    .gesture
                    .as_ref()
                    .zip(gesture.as_ref())
                    .is_some_and(|(then, now)| then.0 == now.0 && now.1 - then.1 < GESTURE)
        };
        match self.undo.last_mut().filter(continues) {
            Some(last) => last.gesture = gesture,
            None => self.undo.push(Change { path: path.to_owned(), text, base, gesture }),
        }
    }

    pub fn can_step(&self, back: bool) -> bool {
        !if back { &self.undo } else { &self.redo }.is_empty()
    }

    /// Undoes or redoes the last change, and gives its file and the first byte that it touched.
    pub fn step(&mut self, back: bool) -> Option<(String, usize)> {
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let Change { path, text, base, .. } = from.pop()?;
        let document = self.open.get_mut(&path)?;
        let place = document.text().bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
        let base = base.map(|base| std::mem::replace(&mut document.base, base));
        to.push(Change {
            path: path.clone(),
            text: document.text().to_owned(),
            base,
            gesture: None,
        });
        document.set_text(&text);
        Some((path, place))
    }

    /// Follows the stored files, and has the unsaved ones stand in for them.
    pub fn sync(&mut self, live: &mut LiveContent) {
        self.outdated.retain(|path, hash| live.stored().get(path).map(|file| file.hash) == *hash);
        for path in self.open.keys().cloned().collect::<Vec<_>>() {
            let is_ahead = self.outdated.contains_key(&path);
            if !is_ahead && !self.conflicts.contains_key(&path)
                || self.differs_from_conflict(&path, live)
            {
                self.meet(&path, live.stored().get(&path).cloned());
            }
            let unsaved =
                self.open.get(&path).filter(|document| document.is_modified() || is_ahead);
            live.set_unsaved(&path, unsaved.map(|document| document.current.clone()));
        }
    }

    fn differs_from_conflict(&self, path: &str, live: &LiveContent) -> bool {
        let (Some(known), Some(document)) = (self.conflicts.get(path), self.open.get(path)) else {
            return false;
        };
        // Edits that have only been undone are still the designer's to bring back.
        let can_redo = self.redo.iter().any(|change| change.path == path);
        let hash = |file: Option<&Arc<SourceFile>>| file.map(|file| file.hash);
        !self.outdated.contains_key(path)
            && (hash(known.as_ref()) != hash(live.stored().get(path))
                || !document.is_modified() && !can_redo)
    }

    /// Squares an open file with what is stored.
    fn meet(&mut self, path: &str, stored: Option<Arc<SourceFile>>) {
        let Some(document) = self.open.get_mut(path) else { return };
        self.conflicts.remove(path);
        match stored {
            Some(file) if file.hash == document.base.hash => {}
            Some(file) if file.hash == document.current.hash => *document = Document::new(file),
            stored if document.is_modified() => {
                drop(self.conflicts.insert(path.to_owned(), stored))
            }
            stored => {
                // Undoing past someone else's change would throw that change away.
                self.undo.retain(|change| change.path != path);
                self.redo.retain(|change| change.path != path);
                match stored {
                    Some(file) => *document = Document::new(file),
                    None => drop(self.open.remove(path)),
                }
            }
        }
    }

    /// Ends a conflict in favour of the disk. Undo brings the edits back.
    pub fn take_stored(&mut self, path: &str) {
        let stored = self.conflicts.remove(path).flatten();
        self.change(path, None, |document| {
            *document = Document::new(stored.unwrap_or_else(|| document.base.clone()))
        });
    }

    /// Ends a conflict in favour of the edits, and saves them. What was on disk is kept beside the file.
    pub fn keep_edits(&mut self, path: &str, root: &Path) -> io::Result<()> {
        let stored = read_again(path, root)?;
        if let Some(file) = &stored {
            let mut names = (1_u32..).map(|count| root.join(format!("{path}.theirs-{count}")));
            atomic::write(&names.find(|name| !name.exists()).unwrap_or_default(), &file.bytes)?;
        }
        self.write(path, root, stored.map(|file| file.hash))?;
        self.conflicts.remove(path);
        Ok(())
    }

    /// Saves every file that can be, and says why each other one was not.
    pub fn save_all(&mut self, root: &Path) -> Vec<String> {
        self.undo.iter_mut().for_each(|change| change.gesture = None);
        let bases: Vec<_> =
            self.modified().map(|(path, document)| (path.clone(), document.base.hash)).collect();
        let failure = |(path, base): (String, u64)| {
            self.save(&path, base, root).err().map(|error| format!("{path} was not saved: {error}"))
        };
        bases.into_iter().filter_map(failure).collect()
    }

    fn save(&mut self, path: &str, base: u64, root: &Path) -> io::Result<()> {
        match read_again(path, root)? {
            Some(file) if file.hash == base => self.write(path, root, Some(base)),
            stored => {
                if self.conflicts.insert(path.to_owned(), stored).is_none() {
                    self.outdated.entry(path.to_owned()).or_insert(Some(base));
                }
                Err(io::Error::other("it has changed on disk; open it, and choose which to keep"))
            }
        }
    }

    fn write(&mut self, path: &str, root: &Path, replaced: Option<u64>) -> io::Result<()> {
        let Some(document) = self.open.get_mut(path) else { return Ok(()) };
        atomic::write(&root.join(path), &document.current.bytes)?;
        *document = Document::new(document.current.clone());
        let still_shown = *self.outdated.entry(path.to_owned()).or_insert(replaced);
        if still_shown == Some(document.base.hash) {
            self.outdated.remove(path);
        }
        Ok(())
    }
}

/// What is on disk now. The watcher may not have told of a change yet, and on a network drive never will.
fn read_again(path: &str, root: &Path) -> io::Result<Option<Arc<SourceFile>>> {
    match folder::read_bytes(path, &root.join(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(Arc::new(SourceFile::new(path, bytes?.into())))),
    }
}
