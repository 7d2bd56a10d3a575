//! Bytes to text and back, whatever editor saved them.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Code, Fault};

/// How a file's text is stored, kept so that saving stores it the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    units: Units,
    byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Units {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The bytes that store `text`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.byte_order_mark { "\u{feff}" } else { "" });
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text and its encoding; or the text up to the first bad byte, and what that byte suggests.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), (String, Fault)> {
    let (units, mark) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (Units::Utf8, 3),
        [0xFF, 0xFE, ..] => (Units::Utf16Le, 2),
        [0xFE, 0xFF, ..] => (Units::Utf16Be, 2),
        // RON starts with ASCII, so a zero beside the first character gives UTF-16 away.
        [1..=0x7F, 0, ..] => (Units::Utf16Le, 0),
        [0, 1..=0x7F, ..] => (Units::Utf16Be, 0),
        _ => (Units::Utf8, 0),
    };
    let body = &bytes[mark..];
    let codec = match units {
        Units::Utf8 => encoding_rs::UTF_8,
        Units::Utf16Le => encoding_rs::UTF_16LE,
        Units::Utf16Be => encoding_rs::UTF_16BE,
    };
    if let Some(text) = codec.decode_without_bom_handling_and_without_replacement(body) {
        return Ok((text.into_owned(), Encoding { units, byte_order_mark: mark > 0 }));
    }
    let lossy = codec.decode_without_bom_handling(body).0;
    let readable = lossy.split('\u{fffd}').next().unwrap_or_default().to_owned();
    let message = match units {
        Units::Utf8 => format!(
            "this file is not UTF-8: it looks like {}",
            legacy_encoding(&body[readable.rfind('\n').unwrap_or(0)..])
        ),
        _ => "this file starts as UTF-16, but is damaged here".to_owned(),
    };
    Err((readable, Fault::new(Code::Encoding, message, "save it again as UTF-8")))
}

fn legacy_encoding(bytes: &[u8]) -> String {
    // Enough to name it, and quick in a file of any size.
    const SAMPLE: usize = 1 << 16;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE)], false);
    // A few words cannot tell East Asian encodings apart, so both Chinese readings are offered with one.
    let guess = |country: Option<&[u8]>| detector.guess(country, Utf8Detection::Deny);
    let hinted = [b"cn", b"tw"]
        .map(|country| guess(Some(country)))
        .into_iter()
        .filter(|_| !guess(None).is_single_byte());
    let names = BTreeSet::from_iter(hinted.chain([guess(None)]).map(encoding_rs::Encoding::name));
    Vec::from_iter(names).join(" or ")
}
