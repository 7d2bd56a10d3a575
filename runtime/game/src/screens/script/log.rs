//! The log of what has been said and chosen.

use egui::{Align2, Rect, TouchPhase, Vec2, vec2};
use rorocube_schemas::model::{Control, Word};

use crate::{
    ScreenInfo,
    context::FrameContext,
    paint::{Lettering, color},
    screens::{Go, Screen, named},
    speech::Logged,
};

/// An entry has room for a name, and this many lines of words.
const LINES: f32 = 3.0;

#[derive(Default)]
pub(super) struct Log {
    /// How many entries lie below the last that is in view.
    back: usize,
    /// What the wheel has scrolled, in entries, until it comes to a whole one.
    wheel: f32,
}

impl Screen for Log {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, inside) = (context.theme, context.sheet(context.word(Word::Log)));
        let line = theme.text.small * theme.hud.goal_row_height;
        let shown = ((inside.height() / (line * (LINES + 1.0))) as usize).max(1);
        let (pitch, count) = (inside.height() / shown as f32, context.said.log.len());

        self.wheel += context.ui.input(|input| input.smooth_scroll_delta.y) / pitch;
        let swipes = context.pointers.changes.iter().filter(|it| it.phase == TouchPhase::End);
        self.wheel += swipes
            .map(|it| (it.moved().y / context.canvas.to_screen.scaling / pitch).round())
            .sum::<f32>();
        let mut steps = context.steps(Control::Down, Control::Up) + self.wheel as isize;
        self.wheel = self.wheel.fract();
        let ends = [
            (self.back + shown < count, inside.center_top(), -1.0),
            (self.back > 0, inside.center_bottom(), 1.0),
        ];
        for (_, edge, way) in ends.into_iter().filter(|end| end.0) {
            let size = theme.layout.row * 0.6;
            let area =
                Rect::from_center_size(edge + vec2(0.0, way * size * 0.4), Vec2::splat(size));
            context.canvas.sprite(
                &theme.pictures.arrow,
                area,
                context.canvas.look().turned(90.0 * way),
            );
            let reach =
                Rect::from_center_size(area.center(), vec2(size * 3.0, context.tappable(size)));
            if context.pointer_response(reach, context.word(Word::Continue)).clicked {
                steps -= way as isize * shown as isize;
            }
        }
        self.back = self.back.saturating_add_signed(steps).min(count.saturating_sub(shown));

        let entries =
            context.said.log.iter().skip(count.saturating_sub(shown + self.back)).take(shown);
        for (row, Logged { speaker, words, is_choice }) in entries.enumerate() {
            let area = Rect::from_min_size(
                inside.min + vec2(0.0, pitch * row as f32),
                vec2(inside.width(), pitch - theme.layout.gap),
            );
            let speaker = speaker.as_ref().and_then(|id| context.content.characters.get(id));
            let (name, rest) =
                area.split_top_bottom_at_y(area.top() + if speaker.is_some() { line } else { 0.0 });
            let lettering = |ink, align| {
                Lettering::new(theme.text.small * theme.text_scales.remark, ink).aligned(align)
            };
            if *is_choice {
                let chip = area.shrink2(vec2(line, pitch / 5.0));
                context.canvas.fill(chip, line / 2.0, color(theme.palette.accent));
                context.canvas.text(
                    words,
                    chip.shrink(theme.layout.gap),
                    lettering(theme.palette.ink, Align2::CENTER_CENTER),
                );
            } else if let Some(speaker) = speaker {
                context.canvas.text(
                    context.line(&speaker.name),
                    name,
                    lettering(speaker.color, Align2::LEFT_TOP),
                );
                context.canvas.text(words, rest, lettering(theme.palette.ink, Align2::LEFT_TOP));
            } else {
                context.canvas.text(
                    words,
                    rest,
                    lettering(theme.palette.faint, Align2::CENTER_CENTER),
                );
            }
        }
        (context.leaves() || context.confirmed()).then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("log")
    }

    fn fades(&self) -> bool {
        false
    }
}
