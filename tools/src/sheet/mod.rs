//! Translations as a spreadsheet: one row a line, and one column a language.

mod code_page;
mod damage;
mod encoding;
mod import;
mod overwrite;
mod table;

use std::{fs::File, io, path::Path};

use rorocube_schemas::{
    Kind, Sources, defaults, folder, limits,
    model::LanguageId,
    ron::{Step, ValuePath},
    text::{self, Ledger, Line, fingerprint},
};

pub use self::{
    encoding::TextEncoding,
    import::{Imported, import, import_as},
    overwrite::unimported,
};

/// In a row's context, it comes before the fingerprints of the cells as they were exported. With
/// them, an old sheet's untouched cells do not undo what has been written in the project since.
const STAMP: &str = " #";

/// Every line, as UTF-8 with a byte-order mark and commas.
pub fn export(sources: &Sources) -> Result<Vec<u8>, csv::Error> {
    export_with(sources, b',')
}

/// The same, as a file of this name should hold it: with tabs in a `.tsv`. A workbook's name is refused.
pub fn export_to(sources: &Sources, location: &Path) -> io::Result<Vec<u8>> {
    match folder::extension(&location.to_string_lossy()).as_str() {
        "tsv" => Ok(export_with(sources, b'\t')?),
        other @ ("xlsx" | "xls" | "ods" | "numbers" | "po") => Err(io::Error::other(format!(
            "a sheet is not written as .{other}; name a .csv or .tsv file"
        ))),
        _ => Ok(export(sources)?),
    }
}

fn export_with(sources: &Sources, delimiter: u8) -> Result<Vec<u8>, csv::Error> {
    let (languages, ledger) = (text::languages(sources), Ledger::read(sources));
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let mut row = |cells: Vec<&str>| sheet.write_record(cells.into_iter().map(guarded));
    row(["id", "context"]
        .into_iter()
        .chain(languages.iter().map(|code| code.0.as_str()))
        .collect())?;
    for line in text::all_lines(sources) {
        let is_stale =
            |code: &&LanguageId| ledger.as_ref().is_some_and(|ledger| ledger.is_stale(&line, code));
        let stale: String =
            languages.iter().filter(is_stale).map(|code| format!(" STALE in {code}.")).collect();
        let stamps: Vec<_> = languages.iter().map(|code| stamp(code, line.written(code))).collect();
        let context = format!("{}.{stale}{STAMP}{}", describe(&line, sources), stamps.join("-"));
        row([&line.id, &context]
            .map(String::as_str)
            .into_iter()
            .chain(languages.iter().map(|code| line.written(code)))
            .collect())?;
    }
    sheet.into_inner().map_err(|error| error.into_error().into())
}

/// A sheet's bytes, or as many as show that it is past its limit.
pub fn read(location: &Path) -> io::Result<Vec<u8>> {
    folder::read_up_to(File::open(location)?, limits::SHEET_BYTES)
}

fn stamp(language: &LanguageId, words: &str) -> String {
    fingerprint(&format!("{language}:{}", words.trim()))[..6].to_owned()
}

/// What a translator needs to know of a line: who says it, or where it is shown.
fn describe(line: &Line, sources: &Sources) -> String {
    let Some(file) = defaults::find(sources, &line.file) else { return String::new() };
    let around = file.parsed.as_ref().zip(line.path.0.split_last());
    let around =
        around.and_then(|(parsed, (_, outer))| ValuePath(outer.to_vec()).get(&parsed.value));
    let field = |name: &str| around?.get(name)?.as_str();
    match (file.kind, field("when")) {
        (Some(Kind::Dialogue), _)
            if line.path.0.iter().rev().nth(2) == Some(&Step::Key("options".into())) =>
        {
            format!("An option that the player can choose in {}", file.id())
        }
        (Some(Kind::Dialogue | Kind::Stage), _)
            if file.kind == Some(Kind::Dialogue) || line.path.is_within(&"moments".into()) =>
        {
            format!("Said by {} in {}", field("who").unwrap_or("the narrator"), file.id())
        }
        (Some(Kind::Text), _) => match original_of(line) {
            Some(original) => format!("The interface: \"{original}\""),
            None => "The interface".to_owned(),
        },
        (_, Some(occasion)) => format!("Said by {} at: {occasion}", file.id()),
        (kind, None) => {
            let doc =
                kind.and_then(|kind| kind.shape().at(&line.path.0)).map_or("", |shape| &shape.doc);
            format!(
                "In the {} {}: {}",
                kind.map_or("", Kind::name),
                file.id(),
                doc.split('.').next().unwrap_or(doc)
            )
        }
    }
}

/// The default's own wording of an interface word, if the sheet has no column that shows it.
fn original_of(line: &Line) -> Option<&'static str> {
    let source = defaults::languages().first()?.code.0.as_str();
    let original = defaults::words().get(line.word()?)?.0.get(source)?;
    (!line.text.0.contains_key(source)).then_some(original)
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
