//! Translations as a spreadsheet, with one row a line and one column a language, or as a gettext catalogue.

mod catalogue;
mod code_page;
mod context;
mod damage;
mod encoding;
mod export;
mod import;
mod overwrite;
mod table;
mod workbook;

use std::{fs::File, io, path::Path};

use rorocube_schemas::{
    Problem, Sources, folder, limits,
    model::LanguageId,
    text::{self, fingerprint},
};

pub use self::{
    encoding::TextEncoding,
    export::{Export, export, export_to},
    import::{Imported, import, import_as},
    overwrite::unimported,
};

/// In a row's context, it comes before the fingerprints of the cells as they were exported. With
/// them, an old sheet's untouched cells do not undo what has been written in the project since.
const STAMP: &str = " #";

/// A sheet's bytes, or as many as show that it is past its limit.
pub fn read(location: &Path) -> io::Result<Vec<u8>> {
    folder::read_file_up_to(&File::open(location)?, limits::SHEET_BYTES)
}

fn stamp(language: &LanguageId, words: &str) -> String {
    fingerprint(&format!("{language}:{}", words.trim()))[..6].to_owned()
}

/// A file of any of the formats, as the text of a CSV file.
struct Unpacked {
    text: String,
    storage: encoding::Storage,
    /// What a catalogue says beside its text.
    review: catalogue::Review,
}

fn unpack(
    sources: &Sources,
    name: &str,
    bytes: &[u8],
    named: Option<TextEncoding>,
) -> Result<Unpacked, Vec<Problem>> {
    let in_file = |fault| vec![Problem::in_file(name, fault)];
    let languages = text::languages(sources);
    if workbook::is_one(bytes) {
        let text = workbook::read(bytes).map_err(in_file)?;
        return Ok(Unpacked {
            text,
            storage: encoding::Storage::Unicode,
            review: Default::default(),
        });
    }
    let guess = || code_page::guess(bytes, &languages, &text::all_lines(sources));
    let (text, storage) = encoding::decode(bytes, named, guess).map_err(in_file)?;
    let (text, review) = match folder::extension(name).as_str() {
        "po" => catalogue::read(name, &text, &languages)?,
        _ => (text, Default::default()),
    };
    Ok(Unpacked { text, storage, review })
}

/// Rows as CSV, with each cell that a spreadsheet might take for a formula guarded.
fn to_csv(
    rows: &[Vec<String>],
    delimiter: u8,
    terminator: csv::Terminator,
) -> Result<Vec<u8>, csv::Error> {
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(terminator)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        sheet.write_record(row.iter().map(|cell| guarded(cell)))?;
    }
    sheet.into_inner().map_err(|error| error.into_error().into())
}

fn csv_text(rows: &[Vec<String>]) -> String {
    let bytes = to_csv(rows, b',', csv::Terminator::Any(b'\n')).unwrap_or_default();
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

/// Whether a spreadsheet would take the text, less any apostrophes before it, for a formula or a number.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['\t', '\r'])
        || bare.trim_start().starts_with(['=', '+', '-', '@'])
        || bare.contains(|c: char| c.is_ascii_digit()) && !bare.contains(char::is_alphabetic)
        || ["true", "false"].contains(&bare.to_lowercase().as_str())
}

fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// Some spreadsheets keep the apostrophe, and others drop it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
