//! What is shown around the board.

use egui::{Align2, Rect, vec2};
use rorocube_schemas::model::{Control, Reading, Skin, Word};
use rorocube_sim::Ticks;

use super::{Session, SkinContext, SkinPresenter};
use crate::{
    context::FrameContext,
    paint::{Lettering, color, rect},
    screens::{goal_list::GoalList, hud},
    words::minutes,
};

impl SkinPresenter {
    pub(super) fn readouts_ui(
        &self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        session: &Session,
        is_hidden: bool,
    ) {
        let earned = if context.watching { 0 } else { session.play().score() };
        let (skin, best) = (skin_context.skin, session.best(context).max(earned));
        let has_lines = skin.readouts.iter().any(|it| it.shows.contains(&Reading::Lines));
        let adds_lines = self.aids.line_count && !has_lines && session.play().well().is_some();
        for readout in &skin.readouts {
            let mut room = rect(readout.area);
            if let Some(picture) = &readout.picture {
                context.canvas.panel(picture, room);
                room = padded(room, skin);
            }
            let mut shows = readout.shows.clone();
            if let Some(score) = shows.iter().position(|it| adds_lines && *it == Reading::Score) {
                shows.insert(score + 1, Reading::Lines);
            }
            let share = room.height() / shows.len() as f32;
            for (row, reading) in shows.iter().enumerate() {
                let area = Rect::from_min_size(
                    room.min + vec2(0.0, share * row as f32),
                    vec2(room.width(), share),
                );
                self.reading_ui(
                    context,
                    skin_context,
                    session,
                    (*reading, area),
                    (best, is_hidden),
                );
            }
        }
    }

    fn reading_ui(
        &self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        session: &Session,
        (reading, area): (Reading, Rect),
        (best, is_hidden): (u64, bool),
    ) {
        let (skin, play) = (skin_context.skin, session.play());
        let (standing, mut ink) = (play.progress(), skin.accent);
        // A limit on swaps takes the clock's readout, if there is no clock.
        let has_clock_readout = skin.readouts.iter().any(|it| it.shows.contains(&Reading::Time));
        let turns_left = standing
            .counts
            .turns_left(play.setup().goals())
            .filter(|_| has_clock_readout && standing.clock_left.is_none());
        let goals = GoalList::of(play.setup(), turns_left.is_some());
        let (top, mut rest) = area.split_top_bottom_at_y(area.top() + skin.text * 1.25);
        let named =
            |context: &FrameContext, word, figure: String| (context.word(word).to_owned(), figure);
        let (label, figure) = match reading {
            Reading::Score => named(context, Word::Score, standing.tally.score.to_string()),
            Reading::Lines => {
                let width = self.board.size(play).map_or(1, |size| size.width.into());
                named(context, Word::Lines, (standing.tally.cells / width).to_string())
            }
            Reading::Best => named(context, Word::Best, best.to_string()),
            Reading::Level => {
                named(context, Word::Level, hud::stage_number(skin_context.stage, &standing).1)
            }
            Reading::Time if let Some(left) = turns_left => {
                named(context, Word::TurnsLeft, left.to_string())
            }
            Reading::Time => {
                let left = standing.seconds_left();
                if left.is_some_and(|left| left <= context.theme.moods.hurry_s.0) {
                    ink = context.theme.palette.danger;
                }
                named(
                    context,
                    Word::Time,
                    minutes(left.unwrap_or(standing.played.0 / Ticks::PER_SECOND)),
                )
            }
            Reading::Goal if goals.is_needed() => {
                let size = skin.text * context.theme.skins.text.readout_item;
                let look = (size, skin.ink, skin.accent);
                return goals.ui(context, area, (&standing, &skin_context.scene.pieces), look);
            }
            Reading::Goal => {
                let aim = hud::aim(context, goals.first(), &standing, best);
                let track;
                (rest, track) = rest.split_top_bottom_at_y(rest.bottom() - skin.text * 0.5);
                hud::gauge_ui(context, track, aim.share, color(skin.accent));
                (aim.label, aim.figure.unwrap_or_default().to_string())
            }
            Reading::NextPiece => {
                if !is_hidden {
                    self.board.reading_ui(
                        context,
                        skin_context,
                        (play, &self.effects),
                        reading,
                        rest,
                    );
                }
                named(context, Word::Next, String::new())
            }
            Reading::Items => {
                self.board.reading_ui(context, skin_context, (play, &self.effects), reading, rest);
                named(context, Word::Items, String::new())
            }
            Reading::Keys => {
                keys_ui(context, skin_context, self.board.moves(context, play), rest);
                named(context, Word::Keys, String::new())
            }
        };
        context.canvas.text(
            &label,
            top,
            Lettering::new(skin.text, skin.ink).aligned(Align2::LEFT_CENTER),
        );
        if !figure.is_empty() {
            // A long figure is drawn smaller, since it cannot be broken.
            let size = (skin.text * context.theme.skins.text.readout_figure)
                .min(rest.height() * 0.95)
                .min(rest.width() * 1.6 / figure.len() as f32);
            let line = rest.with_max_y(rest.bottom().min(rest.top() + size * 1.3));
            context.canvas.text(
                &figure,
                line,
                Lettering::new(size, ink).aligned(Align2::RIGHT_CENTER),
            );
        }
    }
}

/// The room inside a readout's picture.
pub(super) fn padded(area: Rect, skin: &Skin) -> Rect {
    area.shrink2(vec2(skin.text * 0.9, skin.text * 0.65))
}

/// Rows down `area`, each as high as `height` if there is room.
pub(super) fn lines(area: Rect, count: usize, height: f32) -> impl Iterator<Item = Rect> {
    let height = height.min(area.height() / count.max(1) as f32);
    (0..count).map(move |row| {
        Rect::from_min_size(area.min + vec2(0.0, height * row as f32), vec2(area.width(), height))
    })
}

fn keys_ui(
    context: &mut FrameContext,
    SkinContext { skin, .. }: SkinContext,
    moves: Vec<(Control, &str)>,
    area: Rect,
) {
    let (scales, layout) = (&context.theme.skins.text, &context.theme.skins.layout);
    let row_height = skin.text * layout.key_row_height;
    for (row, (control, name)) in lines(area, moves.len(), row_height).zip(moves) {
        let (key, words) = row.split_left_right_at_fraction(layout.key_share.fraction());
        let lettering =
            |ink| Lettering::new(skin.text * scales.caption, ink).aligned(Align2::LEFT_CENTER);
        context.canvas.text(&context.control_label(control), key, lettering(skin.accent));
        context.canvas.text(name, words, lettering(skin.ink));
    }
}
