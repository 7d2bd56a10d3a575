//! Which lines go to a translator, and in what format.

use std::{io, path::Path, sync::Arc};

use rorocube_schemas::{
    Content, Sources, folder,
    model::LanguageId,
    text::{self, Ledger, Line},
};

use super::{STAMP, catalogue, context, stamp, to_csv, workbook};

/// What to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// The languages beside the source; with none, all.
    pub languages: Vec<LanguageId>,
    /// Whether to keep only the lines that one of those lacks, or has stale.
    pub only_missing: bool,
}

/// A line on its way out.
pub(super) struct Entry {
    pub line: Line,
    /// What a translator needs to know of it, in sentences.
    pub about: String,
    pub stale: Vec<LanguageId>,
}

/// The source first.
pub(super) struct Selection {
    pub languages: Vec<LanguageId>,
    pub entries: Vec<Entry>,
}

impl Entry {
    pub fn stamps(&self, languages: &[LanguageId]) -> String {
        let stamps: Vec<_> =
            languages.iter().map(|code| stamp(code, self.line.written(code))).collect();
        format!("{STAMP}{}", stamps.join("-"))
    }
}

impl Export {
    /// The bytes of a file of this name, whose extension gives the format.
    pub fn to_file(&self, content: &Arc<Content>, location: &Path) -> io::Result<Vec<u8>> {
        let mut selection = self.select(&content.sources);
        context::add_places(&mut selection.entries, content);
        selection.to_file(location)
    }

    fn select(&self, sources: &Sources) -> Selection {
        let (mut languages, ledger) = (text::languages(sources), Ledger::read(sources));
        let source = languages.first().cloned();
        languages.retain(|it| {
            self.languages.is_empty() || self.languages.contains(it) || Some(it) == source.as_ref()
        });
        let entry = |line: Line| {
            let is_stale =
                |code: &&LanguageId| ledger.as_ref().is_some_and(|it| it.is_stale(&line, code));
            let stale: Vec<_> = languages.iter().filter(is_stale).cloned().collect();
            let mut asked = languages
                .iter()
                .filter(|it| self.languages.is_empty() || self.languages.contains(it));
            let is_due =
                !stale.is_empty() || asked.any(|code| line.written(code).trim().is_empty());
            (is_due || !self.only_missing).then(|| Entry {
                about: context::describe(&line, sources, &languages),
                stale,
                line,
            })
        };
        let entries = text::all_lines(sources).into_iter().filter_map(entry).collect();
        Selection { languages, entries }
    }
}

impl Selection {
    fn to_file(&self, location: &Path) -> io::Result<Vec<u8>> {
        match folder::extension(&location.to_string_lossy()).as_str() {
            "tsv" => Ok(self.to_csv(b'\t')?),
            "xlsx" => workbook::write(&self.rows()).map_err(io::Error::other),
            "po" => catalogue::write(self),
            other @ ("xls" | "ods" | "numbers" | "pot") => Err(io::Error::other(format!(
                "a sheet is not written as .{other}; name a .csv, .tsv, .xlsx or .po file"
            ))),
            _ => Ok(self.to_csv(b',')?),
        }
    }

    fn to_csv(&self, delimiter: u8) -> Result<Vec<u8>, csv::Error> {
        Ok(["\u{feff}".as_bytes(), &to_csv(&self.rows(), delimiter, csv::Terminator::CRLF)?]
            .concat())
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let codes = self.languages.iter().map(|code| code.0.clone());
        let headings = ["id".to_owned(), "context".to_owned()].into_iter().chain(codes).collect();
        let row = |entry: &Entry| {
            let stale: String =
                entry.stale.iter().map(|code| format!(" STALE in {code}.")).collect();
            let context = format!("{}{stale}{}", entry.about, entry.stamps(&self.languages));
            let cells = self.languages.iter().map(|code| entry.line.written(code).to_owned());
            [entry.line.id.clone(), context].into_iter().chain(cells).collect()
        };
        [headings].into_iter().chain(self.entries.iter().map(row)).collect()
    }
}

/// Every line, as UTF-8 with a byte-order mark and commas. Only [`Export`] measures each line's room.
pub fn export(sources: &Sources) -> Result<Vec<u8>, csv::Error> {
    Export::default().select(sources).to_csv(b',')
}

/// The same, as a file of this name should hold it.
pub fn export_to(sources: &Sources, location: &Path) -> io::Result<Vec<u8>> {
    Export::default().select(sources).to_file(location)
}
