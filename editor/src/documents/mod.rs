//! The files that have been changed, created or deleted. Nothing reaches the disk until it is saved.

mod document;
mod history;
mod saving;

use std::collections::BTreeMap;

use rorocube_schemas::{Changes, SourceFile, Sources, disk};
use rorocube_tools::project::Place;

use self::history::{Earlier, History, Step};
pub(crate) use self::{
    document::{Document, Version, hash, is_written, typed_line, view},
    history::Gesture,
};

#[derive(Default)]
pub(crate) struct Documents {
    open: BTreeMap<String, Document>,
    /// Unsaved files that have also changed on disk, with what is there now.
    pub conflicts: BTreeMap<String, Version>,
    /// Files that have been saved, with the hash of what the watcher will go on showing until it notices.
    outdated: BTreeMap<String, Option<u64>>,
    /// The paths that one file has had through renames here all have the same number.
    lineages: BTreeMap<String, usize>,
    history: History,
}

impl Documents {
    pub fn get(&self, path: &str) -> Option<&Document> {
        self.open.get(path)
    }

    pub fn modified(&self) -> impl Iterator<Item = (&String, &Document)> {
        self.open.iter().filter(|(_, document)| document.is_modified())
    }

    /// The files that the unsaved changes began from, and those changes.
    pub fn unsaved(&self) -> (Sources, Changes) {
        let bases = self
            .modified()
            .filter_map(|(path, document)| Some((path.clone(), document.base.clone()?)));
        let changes =
            self.modified().map(|(path, document)| (path.clone(), document.current.clone()));
        (bases.collect(), Changes(changes.collect()))
    }

    /// Changes some files, as one step of the history. One that is not open yet starts as it is in `stored`.
    pub fn change<'p>(
        &mut self,
        stored: &Sources,
        paths: impl IntoIterator<Item = &'p str>,
        gesture: Gesture,
        mut change: impl FnMut(&str, &mut Document),
    ) {
        let changed = |path: &str| {
            let document = self
                .open
                .entry(path.to_owned())
                .or_insert_with(|| Document::new(stored.get(path).cloned()));
            let (current, base) = (document.current.clone(), document.base.clone());
            change(path, document);
            let base = Some(base).filter(|base| hash(base) != hash(&document.base));
            (hash(&current) != hash(&document.current)).then(|| Earlier {
                path: path.to_owned(),
                current,
                base,
            })
        };
        let files = paths.into_iter().filter_map(changed).collect();
        self.history.record(Step { files, gesture });
    }

    /// Makes changes that were worked out elsewhere, as one step.
    pub fn apply(&mut self, stored: &Sources, changes: &Changes) {
        let now = |path: &String| {
            self.open.get(path).map_or(stored.get(path), |document| document.current.as_ref())
        };
        let going: Vec<_> = changes
            .0
            .iter()
            .filter(|(_, file)| file.is_none())
            .filter_map(|(path, _)| now(path))
            .collect();
        let new = changes.0.values().flatten().filter(|file| now(&file.path).is_none());
        let origin = |file: &SourceFile| {
            going
                .iter()
                .find(|old| disk::is_renamed(&old.path, &old.bytes, file))
                .map(|old| old.path.clone())
        };
        for (path, old) in new.map(|file| (file.path.clone(), origin(file))).collect::<Vec<_>>() {
            let unused = self.lineages.values().max().map_or(0, |last| last + 1);
            match old.map(|old| *self.lineages.entry(old).or_insert(unused)) {
                Some(lineage) => self.lineages.insert(path, lineage),
                None => self.lineages.remove(&path),
            };
        }
        let paths = changes.0.keys().map(String::as_str);
        self.change(stored, paths, None, |path, document| document.set(changes.0[path].clone()));
    }

    pub fn can_step(&self, back: bool) -> bool {
        !if back { &self.history.undo } else { &self.history.redo }.is_empty()
    }

    /// Undoes or redoes the last step, and gives the first place that this changed.
    pub fn step(&mut self, back: bool) -> Option<Place> {
        let History { undo, redo } = &mut self.history;
        let (from, to) = if back { (undo, redo) } else { (redo, undo) };
        let (mut files, mut places) = (Vec::new(), Vec::new());
        for Earlier { path, current, base } in from.pop()?.files {
            let document = self.open.get_mut(&path)?;
            let base = base.map(|base| std::mem::replace(&mut document.base, base));
            if let Some((file, text)) =
                current.as_ref().and_then(|file| Some((file, file.text.as_deref()?)))
            {
                let other = document.current.as_ref().and_then(|file| file.text.as_deref());
                let at = text
                    .bytes()
                    .zip(other.unwrap_or_default().bytes())
                    .take_while(|(a, b)| a == b)
                    .count();
                // A file that has come back says more than one that names it, and any says more than the ledger.
                let is_ledger = file.kind == Some(rorocube_schemas::Kind::Translations);
                places.push(((is_ledger, other.is_some()), Place::at(file, at..at)));
            }
            files.push(Earlier { path, current: document.current.clone(), base });
            document.set(current);
        }
        to.push(Step { files, gesture: None });
        self.history.end_gesture();
        places.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, place)| place)
    }
}
