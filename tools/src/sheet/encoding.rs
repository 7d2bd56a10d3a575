//! Finds a sheet's encoding. A sheet may start with any character, so RON's quicker test does not serve.

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use rorocube_schemas::{Code, Fault, limits};

use super::table::bad;

/// The file's text. Of the old encodings that it could be in, the one is taken that gives the most
/// characters that are `familiar`.
pub(super) fn decode(bytes: &[u8], familiar: impl Fn(char) -> bool) -> Result<String, Fault> {
    if bytes.len() as u64 > limits::SHEET_BYTES {
        let message =
            format!("this sheet is larger than the limit of {} MiB", limits::SHEET_BYTES >> 20);
        return Err(Fault::new(Code::Limit, message, "check that it is the right file"));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(bad("this is a workbook, and not a CSV file", "save it as \"CSV UTF-8\""));
    }
    let zeros =
        |offset| bytes.iter().take(4096).skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let (known, mark) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (Some(encoding), mark),
        None if zeros(0) + zeros(1) > 4 => {
            (Some(if zeros(1) > zeros(0) { UTF_16LE } else { UTF_16BE }), 0)
        }
        None => (str::from_utf8(bytes).is_ok().then_some(UTF_8), 0),
    };
    let read = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
    };
    let text = match known {
        Some(encoding) => read(encoding),
        None => {
            // Mostly sound UTF-8 is damaged UTF-8, whatever else it could be read as.
            let sound: usize = bytes
                .utf8_chunks()
                .map(|chunk| chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count())
                .sum();
            let unsound: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
            let readings = [WINDOWS_1252, BIG5, GB18030]
                .into_iter()
                .filter(|_| sound < 4 * unsound)
                .filter_map(read);
            // A Latin letter stands alone among ASCII, where a Chinese reading would swallow its neighbour.
            let is_paired = bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
            let likeness = |text: &str| {
                text.chars()
                    .filter(|c| !c.is_ascii() && familiar(*c))
                    .filter(|c| !is_paired || *c > '\u{2fff}')
                    .count()
            };
            readings.max_by_key(|text| {
                (likeness(text), !is_paired && text.chars().count() == bytes.len())
            })
        }
    };
    let damaged = || {
        Fault::new(
            Code::Encoding,
            "this sheet's text is damaged, or in an unknown encoding",
            "save it as \"CSV UTF-8\"",
        )
    };
    Ok(text
        .ok_or_else(damaged)?
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
