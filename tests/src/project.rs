//! The shipped content, and copies of it to change.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use rorocube_schemas::{
    Content, Report, SourceFile, folder, link,
    model::{Setup, TurnSetup},
};

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The content in the checkout, without its tests.
pub fn shipped() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
        let mut sources = folder::read(&repository().join("content"));
        sources.retain(|path, _| !path.starts_with("tests/"));
        let report = link(&sources);
        report.content.unwrap_or_else(|| panic!("{:#?}", report.problems))
    });
    CONTENT.clone()
}

/// The shipped content with these files added or replaced.
pub fn with_files(files: &[(&str, &[u8])]) -> Report {
    let mut sources = shipped().sources.clone();
    sources.extend(files.iter().map(|(path, bytes)| {
        ((*path).to_owned(), Arc::new(SourceFile::new(path, (*bytes).into())))
    }));
    link(&sources)
}

/// A shipped file's text, with the first `from` made `to`.
pub fn changed(path: &str, from: &str, to: &str) -> String {
    let text = shipped().sources[path].text.clone().unwrap();
    assert!(text.contains(from), "{path} has no {from}");
    text.replacen(from, to, 1)
}

/// A copy of the shipped content on disk, under a name with a space and Chinese in it.
pub struct Project {
    /// Holds the content folder, and anything else that a test needs.
    pub scratch: tempfile::TempDir,
    /// The content folder.
    pub root: PathBuf,
}

impl Default for Project {
    fn default() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let project = Self { root: scratch.path().join("my 内容"), scratch };
        shipped().sources.values().for_each(|file| project.write(&file.path, &file.bytes));
        project
    }
}

impl Project {
    /// A file's text.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Every file and folder, hidden ones too, with each file's bytes.
    pub fn everything(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries =
            walkdir::WalkDir::new(&self.root).into_iter().map(|entry| entry.unwrap().into_path());
        entries
            .map(|path| (path.strip_prefix(&self.root).unwrap().to_owned(), fs::read(&path).ok()))
            .collect()
    }

    /// The paths that differ from what [`Self::everything`] gave before.
    pub fn changed_since(&self, before: &BTreeMap<PathBuf, Option<Vec<u8>>>) -> Vec<String> {
        let now = self.everything();
        let paths: BTreeSet<_> = now.keys().chain(before.keys()).collect();
        let changed = paths.into_iter().filter(|path| now.get(*path) != before.get(*path));
        changed.map(|path| path.to_string_lossy().replace('\\', "/")).collect()
    }

    /// Writes a file in place, as a plain editor does.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let target = self.root.join(path);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::write(target, bytes).unwrap();
    }

    /// Makes the first `from` in a file `to`.
    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.write(path, text.replacen(from, to, 1));
    }
}

/// A copy of a setup of the turn family, to read or to change.
pub fn turning(setup: &Setup) -> TurnSetup {
    TurnSetup::clone(setup.turn().expect("its cubes are not turned"))
}
