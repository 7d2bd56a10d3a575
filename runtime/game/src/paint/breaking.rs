//! Where a line of text may be broken, by the Unicode line breaking algorithm.

use std::{ops::Range, sync::OnceLock};

use icu_segmenter::{
    LineSegmenter,
    options::{LineBreakOptions, LineBreakStrictness},
};
use unicode_segmentation::UnicodeSegmentation;

static WORD_FINDER: OnceLock<fn(&str) -> Vec<usize>> = OnceLock::new();

/// Has `find` give the bytes at which the words of Thai, Lao, Khmer and Burmese start. It is for a browser, whose
/// own dictionaries spare it the download of any.
pub fn set_word_finder(find: fn(&str) -> Vec<usize>) {
    WORD_FINDER.get_or_init(|| find);
}

/// Whether it is of a script that has no spaces, and whose lines are broken only between words.
fn needs_dictionary(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// The parts of a paragraph between which it may be broken. Each has the spaces that follow it.
pub(super) fn segments(text: &str) -> Vec<Range<usize>> {
    let mut options = LineBreakOptions::default();
    options.strictness = Some(LineBreakStrictness::Strict);
    #[cfg(not(target_family = "wasm"))]
    let segmenter = LineSegmenter::new_lstm(options);
    #[cfg(target_family = "wasm")]
    let segmenter = LineSegmenter::new_for_non_complex_scripts(options);
    let mut cuts: Vec<_> = segmenter.segment_str(text).collect();
    if let Some(find) = WORD_FINDER.get().filter(|_| text.contains(needs_dictionary)) {
        let is_within_script = |at: &usize| {
            text.split_at_checked(*at).is_some_and(|it| {
                it.0.ends_with(needs_dictionary) && it.1.starts_with(needs_dictionary)
            })
        };
        cuts.extend(find(text).into_iter().filter(is_within_script));
        cuts.sort_unstable();
    }
    // A quotation mark opens in one language and closes in another, so the algorithm never breaks beside one. Between
    // ideographs, these are known to open and to close.
    let is_ideograph = |it: char| matches!(it, '\u{3040}'..='\u{9fff}');
    for (at, quote) in text.match_indices(['“', '”']) {
        let (before, after) = (&text[..at], &text[at + quote.len()..]);
        match quote {
            "“" if before.ends_with(|it| is_ideograph(it) || "，。：；！？".contains(it)) => {
                cuts.push(at)
            }
            "”" if after.starts_with(is_ideograph) => cuts.push(at + quote.len()),
            _ => {}
        }
    }
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Fills rows with a paragraph's segments. One that is wider than a row is cut between its letters. A row's range
/// leaves out the spaces at its end.
pub(super) fn rows(
    text: &str,
    room: f32,
    width: impl Fn(Range<usize>) -> f32,
) -> Vec<Range<usize>> {
    let trimmed = |part: &Range<usize>| {
        part.start..part.start + text[part.clone()].trim_end_matches(' ').len()
    };
    let (mut rows, mut row, mut used) = (Vec::new(), 0..0, 0.0);
    for segment in segments(text) {
        let is_too_wide = width(trimmed(&segment)) > room;
        let letters = text[segment.clone()].grapheme_indices(true);
        let parts = match is_too_wide {
            true => {
                letters.map(|(at, it)| segment.start + at..segment.start + at + it.len()).collect()
            }
            false => vec![segment],
        };
        for (index, part) in parts.into_iter().enumerate() {
            let overflows = used + width(trimmed(&part)) > room && !trimmed(&part).is_empty();
            if !row.is_empty() && (overflows || is_too_wide && index == 0) {
                rows.push(trimmed(&row));
                (row.start, used) = (part.start, 0.0);
            }
            row.end = part.end;
            used += width(part);
        }
    }
    rows.push(trimmed(&row));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With every character one unit wide.
    fn wrapped(text: &str, room: usize) -> Vec<&str> {
        let rows = rows(text, room as f32, |part| text[part].chars().count() as f32);
        rows.into_iter().map(|row| &text[row]).collect()
    }

    #[test]
    fn each_script_is_broken_where_its_readers_expect() {
        assert_eq!(wrapped("turn the well-made frame", 14), ["turn the well-", "made frame"]);
        assert_eq!(wrapped("a overlong b", 5), ["a", "overl", "ong b"]);
        assert_eq!(wrapped("在一起「连消」就会", 4), ["在一起", "「连消」", "就会"]);
        assert_eq!(wrapped("就会发生“真的”很好", 5), ["就会发生", "“真的”很", "好"]);
        assert_eq!(wrapped("很简单。然后", 3), ["很简", "单。然", "后"]);
        assert_eq!(wrapped("あのチャンス", 3), ["あの", "チャン", "ス"]);
        // "Language" and "Thai", with no space between them.
        assert_eq!(wrapped("ภาษาไทย", 6), ["ภาษา", "ไทย"]);
    }
}
