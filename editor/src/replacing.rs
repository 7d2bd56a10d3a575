//! Finding words in many files, and replacing them.

use std::{collections::BTreeMap, ops::Range};

use rorocube_schemas::{Changes, Kind, Sources, model::LanguageId, ron::ValuePath, text};

/// What is looked through.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Scope {
    /// What players read, but for its placeholders.
    #[default]
    Lines,
    Language(LanguageId),
    /// The files as they are written, figures and ids too.
    Ron,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Query {
    pub sought: String,
    pub replacement: String,
    pub matches_case: bool,
    pub whole_words: bool,
    pub scope: Scope,
    /// Only these files, if some were picked.
    pub files: Option<Vec<String>>,
}

/// A line of text, or of a file, that has what is sought.
pub(crate) struct Hit {
    pub file: String,
    pub spot: Spot,
    pub before: String,
    /// Where in `before` each match is.
    pub matches: Vec<Range<usize>>,
}

pub(crate) enum Spot {
    Line(ValuePath),
    /// The bytes of a row of the file's text.
    Row(Range<usize>),
}

impl Query {
    pub fn hits(&self, sources: &Sources) -> Vec<Hit> {
        let mut hits = Vec::new();
        let is_wanted = |path: &String| {
            self.files.as_ref().is_none_or(|files| files.binary_search(path).is_ok())
        };
        for file in sources.values().filter(|file| !self.sought.is_empty() && is_wanted(&file.path))
        {
            // The tools write these.
            if matches!(file.kind, Some(Kind::Replay | Kind::Translations)) {
                continue;
            }
            let mut look = |spot, text: &str| {
                let matches = self.matches(text);
                hits.extend((!matches.is_empty()).then(|| Hit {
                    file: file.path.clone(),
                    spot,
                    before: text.to_owned(),
                    matches,
                }));
            };
            if self.scope == Scope::Ron {
                let mut start = 0;
                for row in file.text.as_deref().unwrap_or_default().split_inclusive('\n') {
                    look(Spot::Row(start..start + row.len()), row);
                    start += row.len();
                }
                continue;
            }
            for line in text::lines(file) {
                let own = line.text.0.iter().filter(
                    |(code, _)| !matches!(&self.scope, Scope::Language(only) if only != *code),
                );
                own.for_each(|(code, words)| look(Spot::Line(line.path.key(&code.0)), words));
            }
        }
        hits
    }

    fn matches(&self, text: &str) -> Vec<Range<usize>> {
        let is_same = |a: char, b: char| {
            a == b || !self.matches_case && a.to_lowercase().eq(b.to_lowercase())
        };
        let length_at = |start: usize| {
            let mut rest = text[start..].chars();
            let each = self
                .sought
                .chars()
                .map(|sought| rest.next().filter(|own| is_same(*own, sought)).map(char::len_utf8));
            each.sum::<Option<usize>>()
        };
        let is_letter = |own: char| own.is_alphanumeric() || own == '_';
        let mut matches = Vec::<Range<usize>>::new();
        for (start, _) in text.char_indices() {
            let Some(end) = length_at(start).map(|length| start + length) else { continue };
            let (before, after) = (&text[..start], &text[end..]);
            let is_part = before.ends_with(is_letter) || after.starts_with(is_letter);
            let is_placeholder = self.scope != Scope::Ron
                && before.rfind('{') > before.rfind('}')
                && after.contains('}');
            if !(self.whole_words && is_part || is_placeholder)
                && matches.last().is_none_or(|last| last.end <= start)
            {
                matches.push(start..end);
            }
        }
        matches
    }

    /// Replaces these hits, which are in the order that they were found in.
    pub fn changes<'a>(
        &self,
        sources: &Sources,
        hits: impl DoubleEndedIterator<Item = &'a Hit>,
    ) -> Changes {
        let (mut lines, mut texts) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        // From the last, so that the positions of the rest hold.
        for hit in hits.rev() {
            let mut after = hit.before.clone();
            hit.matches
                .iter()
                .rev()
                .for_each(|span| after.replace_range(span.clone(), &self.replacement));
            match (&hit.spot, sources.get(&hit.file)) {
                (Spot::Line(path), _) => {
                    lines.entry(&hit.file).or_default().push((path.clone(), after.into()))
                }
                (Spot::Row(span), Some(file)) => {
                    let stored = || (file, file.text.as_deref().unwrap_or_default().to_owned());
                    texts
                        .entry(&hit.file)
                        .or_insert_with(stored)
                        .1
                        .replace_range(span.clone(), &after);
                }
                (Spot::Row(_), None) => {}
            }
        }
        let mut changes = Changes::default();
        texts.into_values().for_each(|(file, text)| changes.put(file.with_text(&text)));
        lines.into_iter().for_each(|(file, values)| _ = changes.set_all(sources, file, values));
        changes
    }
}
