//! The web player: the compiled game and the page's scripts, which `tools/dev web` makes.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rorocube_schemas::{SourceFile, bundle};

use crate::ship::{ShipError, program_folders};

/// Its folder's name, beside the programs.
const FOLDER: &str = "web-player";
const STAMP: &str = "stamp.txt";
pub(super) const MODULE: &str = "player.bin";
pub(super) const SERVICE_WORKER: &str = "service-worker.js";
pub(super) const FALLBACK: &str = "fallback.js";

/// Its files, by name.
#[derive(Clone)]
pub struct WebPlayer(pub(super) BTreeMap<String, Arc<[u8]>>);

impl WebPlayer {
    /// Reads this folder; or with none, the one that lies beside this program or on the PATH.
    pub fn find(named: Option<&Path>) -> Result<Self, ShipError> {
        let is_player = |folder: &PathBuf| {
            [MODULE, STAMP, SERVICE_WORKER, FALLBACK].iter().all(|name| folder.join(name).is_file())
        };
        let folder = match named {
            Some(named) => Some(named.to_owned()).filter(is_player).ok_or_else(|| {
                ShipError::File(
                    named.to_owned(),
                    io::Error::other("it is not a web player's folder"),
                )
            })?,
            None => program_folders()
                .map(|folder| folder.join(FOLDER))
                .find(is_player)
                .ok_or(ShipError::NoWebPlayer)?,
        };
        let read = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?.into()))
        };
        let files = folder.read_dir().and_then(|entries| {
            entries.map(read).collect::<io::Result<BTreeMap<String, Arc<[u8]>>>>()
        });
        let mut files = files.map_err(|cause| ShipError::File(folder.clone(), cause))?;
        if files.remove(STAMP).as_deref() != Some(bundle::STAMP.as_bytes()) {
            return Err(ShipError::OtherWebPlayer(folder));
        }
        files.retain(|name, _| name.ends_with(".js") || name == MODULE);
        Ok(Self(files))
    }

    /// The name of its folder in a site. It changes with any of its files, so no browser mixes two versions.
    pub(super) fn folder(&self) -> String {
        let hashes: Vec<_> =
            self.0.values().flat_map(|bytes| SourceFile::hash_of(bytes).to_le_bytes()).collect();
        format!("player-{:016x}", SourceFile::hash_of(&hashes))
    }
}
