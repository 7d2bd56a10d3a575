//! Colours RON text, and underlines its problems. It works on any text, however broken.

use std::ops::Range;

use egui::{Color32, FontId, Stroke, TextFormat, text::LayoutJob};

const COMMENT: Color32 = Color32::from_rgb(0x84, 0x95, 0x86);
const STRING: Color32 = Color32::from_rgb(0xE6, 0xC0, 0x84);
const NUMBER: Color32 = Color32::from_rgb(0x9F, 0xDB, 0xA6);
const NAME: Color32 = Color32::from_rgb(0xCD, 0xA6, 0xF5);
const FIELD: Color32 = Color32::from_rgb(0x9C, 0xCD, 0xF5);
const PLAIN: Color32 = Color32::from_rgb(0xC4, 0xC0, 0xCC);

pub(crate) fn highlight(text: &str, font: &FontId, marks: &[(Range<usize>, Color32)]) -> LayoutJob {
    let (mut job, mut at) = (LayoutJob::default(), 0);
    while at < text.len() {
        let (length, color) = token(&text[at..]);
        let mut format = TextFormat::simple(font.clone(), color);
        if let Some((_, tone)) = marks
            .iter()
            .find(|(span, _)| span.start < at + length && at < span.end.max(span.start + 1))
        {
            (format.underline, format.background) =
                (Stroke::new(2.0, *tone), tone.gamma_multiply(0.2));
        }
        job.append(&text[at..at + length], 0.0, format);
        at += length;
    }
    job
}

/// The length and colour of what `text` starts with.
fn token(text: &str) -> (usize, Color32) {
    let run = |belongs: fn(char) -> bool| {
        text.find(|character| !belongs(character)).unwrap_or(text.len())
    };
    let word = || run(|character| character.is_alphanumeric() || "_.-".contains(character));
    match text.chars().next().unwrap_or_default() {
        '/' if text.starts_with("//") => (run(|character| character != '\n'), COMMENT),
        '/' if text.starts_with("/*") => {
            (text.find("*/").map_or(text.len(), |end| end + 2), COMMENT)
        }
        '"' => {
            let mut escaped = false;
            let closes = |character: char| {
                let closes = !escaped && character == '"';
                escaped = !escaped && character == '\\';
                closes
            };
            (text[1..].find(closes).map_or(text.len(), |end| end + 2), STRING)
        }
        '0'..='9' | '-' => (word(), NUMBER),
        'A'..='Z' => (word(), NAME),
        'a'..='z' => (word(), if text[word()..].starts_with(':') { FIELD } else { NAME }),
        ' ' => (run(|character| character == ' '), PLAIN),
        other => (other.len_utf8(), PLAIN),
    }
}
