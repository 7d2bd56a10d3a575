//! A stage's goals during play, each over a gauge: as a picture and a count where it has one, or else as a sentence.

use egui::{Align2, Rect, Vec2, vec2};
use rorocube_schemas::model::{Goal, Jewel, Rgba, Setup, SpriteId, Token, Word};
use rorocube_sim::kinds::Progress;

use super::{
    goals::{page, sentence},
    hud::gauge_ui,
};
use crate::{
    board::{Figure, kinds::emblem},
    context::FrameContext,
    paint::{Lettering, color},
};

/// The most that a goal's picture grows to, in rows of text.
const LARGEST_PICTURE: f32 = 2.4;

/// The least width of a column of goals, in heights of its text.
const NARROWEST_COLUMN: f32 = 8.0;

/// What a line of the list is to the player.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Needed,
    /// It will do in place of the line before.
    Alternative,
    /// It loses the stage.
    Danger,
}

/// The lines of a stage's list.
#[derive(Default)]
pub(super) struct GoalList<'a>(Vec<(&'a Goal, Role)>);

impl<'a> GoalList<'a> {
    /// A limit on turns is left out if it has a readout of its own.
    pub fn of(setup: &'a Setup, shows_turns: bool) -> Self {
        let mut list = Self::default();
        setup.goals().iter().for_each(|goal| list.add(goal, shows_turns));
        let dangers = setup.objectives().map_or(&[][..], |it| it.lose_when);
        list.0.extend(dangers.iter().map(|goal| (goal, Role::Danger)));
        list
    }

    fn add(&mut self, goal: &'a Goal, shows_turns: bool) {
        let role = |index| if index == 0 { Role::Needed } else { Role::Alternative };
        match goal {
            Goal::All(parts) => parts.iter().for_each(|part| self.add(part, shows_turns)),
            Goal::Any(parts) => self.0.extend(parts.iter().zip((0..).map(role))),
            Goal::WithinTurns(_) if shows_turns => {}
            _ => self.0.push((goal, Role::Needed)),
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it takes more than one figure to show.
    pub fn is_needed(&self) -> bool {
        self.len() > 1
            || self.0.iter().any(|(goal, role)| !goal.is_simple() || *role == Role::Danger)
    }

    pub fn first(&self) -> Option<&'a Goal> {
        self.0.first().map(|(goal, _)| *goal)
    }

    /// `pieces` are a skin's pictures of plain pieces.
    pub fn ui(
        &self,
        context: &mut FrameContext,
        area: Rect,
        (progress, pieces): (&Progress, &[SpriteId]),
        (size, ink, fill): (f32, Rgba, Rgba),
    ) {
        let (pitch, danger) =
            (size * context.theme.hud.goal_row_height, context.theme.palette.danger);
        let rows = ((area.height() / pitch) as usize).clamp(1, self.len().max(1));
        // Lines that do not fit under each other go side by side, before any has to wait its turn.
        let columns = ((area.width() / (size * NARROWEST_COLUMN)) as usize)
            .clamp(1, self.len().div_ceil(rows).max(1));
        let step = vec2(area.width() + size, area.height()) / vec2(columns as f32, rows as f32);
        for (index, &(goal, role)) in page(context, &self.0, rows * columns).iter().enumerate() {
            let corner = area.min + step * vec2((index % columns) as f32, (index / columns) as f32);
            let mut row = Rect::from_min_size(corner, step - vec2(size, size / 6.0));
            let (reached, needed) = match *goal {
                Goal::WithinTurns(turns) => {
                    let left = progress.counts.turns_left(std::slice::from_ref(goal));
                    (left.unwrap_or_default().into(), turns.into())
                }
                _ => progress.progress(goal),
            };
            let (picture, beside) = split(row, pitch);
            let is_pictured = picture_ui(context, goal, pieces, picture);
            if is_pictured {
                row = beside;
            }
            let text = match goal {
                Goal::WithinTurns(_) => format!("{} {reached}", context.word(Word::TurnsLeft)),
                Goal::RidOf(_) if is_pictured => {
                    context.filled(Word::CountLeft, &[("n", &(needed - reached).to_string())])
                }
                _ if is_pictured => format!("{}/{needed}", reached.min(needed)),
                _ => sentence(context, goal),
            };
            let text = match role {
                Role::Needed => text,
                Role::Alternative => context.filled(Word::CountOr, &[("goal", &text)]),
                Role::Danger => context.filled(Word::TaskAvoid, &[("goal", &text)]),
            };
            let (words, track) = row.split_top_bottom_at_y(row.bottom() - size / 3.0);
            // A count is as large as its box allows, so that it never has to be broken.
            let fitting =
                (words.width() / text.chars().count() as f32 * 1.3).min(words.height() * 0.8);
            let own =
                if is_pictured { size.max(picture.height() / 2.2).min(fitting) } else { size };
            let is_under = is_pictured && picture.right() > words.left();
            let align = if is_under { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
            context.canvas.text(&text, words, Lettering::new(own, ink).aligned(align));
            let share = if reached >= needed { 1.0 } else { reached as f32 / needed as f32 };
            gauge_ui(
                context,
                track,
                share,
                color(if role == Role::Danger { danger } else { fill }),
            );
        }
    }
}

/// The place of a goal's picture in a row, and that of its count and gauge: beside it, or in an upright row under it.
fn split(row: Rect, pitch: f32) -> (Rect, Rect) {
    if row.height() >= row.width() * 0.9 {
        let side = (row.height() * 0.6).min(row.width()).min(pitch * LARGEST_PICTURE);
        let both = Rect::from_center_size(row.center(), vec2(row.width(), side / 0.6));
        let (above, below) = both.split_top_bottom_at_y(both.top() + side);
        return (Rect::from_center_size(above.center(), Vec2::splat(side)), below);
    }
    let side = row.height().min(pitch * LARGEST_PICTURE).min(row.width() / 3.0);
    let picture = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(side), row);
    let beside = row.with_min_x(picture.right() + side / 6.0);
    (picture, beside.shrink2(vec2(0.0, (row.height() - side.max(pitch)).max(0.0) / 2.0)))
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
