//! The box that a page's words are written in, letter by letter.

use egui::{Align2, Rect, Vec2, vec2};
use rorocube_schemas::model::{CharacterId, Theme};
use rorocube_story::Page;

use super::actors::{between, speaker};
use crate::{
    context::FrameContext,
    paint::{Lettering, rect},
    speech::Speech,
};

/// The seconds that a line takes to be written out.
pub(super) fn writing_time(context: &FrameContext, speech: &Speech) -> f32 {
    let theme = context.theme;
    let letters = speech.words.chars().count() as f32 * theme.timing.letter_ms.seconds();
    match context.canvas.calm || letters == 0.0 {
        true => 0.0,
        false => letters + speech.pauses.len() as f32 * theme.screens.story.pause_ms.seconds(),
    }
}

/// The characters that are out after this many seconds of writing.
fn letters(theme: &Theme, speech: &Speech, age: f32) -> usize {
    let (letter, pause) =
        (theme.timing.letter_ms.seconds(), theme.screens.story.pause_ms.seconds());
    let writing = speech
        .pauses
        .iter()
        .fold(age, |age, before| age - (age - *before as f32 * letter).clamp(0.0, pause));
    (writing / letter) as usize
}

/// `age` is the seconds since the page opened, or none for one that has been read.
pub(super) fn ui(
    context: &mut FrameContext,
    page: &Page,
    player: &CharacterId,
    speech: &Speech,
    age: Option<f32>,
) {
    let (theme, layout, wing) = (context.theme, &context.theme.layout.dialogue, speaker(page));
    let (panel, ink, align) = match wing {
        Some(_) => (&theme.pictures.panel, theme.palette.ink, Align2::LEFT_TOP),
        None => (&theme.pictures.dark_panel, theme.palette.paper, Align2::CENTER_CENTER),
    };
    context.canvas.panel(panel, rect(layout.text_box));
    let character =
        page.beat.actor().and_then(|who| context.content.characters.get(&who.resolve(player)));
    if let Some((wing, character)) = wing.zip(character) {
        context.name_plate(character, between(layout.left_name, layout.right_name, wing));
    }
    let writing = age.filter(|age| *age < writing_time(context, speech));
    let lettering = Lettering::new(theme.text.body * theme.text_scales.dialogue, ink)
        .aligned(align)
        .up_to(writing.map_or(usize::MAX, |age| letters(theme, speech, age)));
    context.canvas.styled_text(
        &speech.words,
        &speech.spans(wing.is_none()),
        rect(layout.text),
        lettering,
    );
    if age.is_some() && writing.is_none() {
        let size = theme.layout.row * 0.7;
        let marker = Rect::from_center_size(
            rect(layout.text_box).right_bottom() - vec2(size, size),
            Vec2::splat(size),
        );
        context.canvas.sprite(&theme.pictures.next, marker, context.canvas.look());
    }
}
