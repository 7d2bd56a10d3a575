//! Writes that leave either the old file or the new one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

/// How a temporary file's name starts. The dot hides it from the content watcher.
const TEMPORARY: &str = ".saving-";

/// Replaces the file at `path`, creating its folder if need be.
///
/// A link is written through, and an existing file keeps its permissions. A pipe or a device is
/// written to, and stays what it is.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::OpenOptions::new().write(true).open(path)?.write_all(bytes);
    }
    let permissions = existing.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = link_target(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    let mut temporary = temporary_in(folder)?;
    temporary.write_all(bytes)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    let mut temporary = temporary.into_temp_path();
    rename(&temporary, &target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// A new file that is deleted when dropped, or else by a later [`sweep`].
pub(crate) fn temporary_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |name| fs::File::create_new(name))
}

/// Where a chain of links ends, whether or not a file is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let last = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last();
    last.filter(|last| !last.is_symlink())
        .ok_or_else(|| io::Error::other("its links go round in a circle"))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(is_held_open, || fs::rename(from, to))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    patiently(is_held_open, || fs::remove_file(path))
}

/// Windows will not replace or delete a file while a virus scanner, an indexer or a sync client reads it.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Tries again after each failure that may pass, for about a second in all.
fn patiently(
    may_pass: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for doubling in 0..10 {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(1 << doubling)),
            done => return done,
        }
    }
    attempt()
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

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{NotFound, ResourceBusy};

    #[test]
    fn only_a_failure_that_may_pass_is_tried_again() {
        for (failures, expected) in
            [([ResourceBusy; 3], (true, 4)), ([ResourceBusy, NotFound, ResourceBusy], (false, 2))]
        {
            let mut tries = 0;
            let outcome = super::patiently(
                |error| error.kind() == ResourceBusy,
                || {
                    tries += 1;
                    failures.get(tries - 1).map_or(Ok(()), |&kind| Err(kind.into()))
                },
            );
            assert_eq!((outcome.is_ok(), tries), expected);
        }
    }
}
