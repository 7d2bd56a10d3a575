//! Writes that leave either the old file or the new one.

use std::{fs, io, io::Write, path::Path, time::Duration};

/// How a temporary file's name starts. The dot hides it from the content watcher.
const TEMPORARY: &str = ".saving-";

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

    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder, |name| fs::File::create_new(name))?;
    temporary.write_all(bytes)?;
    if let Some(permissions) = existing {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Deletes the temporary files that killed programs have left under a folder. One that is fresh may
/// be another program's, still being written.
pub fn sweep(folder: &Path) {
    const ABANDONED: Duration = Duration::from_secs(60);
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY)
            && age().is_some_and(|age| age > ABANDONED)
        {
            // It is only litter, if it stays.
            let _ = fs::remove_file(entry.path());
        }
    }
}
