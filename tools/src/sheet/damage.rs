//! What saving, a spreadsheet or a broken copy has done to a cell.

use encoding_rs::WINDOWS_1252;
use rorocube_schemas::{Fault, limits, model::LanguageId};

use super::{code_page::country, encoding::Storage, table::bad};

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
            Storage::CodePage { encoding, is_guess: true }
                if is_implausible(self.text, language) =>
            {
                (
                    format!(
                        "the {language} text makes no sense as {}, which this sheet seems to be in",
                        encoding.name()
                    ),
                    "save it as \"CSV UTF-8\", or name its encoding with --encoding",
                )
            }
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
            has_gap_in_word(text, source.contains('?'))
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

/// Whether a `?` stands where a letter should. A new sentence may follow one, and a web address has its own.
fn has_gap_in_word(text: &str, is_question: bool) -> bool {
    let is_han = |letter: char| ('\u{4e00}'..'\u{a000}').contains(&letter);
    text.split_whitespace().filter(|word| !word.contains(['/', '='])).any(|word| {
        word.match_indices('?').any(|(at, _)| {
            let (before, after) = (word[..at].chars().last(), word[at + 1..].chars().next());
            after.is_some_and(|after| match before {
                _ if after.is_lowercase() => true,
                None => after.is_alphabetic(),
                Some(before) if is_han(before) => is_han(after) && !is_question,
                Some(before) => before.is_uppercase() && after.is_uppercase(),
            })
        })
    })
}

/// Whether it has what a wrong code page leaves: control characters, a capital or a sign in the middle
/// of a word, or nothing of its language's script.
pub(super) fn is_implausible(text: &str, language: &LanguageId) -> bool {
    let characters: Vec<char> = text.chars().chain([' ']).collect();
    let is_latin = |letter: char| letter < '\u{250}';
    let is_misplaced = |run: &[char]| {
        let is_capital = run[1].is_uppercase()
            && match is_latin(run[1]) {
                true => run[0].is_lowercase() || run[2].is_ascii_lowercase(),
                // KOI8 and Windows-1251 have each other's capitals for small letters.
                false => run[0].is_lowercase() && run[2].is_uppercase(),
            };
        let is_sign = "‚„†‡ˆ‰‹›˜¡¢£¤¥¦§¨©¬¯°±µ¶¸¹¼½¾¿".contains(run[1])
            && is_latin(run[0])
            && (run[2].is_alphabetic() || !run[2].is_ascii());
        !run[1].is_ascii() && run[0].is_alphabetic() && (is_capital || is_sign)
    };
    let script = match country(&language.0) {
        "ru" => Some('\u{400}'..'\u{530}'),
        "gr" => Some('\u{370}'..'\u{400}'),
        "il" => Some('\u{590}'..'\u{600}'),
        "sa" => Some('\u{600}'..'\u{700}'),
        "th" => Some('\u{e00}'..'\u{e80}'),
        _ => None,
    };
    let is_foreign = script.is_some_and(|script| {
        !text.contains(|found: char| found.is_ascii_alphabetic() || script.contains(&found))
            && text.contains(|found: char| found.is_alphabetic() || found > '\u{3000}')
    });
    is_foreign
        || characters.iter().any(|found| !found.is_ascii() && found.is_control())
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
    // An accented letter and then punctuation, as in `Spaß…`, is UTF-8 by chance. So are Czech's `Úž` and `íš…`.
    let characters: Vec<char> = text.chars().collect();
    let is_chance = |(at, decoded): (usize, char)| {
        let (before, letter) = (characters[..at].last(), characters[at]);
        let rest = &characters[at + 1..at + decoded.len_utf8()];
        let is_caron = |after: &char| "šžŠŽ".contains(*after) && "áéíÚÍÝÉÓ".contains(letter);
        let fits_its_word = match letter {
            'Â' => false,
            _ if letter.is_uppercase() && !is_caron(&rest[0]) => {
                before.is_some_and(|before| before.is_uppercase())
            }
            _ => true,
        };
        fits_its_word
            && rest.iter().all(|after| is_caron(after) || "…“”‘’«»‹›–—™®\u{a0}".contains(*after))
    };
    !is_beyond && !sound.char_indices().filter(|(_, decoded)| !decoded.is_ascii()).all(is_chance)
}
