//! Which wording each translation was made from, so that a reworded line shows them as stale.

use std::collections::BTreeMap;

use ron::ser::PrettyConfig;

use super::{Line, fingerprint, languages, lines};
use crate::{
    Changes, Document, Kind, SourceFile, Sources, defaults,
    model::{LanguageId, Translations},
    ron::{HEADER, options, tidy},
};

const PREFACE: &str = "\
// For each line and language: a fingerprint of the source that was translated, then one of the
// translation. The editor, `roro text import` and `roro text accept` write this file.
";

/// `translations.ron`, open for questions and changes.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// The language that text is written in.
    source: LanguageId,
    languages: Vec<LanguageId>,
    record: Translations,
}

impl Ledger {
    /// Nothing, while the ledger or `game.ron` is broken. A project may have no ledger yet.
    pub fn read(sources: &Sources) -> Option<Self> {
        let record = match sources.get(Kind::Translations.home()).map(|file| file.document()) {
            None => Translations::default(),
            Some(Some(Document::Translations(record))) => Translations::clone(record),
            Some(_) => return None,
        };
        let languages = languages(sources);
        Some(Self { source: languages.first()?.clone(), languages, record })
    }

    /// The fingerprint of the source, if this very translation is on record.
    fn made_from(&self, line: &Line, language: &LanguageId) -> Option<&str> {
        let (source, translation) =
            self.record.lines.get(&line.id)?.get(&language.0)?.split_once(' ')?;
        (translation == fingerprint(line.written(language))).then_some(source)
    }

    /// Whether the source has been reworded since this translation was made.
    pub fn is_stale(&self, line: &Line, language: &LanguageId) -> bool {
        self.made_from(line, language)
            .is_some_and(|then| then != fingerprint(line.written(&self.source)))
    }

    /// Records that a line's translation was made from these words.
    pub fn record(&mut self, line: &Line, language: &LanguageId, source: &str) {
        let is_own = !defaults::is_default(&line.file) && !line.written(language).is_empty();
        if *language != self.source && is_own {
            let entry = format!("{} {}", fingerprint(source), fingerprint(line.written(language)));
            self.record.lines.entry(line.id.clone()).or_default().insert(language.0.clone(), entry);
        }
    }

    /// Records a line's translation as up to date.
    pub fn accept(&mut self, line: &Line, language: &LanguageId) {
        self.record(line, language, line.written(&self.source.clone()));
    }

    /// Takes note of changes to the files of `before`. A translation that was changed is taken to be
    /// up to date, and one that was not, to be of the source as it was.
    pub fn follow(&mut self, before: &Sources, changes: &Changes) {
        let languages = self.languages.clone();
        let by_id = |file: &SourceFile| {
            lines(file).into_iter().map(|line| (line.id.clone(), line.completed(&languages)))
        };
        // A file that does not parse has lost none of its lines.
        let changed = || {
            changes
                .0
                .iter()
                .filter(|(_, file)| file.as_ref().is_none_or(|file| file.document().is_some()))
        };
        let mut old: BTreeMap<_, _> = changed()
            .filter_map(|(path, _)| before.get(path))
            .flat_map(|file| by_id(file))
            .collect();
        for (id, line) in changed().filter_map(|(_, file)| file.as_deref()).flat_map(by_id) {
            let was = old.remove(&id);
            if was.as_ref().is_some_and(|was| was.text == line.text) {
                continue;
            }
            let was = was.or_else(|| {
                Some(Line { text: defaults::words().get(line.word()?)?.clone(), ..line.clone() })
            });
            for language in line.text.0.keys() {
                if self.made_from(&line, language).is_none() {
                    let kept =
                        was.as_ref().filter(|was| was.written(language) == line.written(language));
                    self.record(
                        &line,
                        language,
                        kept.unwrap_or(&line).written(&self.source.clone()),
                    );
                }
            }
            if let Some(entries) = self.record.lines.get_mut(&id) {
                entries.retain(|language, _| line.text.0.contains_key(language.as_str()));
            }
        }
        self.retain(|id| !old.contains_key(id));
    }

    /// `sources`, which has had these changes made to `before`, with the ledger that saving them would write.
    pub fn as_if_saved(sources: &Sources, before: &Sources, changes: &Changes) -> Sources {
        let file = Self::read(sources).and_then(|mut ledger| {
            ledger.follow(before, changes);
            ledger.file(sources)
        });
        file.map_or_else(|| sources.clone(), |file| sources.update(file.path.clone(), file.into()))
    }

    /// Forgets every line but those with these ids.
    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.record.lines.retain(|id, entries| keeps(id) && !entries.is_empty());
    }

    /// Moves the lines whose ids start with one [`super::id_prefix`] to another.
    pub fn rename_lines(&mut self, old: &str, new: &str) {
        let renamed = |(id, entries): (String, _)| match id.strip_prefix(old) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                (format!("{new}{rest}"), entries)
            }
            _ => (id, entries),
        };
        self.record.lines =
            std::mem::take(&mut self.record.lines).into_iter().map(renamed).collect();
    }

    /// Gives a language another code.
    pub fn rename_language(&mut self, old: &str, new: &str) {
        for entries in self.record.lines.values_mut() {
            let entry = entries.remove(old);
            entries.extend(entry.map(|entry| (new.to_owned(), entry)));
        }
    }

    /// The file to store, if it now says anything that the one in `sources` does not.
    pub fn file(&self, sources: &Sources) -> Option<SourceFile> {
        if Self::read(sources)?.record == self.record {
            return None;
        }
        // One row a line of text, so that a diff shows which have changed.
        let layout = PrettyConfig::new()
            .struct_names(true)
            .depth_limit(2)
            .escape_strings(false)
            .new_line("\n");
        let record = options().to_string_pretty(&self.record, layout).ok()?;
        let text = tidy(&format!("{HEADER}\n{PREFACE}{record}"));
        Some(match sources.get(Kind::Translations.home()) {
            Some(old) if old.text.as_ref().is_some_and(|old| old.contains("\r\n")) => {
                old.with_text(&text.replace('\n', "\r\n"))
            }
            _ => SourceFile::new(Kind::Translations.home(), text.as_bytes().into()),
        })
    }
}
