//! The shipped content, and copies of it to change.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use rorocube_schemas::{
    Changes, Content, Kind, Report, Role, SourceFile, Sources, defaults, folder, link,
    model::{Setup, TurnSetup},
};
use rorocube_tools::template::Draft;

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

/// The shipped content in a project that overrides every default with a copy, so that any file can be changed.
pub fn all_own() -> Sources {
    static SOURCES: LazyLock<Sources> = LazyLock::new(|| {
        let mut sources = folder::read(&repository().join("schemas/defaults"));
        sources.remove("languages.ron");
        for (path, file) in &shipped().sources {
            let text = file.text.as_deref().unwrap_or_default();
            let file = match (file.kind, sources.get(path)) {
                // The default logo and words stay.
                _ if path.starts_with("art/interface") || path == "translations/word.ron" => {
                    continue;
                }
                (Some(Kind::Theme | Kind::Text), _) => continue,
                (Some(Kind::Game), _) => file.with_text(&text.replace(defaults::PREFIX, "")),
                (_, Some(_)) => file.moved(&file.sibling(&format!("more-{}", file.id()))),
                _ => file.moved(path),
            };
            sources.insert(file.path.clone(), file.into());
        }
        rorocube_schemas::text::Ledger::read(&sources).unwrap().mended(&sources).over(&sources)
    });
    SOURCES.clone()
}

/// The first release's content. The sample has the text of each RON file. The pictures, sounds and fonts are today's of
/// the same names, or their successors.
pub fn first_release() -> Sources {
    let sample = fs::read(repository().join("tests/samples/content-format-1.json.gz")).unwrap();
    let unzipped = std::io::BufReader::new(flate2::read::GzDecoder::new(&sample[..]));
    let files: BTreeMap<String, Option<String>> = serde_json::from_reader(unzipped).unwrap();
    folder::from_memory(files.into_iter().map(|(path, text)| {
        let today = path.replace("fruit-backing", "mark-good");
        let bytes = text.map_or_else(|| shipped_file(&today).bytes.to_vec(), String::into_bytes);
        (path, bytes)
    }))
}

/// A file of the shipped content, or else the default that a file at this path would override.
pub fn shipped_file(path: &str) -> Arc<SourceFile> {
    let default = || {
        let file = defaults::files().get(&format!("{}{path}", defaults::PREFIX))?;
        // As a copy would, its manifest still names the default pictures and sounds.
        let named = file.mentions().iter().filter(|mention| mention.role == Role::Path).rev();
        let Some(mut text) = file.text.as_deref().map(str::to_owned) else {
            return Some(file.moved(path).into());
        };
        for mention in named {
            let target = folder::resolve(&file.path, &mention.text)?;
            text.replace_range(mention.span.clone(), &format!("{target:?}"));
        }
        Some(SourceFile::new(path, text.as_bytes().into()).into())
    };
    // The shipped theme has little in it to change.
    let own = shipped().sources.get(path).filter(|_| path != Kind::Theme.home()).cloned();
    own.or_else(default).unwrap_or_else(|| panic!("there is no {path}"))
}

/// A shipped file's text, with the first `from` made `to`.
pub fn changed(path: &str, from: &str, to: &str) -> String {
    let text = shipped_file(path).text.clone().unwrap();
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
        Self::of(&shipped().sources)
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

    /// A game from the blank template, in these languages.
    pub fn blank(languages: &[&str]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let project = Self { root: scratch.path().join("my 内容"), scratch };
        let languages: Vec<_> = languages.iter().map(|code| (*code).to_owned()).collect();
        let draft = Draft::blank("Bun Rush", &languages).unwrap();
        draft.files().iter().for_each(|(path, bytes)| project.write(path, bytes));
        project
    }

    /// Its content as it is on disk, which must have no error.
    pub fn content(&self) -> Arc<Content> {
        let report = link(&folder::read(&self.root));
        report.content.unwrap_or_else(|| panic!("{:#?}", report.problems))
    }

    /// Writes changes to disk.
    pub fn apply(&self, changes: &Changes) {
        for (path, file) in &changes.0 {
            match file {
                Some(file) => self.write(path, &file.bytes),
                None => fs::remove_file(self.root.join(path)).unwrap(),
            }
        }
    }

    /// A copy of [`all_own`].
    pub fn all_own() -> Self {
        Self::of(&all_own())
    }

    /// A copy of these files.
    pub fn of(sources: &Sources) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let project = Self { root: scratch.path().join("my 内容"), scratch };
        sources.values().for_each(|file| project.write(&file.path, &file.bytes));
        project
    }

    /// Adds this many lines, `l0` and on, to the start of `lesson-1`.
    pub fn lengthen_script(&self, lines: usize) {
        let line = |at| {
            let text = format!(
                r#"{{"en": "This is line {at}.", "zh-Hans": "消除{at}", "zh-Hant": "消除{at}"}}"#
            );
            format!("        Say(id: \"l{at}\", text: {text}),\n")
        };
        let added = String::from_iter((0..lines).map(line));
        self.replace("dialogue/lesson-1.ron", "script: [\n", &format!("script: [\n{added}"));
    }

    /// Adds this many stages, `extra-0` and on, each with a name and a goal of its own; and a campaign,
    /// `many`, that has them in chapters of `chapter`. They have no stars: the shipped story counts those of every
    /// stage, and could not be proved with so many.
    pub fn crowd(&self, stages: usize, chapter: usize) {
        let (model, ids) =
            (self.read("stages/missions/mission-1-1.ron"), Vec::from_iter(0..stages));
        let model =
            String::from_iter(model.split_inclusive('\n').filter(|it| !it.contains("stars:")));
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

    /// A file's text, or that of the default that it would override.
    pub fn read(&self, path: &str) -> String {
        let default = || shipped_file(path).text.as_deref().unwrap().to_owned();
        let is_own = self.root.join(path).exists() || shipped().sources.contains_key(path);
        if is_own { fs::read_to_string(self.root.join(path)).unwrap() } else { default() }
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
