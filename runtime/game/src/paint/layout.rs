//! Text in rows, in the order and the colours that it is drawn in.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, Color32, FontId, Galley, TextFormat,
    text::{ByteIndex, LayoutJob, LayoutSection},
};

use super::{
    Canvas, breaking,
    direction::{Mixed, is_right_to_left},
};

/// The code of a made-up language, in which every line is the first language's, made longer. It finds the boxes that
/// translations will overflow.
pub const PSEUDO_LANGUAGE: &str = "pseudo";

/// What the player's language changes in how text is set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Writing {
    is_right_to_left: bool,
    pub is_pseudo: bool,
}

impl Writing {
    /// A language's name is in its own script, and so shows which way it runs.
    pub fn new(name: &str, is_pseudo: bool) -> Self {
        Self { is_right_to_left: name.contains(is_right_to_left), is_pseudo }
    }
}

/// Text in brackets, with its own start repeated to make it two fifths longer. A key's name or a number stays as it is.
pub(super) fn lengthened(text: &str) -> Option<String> {
    let letters = text.chars().filter(|it| it.is_alphabetic()).count();
    let more = text
        .chars()
        .map(|it| if it == '\n' { ' ' } else { it })
        .take((text.chars().count() * 2).div_ceil(5));
    (letters > 1).then(|| format!("[{text}{}]", String::from_iter(more)))
}

/// Text, and how it is set.
pub(super) struct Setting<'a> {
    pub text: &'a str,
    /// The colour from each of these bytes on. The first is 0.
    pub colors: &'a [(usize, Color32)],
    pub font: FontId,
    pub width: f32,
    pub align: Align,
}

impl Canvas<'_> {
    /// The galley, and whether it is read from the right.
    pub(super) fn lay_out(&self, setting: &Setting) -> (Arc<Galley>, bool) {
        let (mut job, mut start, mut is_reversed) = (LayoutJob::default(), 0, false);
        let color_at = |at: usize| {
            setting.colors.iter().rfind(|it| it.0 <= at).map_or(Color32::WHITE, |it| it.1)
        };
        // Sections are added one by one, since `append` would run them together.
        let mut add = |text: &str, at: usize| {
            let (from, format) =
                (job.text.len(), TextFormat::simple(setting.font.clone(), color_at(at)));
            job.text.push_str(text);
            job.sections
                .push(LayoutSection::new(ByteIndex(from)..ByteIndex(job.text.len()), format));
        };
        for paragraph in setting.text.split('\n') {
            let mixed = Mixed::of(paragraph, self.writing.is_right_to_left);
            is_reversed |= mixed.as_ref().is_some_and(Mixed::is_right_to_left);
            for row in self.rows(paragraph, &setting.font, setting.width, mixed.is_some()) {
                if start + row.start > 0 {
                    add("\n", start + row.start);
                }
                if let Some(mixed) = mixed.as_ref().filter(|_| !row.is_empty()) {
                    mixed.parts(row).iter().for_each(|(at, part)| add(part, start + at));
                    continue;
                }
                let (from, to) = (start + row.start, start + row.end);
                let within =
                    setting.colors.iter().map(|it| it.0).filter(|at| from < *at && *at < to);
                let cuts: Vec<_> = [from].into_iter().chain(within).chain([to]).collect();
                cuts.windows(2).for_each(|part| add(&setting.text[part[0]..part[1]], part[0]));
            }
            start += paragraph.len() + 1;
        }
        job.halign =
            if is_reversed && setting.align == Align::Min { Align::Max } else { setting.align };
        (self.painter.layout_job(job), is_reversed)
    }

    /// A number of rows and a height that the text will not pass, from its letters' advances alone. Laying it out would
    /// also draw each letter. Nothing, for a script whose letters change shape.
    pub(super) fn extent_at_most(
        &self,
        text: &str,
        font: &FontId,
        width: f32,
    ) -> Option<(usize, f32)> {
        /// Kerning may part two letters.
        const MARGIN: f32 = 1.05;
        let keeps_its_shape = |it| matches!(it, '\n' | ' '..='\u{2ff}' | '\u{2010}'..='\u{2027}' | '\u{3000}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}');
        if !text.chars().all(keeps_its_shape) {
            return None;
        }
        let rows = self.painter.fonts_mut(|fonts| {
            let mut rows = |paragraph: &str| {
                let mut lefts = vec![0.0; paragraph.len() + 1];
                for (at, letter) in paragraph.char_indices() {
                    lefts[at + letter.len_utf8()] =
                        lefts[at] + fonts.glyph_width(font, letter) * MARGIN;
                }
                match lefts[paragraph.len()] <= width {
                    true => 1,
                    false => {
                        breaking::rows(paragraph, width, |part| lefts[part.end] - lefts[part.start])
                            .len()
                    }
                }
            };
            text.split('\n').map(&mut rows).sum::<usize>()
        });
        // A row is as tall as its tallest font, and the highest character is the one that a second font would draw.
        let sample = String::from_iter(['x'].into_iter().chain(text.chars().max()));
        Some((rows, rows as f32 * self.unbroken(&sample, font).size().y))
    }

    fn unbroken(&self, text: &str, font: &FontId) -> Arc<Galley> {
        self.painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::WHITE)
    }

    fn rows(
        &self,
        paragraph: &str,
        font: &FontId,
        width: f32,
        is_mixed: bool,
    ) -> Vec<Range<usize>> {
        let unbroken = |text: &str| self.unbroken(text, font);
        // No letter is this wide, so most labels need no measuring.
        let is_short = paragraph.chars().count() as f32 * font.size * 1.5 <= width;
        let Some(whole) =
            (!is_short).then(|| unbroken(paragraph)).filter(|it| it.size().x > width + 0.5)
        else {
            return Vec::from_iter(std::iter::once(0..paragraph.len()));
        };
        let (glyphs, starts) =
            (&whole.rows[0].glyphs, Vec::from_iter(paragraph.char_indices().map(|it| it.0)));
        let left_of = |byte: usize| {
            glyphs
                .get(starts.partition_point(|at| *at < byte))
                .map_or(whole.size().x, |it| it.pos.x)
        };
        // Where shaping has reordered or added glyphs, they no longer stand for the characters one by one.
        match is_mixed || glyphs.len() != starts.len() {
            true => breaking::rows(paragraph, width, |part| unbroken(&paragraph[part]).size().x),
            false => {
                breaking::rows(paragraph, width, |part| left_of(part.end) - left_of(part.start))
            }
        }
    }
}
