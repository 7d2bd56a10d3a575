//! What barks and prompts look like, on the theme's canvas over any family's board.

use egui::{Align2, Rect, StrokeKind, TouchPhase, Vec2, vec2};
use rorocube_schemas::model::{Actor, CharacterId, Pose, Task, Text};

use super::{
    Presenter, Session,
    moments::{Waiting, reaction},
};
use crate::{
    context::FrameContext,
    paint::{Lettering, color, rect},
    speech::Speech,
};

pub(super) fn ui<P: Presenter>(
    context: &mut FrameContext,
    presenter: &P,
    session: &mut Session<P::Family>,
) {
    bark_ui(context, presenter, session);
    prompt_ui(context, presenter, session);
}

fn said<F: rorocube_sim::Family>(
    context: &FrameContext,
    session: &Session<F>,
    (who, text): (Option<&Actor>, &Text),
) -> (Option<CharacterId>, Speech) {
    let journey = &session.journey;
    (
        who.map(|who| who.resolve(&journey.player)),
        context.speech(text, &journey.setting(), session.play().score()),
    )
}

fn bark_ui<P: Presenter>(
    context: &mut FrameContext,
    presenter: &P,
    session: &mut Session<P::Family>,
) -> Option<()> {
    let (theme, id) = (context.theme, session.moments.barks.front()?);
    let line = reaction(context.content, &session.journey, id).and_then(|it| it.line());
    let mut life = 0.0;
    if let Some((_, who, text)) = line {
        let (who, speech) = said(context, session, (who, text));
        let (area, is_own) = presenter
            .bubble(theme, session, who.as_ref())
            .unwrap_or((rect(theme.screens.story.bark), false));
        context.canvas.panel(&theme.pictures.bubble, area);
        let inside = area.shrink2(vec2(theme.layout.gap * 1.5, theme.layout.gap));
        let lettering = Lettering::new(theme.text.small, theme.palette.ink);
        words_ui(
            context,
            (who.as_ref().filter(|_| !is_own), Pose::Happy),
            &speech,
            inside,
            lettering,
        );
        life = theme.timing.bubble_ms.seconds()
            + speech.words.chars().count() as f32 * theme.screens.story.auto_letter_ms.seconds();
    }
    let moments = &mut session.moments;
    // What is said of a result does not wait behind what was said in play.
    if !moments.lingers
        && (moments.bark_age >= life || session.over.is_some() && moments.barks.len() > 1)
    {
        moments.bark_age = 0.0;
        moments.barks.pop_front();
    }
    Some(())
}

fn prompt_ui<P: Presenter>(
    context: &mut FrameContext,
    presenter: &P,
    session: &mut Session<P::Family>,
) -> Option<()> {
    let (theme, style, waiting) =
        (context.theme, &context.theme.screens.story, session.moments.waiting);
    let prompt = session
        .moments
        .prompt(context.content, &session.journey)
        .filter(|_| waiting != Waiting::ForTheBoard)?;
    let (is_done, cells) = (matches!(waiting, Waiting::Done(_)), prompt.cells.iter());
    let cells = Vec::from_iter(cells.filter_map(|cell| presenter.cell_area(*cell)));
    let pulse =
        if context.canvas.calm { 1.0 } else { 0.75 + 0.25 * (context.canvas.time * 6.0).sin() };
    for area in cells.iter().filter(|_| !is_done) {
        let area = context.canvas.to_screen * *area;
        for (width, ink) in [
            (7.0, color(theme.palette.ink)),
            (12.0, color(theme.palette.paper).gamma_multiply(pulse)),
        ] {
            context.canvas.painter.rect_stroke(
                area.shrink(area.width() / 16.0),
                area.width() / 5.0,
                (area.width() / width, ink),
                StrokeKind::Middle,
            );
        }
    }
    if let (Task::TurnAt(turn), false) = (prompt.wait_for, is_done) {
        presenter.mark_turn(context, session, turn);
    }

    let covered = |area| cells.iter().filter(|cell| rect(area).intersects(**cell)).count();
    let area = rect(if covered(style.low_prompt) < covered(style.prompt) {
        style.low_prompt
    } else {
        style.prompt
    });
    let (who, speech) = said(context, session, (prompt.who.as_ref(), &prompt.text));
    context.canvas.panel(&theme.pictures.panel, area);
    let lettering =
        Lettering::new(theme.text.body * theme.text_scales.help_text, theme.palette.ink)
            .aligned(Align2::LEFT_CENTER);
    let pose = if is_done { Pose::Excited } else { Pose::Idle };
    words_ui(
        context,
        (who.as_ref(), pose),
        &speech,
        area.shrink(theme.layout.gap * 2.2),
        lettering,
    );

    let size = theme.layout.row * 0.7;
    let corner =
        Rect::from_center_size(area.right_bottom() - Vec2::splat(size * 0.6), Vec2::splat(size));
    if prompt.wait_for == Task::Read {
        context.canvas.sprite(&theme.pictures.next, corner, context.canvas.look());
        let is_tapped = context.contacts().iter().any(|contact| contact.phase == TouchPhase::End);
        if !is_done
            && (context.pointer_response(area, &speech.words).clicked
                || is_tapped
                || context.confirmed())
        {
            session.moments.waiting = Waiting::Done(0.0);
            context.play(&theme.sounds.page);
        }
    } else if is_done {
        context.canvas.sprite(
            &theme.pictures.star,
            corner.expand(size / 4.0),
            context.canvas.look(),
        );
    }
    Some(())
}

/// A line, beside its speaker's head if it has one.
fn words_ui(
    context: &mut FrameContext,
    (who, pose): (Option<&CharacterId>, Pose),
    speech: &Speech,
    mut area: Rect,
    lettering: Lettering,
) {
    if let Some(character) = who.and_then(|id| context.content.characters.get(id)) {
        let side = area.height().min(area.width() / 4.0);
        let head =
            Rect::from_center_size(area.left_center() + vec2(side / 2.0, 0.0), Vec2::splat(side));
        context.head_ui(&character.poses[pose], head, context.canvas.look());
        area.min.x = head.right() + context.theme.layout.gap;
    }
    context.canvas.styled_text(&speech.words, &speech.spans(false), area, lettering);
}
