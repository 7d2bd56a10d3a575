//! The projects that were last opened.

use std::{
    io,
    path::{Path, PathBuf},
};

use rorocube_schemas::{atomic, folder};
use serde::{Deserialize, Serialize};

const FILE: &str = "recent.json";
const FORMAT: u32 = 1;
const KEPT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// The latest first.
    #[serde(default)]
    folders: Vec<PathBuf>,
}

fn read(home: &Path) -> Stored {
    folder::read_limited(&home.join(FILE))
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default()
}

/// Their content folders, the latest first.
pub(crate) fn list(home: &Path) -> Vec<PathBuf> {
    read(home).folders
}

/// Puts a content folder at the head of the list, unless that is from a newer version.
pub(crate) fn add(home: &Path, folder: &Path) -> io::Result<()> {
    let Stored { format, folders } = read(home);
    if format > FORMAT {
        return Ok(());
    }
    let others = folders.into_iter().filter(|other| other != folder);
    let folders = [folder.to_owned()].into_iter().chain(others).take(KEPT).collect();
    atomic::write(
        &home.join(FILE),
        &serde_json::to_vec_pretty(&Stored { format: FORMAT, folders })?,
    )
}
