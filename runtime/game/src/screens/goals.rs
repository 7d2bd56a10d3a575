//! A stage's goals, each as a sentence.

use rorocube_schemas::model::{Color, CubeId, Goal, Setup, Word};
use rorocube_sim::Standing;

use crate::{context::FrameContext, words::minutes};

pub(super) fn sentence(context: &FrameContext, goal: &Goal) -> String {
    let joined = |parts: &[Goal], word| {
        let sentences = parts.iter().map(|part| sentence(context, part));
        let join = |a: String, b: String| context.filled(word, &[("a", &a), ("b", &b)]);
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
        Goal::Deliver(kind, count)
            if context.content.cube_kinds.get(kind).is_some_and(|it| it.escapes) =>
        {
            (Word::TaskEscape, count.to_string())
        }
        Goal::SetOff(_, count) => (Word::TaskSetOff, count.to_string()),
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
    context.filled(word, &[("n", &figure), ("name", name)])
}

fn color_word(color: Color) -> Word {
    use Word::*;
    [ColorRed, ColorYellow, ColorBlue, ColorOrange, ColorPurple, ColorGreen][color as usize]
}

/// A replay may have a kind that the game no longer has, and so no name for.
fn kind_name<'a>(context: &FrameContext<'a>, kind: CubeId) -> &'a str {
    context.content.cubes.get(&kind).map_or("?", |kind| context.line(&kind.name))
}

/// The goals that are on show now. If there are more than `rows`, they take turns.
pub(super) fn page<'a, T>(context: &FrameContext, goals: &'a [T], rows: usize) -> &'a [T] {
    let turn = (context.canvas.time / context.theme.hud.goal_page_ms.seconds()) as usize;
    let mut pages = goals.chunks(rows.max(1));
    pages.nth(turn % pages.len().max(1)).unwrap_or_default()
}

/// What a stage asks for and warns of, as far as a briefing has room, and then its time limit.
pub(super) fn briefing(context: &FrameContext, setup: &Setup, standing: &Standing) -> Vec<String> {
    let dangers = setup.objectives().map_or(&[][..], |it| it.lose_when).iter();
    let dangers =
        dangers.map(|goal| context.filled(Word::TaskAvoid, &[("goal", &sentence(context, goal))]));
    let goals = setup.goals().iter().flat_map(|goal| match goal {
        Goal::All(parts) => parts,
        _ => std::slice::from_ref(goal),
    });
    let all: Vec<_> = goals.map(|goal| sentence(context, goal)).chain(dangers).collect();
    let limit = standing
        .seconds_left()
        .map(|left| context.filled(Word::TaskClock, &[("n", &minutes(left))]));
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
