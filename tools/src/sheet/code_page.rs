//! Asks `chardetng` for a sheet's code page, with the languages of its columns as hints.

use std::collections::HashSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    Encoding, MACINTOSH, WINDOWS_1250, WINDOWS_1252, WINDOWS_1253, WINDOWS_1255, WINDOWS_1256,
    WINDOWS_1257,
};
use rorocube_schemas::{model::LanguageId, text::Line};

use super::table::Table;

/// How many bytes of a column the detector is shown.
const SAMPLE: usize = 1 << 18;

/// Where the columns disagree, the code page is taken that gives most of the characters that the project
/// already has in each language; and then, the one whose own column has most letters.
pub(super) fn guess(bytes: &[u8], languages: &[LanguageId], lines: &[Line]) -> &'static Encoding {
    let columns = columns(bytes, languages, lines);
    let hinted = columns.iter().map(|column| {
        let encoding = detect(&column.bytes, Some(country(&column.language.0)));
        (encoding, column.count(encoding, char::is_alphabetic))
    });
    // Older Excel for Mac writes this one, which the detector does not know.
    let candidates = [(MACINTOSH, 0)].into_iter().chain(hinted.rev());
    let likeness = |&(encoding, letters): &(&'static Encoding, usize)| {
        let familiar = columns
            .iter()
            .map(|column| column.count(encoding, |found| column.familiar.contains(&found)));
        (!encoding.decode_without_bom_handling(bytes).1, familiar.sum::<usize>(), letters)
    };
    match candidates.max_by_key(likeness).filter(|_| !columns.is_empty()) {
        Some((encoding, _)) => encoding,
        None => detect(bytes, None),
    }
}

fn detect(bytes: &[u8], country: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE)], false);
    let guess = detector.guess(country.map(str::as_bytes), Utf8Detection::Deny);
    // Where a column reads the same in both, the other columns' punctuation needs the Windows one.
    let reads_the_same = |other: &&'static Encoding| {
        other.decode_without_bom_handling(bytes).0 == guess.decode_without_bom_handling(bytes).0
    };
    let windows =
        [WINDOWS_1250, WINDOWS_1253, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257].into_iter();
    windows.filter(|_| guess.name().starts_with("ISO")).find(reads_the_same).unwrap_or(guess)
}

/// A language's column that is not all ASCII.
struct Column {
    language: LanguageId,
    bytes: Vec<u8>,
    familiar: HashSet<char>,
}

impl Column {
    fn count(&self, encoding: &'static Encoding, counts: impl Fn(char) -> bool) -> usize {
        let text = encoding.decode_without_bom_handling(&self.bytes).0;
        text.chars().filter(|found| !found.is_ascii() && counts(*found)).count()
    }
}

fn columns(bytes: &[u8], languages: &[LanguageId], lines: &[Line]) -> Vec<Column> {
    // Headings and separators are ASCII in every code page, and this one gives every byte back.
    let text =
        WINDOWS_1252.decode_without_bom_handling(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let Ok(table) = Table::with_any_languages("", text, languages) else { return Vec::new() };
    let column = |(index, language): &(usize, LanguageId)| {
        let cells = table.rows().filter_map(|row| {
            row.cells.get(*index).filter(|cell| !cell.is_ascii()).map(|cell| format!("{cell}\n"))
        });
        let bytes = WINDOWS_1252.encode(&cells.collect::<String>()).0.into_owned();
        let familiar = lines.iter().flat_map(|line| line.written(language).chars()).collect();
        (!bytes.is_empty()).then(|| Column { language: language.clone(), bytes, familiar })
    };
    table.languages.iter().filter_map(column).collect()
}

/// The domain of a country whose computers use this language's code page.
fn country(code: &str) -> &'static str {
    let code = code.to_lowercase();
    let has = |part: &str| code.split(['-', '_']).skip(1).any(|own| own == part);
    match code.split(['-', '_']).next().unwrap_or_default() {
        "zh" | "yue" if !has("hans") && ["hant", "tw", "hk", "mo"].into_iter().any(has) => "tw",
        "zh" | "yue" => "cn",
        "ja" => "jp",
        "ko" => "kr",
        "sr" if has("latn") => "hr",
        "ru" | "uk" | "be" | "bg" | "sr" | "mk" | "kk" | "ky" | "mn" | "tt" => "ru",
        "cs" | "sk" | "pl" | "hu" | "ro" | "hr" | "sl" | "bs" | "sq" => "cz",
        "lt" | "lv" | "et" => "lt",
        "tr" | "az" => "tr",
        "ar" | "fa" | "ur" => "sa",
        "el" => "gr",
        "he" | "yi" => "il",
        "th" => "th",
        "vi" => "vn",
        "is" | "fo" => "is",
        _ => "fr",
    }
}
