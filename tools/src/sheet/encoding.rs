//! A sheet's bytes to text.

use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use rorocube_schemas::{Code, Fault, limits};

use super::table::bad;

/// A way of storing text, by a name such as `windows-1251` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextEncoding(&'static Encoding);

impl FromStr for TextEncoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or(
            "use a name such as utf-8, windows-1250, windows-1251, windows-1252, shift_jis, euc-kr, gbk, big5 or macintosh",
        )
    }
}

/// How a sheet was stored, as far as that bears on what its cells may have lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    Unicode,
    /// With no mark and nothing but ASCII, so that any other characters may have become `?`.
    Ascii,
    CodePage {
        encoding: &'static Encoding,
        is_guess: bool,
    },
}

/// The text, with `\n` for line ends. `guess` is asked only if no encoding is `named` and it is not Unicode.
pub(super) fn decode(
    bytes: &[u8],
    named: Option<TextEncoding>,
    guess: impl FnOnce() -> &'static Encoding,
) -> Result<(String, Storage), Fault> {
    if bytes.len() as u64 > limits::SHEET_BYTES {
        let message =
            format!("this sheet is larger than the limit of {} MiB", limits::SHEET_BYTES >> 20);
        return Err(Fault::new(Code::Limit, message, "check that it is the right file"));
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(bad(
            "this is a workbook of an old kind, or one with a password",
            "save it as .xlsx, or as \"CSV UTF-8\"",
        ));
    }
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let stated = marked.or(named.map(|named| named.0));
    let known = stated.or_else(|| unmarked_unicode(bytes));
    let encoding = known.unwrap_or_else(guess);
    let (text, _, is_damaged) = encoding.decode(bytes);
    if is_damaged {
        let message = format!("this sheet's text is damaged, or is not {}", encoding.name());
        return Err(Fault::new(
            Code::Encoding,
            message,
            "save it as \"CSV UTF-8\", or name its encoding with --encoding",
        ));
    }
    let storage = match encoding.output_encoding() == UTF_8 {
        true if stated.is_none() && encoding == UTF_8 && bytes.is_ascii() => Storage::Ascii,
        true => Storage::Unicode,
        false => Storage::CodePage { encoding, is_guess: known.is_none() },
    };
    Ok((text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"), storage))
}

/// The detector knows only code pages, and would take damaged UTF-8 or unmarked UTF-16 for one.
fn unmarked_unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some(zero) = bytes.iter().take(64).position(|byte| *byte == 0) {
        return Some(if zero % 2 == 1 { UTF_16LE } else { UTF_16BE });
    }
    let (sound, unsound) = bytes.utf8_chunks().fold((0, 0), |(sound, unsound), chunk| {
        (
            sound + chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count(),
            unsound + chunk.invalid().len(),
        )
    });
    (sound >= 4 * unsound).then_some(UTF_8)
}
