//! Takes a sheet's cells into the files that their lines are written in: all of them, or none.

use std::collections::{BTreeMap, HashSet};

use rorocube_schemas::{
    Changes, Fault, Problem, Sources, limits,
    model::LanguageId,
    ron::Edit,
    suggest,
    text::{self, Ledger, Line},
};

use super::{
    STAMP,
    encoding::decode,
    stamp,
    table::{Row, Table, bad},
    unguarded,
};
use crate::check::mismatched_placeholders;

/// What a sheet changes.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// The files.
    pub changes: Changes,
    /// How many cells differed.
    pub cells: usize,
    /// Each column that is ignored, and each cell that replaces words written since the export.
    pub notes: Vec<String>,
}

/// One row's cells that differ from the project.
#[derive(PartialEq)]
struct Revision {
    cells: Vec<(LanguageId, String)>,
    /// The source that the translator saw.
    source: String,
}

/// Reads the sheet called `name`. An empty cell, and a line that has no row, change nothing.
pub fn import(sources: &Sources, name: &str, bytes: &[u8]) -> Result<Imported, Vec<Problem>> {
    let (lines, languages) = (text::all_lines(sources), text::languages(sources));
    let familiar: HashSet<_> = lines
        .iter()
        .flat_map(|line| line.text.0.values())
        .flat_map(|words| words.chars())
        .collect();
    let text = decode(bytes, |character| familiar.contains(&character))
        .map_err(|fault| vec![Problem::in_file(name, fault)])?;
    let table = Table::find(name, text, &languages)?;
    let reader = Reader {
        table,
        lines: lines.iter().map(|line| (line.id.as_str(), line)).collect(),
        source: &languages[0],
    };

    let (mut imported, mut problems) = (Imported::default(), Vec::new());
    imported.notes.extend(reader.table.ignored().map(|heading| {
        format!("the column `{heading}` is not a language's code, so it is ignored")
    }));
    let mut revisions: BTreeMap<&str, (usize, Revision)> = BTreeMap::new();
    for row in reader.table.rows() {
        let fault = match reader.revision(&row, &mut imported.notes) {
            Ok((line, revision)) => match revisions.get(line.id.as_str()) {
                Some((first, earlier)) if *earlier != revision => Some(bad(
                    format!("`{}` is in row {first} too, with other text", line.id),
                    "delete one of the rows",
                )),
                _ => revisions.insert(&line.id, (row.number, revision)).and(None),
            },
            Err(fault) => Some(fault),
        };
        problems.extend(fault.map(|fault| reader.table.problem(&row, fault)));
        if problems.len() == limits::PROBLEMS_PER_FILE / 10 {
            break;
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    let mut revised = Vec::new();
    for (id, (_, revision)) in &revisions {
        let mut line = reader.lines[id].clone();
        for (language, words) in &revision.cells {
            let edit = Edit::Set(line.path.key(&language.0), words.as_str().into());
            imported.cells += usize::from(imported.changes.edit(sources, &line.file, &edit));
            line.text.0.insert(language.clone(), words.clone());
        }
        revised.push((line, revision));
    }
    if let Some(mut ledger) = Ledger::read(sources) {
        ledger.follow(sources, &imported.changes);
        for (line, revision) in revised {
            revision
                .cells
                .iter()
                .for_each(|(language, _)| ledger.record(&line, language, &revision.source));
        }
        if let Some(file) = ledger.file(sources) {
            imported.changes.put(file);
        }
    }
    Ok(imported)
}

struct Reader<'a> {
    table: Table<'a>,
    lines: BTreeMap<&'a str, &'a Line>,
    source: &'a LanguageId,
}

impl<'a> Reader<'a> {
    fn revision(&self, row: &Row, notes: &mut Vec<String>) -> Result<(&'a Line, Revision), Fault> {
        self.table.misshapen(row).map_or(Ok(()), Err)?;
        let id = row.cells.get(self.table.id).unwrap_or_default().trim();
        let line = *self.lines.get(id).ok_or_else(|| match id {
            "" => bad("it has text, and no id", "put its id back, or delete the row"),
            _ => bad(
                format!("there is no line `{}`", id.chars().take(100).collect::<String>()),
                suggest(id, self.lines.keys().copied()),
            ),
        })?;
        let context =
            self.table.context.and_then(|column| row.cells.get(column)?.rsplit_once(STAMP));
        let stamps: Vec<_> =
            context.iter().flat_map(|(_, stamps)| stamps.trim().split('-')).collect();
        let was_exported = |language, words| stamps.contains(&stamp(language, words).as_str());

        let mut revision =
            Revision { cells: Vec::new(), source: line.written(self.source).to_owned() };
        for (column, language) in &self.table.languages {
            let current = line.written(language);
            let cell = match row.cells.get(*column) {
                Some(cell) if cell == current => cell,
                Some(cell) => unguarded(cell),
                None if current.is_empty() => "",
                None => {
                    return Err(bad(
                        format!("it ends before the column for {language}"),
                        "give it a cell for each heading",
                    ));
                }
            };
            if cell.trim().is_empty() || cell.trim() == current.trim() {
                continue;
            }
            let cell = cell.trim();
            let is_last = self.table.is_unended(row) && *column + 1 == row.cells.len();
            damage(cell, current, language, is_last).map_or(Ok(()), Err)?;
            if language == self.source {
                revision.source = cell.to_owned();
            }
            if !was_exported(language, cell) {
                if !stamps.is_empty() && !current.is_empty() && !was_exported(language, current) {
                    notes.push(format!(
                        "row {}: this replaces newer {language} text: {current}",
                        row.number
                    ));
                }
                revision.cells.push((language.clone(), cell.to_owned()));
            }
        }
        revision.fault(line, self.source).map_or(Ok((line, revision)), Err)
    }
}

impl Revision {
    /// What is wrong with its cells together.
    fn fault(&self, line: &Line, source: &LanguageId) -> Option<Fault> {
        let revised = |language: &LanguageId| {
            self.cells.iter().find(|(own, _)| own == language).map(|(_, cell)| cell.as_str())
        };
        for (language, cell) in &self.cells {
            let is_swapped = |other: &&LanguageId| {
                line.written(other) == cell && revised(other) == Some(line.written(language))
            };
            if let Some(other) = line.text.0.keys().find(is_swapped) {
                return Some(bad(
                    format!("{language} and {other} have changed places"),
                    "check the columns' headings",
                ));
            }
        }
        // A new source must suit the translations that stay, too.
        let kept = line.text.0.iter().filter(|(language, words)| {
            revised(source).is_some() && revised(language).is_none() && !words.is_empty()
        });
        let mut translations =
            self.cells.iter().map(|(language, cell)| (language, cell)).chain(kept);
        translations.find_map(|(language, words)| {
            let fault =
                mismatched_placeholders(&self.source, words).filter(|_| language != source)?;
            Some(bad(format!("in {language}, {}", fault.message), fault.help))
        })
    }
}

/// What a spreadsheet or a broken copy has done to a changed cell. It `is_last` if the file stops in it.
fn damage(cell: &str, current: &str, language: &LanguageId, is_last: bool) -> Option<Fault> {
    const ERRORS: [&str; 8] =
        ["#NAME?", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];
    let (message, help) = if is_garbled(cell, current) {
        (
            format!("characters of the {language} text were lost when the sheet was saved"),
            "save the sheet again as \"CSV UTF-8\"",
        )
    } else if ERRORS.contains(&cell) {
        (
            format!("the {language} cell holds the spreadsheet's error {cell}"),
            "type the text again, after an apostrophe",
        )
    } else if is_last && current.starts_with(cell) {
        (
            format!("the file stops part way through the {language} text"),
            "save or copy the sheet again; or, if that is meant, end it with a line break",
        )
    } else if cell.len() > limits::STRING_BYTES {
        (
            format!(
                "the {language} text is longer than the limit of {} bytes",
                limits::STRING_BYTES
            ),
            "shorten it",
        )
    } else {
        return None;
    };
    Some(bad(message, help))
}

/// Whether a cell has stand-ins for characters that its encoding lacked, or is UTF-8 read as Latin-1.
fn is_garbled(cell: &str, current: &str) -> bool {
    let lost =
        |(new, old): (char, char)| new == old || new == '?' && !old.is_ascii() && old != '？';
    let (bytes, _, is_beyond) = encoding_rs::WINDOWS_1252.encode(cell);
    let is_misread = !is_beyond
        && !cell.is_ascii()
        && str::from_utf8(&bytes).map_or_else(
            |error| error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii(),
            |_| true,
        );
    cell.contains('\u{fffd}')
        || is_misread
        || cell.chars().count() == current.chars().count()
            && cell.chars().zip(current.chars()).all(lost)
        || !current.is_ascii() && cell.is_ascii() && cell.contains("???")
}
