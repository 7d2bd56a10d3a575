//! How many words scripts have, in each language.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Context, Id};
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

/// A file's count, as of the last pause in its editing: counting a long script takes longer than a key should.
pub(crate) fn when_at_rest(ctx: &Context, file: &SourceFile) -> Arc<WordCount> {
    const PAUSE_SECONDS: f64 = 0.4;
    #[derive(Clone)]
    struct Counted {
        count: Arc<WordCount>,
        hash: u64,
        /// When the file came to have that hash, unless it has been counted since.
        changed: Option<f64>,
    }
    let (id, now) = (Id::unique(("word count", &file.path)), ctx.input(|input| input.time));
    let counted = match ctx.data(|data| data.get_temp::<Counted>(id)) {
        Some(old) if old.hash != file.hash => {
            Counted { hash: file.hash, changed: Some(now), ..old }
        }
        Some(old) if old.changed.is_none_or(|then| now - then < PAUSE_SECONDS) => old,
        _ => Counted { count: of([file]).into(), hash: file.hash, changed: None },
    };
    if let Some(then) = counted.changed {
        ctx.request_repaint_after_secs((then + PAUSE_SECONDS - now) as f32);
    }
    ctx.data_mut(|data| data.insert_temp(id, counted.clone()));
    counted.count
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
