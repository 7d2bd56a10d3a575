//! Whether an export would destroy a translator's work.

use std::{collections::HashMap, path::Path};

use rorocube_schemas::{
    Sources,
    text::{self, Ledger},
};

use super::{damage::Cell, read, stamp, table::Table, unguarded, unpack, workbook};

/// What the file at `location` has that the project lacks, and that writing over it would lose.
pub fn unimported(sources: &Sources, location: &Path) -> Option<String> {
    let bytes = location
        .is_file()
        .then(|| read(location))?
        .ok()
        .filter(|bytes| !bytes.trim_ascii().is_empty())?;
    let (lines, languages) = (text::all_lines(sources), text::languages(sources));
    let unpacked = unpack(sources, &location.to_string_lossy(), &bytes, None).ok();
    let Some((table, storage, review)) = unpacked.and_then(|it| {
        Some((Table::with_any_languages("", it.text, &languages).ok()?, it.storage, it.review))
    }) else {
        return Some("it cannot be read as a sheet, so it may hold edits".into());
    };
    let lines: HashMap<_, _> = lines.iter().map(|line| (line.id.as_str(), line)).collect();
    let is_new = |[id, words]: &&[String; 2]| {
        lines.get(id.as_str()).is_none_or(|it| it.written(&review.language) != words)
    };
    if let Some([id, _]) = review.fuzzy.iter().find(is_new) {
        return Some(format!("it has fuzzy text for `{id}` that was never imported"));
    } else if review.has_comments {
        return Some("it has a translator's comment, which is never imported".into());
    }
    let (ledger, language) = (Ledger::read(sources), &review.language);
    let is_reviewed = |[id, source, _]: &&[String; 3]| {
        let line = lines.get(id.as_str()).filter(|line| line.written(&languages[0]) == source);
        line.zip(ledger.as_ref()).is_some_and(|(line, ledger)| ledger.is_stale(line, language))
    };
    if let Some([id, ..]) = review.vouched.iter().find(is_reviewed) {
        return Some(format!("`{id}` is no longer fuzzy there, which was never imported"));
    } else if workbook::has_extras(&bytes) {
        return Some("it has another sheet or a comment, which is never imported".into());
    }
    let ignored = table.ignored();
    table.rows().find_map(|row| {
        let (id, stamps) = (table.id_of(&row), table.stamps(&row));
        let edited = table.languages.iter().find(|(column, language)| {
            let saved = row.cells.get(*column).unwrap_or_default().trim();
            let current = lines.get(id).map_or("", |line| line.written(language));
            let is_known = |text: &str| {
                text == current.trim()
                    || stamps.contains(&stamp(language, text).as_str())
                    || Cell { text, current, source: "", storage }.is_only_narrowed()
            };
            !(saved.is_empty() || is_known(saved) || is_known(unguarded(saved).trim()))
        });
        let annotated = || {
            ignored.iter().find(|(column, _)| {
                row.cells.get(*column).is_some_and(|cell| !cell.trim().is_empty())
            })
        };
        match edited {
            Some((_, language)) => Some(format!(
                "row {} has {language} text for `{id}` that was never imported",
                row.number
            )),
            None if table.has_note(&row) => Some(format!(
                "row {} has a note in its context, which is never imported",
                row.number
            )),
            None => annotated().map(|(_, column)| format!("{column} is never imported")),
        }
    })
}
