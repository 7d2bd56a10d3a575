//! Squaring the documents with the disk: following it, saving to it, and conflicts with it.

use std::{io, path::Path, sync::Arc};

use rorocube_assets::LiveContent;
use rorocube_schemas::{
    Changes, Kind, SourceFile, Sources, differences, disk, store, text::Ledger,
};

use super::{Document, Documents, Version, hash};

impl Documents {
    /// Follows the stored files, and has the unsaved ones stand in for them.
    pub fn sync(&mut self, live: &mut LiveContent) {
        let stored = |path: &str| live.stored().get(path).cloned();
        self.outdated.retain(|path, shown| hash(&stored(path)) == *shown);
        let settled = self.open.keys().filter(|path| !self.outdated.contains_key(*path));
        let is_astir = |path: &&String| {
            self.conflicts.contains_key(*path)
                || live.stored().get(*path).map(|file| file.hash) != hash(&self.open[*path].base)
        };
        for path in settled.filter(is_astir).cloned().collect::<Vec<_>>() {
            // Edits that have only been undone are still the designer's to bring back.
            let stands = |known: &Version| {
                hash(known) == hash(&stored(&path))
                    && (self.open[&path].is_modified() || self.history.can_redo(&path))
            };
            if !self.conflicts.get(&path).is_some_and(stands) {
                self.meet(&path, stored(&path));
            }
        }
        let ahead = self
            .open
            .iter()
            .filter(|(path, document)| document.is_modified() || self.outdated.contains_key(*path));
        live.set_unsaved(Changes(
            ahead.map(|(path, document)| (path.clone(), document.current.clone())).collect(),
        ));
    }

    fn meet(&mut self, path: &str, stored: Version) {
        let Some(document) = self.open.get_mut(path) else { return };
        self.conflicts.remove(path);
        if hash(&stored) == hash(&document.base) {
        } else if hash(&stored) == hash(&document.current) {
            *document = Document::new(stored);
        } else if document.is_modified() {
            self.conflicts.insert(path.to_owned(), stored);
        } else {
            // Undoing past someone else's change would throw that change away.
            self.history.forget(path);
            self.open.remove(path);
        }
    }

    /// Forgets what was known of the disk, when the files are to be followed in another folder.
    pub fn forget_disk(&mut self) {
        self.conflicts.clear();
        self.outdated.clear();
    }

    /// Ends a conflict in favour of the disk. Undo brings the edits back.
    pub fn take_stored(&mut self, path: &str) {
        if let Some(stored) = self.conflicts.remove(path) {
            self.change(&Sources::new(), [path], None, |_, document| {
                *document = Document::new(stored.clone())
            });
        }
    }

    /// Ends a conflict in favour of the edits, and saves them. What was on disk is kept beside the file.
    pub fn keep_edits(&mut self, path: &str, root: &Path) -> io::Result<()> {
        let stored = read_again(path, root)?;
        if let Some(file) = &stored {
            let mut names = (1_u32..).map(|count| format!("{path}.theirs-{count}"));
            store(
                root,
                &names.find(|name| !root.join(name).exists()).unwrap_or_default(),
                Some(&file.bytes),
            )?;
        }
        self.write(path, root, hash(&stored))?;
        self.conflicts.remove(path);
        Ok(())
    }

    /// Saves every file that can be, and gives each other one with the reason.
    pub fn save_all(&mut self, root: &Path, stored: &Sources) -> Vec<(String, io::Error)> {
        self.history.end_gesture();
        let ((bases, mut changes), mut failures) = (self.unsaved(), Vec::new());
        let is_record = |path: &String| Kind::of_path(path) == Some(Kind::Translations);
        let mut order: Vec<_> =
            changes.0.iter().map(|(path, file)| (file.is_none(), path.clone())).collect();
        order.sort();
        for (is_deletion, path) in order.into_iter().filter(|(_, path)| !is_record(path)) {
            // It may be the old half of a rename whose new half is not on disk.
            let waits =
                is_deletion && failures.iter().any(|(failed, _)| !bases.contains_key(failed));
            let saved = match waits {
                true => Err(io::Error::other(t!("saving.deleted-only-once-new"))),
                false => self.save(&path, root),
            };
            if let Err(error) = saved {
                changes.0.remove(&path);
                failures.push((path, error));
            }
        }

        let sources = Changes(
            self.open
                .iter()
                .map(|(path, document)| (path.clone(), document.current.clone()))
                .collect(),
        )
        .over(stored);
        for change in differences(&sources, &Ledger::as_if_saved(&sources, &bases, &changes)) {
            let document = self.open.entry(change.path.to_owned());
            document
                .or_insert_with(|| Document::new(stored.get(change.path).cloned()))
                .set(change.new.cloned());
        }
        // The record's deletions come last, and wait for its new files, which may have taken their entries over.
        let records = self.open.iter().filter(|(path, _)| is_record(path));
        let mut records: Vec<_> =
            records.map(|(path, it)| (it.current.is_none(), path.clone())).collect();
        records.sort();
        failures.extend(
            records
                .into_iter()
                .find_map(|(_, path)| Some((path.clone(), self.save(&path, root).err()?))),
        );
        failures
    }

    /// Saves one file, if it has been changed.
    pub fn save(&mut self, path: &str, root: &Path) -> io::Result<()> {
        let Some(document) = self.open.get(path).filter(|document| document.is_modified()) else {
            return Ok(());
        };
        if document.base.is_none() {
            self.move_into(path, root)?;
        }
        let document = &self.open[path];
        let (base, stored) = (hash(&document.base), read_again(path, root)?);
        if hash(&stored) == base || hash(&stored) == hash(&document.current) {
            return self.write(path, root, base);
        }
        if self.conflicts.insert(path.to_owned(), stored).is_none() {
            self.outdated.entry(path.to_owned()).or_insert(base);
        }
        Err(io::Error::other(t!("saving.has-changed-on-disk")))
    }

    /// Saves a rename as a move, so that a link stays a link and permissions are kept. On a disk that ignores
    /// case, it is the only way to a name that differs from a deleted one by case alone.
    fn move_into(&mut self, path: &str, root: &Path) -> io::Result<()> {
        let is_source = |old: &String| {
            self.lineages.get(path).is_some_and(|own| self.lineages.get(old) == Some(own))
                || old.to_lowercase() == path.to_lowercase()
        };
        let is_deleted =
            |document: &Document| document.current.is_none() && document.base.is_some();
        let source =
            self.open.iter().find(|(old, document)| is_deleted(document) && is_source(old));
        let Some((from, Some(base))) =
            source.map(|(old, document)| (old.clone(), document.base.clone()))
        else {
            return Ok(());
        };
        if hash(&read_again(&from, root)?) != Some(base.hash) || disk::exists(&root.join(path)) {
            return Ok(());
        }
        disk::move_file(root, &from, path)?;
        self.open.insert(from.clone(), Document::new(None));
        self.outdated.entry(from).or_insert(Some(base.hash));
        self.outdated.entry(path.to_owned()).or_insert(None);
        self.open
            .entry(path.to_owned())
            .and_modify(|document| document.base = Some(base.moved(path).into()));
        Ok(())
    }

    fn write(&mut self, path: &str, root: &Path, replaced: Option<u64>) -> io::Result<()> {
        let Some(document) = self.open.get_mut(path) else { return Ok(()) };
        if let Some(other) = disk::respelt(&root.join(path)).filter(|_| document.current.is_some())
        {
            let name = other.file_name().unwrap_or_default().to_string_lossy();
            return Err(io::Error::other(t!("saving.on-this-disk-would", file = name)));
        }
        if document.current.is_some() || disk::exists(&root.join(path)) {
            store(root, path, document.current.as_ref().map(|file| &file.bytes[..]))?;
        }
        *document = Document::new(document.current.clone());
        let still_shown = *self.outdated.entry(path.to_owned()).or_insert(replaced);
        if still_shown == hash(&document.base) {
            self.outdated.remove(path);
        }
        Ok(())
    }
}

/// What is on disk now. The watcher may not have told of a change yet.
fn read_again(path: &str, root: &Path) -> io::Result<Version> {
    Ok(disk::read(root, path)?.map(|bytes| Arc::new(SourceFile::new(path, bytes.into()))))
}
