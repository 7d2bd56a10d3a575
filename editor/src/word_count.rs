//! How many words scripts have, in each language.

use std::collections::BTreeMap;

use rorocube_schemas::{
    SourceFile,
    model::LanguageId,
    text::{self, Piece},
};

#[derive(Default)]
pub(crate) struct WordCount {
    lines: usize,
    words: BTreeMap<LanguageId, usize>,
}

/// Chinese and Japanese have no spaces, and their translators count characters.
fn is_a_word_alone(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

fn words_in(line: &str) -> usize {
    let shown = text::pieces(line).filter(|piece| !piece.is_direction());
    let plain = String::from_iter(
        shown.map(|piece| if let Piece::Words(words) = piece { words } else { "x" }),
    );
    let spaced = plain.split(|it: char| it.is_whitespace() || is_a_word_alone(it));
    spaced.filter(|word| word.contains(char::is_alphanumeric)).count()
        + plain.matches(is_a_word_alone).count()
}

pub(crate) fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> WordCount {
    let mut count = WordCount::default();
    for line in files.into_iter().flat_map(text::lines) {
        count.lines += 1;
        for (language, words) in line.text.0 {
            *count.words.entry(language).or_default() += words_in(&words);
        }
    }
    count
}

pub(crate) fn summary(count: &WordCount, languages: &[LanguageId]) -> String {
    let each =
        languages.iter().map(|code| format!("{code} {}", count.words.get(code).unwrap_or(&0)));
    t!(
        "word-count.lines-lines-words-words",
        lines = count.lines,
        words = Vec::from_iter(each).join(", ")
    )
}
