//! Changes to many files, written down whole before any is made, so that the next run can finish them.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

use crate::{Changes, CommitError, SourceFile, atomic, disk, folder, limits};

/// In the content folder, for as long as a change is under way.
const FILE: &str = ".unfinished-change";
const FORMAT: u32 = 1;

/// A change that was cut short, and has now been made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished {
    /// What it was called when it was committed.
    pub label: String,
    /// Every path that it covers.
    pub paths: Vec<String>,
    /// Those that have been edited since, and so are left alone. The change's version of each lies
    /// beside it, with `.unfinished` after its name.
    pub skipped: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    format: u32,
    label: String,
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    path: String,
    /// Where the file is moved from, before it is written.
    from: Option<String>,
    before: Option<Vec<u8>>,
    after: Option<Vec<u8>>,
}

/// Makes all of `changes`; or, if one fails, puts back those before it. If the program is killed,
/// [`finish`] makes the rest, and gives `label` back.
pub fn commit(changes: &Changes, root: &Path, label: &str) -> Result<(), CommitError> {
    let journal = Journal { format: FORMAT, label: label.to_owned(), steps: plan(changes, root)? };
    let _lock = journal.write(root).map_err(CommitError::of(FILE))?;
    let mut outcome = Ok(());
    for (done, step) in journal.steps.iter().enumerate() {
        if let Err(cause) = step.make(root) {
            let undone = journal.steps[..=done]
                .iter()
                .rev()
                .map(|step| step.undo(root))
                .fold(Ok(()), Result::and);
            outcome = Err(CommitError::of(&step.path)(cause));
            if undone.is_err() {
                // Neither made nor undone, so the journal stays for a later run to finish.
                return outcome;
            }
            break;
        }
    }
    outcome.and(atomic::remove(&root.join(FILE)).map_err(CommitError::of(FILE)))
}

/// Makes the rest of a change that a killed program began in the folder at `root`, if there is one.
/// A program that is still at it is waited for.
pub fn finish(root: &Path) -> Result<Option<Finished>, CommitError> {
    let location = root.join(FILE);
    let mut file = match fs::File::open(&location) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(CommitError::of(FILE))?,
    };
    // Some network drives have no locks. Each step may safely be made twice.
    let _ = file.lock();
    if !location.exists() {
        return Ok(None);
    }
    let journal = Journal::read(&mut file).map_err(CommitError::of(FILE))?;
    let mut skipped = Vec::new();
    for step in &journal.steps {
        if !step.resume(root).map_err(CommitError::of(&step.path))? {
            skipped.push(step.path.clone());
        }
    }
    atomic::remove(&location).map_err(CommitError::of(FILE))?;
    let mut paths: Vec<_> = journal.steps.iter().flat_map(Step::paths).cloned().collect();
    paths.sort();
    Ok(Some(Finished { label: journal.label, paths, skipped }))
}

fn plan(changes: &Changes, root: &Path) -> Result<Vec<Step>, CommitError> {
    let (mut writes, mut deletions) = (Vec::<(Step, &SourceFile)>::new(), Vec::new());
    for (path, file) in &changes.0 {
        let before = disk::read(root, path).map_err(CommitError::of(path))?;
        let after = file.as_ref().map(|file| file.bytes.to_vec());
        let step = Step { path: path.clone(), from: None, before, after };
        match file {
            Some(file) => writes.push((step, file)),
            None => deletions.push(step),
        }
    }
    for (step, file) in writes.iter_mut().filter(|(step, _)| step.before.is_none()) {
        // On a disk that ignores case, writing one of these and deleting the other would leave neither.
        let is_source = |old: &Step| {
            old.before.as_ref().is_some_and(|bytes| {
                old.path.to_lowercase() == file.path.to_lowercase()
                    || disk::is_renamed(&old.path, bytes, file)
            })
        };
        if let Some(old) = deletions.iter().position(is_source).map(|at| deletions.remove(at)) {
            (step.from, step.before) = (Some(old.path), old.before);
        }
    }
    Ok(writes.into_iter().map(|(step, _)| step).chain(deletions).collect())
}

impl Journal {
    /// Gives the file, locked until it is dropped.
    fn write(&self, root: &Path) -> io::Result<fs::File> {
        let bytes = postcard::to_stdvec(self).map_err(io::Error::other)?;
        if bytes.len() as u64 > limits::PACK_BYTES {
            let limit = limits::PACK_BYTES >> 20;
            return Err(io::Error::other(format!(
                "it is larger than the limit of {limit} MiB; make it in parts"
            )));
        }
        let mut temporary = atomic::temporary_in(root)?;
        // Some network drives have no locks. Each step may safely be made twice.
        let _ = temporary.as_file().lock();
        temporary.write_all(&bytes)?;
        temporary.as_file().sync_all()?;
        let location = root.join(FILE);
        match temporary.persist_noclobber(&location) {
            Ok(file) => Ok(file),
            Err(_) if location.exists() => {
                Err(io::Error::other("another change is under way; try again"))
            }
            // Some disks, such as exFAT through FUSE, have no rename that refuses to replace.
            Err(failure) => Ok(failure.file.persist(&location)?),
        }
    }

    fn read(file: &mut fs::File) -> io::Result<Self> {
        let bytes = folder::read_within(&*file, limits::PACK_BYTES)?;
        // It may have come with a checkout, so it is trusted with the content's own files only.
        let is_inside = |path: &String| {
            folder::is_content(path)
                && !path.contains('\\')
                && folder::resolve("", path).as_ref() == Some(path)
        };
        let is_sound = |journal: &Self| {
            journal.format == FORMAT && journal.steps.iter().flat_map(Step::paths).all(is_inside)
        };
        postcard::from_bytes(&bytes).ok().filter(is_sound).ok_or_else(|| {
            io::Error::other(
                "it is damaged or from a newer version; delete it, and see what `roro check` says",
            )
        })
    }
}

impl Step {
    fn paths(&self) -> impl Iterator<Item = &String> {
        self.from.iter().chain([&self.path])
    }

    fn make(&self, root: &Path) -> io::Result<()> {
        self.from.iter().try_for_each(|from| disk::move_file(root, from, &self.path))?;
        self.replace(root, &self.before, &self.after)
    }

    /// Takes back as much of it as was made.
    fn undo(&self, root: &Path) -> io::Result<()> {
        match &self.from {
            Some(from) if disk::exists(&root.join(from)) => Ok(()),
            from => {
                self.replace(
                    root,
                    &disk::read(root, &self.path).unwrap_or_default(),
                    &self.before,
                )?;
                from.iter().try_for_each(|from| disk::move_file(root, &self.path, from))
            }
        }
    }

    /// Makes as much of it as was not made. Tells whether the file was as the step expects.
    fn resume(&self, root: &Path) -> io::Result<bool> {
        if let Some(from) = self.from.as_ref().filter(|from| disk::exists(&root.join(from)))
            && !disk::exists(&root.join(&self.path))
        {
            disk::move_file(root, from, &self.path)?;
        }
        let now = disk::read(root, &self.path)?;
        let is_expected = now == self.before || now == self.after;
        match &self.after {
            _ if is_expected => self.replace(root, &now, &self.after)?,
            Some(bytes) => disk::store(root, &format!("{}.unfinished", self.path), Some(bytes))?,
            None => {}
        }
        Ok(is_expected)
    }

    fn replace(&self, root: &Path, old: &Option<Vec<u8>>, new: &Option<Vec<u8>>) -> io::Result<()> {
        if old == new { Ok(()) } else { disk::store(root, &self.path, new.as_deref()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_cut_short_at_any_step_is_finished_around_later_edits()
    -> Result<(), Box<dyn std::error::Error>> {
        let mut changes = Changes::default();
        for (path, text) in [("a.txt", "new a"), ("d.txt", "b"), ("e.txt", "new e")] {
            changes.put(SourceFile::new(path, text.as_bytes().into()));
        }
        changes.0.extend(["b.txt", "c.txt"].map(|path| (path.to_owned(), None)));
        for made in 0..=4 {
            let scratch = tempfile::tempdir()?;
            let root = scratch.path();
            ["a", "b", "c", "e"]
                .iter()
                .try_for_each(|name| fs::write(root.join(format!("{name}.txt")), name))?;
            let journal =
                Journal { format: FORMAT, label: "mine".into(), steps: plan(&changes, root)? };
            journal.write(root)?;
            journal.steps[..made].iter().try_for_each(|step| step.make(root))?;
            fs::write(root.join("e.txt"), "edited since")?;

            let finished = finish(root)?.ok_or("nothing was finished")?;
            assert_eq!(
                (finished.label.as_str(), finished.skipped),
                ("mine", vec!["e.txt".to_owned()])
            );
            let found = ["a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "e.txt.unfinished", FILE]
                .map(|path| fs::read_to_string(root.join(path)).unwrap_or_default());
            assert_eq!(
                found,
                ["new a", "", "", "b", "edited since", "new e", ""],
                "after {made} steps"
            );
        }
        Ok(())
    }

    #[test]
    fn a_journal_cannot_reach_outside_the_content() -> io::Result<()> {
        let scratch = tempfile::tempdir()?;
        let root = scratch.path().join("content");
        fs::create_dir(&root)?;
        let step = Step { path: "../a.ron".into(), from: None, before: None, after: Some(vec![1]) };
        Journal { format: FORMAT, label: String::new(), steps: vec![step] }.write(&root)?;
        assert!(finish(&root).is_err() && !scratch.path().join("a.ron").exists());
        Ok(())
    }
}
