//! What has changed for players, between two versions of a project.

mod document;
mod lines;
mod pictures;
mod play;
mod render;
mod revision;
mod values;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rorocube_schemas::{
    Content, Kind, SourceFile, Sources, defaults, folder, link,
    ron::{self, ValuePath},
};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::revision::at_revision;
use self::{
    lines::Wording,
    play::{Inherited, Shift, StoryPaths},
};

/// One value that differs in a file.
#[derive(Debug, Serialize)]
struct Change {
    kind: &'static str,
    id: String,
    /// Empty for a whole file.
    path: String,
    before: Value,
    after: Value,
    /// The same two, as the file spells them.
    #[serde(skip)]
    written: [String; 2],
    /// Whether it is a line's words, which are listed by themselves.
    #[serde(skip)]
    is_text: bool,
}

/// The changes, and what follows from them.
#[derive(Serialize)]
pub struct Diff {
    changes: Vec<Change>,
    inherited: Vec<Inherited>,
    #[serde(flatten)]
    wording: Wording,
    story: StoryPaths,
    balance: Vec<Shift>,
    /// What could not be compared.
    notes: Vec<String>,
    #[serde(skip)]
    sources: [Sources; 2],
    #[serde(skip)]
    contents: [Option<Arc<Content>>; 2],
}

/// The kind of a picture, a sound or a font, whose id is its path.
const FILE: &str = "file";

/// By kind and id, so that a file which has only moved has not changed.
fn by_identity(sources: &Sources) -> BTreeMap<(&'static str, &str), &SourceFile> {
    let identity = |file: &SourceFile| match file.kind {
        None => folder::is_asset(&file.path).then_some(FILE),
        Some(kind) => (kind != Kind::Translations).then(|| kind.name()),
    };
    let mut files = BTreeMap::new();
    for (kind, file) in sources.values().filter_map(|file| Some((identity(file)?, &**file))) {
        // Manifests and tests in different folders may share a name.
        let is_by_path = kind == FILE || files.contains_key(&(kind, file.id()));
        files.insert((kind, if is_by_path { file.path.as_str() } else { file.id() }), file);
    }
    files
}

fn changes_of((kind, id): (&'static str, &str), files: [Option<&SourceFile>; 2]) -> Vec<Change> {
    let Some(own) = files.iter().flatten().next().and_then(|file| file.kind) else {
        let [before, after] = files.map(|it| json!(it.map(|file| format!("{:016x}", file.hash))));
        let written = files
            .map(|it| it.map(|file| format!("{} bytes", file.bytes.len())).unwrap_or_default());
        return vec![Change {
            kind,
            id: id.to_owned(),
            path: String::new(),
            before,
            after,
            written,
            is_text: false,
        }];
    };
    let [before, after] = files
        .map(|file| file.and_then(|it| it.parsed.as_ref()).map_or(&Value::Null, |it| &it.value));
    let change = |delta: values::Delta| {
        let shape = own.shape().at(&delta.path.0);
        let spelt = |value: &Value| match shape {
            _ if value.is_null() => String::new(),
            Some(shape) => ron::to_ron(value, shape, ""),
            None => value.to_string(),
        };
        let outer = ValuePath(delta.path.0[..delta.path.0.len().saturating_sub(1)].to_vec());
        Change {
            kind,
            id: id.to_owned(),
            path: delta.path.to_string(),
            before: delta.before.clone(),
            after: delta.after.clone(),
            written: [spelt(delta.before), spelt(delta.after)],
            is_text: own.shape().at(&outer.0).is_some_and(|it| it.is_text()),
        }
    };
    values::deltas(before, after).into_iter().map(change).collect()
}

impl Diff {
    /// Compares two sets of files. What needs linking is left out if either has errors, and a note says so.
    pub fn between(before: &Sources, after: &Sources) -> Self {
        let ([old, new], mut changes, mut notes) =
            ([before, after].map(by_identity), Vec::new(), Vec::new());
        for key in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let files = [old.get(key).copied(), new.get(key).copied()];
            if files[0].map(|it| it.hash) == files[1].map(|it| it.hash) {
                continue;
            }
            match files.iter().flatten().find(|file| file.kind.is_some() && file.parsed.is_none()) {
                Some(file) => notes.push(format!(
                    "`{}` is not RON in one version, so it is not compared",
                    file.path
                )),
                None => changes.extend(changes_of(*key, files)),
            }
        }
        let contents = [before, after].map(|sources| link(sources).content);
        let (mut inherited, mut story) = Default::default();
        match &contents {
            _ if changes.is_empty() => {}
            [Some(old), Some(new)] => {
                (inherited, story) = (play::inherited(old, new), play::story_paths(old, new))
            }
            _ if before.is_empty() => {}
            _ => notes.push("one version has errors, so only the files are compared".into()),
        }
        let (wording, sources) = (Wording::between(before, after), [before.clone(), after.clone()]);
        Self { changes, inherited, wording, story, balance: Vec::new(), notes, sources, contents }
    }

    /// Has bots play each stage that the change touches, this many times before and after, on the same seeds.
    pub fn weigh(&mut self, runs: u32) {
        if let [Some(old), Some(new)] = &self.contents {
            self.balance = play::shifts(old, new, runs);
        }
    }

    /// For a terminal.
    pub fn text(&self) -> String {
        render::text(&document::of(self))
    }

    /// For a pull request or a job's summary.
    pub fn markdown(&self) -> String {
        render::markdown(&document::of(self))
    }

    /// One page that loads nothing else, with boards and art side by side.
    pub fn html(&self) -> String {
        render::html(&document::of(self), &pictures::of(self))
    }

    /// A project's file, or the default that stands in for it, in each version.
    fn file(&self, path: &str) -> [Option<&Arc<SourceFile>>; 2] {
        self.sources.each_ref().map(|sources| defaults::find(sources, path))
    }
}
