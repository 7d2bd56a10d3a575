//! Colours RON text, and underlines its problems. It works on any text, however broken.

use std::ops::Range;

use egui::{Color32, FontId, Stroke, TextFormat, text::LayoutJob};
use rorocube_schemas::ron::{Class, tokens};

const COMMENT: Color32 = Color32::from_rgb(0x84, 0x95, 0x86);
const STRING: Color32 = Color32::from_rgb(0xE6, 0xC0, 0x84);
const NUMBER: Color32 = Color32::from_rgb(0x9F, 0xDB, 0xA6);
const NAME: Color32 = Color32::from_rgb(0xCD, 0xA6, 0xF5);
const FIELD: Color32 = Color32::from_rgb(0x9C, 0xCD, 0xF5);
const PLAIN: Color32 = Color32::from_rgb(0xC4, 0xC0, 0xCC);

pub(super) fn highlight(text: &str, font: &FontId, marks: &[(Range<usize>, Color32)]) -> LayoutJob {
    let (mut job, mut at, plain) =
        (LayoutJob::default(), 0, TextFormat::simple(font.clone(), PLAIN));
    for token in tokens(text) {
        let Range { start, end } = token.span;
        let color = match token.class {
            Class::LineComment | Class::BlockComment | Class::Attribute => COMMENT,
            Class::Quoted => STRING,
            Class::Word if !text[start..].starts_with(char::is_alphabetic) => NUMBER,
            Class::Word if text[end..].starts_with(':') => FIELD,
            Class::Word => NAME,
            _ => PLAIN,
        };
        let mut format = TextFormat { color, ..plain.clone() };
        if let Some((_, tone)) =
            marks.iter().find(|(span, _)| span.start < end && start < span.end.max(span.start + 1))
        {
            (format.underline, format.background) =
                (Stroke::new(2.0, *tone), tone.gamma_multiply(0.2));
        }
        if at < start {
            job.append(&text[at..start], 0.0, plain.clone());
        }
        job.append(&text[start..end], 0.0, format);
        at = end;
    }
    job.append(&text[at..], 0.0, plain);
    job
}
