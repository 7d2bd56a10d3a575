//! What every project has without writing it: the theme, the interface's words, pictures, sounds and fonts,
//! the standard rules and the model bots.
//!
//! They are ordinary content files, kept in `schemas/defaults`, whose paths start with [`PREFIX`]. A project
//! overrides the theme value by value, and anything else by defining the same id.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, OnceLock},
};

use serde_json::Value;

use crate::{
    Document, Form, Kind, Shape, SourceFile, Sources, folder,
    model::{Language, LanguageId, NewWordId, PlayLayout, Text, merge},
    ron,
};

/// The start of a default file's path. A project names one of those files as `default:fonts/latin.ttf`.
pub const PREFIX: &str = "default:";

const LANGUAGES: &str = "languages.ron";

/// Each file of `schemas/defaults`, by its path there.
#[cfg(not(target_family = "wasm"))]
fn stored() -> &'static [(String, &'static [u8])] {
    static FOLDER: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/defaults");
    static FILES: LazyLock<Vec<(String, &[u8])>> = LazyLock::new(|| {
        let (mut files, mut folders) = (Vec::new(), vec![&FOLDER]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files());
        }
        let path = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
        files.into_iter().map(|file| (path(file), file.contents())).collect()
    });
    &FILES
}

#[cfg(target_family = "wasm")]
static INSTALLED: OnceLock<Vec<(String, &'static [u8])>> = OnceLock::new();

#[cfg(target_family = "wasm")]
fn stored() -> &'static [(String, &'static [u8])] {
    INSTALLED.get().map_or(&[], Vec::as_slice)
}

/// Takes the defaults out of a [bundle](crate::bundle), before any content is read. They would be most of a
/// browser's first download if they were built in.
#[cfg(target_family = "wasm")]
pub fn install(bundle: &mut Vec<(String, Vec<u8>)>) {
    let files = bundle.extract_if(.., |(path, _)| is_default(path));
    let files = files.map(|(path, bytes)| (own_path(&path).to_owned(), &*bytes.leak())).collect();
    INSTALLED.get_or_init(|| files);
}

/// A default file, which is parsed when it is first asked for, since a command may need few of them.
struct Entry {
    kind: Option<Kind>,
    bytes: &'static [u8],
    file: OnceLock<Arc<SourceFile>>,
}

fn entries() -> &'static BTreeMap<String, Entry> {
    static ENTRIES: LazyLock<BTreeMap<String, Entry>> = LazyLock::new(|| {
        // The translation record is only for the test that checks the defaults.
        let shared = stored().iter().filter(|(path, _)| {
            path != LANGUAGES && path != Kind::Translations.home() && folder::is_content(path)
        });
        let entry = |(path, bytes): &(String, &'static [u8])| {
            let kind = Kind::of_path(path).filter(|_| !folder::is_asset(path));
            (format!("{PREFIX}{path}"), Entry { kind, bytes, file: OnceLock::new() })
        };
        shared.map(entry).collect()
    });
    &ENTRIES
}

fn parsed((path, entry): (&'static String, &'static Entry)) -> &'static Arc<SourceFile> {
    entry.file.get_or_init(|| Arc::new(SourceFile::new(path, entry.bytes.into())))
}

/// Every default file.
pub fn files() -> &'static Sources {
    static FILES: LazyLock<Sources> = LazyLock::new(|| {
        entries().iter().map(parsed).map(|file| (file.path.clone(), file.clone())).collect()
    });
    &FILES
}

/// The path and the text of the list of [`languages`], which a bundle needs besides [`files`].
pub fn language_list() -> (String, &'static str) {
    (format!("{PREFIX}{LANGUAGES}"), text_of(LANGUAGES))
}

/// Whether a path is that of a default file.
pub fn is_default(path: &str) -> bool {
    path.starts_with(PREFIX)
}

/// The path at which a project would keep its own version of a file.
pub fn own_path(path: &str) -> &str {
    path.strip_prefix(PREFIX).unwrap_or(path)
}

/// The file at `path`: the project's, or a default.
pub fn find<'a>(sources: &'a Sources, path: &str) -> Option<&'a Arc<SourceFile>> {
    if is_default(path) { entries().get_key_value(path).map(parsed) } else { sources.get(path) }
}

/// The default file that defines this id.
pub fn defining(kind: Kind, id: &str) -> Option<&'static Arc<SourceFile>> {
    at_home(kind).find(|file| file.defines(kind, id))
}

/// The default RON files in a kind's home.
pub fn at_home(kind: Kind) -> impl Iterator<Item = &'static Arc<SourceFile>> {
    static RON: LazyLock<Vec<(&String, &Entry)>> =
        LazyLock::new(|| entries().iter().filter(|(_, entry)| entry.kind.is_some()).collect());
    let is_at_home =
        move |(_, entry): &(_, &Entry)| entry.kind.map(Kind::home) == Some(kind.home());
    RON.iter().copied().filter(is_at_home).map(parsed)
}

/// The languages that the default text is written in. The first is the source of the others.
pub fn languages() -> &'static [Language] {
    static LIST: LazyLock<Vec<Language>> =
        LazyLock::new(|| ron::options().from_str(text_of(LANGUAGES)).unwrap_or_default());
    &LIST
}

/// The interface's default text, in all of [`languages`].
pub fn words() -> &'static BTreeMap<NewWordId, Text> {
    static WORDS: LazyLock<BTreeMap<NewWordId, Text>> = LazyLock::new(|| {
        let lines = at_home(Kind::Text).filter_map(|file| match file.document() {
            Some(Document::Text(words)) => Some(words.lines.clone()),
            _ => None,
        });
        lines.flatten().collect()
    });
    &WORDS
}

/// A project's own text for the word `id`, with the default's in each language that it leaves out. Once the
/// project has reworded the source, the default translations are of something else, and are not added.
pub(crate) fn completed(id: &str, own: &Text) -> Text {
    let is_reworded = |default: &Text| {
        let source = LanguageId::from(languages().first()?.code.0.as_str());
        Some(own.0.get(&source)? != default.0.get(&source)?)
    };
    let default = words().get(id).filter(|default| is_reworded(default) != Some(true));
    let mut text = default.cloned().unwrap_or_default();
    text.0.extend(own.0.clone());
    text
}

/// The values that a theme inherits, given those that it writes.
pub fn theme_under(written: &Value) -> Value {
    static THEME: LazyLock<Value> = LazyLock::new(|| {
        let root = ron::parse(text_of(Kind::Theme.home())).ok();
        root.map(|root| ron::Reader::default().read(&root, Kind::Theme.shape())).unwrap_or_default()
    });
    let mut theme = THEME.clone();
    if is_whole(written) {
        hide_absent_boxes(&mut theme, written);
    }
    theme
}

/// A whole theme, from the values that a file writes.
pub(crate) fn theme_with(written: &Value) -> Value {
    let mut theme = theme_under(written);
    written.as_object().into_iter().for_each(|fields| merge(&mut theme, fields));
    theme
}

/// Whether a theme has every section that one needed before there were defaults.
fn is_whole(theme: &Value) -> bool {
    let sections = [
        "palette", "text", "layout", "timing", "moods", "effects", "cubes", "attacks", "pictures",
        "sounds",
    ];
    sections.iter().all(|section| theme.get(section).is_some())
}

/// A whole theme hides a box of the play screen by leaving it out, so it must not inherit one.
fn hide_absent_boxes(inherited: &mut Value, written: &Value) {
    static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<PlayLayout>);
    let Form::Struct(fields) = &SHAPE.form else { return };
    for screen in ["solo", "duel"] {
        let own = &written["layout"][screen];
        if fields.iter().all(|field| !field.required || own.get(&field.name).is_some()) {
            for optional in fields.iter().filter(|field| !field.required) {
                inherited["layout"][screen][&optional.name] = Value::Null;
            }
        }
    }
}

fn text_of(path: &str) -> &'static str {
    let file = stored().iter().find(|(own, _)| own == path);
    file.and_then(|(_, bytes)| str::from_utf8(bytes).ok()).unwrap_or_default()
}
