//! Unsaved edits, kept outside the project so that they survive a crash.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rorocube_schemas::{SourceFile, atomic};
use serde::{Deserialize, Serialize};

use crate::documents::{Document, Documents};

const FORMAT: u32 = 1;
/// Seconds between writes, while edits keep coming.
pub(crate) const INTERVAL: f64 = 0.3;

pub(crate) struct Drafts {
    file: PathBuf,
    /// The system lets go of it if the editor is killed.
    lock: fs::File,
    /// The hashes of the drafts last written, and when that was.
    written: (Vec<u64>, f64),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    files: BTreeMap<String, Draft>,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    /// The bytes that the edits began from, so that a file that has changed since is a conflict.
    base: Vec<u8>,
    text: String,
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
                return Ok(Self { file, lock, written: (Vec::new(), f64::MIN) });
            }
        }
        Err(io::Error::other("too many editors have this project open"))
    }

    /// Opens what an earlier run left unsaved. Drafts that cannot be read are set aside.
    pub fn restore(&mut self, documents: &mut Documents) -> io::Result<()> {
        let bytes = match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other?,
        };
        let Some(stored) =
            serde_json::from_slice::<Stored>(&bytes).ok().filter(|stored| stored.format <= FORMAT)
        else {
            let aside =
                self.file.with_extension(format!("{:016x}.unread", SourceFile::hash_of(&bytes)));
            fs::rename(&self.file, &aside)?;
            return Err(io::Error::other(format!(
                "they are damaged or from a newer version, and are kept in {}",
                aside.display()
            )));
        };
        for (path, draft) in stored.files {
            documents.open(&Arc::new(SourceFile::new(&path, draft.base.into())));
            documents.change(&path, None, |document| document.set_text(&draft.text));
        }
        self.written.0 = hashes(documents);
        Ok(())
    }

    /// Brings the drafts up to date, unless they were written a moment ago. Tells whether they are.
    pub fn keep(&mut self, documents: &Documents, now: f64) -> io::Result<bool> {
        let hashes = hashes(documents);
        if hashes == self.written.0 || !hashes.is_empty() && now - self.written.1 < INTERVAL {
            return Ok(hashes == self.written.0);
        }
        self.written.1 = now;
        let draft = |(path, document): (&String, &Document)| {
            (
                path.clone(),
                Draft { base: document.base.bytes.to_vec(), text: document.text().to_owned() },
            )
        };
        let files: BTreeMap<_, _> = documents.modified().map(draft).collect();
        if files.is_empty() {
            self.discard()?;
        } else {
            atomic::write(&self.file, &serde_json::to_vec(&Stored { format: FORMAT, files })?)?;
        }
        self.written.0 = hashes;
        Ok(true)
    }

    pub fn discard(&self) -> io::Result<()> {
        fs::remove_file(&self.file).or_else(|error| {
            if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }
        })
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        // Closing the file would do, unless a child process being started holds a copy of it.
        let _ = self.lock.unlock();
    }
}

fn hashes(documents: &Documents) -> Vec<u64> {
    documents
        .modified()
        .map(|(_, document)| document.current.hash ^ document.base.hash.rotate_left(1))
        .collect()
}
