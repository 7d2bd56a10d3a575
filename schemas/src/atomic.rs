//! Writes that leave either the old file or the new one.

use std::{fs, io, io::Write, path::Path};

/// Replaces the file at `path`, creating its folder if need be.
///
/// A link is written through, and an existing file keeps its permissions.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let existing = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
    if existing.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // The leading dot hides the temporary file from the content watcher.
    let mut temporary = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder, |name| fs::File::create_new(name))?;
    temporary.write_all(bytes)?;
    if let Some(permissions) = existing {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}
