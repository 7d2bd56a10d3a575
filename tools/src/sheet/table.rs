//! Finds the table in a file, however a spreadsheet has saved it.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use rorocube_schemas::{Code, Fault, Problem, model::LanguageId, suggest};

use super::STAMP;

/// The header may stand under this many rows of title.
const MOST_ABOVE: usize = 50;
pub(super) const MOST_COLUMNS: usize = 1000;
const NEVER_CLOSED: &str = "a quote is opened and never closed";

pub(super) struct Table<'a> {
    name: &'a str,
    text: Arc<str>,
    delimiter: u8,
    header: Row,
    id: usize,
    context: Option<usize>,
    pub languages: Vec<(usize, LanguageId)>,
}

#[derive(Default)]
pub(super) struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    pub span: Range<usize>,
    pub cells: csv::StringRecord,
}

pub(super) fn bad(message: impl Into<String>, help: impl Into<String>) -> Fault {
    Fault::new(Code::BadSheet, message, help)
}

/// A heading or language code, without what a typist may vary.
fn plain(heading: &str) -> String {
    heading
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut number, mut end) = (0, 0);
    std::iter::from_fn(move || {
        let mut cells = csv::StringRecord::new();
        reader.read_record(&mut cells).ok().filter(|found| *found)?;
        // The reader skips empty lines, which a spreadsheet counts.
        let skipped = text[end..].bytes().take_while(|byte| *byte == b'\n').count();
        let start = std::mem::replace(&mut end, reader.position().byte() as usize) + skipped;
        number += 1 + skipped;
        Some(Row { number, span: start..end, cells })
    })
}

/// What is wrong with a row's quotes. The reader would guess, and run cells or rows together.
fn misquoted(row: &str, delimiter: char) -> Option<&'static str> {
    let mut rest = row;
    loop {
        if let Some(mut quoted) = rest.strip_prefix('"') {
            rest = loop {
                let Some((_, after)) = quoted.split_once('"') else { return Some(NEVER_CLOSED) };
                match after.strip_prefix('"') {
                    Some(more) => quoted = more,
                    None => break after.trim_start_matches(' '),
                }
            };
            if !(rest.is_empty() || rest.starts_with([delimiter, '\n'])) {
                let has_run_on = row[..row.len() - rest.len()].contains('\n');
                return Some(if has_run_on {
                    NEVER_CLOSED
                } else {
                    "a cell goes on after its closing quote"
                });
            }
        }
        rest = rest.split_once(delimiter)?.1;
    }
}

impl<'a> Table<'a> {
    pub fn find(name: &'a str, text: String, known: &[LanguageId]) -> Result<Self, Vec<Problem>> {
        Self::read(name, text, known, false)
    }

    /// The same, where a column may also be headed with the code of a language that is not `known`.
    pub fn with_any_languages(
        name: &'a str,
        text: String,
        known: &[LanguageId],
    ) -> Result<Self, Vec<Problem>> {
        Self::read(name, text, known, true)
    }

    fn read(
        name: &'a str,
        text: String,
        known: &[LanguageId],
        takes_any: bool,
    ) -> Result<Self, Vec<Problem>> {
        let text: Arc<str> = text.into();
        let is_wide = |line: &str| {
            line.bytes().filter(|byte| b",;\t|".contains(byte)).nth(10 * MOST_COLUMNS).is_some()
        };
        if text.lines().any(is_wide) {
            let message = format!("this sheet is wider than the limit of {MOST_COLUMNS} columns");
            return Err(vec![Problem::in_file(
                name,
                Fault::new(Code::Limit, message, "check that it is the right file"),
            )]);
        }
        let column =
            |row: &Row, heading: &str| row.cells.iter().position(|cell| plain(cell) == heading);
        let found = b",;\t|".iter().find_map(|&delimiter| {
            let mut rows =
                rows(&text, delimiter).take(MOST_ABOVE).filter(|row| row.cells.len() > 1);
            rows.find_map(|row| Some((delimiter, column(&row, "id")?, row)))
        });
        let help = "keep the row of headings that `roro text export` writes";
        let (delimiter, id, header) = found.ok_or_else(|| {
            vec![Problem::new(
                name,
                &text,
                0..0,
                bad("no row has an `id` heading with a language beside it", help),
            )]
        })?;
        let context = column(&header, "context");
        let mut table = Self { name, text, delimiter, header, id, context, languages: Vec::new() };
        table.languages = table
            .language_columns(known, takes_any)
            .map_err(|fault| vec![table.problem(&table.header, fault)])?;
        Ok(table)
    }

    /// Any other column, such as a translator's notes, is ignored.
    fn language_columns(
        &self,
        known: &[LanguageId],
        takes_any: bool,
    ) -> Result<Vec<(usize, LanguageId)>, Fault> {
        let (mut columns, codes) = (Vec::new(), || known.iter().map(|code| code.0.as_str()));
        for (index, heading) in self
            .header
            .cells
            .iter()
            .map(str::trim)
            .enumerate()
            .filter(|(index, _)| *index != self.id)
        {
            let is_code = heading.split(['-', '_']).next().is_some_and(|start| {
                start.len() == 2 && start.bytes().all(|byte| byte.is_ascii_alphabetic())
            });
            match known.iter().find(|code| plain(&code.0) == plain(heading)) {
                Some(code) if columns.iter().any(|(_, earlier)| earlier == code) => {
                    return Err(bad(
                        format!("there are two columns for {code}"),
                        "delete or rename one of them",
                    ));
                }
                Some(code) => columns.push((index, code.clone())),
                None if is_code && takes_any => columns.push((index, heading.into())),
                None if is_code => {
                    let help = format!(
                        "{}; or add it to `languages` in game.ron",
                        suggest(heading, codes()).trim_end_matches('?')
                    );
                    return Err(bad(format!("the project has no language `{heading}`"), help));
                }
                None => {}
            }
        }
        match columns.is_empty() {
            true => Err(bad("no column is headed with a language", suggest("", codes()))),
            false => Ok(columns),
        }
    }

    pub fn id_of<'r>(&self, row: &'r Row) -> &'r str {
        row.cells.get(self.id).unwrap_or_default().trim()
    }

    /// The fingerprints that a row's cells had when it was exported.
    pub fn stamps<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let context = self.context.and_then(|column| row.cells.get(column)?.rsplit_once(STAMP));
        context.iter().flat_map(|(_, stamps)| stamps.trim().split('-')).collect()
    }

    /// The columns that are not read, each as a message names it.
    pub fn ignored(&self) -> Vec<(usize, String)> {
        let is_read = |column| {
            column == self.id
                || Some(column) == self.context
                || self.languages.iter().any(|(own, _)| *own == column)
        };
        let mut used = BTreeSet::new();
        for row in self.rows() {
            let filled = row.cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
            used.extend(filled.map(|(column, _)| column));
        }
        let width = self.header.cells.len().max(used.last().map_or(0, |last| last + 1));
        let named = |column| match self.header.cells.get(column).unwrap_or_default().trim() {
            "" => {
                used.contains(&column).then(|| format!("column {}, with no heading,", column + 1))
            }
            heading => Some(format!("the column `{heading}`")),
        };
        let unread = (0..width).filter(|column| !is_read(*column));
        unread.filter_map(|column| Some((column, named(column)?))).collect()
    }

    /// Whether someone has typed over or after the context that a row was exported with.
    pub fn has_note(&self, row: &Row) -> bool {
        let context = self.context.and_then(|column| row.cells.get(column)).unwrap_or_default();
        let is_stamp = |stamp: &&str| stamp.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let stamps = self.stamps(row);
        !context.trim().is_empty() && (stamps.is_empty() || !stamps.iter().all(is_stamp))
    }

    /// Whether the file stops within this row, with no line end.
    pub fn is_unended(&self, row: &Row) -> bool {
        row.span.end == self.text.len() && !self.text.ends_with('\n')
    }

    /// Those under the header, less the blank ones and any repeat of it.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let is_data = |row: &Row| {
            row.cells != self.header.cells && row.cells.iter().any(|cell| !cell.trim().is_empty())
        };
        rows(&self.text, self.delimiter)
            .skip_while(|row| row.number <= self.header.number)
            .filter(is_data)
    }

    /// What is wrong with how a row is cut into cells.
    pub fn misshapen(&self, row: &Row) -> Option<Fault> {
        if let Some(message) = misquoted(&self.text[row.span.clone()], self.delimiter.into()) {
            return Some(bad(message, "close it, and double any quote within a cell"));
        }
        let is_wide =
            row.cells.iter().skip(self.header.cells.len()).any(|cell| !cell.trim().is_empty());
        is_wide.then(|| {
            bad(
                "it has more cells than there are headings",
                "put quotes round a cell that has the separator in it",
            )
        })
    }

    pub fn problem(&self, row: &Row, fault: Fault) -> Problem {
        let message = format!("row {}: {}", row.number, fault.message);
        Problem::new(self.name, &self.text, row.span.clone(), Fault { message, ..fault })
    }
}
