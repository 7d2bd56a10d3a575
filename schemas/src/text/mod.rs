//! Every line that a player reads, wherever it is written, under an id that outlasts edits.

mod ledger;
mod markup;
mod notes;
mod plural;
mod record;

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

pub use self::{
    ledger::Ledger,
    markup::{Piece, filled_parts, literal, pieces, plain},
    plural::{PluralForms, plural_categories},
};
use crate::{
    Document, Kind, SourceFile, Sources, defaults,
    model::{LanguageId, Text},
    ron::{Step, ValuePath},
};

/// One line, in all its languages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Such as `dialogue/lesson-1/script/greet`. It starts with its file's kind and id, so those of
    /// two files never collide.
    pub id: String,
    /// The file that it is written in.
    pub file: String,
    /// Where in that file.
    pub path: ValuePath,
    /// The words.
    pub text: Text,
}

impl Line {
    /// Its words in one language, with no fallback.
    pub fn written(&self, language: &LanguageId) -> &str {
        self.text.0.get(language).map_or("", String::as_str)
    }

    /// The line as players get it in these languages: an interface word may leave some to the default.
    pub fn completed(mut self, languages: &[LanguageId]) -> Self {
        if let Some(word) = self.word() {
            let mut text = defaults::completed(word, &self.text);
            let is_own = |code: &LanguageId| {
                self.text.0.contains_key(code) && !defaults::is_default(&self.file)
            };
            text.0.retain(|code, _| languages.contains(code) || is_own(code));
            self.text = text;
        }
        self
    }

    /// The id of the interface word that it is, if it is one.
    pub fn word(&self) -> Option<&str> {
        self.id.strip_prefix(Kind::Word.name())?.strip_prefix('/')
    }
}

/// The lines of a project, by file and then in the order that they are written; and then the default lines.
pub fn all_lines(sources: &Sources) -> Vec<Line> {
    let languages = languages(sources);
    let own = sources.values().flat_map(|file| lines(file));
    own.map(|line| line.completed(&languages)).chain(default_lines(sources)).collect()
}

/// The interface's default lines that a project does not override, in its languages.
pub fn default_lines(sources: &Sources) -> Vec<Line> {
    let own = Kind::Text.at_home(sources).flat_map(|file| lines(file));
    let (own, languages) = (BTreeSet::from_iter(own.map(|line| line.id)), languages(sources));
    let all = defaults::at_home(Kind::Text).flat_map(|file| lines(file));
    all.filter(|line| !own.contains(&line.id)).map(|line| line.completed(&languages)).collect()
}

/// The lines of one file.
pub fn lines(file: &SourceFile) -> Vec<Line> {
    let mut lines = Vec::new();
    let Some((kind, parsed)) = file.kind.zip(file.parsed.as_ref()) else { return lines };
    kind.shape().walk(&parsed.value, &mut |path, shape, value| {
        if shape.is_text()
            && let Ok(text) = Text::deserialize(value)
        {
            let id = match (kind, path.0.last()) {
                (Kind::Text, Some(Step::Key(word))) => id_prefix(Kind::Word, word),
                // A script's ids are unique however deep they lie, so a line keeps its id in any branch.
                (Kind::Dialogue, _) => {
                    let own = ValuePath(path.0[..path.0.len() - 1].to_vec()).key("id");
                    let own = own.get(&parsed.value).and_then(Value::as_str).unwrap_or_default();
                    format!("{}/script/{own}", id_prefix(kind, file.id()))
                }
                _ => id_prefix(kind, file.id()) + &id_within(&parsed.value, path),
            };
            lines.push(Line { id, file: file.path.clone(), path: path.clone(), text });
        }
    });
    lines
}

/// How the ids of something's lines start.
pub fn id_prefix(kind: Kind, id: &str) -> String {
    if kind == Kind::Game { kind.name().to_owned() } else { format!("{}/{id}", kind.name()) }
}

/// The path, with items named by their own ids rather than by their positions.
fn id_within(root: &Value, path: &ValuePath) -> String {
    let mut id = String::new();
    for (depth, step) in path.0.iter().enumerate() {
        match step {
            // A choice's name, and the word "text", tell nothing.
            Step::Key(key) if key == "text" || key.starts_with(char::is_uppercase) => {}
            Step::Key(key) => id += &format!("/{key}"),
            Step::Index(index) => {
                let item = ValuePath(path.0[..=depth].to_vec()).get(root);
                let carried = item.and_then(Value::as_object).and_then(|item| item.values().next());
                let own = item.into_iter().chain(carried).find_map(|item| item.get("id")?.as_str());
                id += &own.map_or(format!("/{}", index + 1), |own| format!("/{own}"));
            }
        }
    }
    id
}

/// The project's languages. The first is the one that text is written in.
pub fn languages(sources: &Sources) -> Vec<LanguageId> {
    match sources.get(Kind::Game.home()).and_then(|file| file.document()) {
        Some(Document::Game(game)) => {
            game.languages.iter().map(|language| language.code.0.as_str().into()).collect()
        }
        _ => Vec::new(),
    }
}

/// The names in braces that the game fills in, such as `player` and `key.cw`.
pub fn placeholders(text: &str) -> BTreeSet<&str> {
    markup::parts(text).filter_map(markup::name_in).collect()
}

/// Eight hex digits that stand for some words.
pub fn fingerprint(text: &str) -> String {
    format!("{:08x}", SourceFile::hash_of(text.as_bytes()) as u32)
}
