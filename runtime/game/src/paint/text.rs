//! Text that fits its box, and numbers in the theme's digits.

use std::f32::consts::TAU;

use egui::{
    Align, Align2, Color32, FontId, Rect, Shape, Vec2, emath::TSTransform, epaint::TextShape, vec2,
};
use rorocube_schemas::{
    model::{Key, Rgba},
    text::plain,
};

use super::{
    Canvas, Look, color,
    layout::{Setting, lengthened},
    proof::Fit,
};

/// How text differs from its lettering, from a byte of it up to the next span.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub start: usize,
    pub is_bold: bool,
    pub color: Option<Color32>,
}

/// How text is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Lettering {
    size: f32,
    color: Color32,
    align: Align2,
    outline: Option<Color32>,
    pose: Key,
    /// The characters shown so far. The rest keep their room, so that words do not jump between lines.
    shown: usize,
}

impl Lettering {
    /// Centred.
    pub fn new(size: f32, fill: Rgba) -> Self {
        Self {
            size,
            color: color(fill),
            align: Align2::CENTER_CENTER,
            outline: None,
            pose: Key::STILL,
            shown: usize::MAX,
        }
    }

    pub fn aligned(self, align: Align2) -> Self {
        Self { align, ..self }
    }

    pub fn outlined(self, outline: Rgba) -> Self {
        Self { outline: Some(color(outline)), ..self }
    }

    /// Moves, scales and fades it; text does not turn.
    pub fn posed(self, pose: Key) -> Self {
        Self { pose, ..self }
    }

    pub fn up_to(self, shown: usize) -> Self {
        Self { shown, ..self }
    }
}

/// The colour of text from each of some bytes on. Its spans start `shift` bytes later than they say.
fn colors(
    (text, shift): (&str, usize),
    spans: &[Span],
    lettering: &Lettering,
    only_bold: bool,
) -> Vec<(usize, Color32)> {
    let hidden = text.char_indices().nth(lettering.shown).map_or(text.len(), |(at, _)| at);
    let color = |span: &Span| match only_bold && !span.is_bold {
        true => Color32::TRANSPARENT,
        false => span.color.unwrap_or(lettering.color),
    };
    let styled = spans.iter().map(|span| (span.start + shift, color(span)));
    let shown = [(0, color(&Span::default()))].into_iter().chain(styled).filter(|it| it.0 < hidden);
    shown.chain([(hidden, Color32::TRANSPARENT)]).collect()
}

impl Canvas<'_> {
    /// Draws a line in `area`, wrapped, and smaller if that is not enough.
    pub fn text(&mut self, text: &str, area: Rect, lettering: Lettering) {
        self.styled_text(&plain(text), &[], area, lettering);
    }

    /// The same, for text in which a brace is only a brace.
    pub fn styled_text(&mut self, text: &str, spans: &[Span], area: Rect, lettering: Lettering) {
        const SHRINK: f32 = 0.92;
        /// In heights of its letters. Some Arabic fonts ask for far more, to make room for stacks of marks.
        const TALLEST_ROW: f32 = 1.5;
        const MOST_SHRINKS: usize = 10;
        let (screen, scale) = (self.to_screen * area, self.to_screen.scaling);
        let (written, longer) = (text, self.writing.is_pseudo.then(|| lengthened(text)).flatten());
        let (text, shift) = longer.as_deref().map_or((text, 0), |longer| (longer, 1));
        // Whole sizes keep the font atlas small while the window is resized.
        let family = self.font.clone();
        let font = |size: f32| FontId::new(size.round().clamp(1.0, 400.0), family.clone());
        let set = |canvas: &Self, size: f32, width: f32, only_bold: bool| {
            let colors = &colors((text, shift), spans, &lettering, only_bold);
            let (font, align) = (font(size), lettering.align.x());
            canvas.lay_out(&Setting { text, colors, font, width, align })
        };
        // A single line may overhang a little: its box includes room above and below its letters.
        let fits = |(rows, height): (usize, f32), size: f32| match rows {
            1 => height.min(size * TALLEST_ROW) <= screen.height() * 1.3,
            _ => height <= screen.height(),
        };
        let mut width = screen.width();
        let shrink = |canvas: &Self, mut size: f32| {
            let (mut galley, is_reversed) = set(canvas, size, width, false);
            for _ in 0..MOST_SHRINKS {
                if fits((galley.rows.len(), galley.size().y), size) {
                    break;
                }
                size *= SHRINK;
                galley = set(canvas, size, width, false).0;
            }
            (size, galley, is_reversed)
        };
        let natural = lettering.size * scale;
        if let Some(proof) = self.proof.take() {
            let fit = Fit::new(written, family.clone(), natural, screen.size());
            let percent = proof.known(&fit).unwrap_or_else(|| {
                let extent = self.extent_at_most(text, &font(natural), width);
                match extent.is_some_and(|extent| fits(extent, natural)) {
                    true => 100,
                    false => (100.0 * shrink(self, natural).0 / natural).round() as u32,
                }
            });
            return self.proof.insert(proof).note(fit, percent, area.size() / lettering.size);
        }
        let (size, mut galley, is_reversed) = shrink(self, natural);
        if galley.rows.len() > 1 && lettering.align.x() == Align::Center && !text.contains('\n') {
            // Lines of a like length, so that no last word or character stands alone.
            let even = galley.rows.iter().map(|row| row.rect().width()).sum::<f32>()
                / galley.rows.len() as f32;
            let narrower = (even + size * 2.5).min(width);
            let balanced = set(self, size, narrower, false).0;
            if balanced.rows.len() == galley.rows.len() {
                (galley, width) = (balanced, narrower);
            }
        }
        // A block of text starts where its reader does. A label keeps its side, since its value is on the other.
        let is_block = lettering.align == Align2::LEFT_TOP
            || lettering.align.x() == Align::Min && galley.rows.len() > 1;
        let align = if is_reversed && is_block {
            Align2([Align::Max, lettering.align.y()])
        } else {
            lettering.align
        };
        let place =
            align.align_size_within_rect(galley.size(), screen).min - galley.rect.min.to_vec2();

        let pose = lettering.pose;
        let shift = screen.center().to_vec2() * (1.0 - pose.scale_x) + vec2(pose.x, pose.y) * scale;
        // The outline's copies add up, so each must fade much sooner than the letters.
        let draw = |offset: Vec2, fill: Option<Color32>| {
            let mut text = TextShape::new(place + offset, galley.clone(), lettering.color)
                .with_opacity_factor(if fill.is_some() {
                    pose.opacity.powi(6)
                } else {
                    pose.opacity
                });
            text.override_text_color = fill;
            let mut shape = Shape::Text(text);
            if pose != Key::STILL {
                shape.transform(TSTransform::new(shift, pose.scale_x.max(f32::EPSILON)));
            }
            self.painter.add(shape);
        };
        if lettering.outline.is_some() {
            let (width, copies) = (size / 11.0, if size > 30.0 { 20 } else { 10 });
            (0..copies).for_each(|copy| {
                draw(
                    Vec2::angled(TAU * copy as f32 / copies as f32) * width
                        + vec2(0.0, width / 4.0),
                    lettering.outline,
                )
            });
        }
        draw(Vec2::ZERO, None);
        // The fonts have one weight, so stressed words are drawn again a little to the side.
        if spans.iter().any(|span| span.is_bold) {
            let again = set(self, size, width, true).0;
            let pixel = 1.0 / self.painter.pixels_per_point();
            self.painter.galley(
                place + vec2((size / 22.0).max(pixel), 0.0),
                again,
                lettering.color,
            );
        }
    }

    /// Draws digits, `+`, `-` and `:` as tall as `area`, or smaller if they would be too wide.
    pub fn digits(&mut self, text: &str, area: Rect, align: Align, look: Look) {
        // Neighbours share the width of an outline.
        const ADVANCE: f32 = 0.88;
        let pictures = &self.theme.pictures;
        let glyph = |character: char| match character {
            '+' => Some(&pictures.plus),
            '-' => Some(&pictures.minus),
            ':' => Some(&pictures.colon),
            _ => pictures.digits.get(character.to_digit(10)? as usize),
        };
        let Some(natural) = glyph('0').and_then(|zero| self.size_of(zero)) else { return };
        let advance = |character| if character == ':' { ADVANCE / 2.0 } else { ADVANCE };
        let length: f32 = text.chars().map(advance).sum();
        let size = natural * (area.size() / vec2(natural.x * length, natural.y)).min_elem();
        // Otherwise each digit would leave a gap for the first frames in which a clock or a score shows it.
        pictures.digits.iter().for_each(|id| _ = self.prefetch(id, size, look));
        let mut x = Align2([align, Align::Center])
            .align_size_within_rect(vec2(size.x * length, size.y), area)
            .left();
        for (character, id) in
            text.chars().filter_map(|character| Some((character, glyph(character)?)))
        {
            let width = size.x * advance(character);
            let from_center = (x + width / 2.0 - area.center().x) * look.pose.scale_x;
            self.stretch(
                id,
                Rect::from_center_size(area.center() + vec2(from_center, 0.0), size),
                look,
            );
            x += width;
        }
    }
}
