//! Files to write and to delete, as one change to a project.

use std::{collections::BTreeMap, fs, io, path::Path, sync::Arc};

use crate::{
    Kind, SourceFile, Sources, atomic, folder,
    ron::{self, Edit},
};

/// By path: the file that should be there, or none.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub BTreeMap<String, Option<Arc<SourceFile>>>);

impl PartialEq for Changes {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|changes| {
            changes.0.iter().map(|(path, file)| (path, file.as_ref().map(|file| file.hash)))
        });
        own.eq(other)
    }
}

/// A file that could not be written or deleted.
#[derive(Debug, thiserror::Error)]
#[error("cannot change `{path}`: {cause}")]
pub struct CommitError {
    path: String,
    cause: io::Error,
}

impl Changes {
    /// Puts a file at its path.
    pub fn put(&mut self, file: impl Into<Arc<SourceFile>>) {
        let file = file.into();
        self.0.insert(file.path.clone(), Some(file));
    }

    /// The file at `path` once these changes are made to `sources`.
    pub fn get<'a>(&'a self, sources: &'a Sources, path: &str) -> Option<&'a Arc<SourceFile>> {
        self.0.get(path).map_or(sources.get(path), Option::as_ref)
    }

    /// Adds an edit to the file at `path`. Tells whether it fitted.
    pub fn edit(&mut self, sources: &Sources, path: &str, edit: &Edit) -> bool {
        let edited = self.get(sources, path).and_then(|file| file.edited(edit));
        edited.map(|file| self.put(file)).is_some()
    }

    /// `sources` with these changes made.
    pub fn over(&self, sources: &Sources) -> Sources {
        let mut sources = sources.clone();
        for (path, file) in &self.0 {
            match file {
                Some(file) => sources.insert(path.clone(), file.clone()),
                None => sources.remove(path),
            };
        }
        sources
    }

    /// Makes all of them in the folder at `root`; or, if one fails, puts back those before it.
    pub fn commit(&self, root: &Path) -> Result<(), CommitError> {
        // Deletions come last, so that a crash half way through a move loses nothing.
        let mut order: Vec<_> = self.0.iter().collect();
        order.sort_by_key(|(_, file)| file.is_none());
        let mut done = Vec::new();
        for (path, file) in order {
            let before = fs::read(root.join(path)).ok();
            if let Err(cause) = store(root, path, file.as_ref().map(|file| &file.bytes[..])) {
                for (path, before) in done.into_iter().rev() {
                    // The first failure is the one to tell of.
                    let _ = store(root, path, Option::<Vec<u8>>::as_deref(&before));
                }
                return Err(CommitError { path: path.clone(), cause });
            }
            done.push((path, before));
        }
        Ok(())
    }
}

/// Writes one file of the folder at `root`; or deletes it, and any folder that this empties.
pub fn store(root: &Path, path: &str, bytes: Option<&[u8]>) -> io::Result<()> {
    let Some(bytes) = bytes else {
        fs::remove_file(root.join(path))?;
        let mut folders = Path::new(path).ancestors().skip(1);
        folders.all(|folder| folder != Path::new("") && fs::remove_dir(root.join(folder)).is_ok());
        return Ok(());
    };
    atomic::write(&root.join(path), bytes)
}

impl SourceFile {
    /// The same file with other text, in the encoding that it came in.
    pub fn with_text(&self, text: &str) -> Self {
        Self::of_kind(
            Kind::of_path(&self.path).or(self.kind),
            &self.path,
            self.encoding.encode(text).into(),
        )
    }

    /// The same bytes at another path.
    pub fn moved(&self, path: &str) -> Self {
        Self::new(path, self.bytes.clone())
    }

    /// Its path with another id for its name.
    pub fn sibling(&self, id: &str) -> String {
        let folder = self.path.rfind('/').map_or("", |slash| &self.path[..=slash]);
        format!("{folder}{id}.{}", folder::extension(&self.path))
    }

    /// The file after an edit, or nothing if the edit does not fit it. A formatted file stays formatted.
    pub fn edited(&self, edit: &Edit) -> Option<Self> {
        let before = self.text.as_deref()?;
        let after = ron::apply(before, &self.parsed.as_ref()?.root, self.kind?.shape(), edit)?;
        let tidied = ron::tidy(&after);
        let needs_tidying = tidied != after && ron::tidy(before) == before;
        Some(self.with_text(if needs_tidying { &tidied } else { &after }))
    }
}
