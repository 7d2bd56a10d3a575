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
    STAMP, stamp,
    table::{Row, Table, bad, decode},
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
    /// For each cell that replaces words written since the export: its row, and those words.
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
        ledger.file(sources).into_iter().for_each(|file| imported.changes.put(file));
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
            if is_garbled(cell, current) {
                let message =
                    format!("characters of the {language} text were lost when the sheet was saved");
                return Err(bad(message, "save the sheet again as \"CSV UTF-8\""));
            }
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
        for (language, cell) in
            revision.cells.iter().filter(|(language, _)| language != self.source)
        {
            if let Some(fault) = mismatched_placeholders(&revision.source, cell) {
                return Err(bad(format!("in {language}, {}", fault.message), fault.help));
            }
        }
        Ok((line, revision))
    }
}

/// Whether a cell has stand-ins for characters that its encoding lacked, or is UTF-8 read as Latin-1.
fn is_garbled(cell: &str, current: &str) -> bool {
    let lost =
        |(new, old): (char, char)| new == old || new == '?' && !old.is_ascii() && old != '？';
    let misread = encoding_rs::WINDOWS_1252.decode_without_bom_handling(current.as_bytes()).0;
    cell.contains('\u{fffd}')
        || misread == cell
        || cell.chars().count() == current.chars().count()
            && cell.chars().zip(current.chars()).all(lost)
        || !current.is_ascii() && cell.is_ascii() && cell.contains("???")
}
