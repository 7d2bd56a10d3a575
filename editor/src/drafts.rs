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
    /// The drafts of the project at `root`, among others under `home`.
    pub fn new(home: &Path, root: &Path) -> Self {
        let name =
            format!("{:016x}.json", SourceFile::hash_of(root.as_os_str().as_encoded_bytes()));
        Self { file: home.join("drafts").join(name), written: (Vec::new(), f64::MIN) }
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
        self.written = (hashes, now);
        let draft = |(path, document): (&String, &Document)| {
            (
                path.clone(),
                Draft { base: document.base.bytes.to_vec(), text: document.text().to_owned() },
            )
        };
        let files: BTreeMap<_, _> = documents.modified().map(draft).collect();
        if files.is_empty() {
            self.discard()
        } else {
            atomic::write(&self.file, &serde_json::to_vec(&Stored { format: FORMAT, files })?)
        }
        .map(|()| true)
    }

    pub fn discard(&self) -> io::Result<()> {
        fs::remove_file(&self.file).or_else(|error| {
            if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }
        })
    }
}

fn hashes(documents: &Documents) -> Vec<u64> {
    documents
        .modified()
        .map(|(_, document)| document.current.hash ^ document.base.hash.rotate_left(1))
        .collect()
}
