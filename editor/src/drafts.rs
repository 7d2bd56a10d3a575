//! Unsaved edits, kept outside the project so that they survive a crash.
//!
//! An index names each file's two versions by their hashes, and a folder beside it holds their bytes.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rorocube_schemas::{Changes, SourceFile, Sources, atomic, folder};
use serde::{Deserialize, Serialize};

use crate::documents::{Documents, Version, hash};

const FORMAT: u32 = 1;
/// Seconds between writes, while edits keep coming.
pub(crate) const INTERVAL: f64 = 0.3;

pub(crate) struct Drafts {
    file: PathBuf,
    /// The system lets go of it if the editor is killed.
    lock: fs::File,
    /// The drafts last written, and when that was.
    written: (BTreeMap<String, Draft>, f64),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    files: BTreeMap<String, Draft>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Draft {
    /// What the edits began from, so that a file that has changed since is a conflict. A new file has none.
    base: Option<u64>,
    /// A deleted file has none.
    current: Option<u64>,
}

impl Drafts {
    /// A place under `home` for the drafts of the project at `root` that no running editor has.
    /// One that an earlier run left drafts in comes first.
    pub fn claim(home: &Path, root: &Path) -> io::Result<Self> {
        const MOST_EDITORS: usize = 16;
        let (folder, project) =
            (home.join("drafts"), SourceFile::hash_of(root.as_os_str().as_encoded_bytes()));
        fs::create_dir_all(&folder)?;
        let mut files: Vec<_> = (1..=MOST_EDITORS)
            .map(|place| folder.join(format!("{project:016x}-{place}.json")))
            .collect();
        files.sort_by_key(|file| !file.exists());
        for file in files {
            let lock = fs::File::create(file.with_extension("lock"))?;
            if lock.try_lock().is_ok() {
                return Ok(Self { file, lock, written: (BTreeMap::new(), f64::MIN) });
            }
        }
        Err(io::Error::other(t!("drafts.too-many-editors-have")))
    }

    fn blob(&self, hash: u64) -> PathBuf {
        self.file.with_extension("").join(format!("{hash:016x}"))
    }

    /// Opens what an earlier run left unsaved, as one step of the history. Drafts that cannot be read are set aside.
    pub fn restore(&mut self, documents: &mut Documents) -> io::Result<()> {
        let bytes = match folder::read_limited(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other?,
        };
        let Some((bases, changes)) = self.read(&bytes) else {
            let (blobs, aside) = (
                self.file.with_extension(""),
                self.file.with_extension(format!("{:016x}-unread", SourceFile::hash_of(&bytes))),
            );
            fs::create_dir_all(&blobs)?;
            fs::rename(&blobs, &aside)?;
            fs::rename(&self.file, aside.join("index.json"))?;
            let cause = t!("drafts.they-are-damaged-or", folder = aside.display());
            return Err(io::Error::other(cause));
        };
        documents.apply(&bases, &changes);
        self.written.0 = index(documents);
        Ok(())
    }

    fn read(&self, index: &[u8]) -> Option<(Sources, Changes)> {
        let stored = serde_json::from_slice::<Stored>(index)
            .ok()
            .filter(|stored| stored.format <= FORMAT)?;
        let (mut bases, mut changes) = (Sources::new(), Changes::default());
        for (path, draft) in stored.files {
            folder::resolve("", &path).filter(|inside| *inside == path)?;
            let version = |hash: Option<u64>| -> Option<Version> {
                let Some(hash) = hash else { return Some(None) };
                let file =
                    SourceFile::new(&path, folder::read_limited(&self.blob(hash)).ok()?.into());
                (file.hash == hash).then(|| Some(Arc::new(file)))
            };
            bases.extend(version(draft.base)?.map(|file| (path.clone(), file)));
            changes.0.insert(path.clone(), version(draft.current)?);
        }
        Some((bases, changes))
    }

    /// Brings the drafts up to date, unless they were written a moment ago. Tells whether they are.
    pub fn keep(&mut self, documents: &Documents, now: f64) -> io::Result<bool> {
        let files = index(documents);
        if files == self.written.0 || !files.is_empty() && now - self.written.1 < INTERVAL {
            return Ok(files == self.written.0);
        }
        self.written.1 = now;
        let versions = documents
            .modified()
            .flat_map(|(_, document)| [&document.base, &document.current])
            .flatten();
        let blobs: BTreeMap<_, _> = versions.map(|file| (self.blob(file.hash), file)).collect();
        if files.is_empty() {
            self.discard()?;
        } else {
            let mut new = blobs.iter().filter(|(blob, _)| !blob.exists());
            new.try_for_each(|(blob, file)| atomic::write(blob, &file.bytes))?;
            atomic::write(
                &self.file,
                &serde_json::to_vec(&Stored { format: FORMAT, files: files.clone() })?,
            )?;
            let all =
                fs::read_dir(self.file.with_extension(""))?.flatten().map(|entry| entry.path());
            all.filter(|blob| !blobs.contains_key(blob)).try_for_each(fs::remove_file)?;
        }
        self.written.0 = files;
        Ok(true)
    }

    /// The same, at once.
    pub fn flush(&mut self, documents: &Documents) -> io::Result<()> {
        let last = std::mem::replace(&mut self.written.1, f64::MIN);
        self.keep(documents, last.max(0.0)).map(drop)
    }

    pub fn discard(&self) -> io::Result<()> {
        let removals =
            [fs::remove_file(&self.file), fs::remove_dir_all(self.file.with_extension(""))];
        removals
            .into_iter()
            .filter(
                |result| !matches!(result, Err(error) if error.kind() == io::ErrorKind::NotFound),
            )
            .collect()
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        // Closing the file would do, unless a child process being started holds a copy of it.
        let _ = self.lock.unlock();
    }
}

fn index(documents: &Documents) -> BTreeMap<String, Draft> {
    let drafts = documents.modified().map(|(path, document)| {
        (path.clone(), Draft { base: hash(&document.base), current: hash(&document.current) })
    });
    drafts.collect()
}
