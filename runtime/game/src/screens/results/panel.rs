//! The panel of the results: the verdict, the goals, and each figure beside the best.

use egui::{Align, Align2, Color32, Rect, Vec2, vec2};
use rorocube_schemas::model::{Rgba, Stage, Word};
use rorocube_sim::Outcome;

use super::{Results, verdict};
use crate::{
    context::FrameContext,
    paint::{Lettering, color, rect},
    screens::{chooser::difficulty_name, goal_list::GoalList, stars},
    words::minutes,
};

/// The most goals that have a line each. Any more take turns.
const GOAL_LINES: usize = 2;

/// A figure's label, its value in this game, and the value to beat.
struct Figure(Word, String, Option<String>);

enum Part<'a> {
    Verdict,
    Goals(GoalList<'a>),
    /// Names the difficulty, and the column of values to beat.
    Headings(Word),
    Figure(Figure),
    Praise(Word),
    Stars,
}

impl Part<'_> {
    /// In rows.
    fn height(&self, stage: &Stage) -> f32 {
        match self {
            Self::Verdict => 1.25,
            Self::Goals(goals) => goals.len().min(GOAL_LINES) as f32,
            Self::Headings(_) => 0.55,
            Self::Figure(_) | Self::Praise(_) => 1.0,
            Self::Stars => stage.stars.len() as f32 * 0.65,
        }
    }
}

fn pill_ui(context: &mut FrameContext, row: Rect, text: &str, (size, fill): (f32, Rgba)) {
    context.canvas.fill(row, row.height() / 2.0, color(fill));
    let lettering = Lettering::new(size, context.theme.palette.ink);
    context.canvas.text(text, row.shrink2(vec2(row.height() / 3.0, 0.0)), lettering);
}

/// A row's places for a label, a value and the value to beat.
fn columns(context: &FrameContext, row: Rect) -> [Rect; 3] {
    let (label, values) =
        row.split_left_right_at_fraction(context.theme.screens.results_label_share.fraction());
    let (own, best) = values.split_left_right_at_fraction(0.6);
    [label, own, best.with_min_x(best.left() + context.theme.layout.gap)]
}

impl Results {
    fn figures(&self, context: &FrameContext, stage: &Stage) -> Vec<Figure> {
        let (id, entry) = (&self.journey.stage, &self.game.entry);
        let records = context
            .save
            .records(context.content, &self.mode)
            .filter(|_| self.journey.is_recorded());
        let time = Figure(
            Word::Time,
            minutes(entry.seconds),
            records.and_then(|it| it.best_time(id)).map(minutes),
        );
        if let Some(puzzle) = &stage.puzzle {
            let turns =
                Figure(Word::Turns, self.game.turns.to_string(), Some(puzzle.par.to_string()));
            return vec![turns, Figure(time.0, time.1, None)];
        }
        vec![
            Figure(
                Word::Score,
                entry.score.to_string(),
                records.and_then(|it| it.best.get(id)).map(u64::to_string),
            ),
            time,
            Figure(
                Word::LongestCombo,
                entry.combo.to_string(),
                records.and_then(|it| it.combos.get(id)).map(u32::to_string),
            ),
        ]
    }

    fn verdict_ui(&self, context: &mut FrameContext, row: Rect, stage: &Stage) {
        let (theme, word) = (context.theme, verdict(self.game.outcome, stage.opponent.is_some()));
        let (text, fill) = match self.game.outcome {
            Outcome::Won => (context.word(word).to_owned(), theme.palette.good),
            _ if stage.is_endless() => {
                (context.word(Word::GameOver).to_owned(), theme.palette.accent)
            }
            Outcome::Lost(_) if stage.opponent.is_some() => {
                (context.word(Word::Lost).to_owned(), theme.palette.danger)
            }
            _ if matches!(word, Word::Lost | Word::Draw) => {
                (context.word(word).to_owned(), theme.palette.danger)
            }
            _ => (
                context.filled(Word::Failed, &[("cause", context.word(word))]),
                theme.palette.danger,
            ),
        };
        pill_ui(context, row, &text, (theme.text.body * theme.text_scales.praise, fill));
    }

    pub(super) fn panel_ui(&self, context: &mut FrameContext) -> Option<()> {
        let (content, theme, panel) =
            (context.content, context.theme, rect(context.theme.layout.results.panel));
        context.canvas.panel(&theme.pictures.panel, panel);
        let linked = content.stages.get(&self.journey.stage)?.at_difficulty(&self.mode.difficulty);
        let (stage, goals) = (&*linked.stage, GoalList::of(linked.setup(self.mode.pace), false));
        let (to_beat, praise) = match &stage.puzzle {
            Some(puzzle) => {
                (Word::Par, (self.won() && self.game.turns <= puzzle.par).then_some(Word::OnPar))
            }
            None => (Word::Best, self.is_record.then_some(Word::Record)),
        };
        let figures = self.figures(context, stage);
        let has_best = figures.iter().any(|figure| figure.2.is_some());
        let parts = [Part::Verdict, Part::Goals(goals), Part::Headings(to_beat)].into_iter();
        let parts = parts
            .chain(figures.into_iter().map(Part::Figure))
            .chain(praise.map(Part::Praise))
            .chain([Part::Stars]);
        let parts: Vec<_> = parts.filter(|part| part.height(stage) > 0.0).collect();

        let (inside, gap) = (panel.shrink(theme.layout.gap * 3.0), theme.layout.gap * 0.75);
        let (rows, gaps) =
            (parts.iter().map(|it| it.height(stage)).sum::<f32>(), gap * (parts.len() - 1) as f32);
        let unit = ((inside.height() - gaps) / rows).min(theme.layout.row);
        let mut top = inside.center().y - (unit * rows + gaps) / 2.0;
        let small = |align| Lettering::new(theme.text.small, theme.palette.faint).aligned(align);
        for part in parts {
            let row = inside.with_min_y(top).with_max_y(top + unit * part.height(stage));
            let [label, own, best] = columns(context, row);
            top = row.bottom() + gap;
            match part {
                Part::Verdict => self.verdict_ui(context, row, stage),
                Part::Goals(goals) => {
                    let fill = if self.won() { theme.palette.good } else { theme.palette.danger };
                    goals.ui(
                        context,
                        row,
                        (&self.game.progress, &[]),
                        (theme.text.small, theme.palette.ink, fill),
                    );
                }
                Part::Headings(word) => {
                    let name = if stage.difficulties.is_empty() {
                        ""
                    } else {
                        difficulty_name(context, &self.mode.difficulty)
                    };
                    context.canvas.text(
                        name,
                        label.expand(gap / 2.0).translate(vec2(gap / 2.0, 0.0)),
                        small(Align2::LEFT_CENTER),
                    );
                    if has_best {
                        context.canvas.text(
                            context.word(word),
                            best.expand2(vec2(0.0, gap / 2.0)),
                            small(Align2::RIGHT_CENTER),
                        );
                    }
                }
                Part::Figure(Figure(word, value, to_beat)) => {
                    let lettering =
                        Lettering::new(theme.text.body * theme.text_scales.list, theme.palette.ink);
                    context.canvas.text(
                        context.word(word),
                        label,
                        lettering.aligned(Align2::LEFT_CENTER),
                    );
                    let tint = if matches!(word, Word::Score | Word::Turns) {
                        color(theme.palette.accent)
                    } else {
                        Color32::WHITE
                    };
                    let own = if has_best { own } else { own.union(best) };
                    context.canvas.digits(
                        &value,
                        own,
                        Align::Max,
                        context.canvas.look().tinted(tint),
                    );
                    context.canvas.text(
                        &to_beat.unwrap_or_default(),
                        best,
                        small(Align2::RIGHT_CENTER),
                    );
                }
                Part::Praise(word) => {
                    let size = (theme.text.body * theme.text_scales.praise).min(row.height() * 0.7);
                    pill_ui(context, row, context.word(word), (size, theme.palette.accent));
                    let medal = row.left_center() + vec2(row.height() * 0.7, 0.0);
                    context.canvas.sprite(
                        &theme.pictures.medal,
                        Rect::from_center_size(medal, Vec2::splat(row.height() * 1.2)),
                        context.canvas.look(),
                    );
                }
                Part::Stars => {
                    stars::list_ui(context, row, &stage.stars, &self.stars, theme.palette.ink)
                }
            }
        }
        Some(())
    }
}
