//! Why a picture, sound or font cannot be used, in a designer's words.

use crate::{Code, Fault};

/// A cause, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Unusable {
    /// It follows "cannot be used:".
    pub cause: String,
    /// How to mend it.
    pub fix: String,
    code: Code,
}

impl Unusable {
    /// A file that does not decode.
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into(), code: Code::BadAsset }
    }

    /// A file that is too large or too long.
    pub fn past_limit(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { code: Code::Limit, ..Self::new(cause, fix) }
    }

    /// A file of the right `format`, such as `PNG`, that does not decode to its end.
    pub fn damaged(format: &str) -> Self {
        Self::new(format!("its {format} data is cut short or damaged"), "copy or export it again")
    }

    /// Names what bytes are, when they are in none of the formats that are `wanted`, such as "PNG or SVG".
    pub fn foreign(bytes: &[u8], wanted: &str) -> Self {
        let convert = format!("export it as {wanted}; a new name does not change a file's format");
        if bytes.starts_with(b"version https://git-lfs") {
            return Self::new(
                "it is a Git LFS pointer, and not the file itself",
                "run `git lfs pull`; in GitHub Actions, give the checkout step `lfs: true`",
            );
        }
        if bytes.iter().all(|&byte| byte == 0) {
            return Self::new(
                "it is empty",
                "copy or export it again; on a cloud drive, keep it on this device",
            );
        }
        // Aseprite's signature follows the file's length.
        if bytes.get(4..6) == Some(&[0xE0, 0xA5]) {
            return Self::new(
                "it is an Aseprite document",
                "use File > Export Sprite Sheet there, with JSON Data and Tags, and import the JSON file",
            );
        }
        match infer::get(bytes).map(|found| found.extension()) {
            Some("html") => Self::new(
                "it is a web page",
                "download the file itself, and not the page that shows it",
            ),
            Some(format) => Self::new(format!("its format is {}", format.to_uppercase()), convert),
            None => Self::new(format!("it is not {wanted}"), convert),
        }
    }

    /// As a problem with the file at `path`.
    pub fn fault(&self, path: &str) -> Fault {
        Fault::new(self.code, format!("`{path}` cannot be used: {}", self.cause), &self.fix)
    }
}
