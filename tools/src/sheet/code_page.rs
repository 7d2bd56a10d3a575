//! Asks `chardetng` for a sheet's code page, with the languages of its columns as hints.

use std::collections::HashSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, Encoding, GBK, MACINTOSH, WINDOWS_1250, WINDOWS_1252, WINDOWS_1253, WINDOWS_1255,
    WINDOWS_1256, WINDOWS_1257,
};
use rorocube_schemas::{model::LanguageId, text::Line};

use super::{damage::is_implausible, table::Table};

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
    let familiar = |encoding| columns.iter().map(|column| column.familiar(encoding)).sum::<usize>();
    let hinted: Vec<_> = hinted.rev().collect();
    // Older Excel for Mac writes a code page that the detector does not know. Its punctuation is
    // other pages' letters, so it needs more evidence than they do.
    let is_mac = columns.iter().zip(hinted.iter().rev()).any(|(column, (encoding, _))| {
        is_implausible(&encoding.decode_without_bom_handling(&column.bytes).0, &column.language)
    }) && 2 * familiar(MACINTOSH)
        > columns.iter().map(|column| column.count(MACINTOSH, |_| true)).sum();
    // Chinese Windows saves every language in one of its own two, whatever the column's heading.
    let unhinted = is_mac.then_some(MACINTOSH).into_iter().chain([BIG5, GBK]);
    let unhinted = unhinted.filter(|encoding| familiar(encoding) > 0).map(|encoding| (encoding, 0));
    let candidates = unhinted.chain(hinted);
    let likeness = |&(encoding, letters): &(&'static Encoding, usize)| {
        (!encoding.decode_without_bom_handling(bytes).1, familiar(encoding), letters)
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
    fn familiar(&self, encoding: &'static Encoding) -> usize {
        self.count(encoding, |found| self.familiar.contains(&found))
    }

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
        // Latin letters seldom stand four in a row, so such a run may be any language's text.
        let is_mixed = ["fr", "cn", "tw"].contains(&country(&language.0))
            && bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
        let written_in = if is_mixed { languages } else { std::slice::from_ref(language) };
        let texts = lines.iter().flat_map(|line| written_in.iter().map(|own| line.written(own)));
        let familiar = texts.flat_map(str::chars).collect();
        (!bytes.is_empty()).then(|| Column { language: language.clone(), bytes, familiar })
    };
    table.languages.iter().filter_map(column).collect()
}

/// The domain of a country whose computers use this language's code page.
pub(super) fn country(code: &str) -> &'static str {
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
