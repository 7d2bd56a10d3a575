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
        let all = folder::read(&repository().join("content"));
        let report =
            link(&all.into_iter().filter(|(path, _)| !path.starts_with("tests/")).collect());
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
    /// The same, with the content's tests.
    pub fn whole() -> Self {
        let project = Self::default();
        folder::read(&repository().join("content"))
            .values()
            .for_each(|file| project.write(&file.path, &file.bytes));
        project
    }

    /// Adds this many stages, `extra-0` and on, each with a name and a goal of its own; and a campaign,
    /// `many`, that has them in chapters of `chapter`.
    pub fn crowd(&self, stages: usize, chapter: usize) {
        let (model, ids) =
            (self.read("stages/missions/mission-1-1.ron"), Vec::from_iter(0..stages));
        for id in &ids {
            let text = model
                .replace("Clearing", &format!("Clearing {id}"))
                .replace("Score(1000)", &format!("Score({})", 1000 + id));
            self.write(&format!("stages/many/extra-{id}.ron"), text);
        }
        let name = r#"{"en": "Many", "zh-Hans": "消除", "zh-Hant": "消除"}"#;
        let chapters = ids.chunks(chapter).map(|ids| {
            let stages: Vec<_> = ids.iter().map(|id| format!("extra-{id}")).collect();
            format!("(id: \"c{}\", name: {name}, stages: {stages:?}),\n", ids[0])
        });
        let chapters: String = chapters.collect();
        self.write("campaigns/many.ron", format!("Campaign(name: {name}, about: {name}, stage_select: true, chapters: [\n{chapters}])"));
        self.replace("game.ron", r#""puzzles"]"#, r#""puzzles", "many"]"#);
    }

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
