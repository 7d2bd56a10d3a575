//! The order in which a row's parts are drawn, by the Unicode bidirectional algorithm.

use std::ops::Range;

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_bidi_mirroring::get_mirrored;
use unicode_segmentation::UnicodeSegmentation;

pub(super) fn is_right_to_left(character: char) -> bool {
    !character.is_ascii() && matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}

/// A paragraph that has right-to-left letters in it.
pub(super) struct Mixed<'a>(ParagraphBidiInfo<'a>);

impl<'a> Mixed<'a> {
    /// In a right-to-left language it runs that way, even if it starts with a Latin name.
    pub fn of(text: &'a str, is_language_right_to_left: bool) -> Option<Self> {
        let level = is_language_right_to_left.then(Level::rtl);
        text.contains(is_right_to_left).then(|| Self(ParagraphBidiInfo::new(text, level)))
    }

    pub fn is_right_to_left(&self) -> bool {
        self.0.paragraph_level.is_rtl()
    }

    /// A row's parts from left to right, each with the byte that it starts at.
    ///
    /// egui shapes each part in the direction of its script, and orders nothing else. So a part is a whole
    /// right-to-left word, whose letters must join, or else a single character, which has no order to get wrong.
    pub fn parts(&self, row: Range<usize>) -> Vec<(usize, String)> {
        let mut ordered = Vec::new();
        let (levels, runs) = self.0.visual_runs(row);
        for run in runs {
            let (is_reversed, mut parts) =
                (levels[run.start].is_rtl(), Vec::<(usize, String)>::new());
            for (at, letter) in self.0.text[run.clone()].grapheme_indices(true) {
                let word =
                    parts.last_mut().filter(|it| is_reversed && it.1.starts_with(is_right_to_left));
                let shown = |it| get_mirrored(it).filter(|_| is_reversed).unwrap_or(it);
                match word.filter(|_| letter.starts_with(is_right_to_left)) {
                    Some(word) => word.1.push_str(letter),
                    None => parts.push((run.start + at, letter.chars().map(shown).collect())),
                }
            }
            if is_reversed {
                parts.reverse();
            }
            ordered.extend(parts);
        }
        ordered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(text: &str) -> String {
        let parts = Mixed::of(text, true).unwrap().parts(0..text.len());
        Vec::from_iter(parts.into_iter().map(|part| part.1)).join("|")
    }

    #[test]
    fn words_run_leftward_while_numbers_and_latin_names_do_not() {
        assert_eq!(order("שלב 18"), "1|8| |שלב");
        assert_eq!(order("Go אב (גד)!"), "!|(|גד|)| |אב| |G|o");
        assert_eq!(order("باب ١٨"), "١|٨| |باب");
    }
}
