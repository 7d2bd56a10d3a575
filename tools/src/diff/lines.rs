//! The lines that have been reworded, and the translations that this leaves behind.

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::{
    Sources,
    model::LanguageId,
    text::{self, Ledger},
};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(super) struct Wording {
    pub lines: Vec<Reworded>,
    pub stale: Vec<Stale>,
}

#[derive(Serialize)]
pub(super) struct Reworded {
    pub id: String,
    pub language: LanguageId,
    pub before: String,
    pub after: String,
}

#[derive(Serialize)]
pub(super) struct Stale {
    pub id: String,
    pub language: LanguageId,
}

impl Wording {
    pub fn between(before: &Sources, after: &Sources) -> Self {
        let [old, new] = [before, after].map(|it| {
            BTreeMap::from_iter(text::all_lines(it).into_iter().map(|it| (it.id.clone(), it)))
        });
        let ([old_ledger, new_ledger], languages) =
            ([before, after].map(Ledger::read), text::languages(after));
        let mut wording = Self::default();
        for id in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let (was, now) = (old.get(id), new.get(id));
            let words =
                |language| [was, now].map(|line| line.map_or("", |it| it.written(language)));
            for language in &languages {
                let [before, after] = words(language).map(String::from);
                let is_stale = |ledger: &Option<Ledger>, line| {
                    ledger.as_ref().zip(line).is_some_and(|(it, line)| it.is_stale(line, language))
                };
                if is_stale(&new_ledger, now) && !is_stale(&old_ledger, was) {
                    wording.stale.push(Stale { id: id.clone(), language: language.clone() });
                }
                // A default that comes with a new project or a new language is nobody's change.
                let is_default = was.is_none_or(|it| it.written(language).is_empty())
                    && now.is_some_and(|it| rorocube_schemas::defaults::is_default(&it.file));
                if before != after && !is_default {
                    wording.lines.push(Reworded {
                        id: id.clone(),
                        language: language.clone(),
                        before,
                        after,
                    });
                }
            }
        }
        wording
    }
}
