//! Text that fits its box, and numbers in the theme's digits.

use std::{f32::consts::TAU, sync::Arc};

use egui::{
    Align, Align2, Color32, FontId, Galley, Rect, Shape, TextFormat, Vec2, emath::TSTransform,
    epaint::TextShape, text::LayoutJob, vec2,
};
use rorocube_schemas::model::{Key, Rgba};

use super::{Canvas, Look, color};

/// A piece of text, and the share of its size at which it was drawn.
pub(crate) struct Drawn {
    pub text: String,
    pub percent: u32,
}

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

impl Canvas<'_> {
    /// Draws text in `area`, wrapped, and smaller if that is not enough.
    pub fn text(&mut self, text: &str, area: Rect, lettering: Lettering) {
        self.styled_text(text, &[], area, lettering);
    }

    pub fn styled_text(&mut self, text: &str, spans: &[Span], area: Rect, lettering: Lettering) {
        const SHRINK: f32 = 0.92;
        const MOST_SHRINKS: usize = 10;
        let (screen, scale) = (self.to_screen * area, self.to_screen.scaling);
        let mut size = lettering.size * scale;
        let mut galley = self.lay_out((text, spans), size, screen.width(), &lettering);
        for _ in 0..MOST_SHRINKS {
            // A single line may overhang a little: its box includes room above and below its letters.
            let room = screen.height() * if galley.rows.len() == 1 { 1.3 } else { 1.0 };
            if galley.size().y <= room {
                break;
            }
            size *= SHRINK;
            galley = self.lay_out((text, spans), size, screen.width(), &lettering);
        }
        if let Some(proof) = &mut self.proof {
            let percent = (100.0 * size / (lettering.size * scale)).round() as u32;
            return proof.push(Drawn { text: text.to_owned(), percent });
        }
        if galley.rows.len() > 1 && lettering.align.x() == Align::Center && !text.contains('\n') {
            // Lines of a like length, so that no last word or character stands alone.
            let even = galley.rows.iter().map(|row| row.rect().width()).sum::<f32>()
                / galley.rows.len() as f32;
            let balanced = self.lay_out(
                (text, spans),
                size,
                (even + size * 2.5).min(screen.width()),
                &lettering,
            );
            galley = if balanced.rows.len() == galley.rows.len() { balanced } else { galley };
        }
        let place = lettering.align.align_size_within_rect(galley.size(), screen).min
            - galley.rect.min.to_vec2();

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
            let hidden = Some(Color32::TRANSPARENT);
            let all = [Span::default()].into_iter().chain(spans.iter().copied());
            let stressed = Vec::from_iter(
                all.map(|it| if it.is_bold { it } else { Span { color: hidden, ..it } }),
            );
            let again =
                self.lay_out((text, &stressed), size, galley.job.wrap.max_width, &lettering);
            let pixel = 1.0 / self.painter.pixels_per_point();
            self.painter.galley(
                place + vec2((size / 22.0).max(pixel), 0.0),
                again,
                lettering.color,
            );
        }
    }

    fn lay_out(
        &self,
        (text, spans): (&str, &[Span]),
        size: f32,
        width: f32,
        lettering: &Lettering,
    ) -> Arc<Galley> {
        // Whole sizes keep the font atlas small while the window is resized.
        let font = FontId::new(size.round().clamp(1.0, 400.0), self.font.clone());
        let hidden = text.char_indices().nth(lettering.shown).map_or(text.len(), |(at, _)| at);
        let mut cuts =
            Vec::from_iter(spans.iter().map(|span| span.start).chain([0, hidden, text.len()]));
        cuts.sort_unstable();
        cuts.dedup();
        let mut job = LayoutJob::default();
        for part in cuts.windows(2) {
            let own = spans.iter().rfind(|span| span.start <= part[0]).and_then(|span| span.color);
            let color = if part[0] < hidden {
                own.unwrap_or(lettering.color)
            } else {
                Color32::TRANSPARENT
            };
            job.append(&text[part[0]..part[1]], 0.0, TextFormat::simple(font.clone(), color));
        }
        (job.wrap.max_width, job.halign) = (width, lettering.align.x());
        self.painter.layout_job(job)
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
