//! A stage's goals, each as a sentence, or as a picture and a count.

use egui::{Align2, Rect, Vec2, vec2};
use rorocube_schemas::model::{Color, CubeId, Goal, Jewel, Rgba, Setup, SpriteId, Token, Word};
use rorocube_sim::{Standing, kinds::Progress};

use super::hud::gauge_ui;
use crate::{
    board::{Figure, kinds::emblem},
    context::FrameContext,
    paint::{Lettering, color},
    words::minutes,
};

pub(super) fn sentence(context: &FrameContext, goal: &Goal) -> String {
    let joined = |parts: &[Goal], word| {
        let sentences = parts.iter().map(|part| sentence(context, part));
        let join = |a: String, b: String| filled(context.word(word), &[("{a}", &a), ("{b}", &b)]);
        sentences.reduce(join).unwrap_or_default()
    };
    let (word, figure) = match *goal {
        Goal::Score(points) => (Word::TaskScore, points.to_string()),
        Goal::Chain(cells) => (Word::TaskChain, cells.to_string()),
        Goal::Combo(steps) => (Word::TaskCombo, steps.to_string()),
        Goal::Bursts(1) => (Word::TaskOneBurst, String::new()),
        Goal::Bursts(count) => (Word::TaskBursts, count.to_string()),
        Goal::Level(level) => (Word::TaskLevel, level.to_string()),
        Goal::Survive(time) => (Word::TaskSurvive, minutes(time.0)),
        Goal::EmptyBoard => (Word::TaskEmpty, String::new()),
        Goal::ClearColor(_, count) | Goal::ClearKind(_, count) => {
            (Word::TaskClear, count.to_string())
        }
        Goal::ClearMarked => (Word::TaskMarked, String::new()),
        Goal::Deliver(_, count) => (Word::TaskDeliver, count.to_string()),
        Goal::RidOf(_) => (Word::TaskRid, String::new()),
        Goal::OnBoard(_, count) => (Word::TaskOnBoard, count.to_string()),
        Goal::WithinTurns(turns) => (Word::TaskTurns, turns.to_string()),
        Goal::All(ref parts) => return joined(parts, Word::TaskAnd),
        Goal::Any(ref parts) => return joined(parts, Word::TaskOr),
    };
    let name = match *goal {
        Goal::ClearColor(color, _) => context.word(color_word(color)),
        _ => goal.kind().map_or("", |kind| kind_name(context, kind)),
    };
    filled(context.word(word), &[("{n}", &figure), ("{name}", name)])
}

/// A line with its placeholders filled. They are filled in one pass, since a value may hold braces of its own.
fn filled(line: &str, values: &[(&str, &str)]) -> String {
    let Some(((name, value), rest)) = values.split_first() else { return line.to_owned() };
    line.split(name).map(|part| filled(part, rest)).collect::<Vec<_>>().join(value)
}

fn color_word(color: Color) -> Word {
    use Word::*;
    [ColorRed, ColorYellow, ColorBlue, ColorOrange, ColorPurple, ColorGreen][color as usize]
}

/// A replay may have a kind that the game no longer has, and so no name for.
fn kind_name<'a>(context: &FrameContext<'a>, kind: CubeId) -> &'a str {
    context.content.cubes.get(&kind).map_or("?", |kind| context.line(&kind.name))
}

/// Whether these goals take more than one figure to show.
pub(super) fn needs_a_list(goals: &[Goal]) -> bool {
    goals.len() > 1 || !goals.iter().all(Goal::is_simple)
}

/// A stage's goals as they are listed during play, with each of an `All` by itself. A limit on turns is left out if
/// it has a readout of its own.
pub(super) fn listed(goals: &[Goal], shows_turns: bool) -> Vec<Goal> {
    let spread = |goal: &Goal| match goal {
        Goal::All(parts) => listed(parts, shows_turns),
        Goal::WithinTurns(_) if shows_turns => Vec::new(),
        _ => vec![goal.clone()],
    };
    goals.iter().flat_map(spread).collect()
}

/// The goals that are on show now. If there are more than `rows`, they take turns.
pub(super) fn page<'a, T>(context: &FrameContext, goals: &'a [T], rows: usize) -> &'a [T] {
    let turn = (context.canvas.time / context.theme.hud.goal_page_ms.seconds()) as usize;
    let mut pages = goals.chunks(rows.max(1));
    pages.nth(turn % pages.len().max(1)).unwrap_or_default()
}

/// Each goal over a gauge of how much of it is reached. `pieces` are a skin's pictures of plain pieces.
pub(super) fn list_ui(
    context: &mut FrameContext,
    area: Rect,
    (goals, progress, pieces): (&[Goal], &Progress, &[SpriteId]),
    (size, ink, fill): (f32, Rgba, Rgba),
) {
    let pitch = size * context.theme.hud.goal_row_height;
    let rows = ((area.height() / pitch) as usize).clamp(1, goals.len().max(1));
    let height = area.height() / rows as f32;
    for (index, goal) in page(context, goals, rows).iter().enumerate() {
        let top = area.min + vec2(0.0, height * index as f32);
        let mut row = Rect::from_min_size(top, vec2(area.width(), height - size / 6.0));
        let (reached, needed) = match *goal {
            Goal::WithinTurns(turns) => {
                let left = progress.counts.turns_left(std::slice::from_ref(goal));
                (left.unwrap_or_default().into(), turns.into())
            }
            _ => progress.progress(goal),
        };
        let side = row.height().min(pitch * 1.25).min(row.width() / 2.5);
        let is_pictured = picture_ui(
            context,
            goal,
            pieces,
            Rect::from_center_size(row.left_center() + vec2(side / 2.0, 0.0), Vec2::splat(side)),
        );
        if is_pictured {
            row = Rect::from_x_y_ranges(
                row.left() + side + size / 3.0..=row.right(),
                row.center().y - side / 2.0..=row.center().y + side / 2.0,
            );
        }
        let text = match goal {
            Goal::WithinTurns(_) => format!("{} {reached}", context.word(Word::TurnsLeft)),
            Goal::RidOf(_) if is_pictured => {
                context.word(Word::CountLeft).replace("{n}", &(needed - reached).to_string())
            }
            _ if is_pictured => format!("{} / {needed}", reached.min(needed)),
            _ => sentence(context, goal),
        };
        let (words, track) = row.split_top_bottom_at_y(row.bottom() - size / 3.0);
        let lettering = Lettering::new(if is_pictured { size.max(side / 2.2) } else { size }, ink);
        context.canvas.text(&text, words, lettering.aligned(Align2::LEFT_CENTER));
        let share = if reached >= needed { 1.0 } else { reached as f32 / needed as f32 };
        gauge_ui(context, track, share, color(fill));
    }
}

/// Draws the cube or the mark that a goal is about, and tells whether there is one.
fn picture_ui(context: &mut FrameContext, goal: &Goal, pieces: &[SpriteId], area: Rect) -> bool {
    let (content, look) = (context.content, context.canvas.look());
    let token = match goal {
        Goal::ClearColor(color, _) => Some(Token::from(Jewel::from(*color))),
        Goal::ClearMarked => {
            context.canvas.stretch(&context.theme.board.marked, area, look);
            return true;
        }
        _ => goal.kind().and_then(|kind| emblem(content, kind)),
    };
    token
        .inspect(|it| Figure::still(*it, pieces, content).ui(&mut context.canvas, area, look))
        .is_some()
}

/// What a stage asks for and warns of, as far as a briefing has room, and then its time limit.
pub(super) fn briefing(context: &FrameContext, setup: &Setup, standing: &Standing) -> Vec<String> {
    let dangers = setup.objectives().map_or(&[][..], |it| it.lose_when).iter();
    let dangers = dangers
        .map(|goal| filled(context.word(Word::TaskAvoid), &[("{goal}", &sentence(context, goal))]));
    let all: Vec<_> = listed(setup.goals(), false)
        .iter()
        .map(|goal| sentence(context, goal))
        .chain(dangers)
        .collect();
    let limit = standing
        .seconds_left()
        .map(|left| context.word(Word::TaskClock).replace("{n}", &minutes(left)));
    page(context, &all, context.theme.hud.briefing_goals.into())
        .iter()
        .cloned()
        .chain(limit)
        .collect()
}

/// The same on a note, which is shown while the stage begins.
pub(super) fn briefing_ui(context: &mut FrameContext, setup: &Setup, standing: &Standing) {
    let (theme, lines) = (context.theme, briefing(context, setup, standing));
    let room = crate::paint::rect(theme.hud.briefing);
    let height = theme.text.body * theme.hud.goal_row_height * (lines.len() as f32 + 0.8);
    context.note(
        &lines.join("\n"),
        room.with_max_y(room.top() + height.min(room.height())),
        theme.text.body,
    );
}
