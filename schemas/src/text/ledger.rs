//! Which wording each translation was made from, so that a reworded line shows them as stale.

use std::{cell::LazyCell, collections::BTreeMap};

use super::{Line, all_lines, fingerprint, languages, lines, record};
use crate::{
    Changes, Kind, SourceFile, Sources, defaults,
    model::{LanguageId, Translations},
};

/// The record of translations, open for questions and changes.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// The language that text is written in.
    source: LanguageId,
    languages: Vec<LanguageId>,
    record: Translations,
}

impl Ledger {
    /// Nothing, while the ledger or `game.ron` is broken. A project may have no ledger yet. A merge conflict is no
    /// obstacle: of two entries for one translation, the one that fits the line as it is now counts.
    pub fn read(sources: &Sources) -> Option<Self> {
        let languages = languages(sources);
        let mut ledger =
            Self { source: languages.first()?.clone(), languages, record: Translations::default() };
        let now = LazyCell::new(|| {
            BTreeMap::from_iter(all_lines(sources).into_iter().map(|it| (it.id.clone(), it)))
        });
        for file in record::files(sources) {
            for (id, entries) in record::versions(file)?.iter().flat_map(|it| &it.lines) {
                let known = ledger.record.lines.entry(id.clone()).or_default();
                for (language, entry) in entries {
                    let fit = |entry: &str| {
                        let (line, (source, translation)) =
                            now.get(id).zip(entry.split_once(' '))?;
                        let fits = |then, language| then == fingerprint(line.written(language));
                        Some((
                            fits(translation, &language.as_str().into()),
                            fits(source, &ledger.source),
                        ))
                    };
                    if known
                        .get(language)
                        .is_none_or(|rival| rival != entry && fit(entry) > fit(rival))
                    {
                        known.insert(language.clone(), entry.clone());
                    }
                }
            }
        }
        Some(ledger)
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
        let Some(mut ledger) = Self::read(sources) else { return sources.clone() };
        ledger.follow(before, changes);
        ledger.changes(sources).over(sources)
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

    /// Moves each entry whose line has gone to the same line of another file, if that has this very translation. A
    /// merge leaves such entries where one branch has renamed a file and the other has translated it.
    pub fn follow_renames(&mut self, lines: &[Line]) {
        let known = BTreeMap::from_iter(lines.iter().map(|line| (line.id.as_str(), line)));
        let strays: Vec<_> =
            self.record.lines.extract_if(.., |id, _| !known.contains_key(id.as_str())).collect();
        let within = |id: &str| id.splitn(3, '/').nth(2).map(str::to_owned);
        for (id, entries) in strays {
            for line in lines.iter().filter(|line| within(&line.id) == within(&id)) {
                for (code, entry) in &entries {
                    let language = code.as_str().into();
                    if entry.ends_with(&fingerprint(line.written(&language)))
                        && self.made_from(line, &language).is_none()
                    {
                        self.record
                            .lines
                            .entry(line.id.clone())
                            .or_default()
                            .insert(code.clone(), entry.clone());
                    }
                }
            }
        }
    }

    /// Gives a language another code.
    pub fn rename_language(&mut self, old: &str, new: &str) {
        for entries in self.record.lines.values_mut() {
            let entry = entries.remove(old);
            entries.extend(entry.map(|entry| (new.to_owned(), entry)));
        }
    }

    /// What stores it, if it now says anything that the one in `sources` does not. That also [mends](Self::mended) it.
    pub fn changes(&self, sources: &Sources) -> Changes {
        let is_same = Self::read(sources).is_none_or(|stored| stored.record == self.record);
        if is_same { Changes::default() } else { self.mended(sources) }
    }

    /// What leaves it stored in today's format, with no merge conflict.
    pub fn mended(&self, sources: &Sources) -> Changes {
        let wanted = record::by_file(&self.record);
        let gone = record::files(sources).filter(|file| !wanted.contains_key(&file.path));
        let mut changes = Changes(gone.map(|file| (file.path.clone(), None)).collect());
        for (path, own) in &wanted {
            if sources
                .get(path)
                .and_then(|file| record::read(file))
                .is_none_or(|stored| **stored != *own)
            {
                record::written(path, own, sources).into_iter().for_each(|file| changes.put(file));
            }
        }
        changes
    }

    /// All of it as one `translations.ron`, if it now says anything that the one in `sources` does not.
    #[deprecated(note = "use `changes`, whose files merge cleanly")]
    pub fn file(&self, sources: &Sources) -> Option<SourceFile> {
        Self::read(sources).filter(|stored| stored.record != self.record)?;
        record::written(Kind::Translations.home(), &self.record, sources)
    }
}
