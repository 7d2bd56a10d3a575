//! Takes a sheet's cells into the files that their lines are written in: all of them, or none.

use std::collections::BTreeMap;

use rorocube_schemas::{
    Changes, Code, Fault, Problem, Sources, limits,
    model::LanguageId,
    suggest,
    text::{self, Ledger, Line},
};

use super::{
    Unpacked,
    damage::Cell,
    encoding::{Storage, TextEncoding},
    stamp,
    table::{Row, Table, bad},
    unguarded, unpack,
};
use crate::{
    check::{mismatched_placeholders, plural_fault},
    project::adopt_all,
};

/// What a sheet changes.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// The files.
    pub changes: Changes,
    /// How many cells differed.
    pub cells: usize,
    /// The encoding, if it is not Unicode; each column that is ignored; and each cell that replaces words
    /// written since the export.
    pub notes: Vec<String>,
    /// The name of the encoding, if it is not Unicode.
    pub encoding: Option<&'static str>,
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
    import_as(sources, name, bytes, None)
}

/// The same, in this encoding, unless the sheet starts with a byte-order mark.
pub fn import_as(
    sources: &Sources,
    name: &str,
    bytes: &[u8],
    encoding: Option<TextEncoding>,
) -> Result<Imported, Vec<Problem>> {
    let (lines, languages) = (text::all_lines(sources), text::languages(sources));
    let Unpacked { text, storage, review } = unpack(sources, name, bytes, encoding)?;
    let table = Table::find(name, text, &languages)?;
    let reader = Reader {
        table,
        lines: lines.iter().map(|line| (line.id.as_str(), line)).collect(),
        source: &languages[0],
        storage,
    };

    let (mut imported, mut problems) = (Imported::default(), Vec::new());
    if let Storage::CodePage { encoding, .. } = storage {
        imported.encoding = Some(encoding.name());
        imported.notes.push(format!(
            "the sheet is not Unicode, and was read as {}; text that this cannot hold is left as it is in the project",
            encoding.name()
        ));
    }
    imported.notes.extend(
        reader
            .table
            .ignored()
            .into_iter()
            .map(|(_, column)| format!("{column} is not a language's code, so it is ignored")),
    );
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
        let line = row.number.checked_sub(2).and_then(|entry| review.lines.get(entry));
        problems.extend(fault.map(|fault| match line {
            Some(line) => Problem::in_file(
                name,
                Fault { message: format!("line {line}: {}", fault.message), ..fault },
            ),
            None => reader.table.problem(&row, fault),
        }));
        if problems.len() == limits::PROBLEMS_PER_FILE / 10 {
            break;
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    let is_new = |[id, words]: &&[String; 2]| {
        reader.lines.get(id.as_str()).is_some_and(|it| it.written(&review.language) != words)
    };
    let doubtful = review.fuzzy.iter().filter(is_new);
    imported.notes.extend(
        doubtful.map(|[id, _]| format!("`{id}` is marked fuzzy, so its new words are not taken")),
    );

    let revised = revisions.iter().filter(|(_, (_, revision))| !revision.cells.is_empty());
    let mut revised: Vec<_> = revised.map(|(id, (_, it))| (reader.lines[id].clone(), it)).collect();
    imported.cells = write(sources, &mut imported.changes, &mut revised);
    if let Some(mut ledger) = Ledger::read(sources) {
        ledger.follow(sources, &imported.changes);
        for (line, revision) in revised {
            revision
                .cells
                .iter()
                .for_each(|(language, _)| ledger.record(&line, language, &revision.source));
        }
        for [id, source, words] in &review.vouched {
            let line =
                reader.lines.get(id.as_str()).filter(|it| it.written(&review.language) == words);
            if let Some(line) = line.filter(|it| it.written(reader.source) == source) {
                ledger.accept(line, &review.language);
            }
        }
        imported.changes.0.extend(ledger.changes(sources).0);
    }
    Ok(imported)
}

/// Puts each revision's cells into its line, and into the project's file for that. Tells how many it has put.
fn write(sources: &Sources, changes: &mut Changes, revised: &mut [(Line, &Revision)]) -> usize {
    let places = revised.iter().map(|(line, _)| (line.file.as_str(), &line.path));
    let (homes, mut cells) = (adopt_all(sources, changes, places), BTreeMap::<_, Vec<_>>::new());
    for ((line, revision), home) in revised.iter_mut().zip(homes) {
        line.file = home.clone();
        line.text.0.extend(revision.cells.iter().cloned());
        let own = revision.cells.iter();
        let own = own.map(|(language, words)| (line.path.key(&language.0), words.as_str().into()));
        cells.entry(home).or_default().extend(own);
    }
    cells.into_iter().map(|(file, values)| changes.set_all(sources, &file, values)).sum()
}

struct Reader<'a> {
    table: Table<'a>,
    lines: BTreeMap<&'a str, &'a Line>,
    source: &'a LanguageId,
    storage: Storage,
}

impl<'a> Reader<'a> {
    fn revision(&self, row: &Row, notes: &mut Vec<String>) -> Result<(&'a Line, Revision), Fault> {
        self.table.misshapen(row).map_or(Ok(()), Err)?;
        let id = self.table.id_of(row);
        let line = *self.lines.get(id).ok_or_else(|| match id {
            "" => bad("it has text, and no id", "put its id back, or delete the row"),
            _ => bad(
                format!("there is no line `{}`", id.chars().take(100).collect::<String>()),
                suggest(id, self.lines.keys().copied()),
            ),
        })?;
        let stamps = self.table.stamps(row);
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
            let cell = cell.trim();
            let saved = Cell {
                text: cell,
                current,
                source: line.written(self.source),
                storage: self.storage,
            };
            if cell.is_empty() || cell == current.trim() || saved.is_only_narrowed() {
                continue;
            }
            let is_last = self.table.is_unended(row) && *column + 1 == row.cells.len();
            saved.fault(language, is_last).map_or(Ok(()), Err)?;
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
            let fault = mismatched_placeholders(&self.source, words)
                .filter(|_| language != source)
                .or_else(|| {
                    plural_fault(words, language).filter(|it| it.code == Code::Placeholder)
                })?;
            Some(bad(format!("in {language}, {}", fault.message), fault.help))
        })
    }
}
