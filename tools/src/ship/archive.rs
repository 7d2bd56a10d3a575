//! A shipped game as one zip file.

use std::{
    fs::File,
    io::{self, Cursor, Write},
    path::Path,
};

use rorocube_schemas::pack;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::Item;

/// The same files give the same bytes. Each path starts with `top`.
pub(super) fn zipped(top: &str, items: &[Item]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for item in items {
        let mode = if item.is_program { 0o755 } else { 0o644 };
        zip.start_file(
            format!("{top}{}", item.path),
            SimpleFileOptions::DEFAULT.unix_permissions(mode),
        )?;
        zip.write_all(&item.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether a file is a game that has been shipped, and so may be replaced by the next.
pub(super) fn is_shipped(path: &Path) -> bool {
    let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| {
        zip.file_names().flatten().any(|name| {
            name.ends_with(pack::BESIDE_THE_GAME) || name == "licences/rorocube-mit.txt"
        })
    })
}
