//! What saving, a spreadsheet or a broken copy has done to a cell.

use encoding_rs::WINDOWS_1252;
use rorocube_schemas::{Fault, limits, model::LanguageId};

use super::{encoding::Storage, table::bad};

/// A cell that differs from the project's text.
pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// The project's text in the same language.
    pub current: &'a str,
    /// The project's text in its first language.
    pub source: &'a str,
    pub storage: Storage,
}

impl Cell<'_> {
    /// Whether it is the current text, but for characters that the sheet's code page does not have.
    pub fn is_only_narrowed(&self) -> bool {
        let Storage::CodePage { encoding, .. } = self.storage else { return false };
        let mut saved = self.text.chars().peekable();
        let survives = |old: char| {
            let Some(new) = saved.next() else { return false };
            if old.len_utf16() == 2 && new == '?' {
                saved.next_if_eq(&'?');
            }
            // Windows writes a look-alike where it has one, such as `e` for `é`.
            let may_stand_in =
                new == '?' || new.is_ascii() && (old < '\u{2000}' || !old.is_alphabetic());
            new == old || may_stand_in && encoding.encode(old.encode_utf8(&mut [0; 4])).2
        };
        self.current.trim().chars().all(survives) && saved.next().is_none()
    }

    /// Why it cannot be taken as it is. It `is_last` if the file stops in it.
    pub fn fault(&self, language: &LanguageId, is_last: bool) -> Option<Fault> {
        const ERRORS: [&str; 8] =
            ["#NAME?", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];
        let (message, help) = match self.storage {
            _ if self.has_lost_characters() || is_misread_utf8(self.text) => (
                format!("characters of the {language} text were lost when the sheet was saved"),
                "save the sheet again as \"CSV UTF-8\"",
            ),
            Storage::CodePage { encoding, is_guess: true } if is_implausible(self.text) => (
                format!(
                    "the {language} text makes no sense as {}, which this sheet seems to be in",
                    encoding.name()
                ),
                "save it as \"CSV UTF-8\", or name its encoding with --encoding",
            ),
            _ if ERRORS.contains(&self.text) => (
                format!("the {language} cell holds the spreadsheet's error {}", self.text),
                "type the text again, after an apostrophe",
            ),
            _ if is_last && self.current.starts_with(self.text) => (
                format!("the file stops part way through the {language} text"),
                "save or copy the sheet again; or, if that is meant, end it with a line break",
            ),
            _ if self.text.len() > limits::STRING_BYTES => (
                format!(
                    "the {language} text is longer than the limit of {} bytes",
                    limits::STRING_BYTES
                ),
                "shorten it",
            ),
            _ => return None,
        };
        Some(bad(message, help))
    }

    /// Whether it has stand-ins for characters that its encoding lacked.
    fn has_lost_characters(&self) -> bool {
        let Self { text, current, source, storage } = *self;
        let lost =
            |(new, old): (char, char)| new == old || new == '?' && !old.is_ascii() && old != '？';
        let is_odd = |text: &str| {
            let starts_word =
                text.split('?').skip(1).any(|after| after.starts_with(char::is_alphabetic));
            starts_word
                || text.contains("???")
                || text.contains('?') && !text.contains(char::is_alphanumeric)
        };
        text.contains('\u{fffd}')
            || text.chars().count() == current.chars().count()
                && text.chars().zip(current.chars()).all(lost)
            || !current.is_ascii() && text.is_ascii() && text.contains("???")
            || storage != Storage::Unicode && is_odd(text) && !is_odd(source)
    }
}

/// Whether it has what a wrong code page leaves: control characters, or a capital in the middle of a word.
fn is_implausible(text: &str) -> bool {
    let characters: Vec<char> = text.chars().collect();
    let is_misplaced = |run: &[char]| {
        !run[1].is_ascii()
            && run[1].is_uppercase()
            && run[0].is_alphabetic()
            && (run[0].is_lowercase() || run[2].is_ascii_lowercase())
    };
    characters.iter().any(|found| !found.is_ascii() && found.is_control())
        || characters.windows(3).any(is_misplaced)
}

/// Whether it is UTF-8 that some program has read as Windows-1252, as in `DÃ©jÃ `.
fn is_misread_utf8(text: &str) -> bool {
    let (bytes, _, is_beyond) = WINDOWS_1252.encode(text);
    let sound = match str::from_utf8(&bytes) {
        Ok(sound) => sound,
        // Trimming the cell may have taken a no-break space that was the last character's last byte.
        Err(error) if error.error_len().is_none() => {
            str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default()
        }
        Err(_) => return false,
    };
    // A word that ends in an accented letter and then punctuation, as `Spaß…` does, is UTF-8 by chance.
    let characters: Vec<char> = text.chars().collect();
    let is_chance = |(at, decoded): (usize, char)| {
        let (before, letter) = (characters[..at].last(), characters[at]);
        let fits_its_word = match letter {
            'Â' => false,
            _ if letter.is_uppercase() => before.is_some_and(|before| before.is_uppercase()),
            _ => true,
        };
        fits_its_word
            && characters[at + 1..at + decoded.len_utf8()]
                .iter()
                .all(|after| "…“”‘’«»‹›–—™®\u{a0}".contains(*after))
    };
    !is_beyond && !sound.char_indices().filter(|(_, decoded)| !decoded.is_ascii()).all(is_chance)
}
