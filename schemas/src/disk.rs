//! Writes, moves and deletes single files of a content folder, the same on disks that ignore letter case.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use crate::{SourceFile, atomic, folder};

/// Writes one file of the folder at `root`; or deletes it, and any folder that this empties.
pub fn store(root: &Path, path: &str, bytes: Option<&[u8]>) -> io::Result<()> {
    // Writing would otherwise make the folder anew, with this one file in it.
    if !root.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            "the content folder has been moved or deleted",
        ));
    }
    let location = root.join(path);
    let Some(bytes) = bytes else {
        if respelt(&location).is_some() {
            return Err(io::ErrorKind::NotFound.into());
        }
        atomic::remove(&location)?;
        let mut folders = Path::new(path).ancestors().skip(1);
        folders.all(|folder| folder != Path::new("") && fs::remove_dir(root.join(folder)).is_ok());
        return Ok(());
    };
    atomic::write(&location, bytes)
}

/// Gives a file another path. A link stays a link, and permissions stay as they are.
pub fn move_file(root: &Path, from: &str, to: &str) -> io::Result<()> {
    if exists(&root.join(to)) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    atomic::rename(&root.join(from), &root.join(to))
}

/// Whether something has exactly this name. A disk that ignores case would also answer to others.
pub fn exists(location: &Path) -> bool {
    location.symlink_metadata().is_ok() && respelt(location).is_none()
}

/// The path that the disk lists, if it takes `location` for a name in another letter case.
pub fn respelt(location: &Path) -> Option<PathBuf> {
    let name = location.file_name()?.to_string_lossy();
    let lower = name.to_lowercase();
    // Listing a large folder is slow, and needless where the name in another case finds nothing.
    let other_case = if lower == name { name.to_uppercase() } else { lower.clone() };
    location.symlink_metadata().and(location.with_file_name(other_case).symlink_metadata()).ok()?;
    let names = location.parent()?.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let alike: Vec<OsString> =
        names.filter(|listed| listed.to_string_lossy().to_lowercase() == lower).collect();
    let listed =
        alike.first().filter(|_| alike.iter().all(|listed| listed.to_string_lossy() != name))?;
    Some(location.with_file_name(listed))
}

/// The bytes of the file that has exactly this path, if there is one.
pub fn read(root: &Path, path: &str) -> io::Result<Option<Vec<u8>>> {
    let location = root.join(path);
    match folder::read_bytes(path, &location) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(bytes?).filter(|_| respelt(&location).is_none())),
    }
}

/// Whether `new` is the file that was at `old_path`, with nothing changed but its id.
pub fn is_renamed(old_path: &str, old_bytes: &[u8], new: &SourceFile) -> bool {
    let (old_id, new_id) = (folder::stem(old_path), new.id());
    let respelt = |text: &str| text.replace(&format!("\"{old_id}\""), &format!("\"{new_id}\""));
    let old_text = || crate::ron::decode(old_bytes).ok().map(|(text, _)| respelt(&text));
    Path::new(old_path).parent() == Path::new(&new.path).parent()
        && (*old_bytes == *new.bytes
            || new.text.as_deref().is_some_and(|text| Some(respelt(text)) == old_text()))
}
