//! The figures around the boards during play.

use egui::{Align, Align2, Color32, Rect, Vec2, pos2, vec2};
use rorocube_schemas::model::{Control, Goal, Stage, Word};
use rorocube_sim::{Standing, Ticks, kinds::Progress};

use super::{goal_list::GoalList, seat::Seat};
use crate::{
    board::{Well, kinds::badge_ui, motion},
    context::FrameContext,
    paint::{Lettering, Look, color, ease},
    widgets::columns,
    words::minutes,
};

/// A dark panel with a label along its top. Gives the room under the label.
fn labelled_ui(context: &mut FrameContext, area: Rect, label: &str) -> Rect {
    let theme = context.theme;
    context.canvas.panel(&theme.pictures.dark_panel, area);
    let inside = area.shrink2(vec2(theme.layout.gap * 1.75, theme.layout.gap * 0.8));
    let size = theme.text.small.min(inside.height() * 0.28);
    // An upright panel is too narrow for a label of several words, unless that can wrap.
    let lines = if area.height() > area.width() { 2.0 } else { 1.0 };
    let (top, rest) = inside.split_top_bottom_at_y(inside.top() + size * 1.15 * lines);
    context.canvas.text(
        label,
        top,
        Lettering::new(size, theme.palette.paper).aligned(Align2::LEFT_CENTER),
    );
    rest
}

pub(super) fn score_ui(context: &mut FrameContext, area: Rect, score: u64) {
    let room = labelled_ui(context, area, context.word(Word::Score));
    context.canvas.digits(
        &score.to_string(),
        room,
        Align::Max,
        context.canvas.look().tinted(color(context.theme.palette.accent)),
    );
}

/// The stage's number, or else the level, with the word for it.
pub(super) fn stage_number(stage: &Stage, state: &Standing) -> (Word, String) {
    if stage.number.is_empty() {
        (Word::Level, state.level.to_string())
    } else {
        (Word::Stage, stage.number.clone())
    }
}

/// A stage's number in the theme's digits, or in letters if it has any.
pub(super) fn number_ui(
    context: &mut FrameContext,
    number: &str,
    area: Rect,
    align: Align,
    look: Look,
) {
    if number.chars().all(|character| character.is_ascii_digit() || character == '-') {
        context.canvas.digits(number, area, align, look);
    } else {
        let lettering = context
            .shout(area.height() * 0.8)
            .aligned(Align2([align, Align::Center]))
            .posed(look.pose);
        context.canvas.text(number, area, lettering);
    }
}

pub(super) fn figure_ui(context: &mut FrameContext, area: Rect, word: Word, figure: &str) {
    let drawn = context.drawn(word);
    let mut room =
        labelled_ui(context, area, if drawn.is_some() { "" } else { context.word(word) });
    if let Some(drawn) = drawn {
        // The lettering is taller than a label. It stands beside the figure if there is room, or else over it.
        let gap = context.theme.layout.gap;
        let inside = room.with_min_y(area.top() + gap * 0.8);
        let place;
        (place, room) = match inside.aspect_ratio() > 3.0 {
            true => {
                let (left, right) =
                    inside.shrink2(vec2(0.0, gap / 2.0)).split_left_right_at_fraction(0.5);
                (left.shrink2(vec2(0.0, left.height() / 10.0)), right)
            }
            false => inside.split_top_bottom_at_fraction(0.46),
        };
        context.canvas.sprite_at(drawn, place, Align2::LEFT_CENTER, context.canvas.look());
    }
    number_ui(context, figure, room, Align::Max, context.canvas.look());
}

/// Says which side of a duel is the player's: on their character, and as it starts, over their board too.
pub(super) fn own_side_ui(
    context: &mut FrameContext,
    well: &Well,
    portrait: Rect,
    is_starting: bool,
) {
    let theme = context.theme;
    let on_board = is_starting.then(|| (well.inside.lerp_inside([0.5, 0.46]), theme.text.heading));
    let on_portrait = (
        portrait.center_top() + vec2(-portrait.width() * 0.24, theme.text.small * 0.6),
        theme.text.small,
    );
    for (center, size) in on_board.into_iter().chain([on_portrait]) {
        let tag = Rect::from_center_size(center, vec2(size * 3.0, size * 1.45));
        context.canvas.fill(tag.expand(size / 8.0), size, color(theme.palette.ink));
        context.canvas.fill(tag, size, color(theme.palette.accent));
        context.canvas.text(context.word(Word::You), tag, Lettering::new(size, theme.palette.ink));
    }
}

/// A star for each round that wins a match, lit if this player has won it.
pub(super) fn wins_ui(
    context: &mut FrameContext,
    area: Rect,
    side: usize,
    (won, needed): (u32, u32),
) {
    let room = labelled_ui(context, area, &context.player_name(side));
    for (round, place) in (0..).zip(columns(room, needed as usize, 0.0)) {
        let look = if round < won {
            context.canvas.look()
        } else {
            let opacity = context.theme.hud.unlit_star_opacity.fraction();
            Look { grey: true, ..context.canvas.look().faded(opacity) }
        };
        context.canvas.sprite(&context.theme.pictures.star, place, look);
    }
}

pub(super) fn clock_ui(context: &mut FrameContext, area: Rect, seat: &Seat, state: &Standing) {
    /// In a box that is less wide for its height, an icon or a gain of time would lie over the first digit.
    const FITS_AN_ICON: f32 = 3.0;
    let (theme, room) = (context.theme, labelled_ui(context, area, context.word(Word::Time)));
    let left = state.seconds_left();
    let mut look = context.canvas.look();
    if left.is_some_and(|left| left <= theme.moods.hurry_s.0) {
        let into_second = state.clock_left.map_or(0, |left| left.0 % Ticks::PER_SECOND) as f32
            / Ticks::PER_SECOND as f32;
        look = look.tinted(color(theme.palette.danger)).scaled(if context.canvas.calm {
            1.0
        } else {
            1.0 + theme.hud.hurry_pulse.fraction() * into_second.powi(4)
        });
    }
    context.canvas.digits(
        &minutes(left.unwrap_or(state.played.0 / Ticks::PER_SECOND)),
        room,
        Align::Max,
        look,
    );
    let corner = Align2::LEFT_CENTER
        .align_size_within_rect(vec2(room.width() * 0.4, room.height() * 0.85), room);
    let is_roomy = room.aspect_ratio() >= FITS_AN_ICON;
    if let Some((seconds, age)) = seat.extra_time {
        let beside_label = Rect::from_two_pos(room.center_top(), pos2(room.right(), area.top()));
        let (place, align) =
            if is_roomy { (corner, Align::Min) } else { (beside_label, Align::Max) };
        let pose = motion(
            &context.canvas,
            &theme.effects.zoom,
            age / theme.effects.zoom.length_ms.seconds(),
            room.height(),
        );
        context.canvas.digits(
            &format!("+{seconds}"),
            place,
            align,
            Look { pose, ..context.canvas.look().tinted(color(theme.palette.good)) },
        );
    } else if left.is_some() && is_roomy {
        context.canvas.sprite(
            &theme.pictures.clock,
            corner.with_max_x(corner.left() + corner.height()),
            context.canvas.look(),
        );
    }
}

/// A goal as it is shown.
pub(super) struct Aim {
    pub label: String,
    /// `None` where the label says it all.
    pub figure: Option<u64>,
    /// How much of the goal is reached, from 0 to 1.
    pub share: f32,
}

/// A stage's only goal; or the best score, where there is none.
pub(super) fn aim(context: &FrameContext, goal: Option<&Goal>, state: &Progress, best: u64) -> Aim {
    let word = match goal {
        None => Word::Best,
        Some(Goal::Score(_)) => Word::GoalScore,
        Some(Goal::Chain(_)) => Word::GoalChain,
        Some(Goal::Combo(_)) => Word::GoalCombo,
        Some(Goal::Bursts(_)) => Word::GoalBursts,
        Some(Goal::Level(_)) => Word::GoalLevel,
        Some(Goal::Survive(_)) => Word::GoalSurvive,
        Some(Goal::EmptyBoard) => Word::GoalEmpty,
        Some(goal) => {
            let (reached, needed) = state.progress(goal);
            let share = (reached as f32 / needed.max(1) as f32).min(1.0);
            return Aim { label: super::goals::sentence(context, goal), figure: None, share };
        }
    };
    let score = state.tally.score;
    let (reached, needed) = goal.map_or((score, best.max(score)), |goal| state.progress(goal));
    Aim {
        label: context.word(word).to_owned(),
        figure: Some(if word == Word::GoalEmpty { needed - reached } else { needed }),
        share: (reached as f32 / needed.max(1) as f32).min(1.0),
    }
}

/// A bar that is filled from the left.
pub(super) fn gauge_ui(context: &mut FrameContext, track: Rect, share: f32, fill: Color32) {
    context.canvas.fill(track, track.height() / 2.0, color(context.theme.hud.gauge_track));
    if share > 0.0 {
        let filled = track.with_max_x(track.left() + (track.width() * share).max(track.height()));
        context.canvas.fill(filled, track.height() / 2.0, fill);
    }
}

pub(super) fn goals_ui(
    context: &mut FrameContext,
    area: Rect,
    goals: &GoalList,
    state: &Progress,
    best: u64,
) {
    if goals.is_needed() {
        return goal_list_ui(context, area, goals, state);
    }
    let Aim { label, figure: shown, share } = aim(context, goals.first(), state, best);
    let figure_share = context.theme.hud.goal_figure_share.fraction();
    let (figure, below) =
        labelled_ui(context, area, &label).split_top_bottom_at_fraction(figure_share);
    context.canvas.digits(
        &shown.unwrap_or_default().to_string(),
        figure,
        Align::Max,
        context.canvas.look(),
    );

    let track = below.shrink2(vec2(0.0, below.height() / 5.0));
    gauge_ui(context, track, share, color(context.theme.palette.good));
}

pub(super) fn goal_list_ui(
    context: &mut FrameContext,
    area: Rect,
    goals: &GoalList,
    state: &Progress,
) {
    let theme = context.theme;
    context.canvas.panel(&theme.pictures.dark_panel, area);
    let inside = area.shrink2(vec2(theme.layout.gap * 1.75, theme.layout.gap * 0.8));
    let look = (theme.text.small, theme.palette.paper, theme.palette.good);
    goals.ui(context, inside, (state, &[]), look);
}

pub(super) fn keys_ui(context: &mut FrameContext, area: Rect) {
    let theme = context.theme;
    context.canvas.panel(&theme.pictures.dark_panel, area);
    let mut rows = context.rows(area.shrink(theme.layout.gap * 1.5), 4, Align::Center);
    let moves = columns(rows.next().unwrap_or(area), 4, theme.layout.gap / 2.0);
    for (cap, control) in moves.zip([Control::Left, Control::Up, Control::Down, Control::Right]) {
        context.keycap(&context.binding_label(control), cap);
    }
    for (row, control) in rows.zip([Control::Cw, Control::Ccw, Control::Build]) {
        let (cap, name) = row.split_left_right_at_fraction(theme.hud.key_share.fraction());
        context.keycap(&context.binding_label(control), cap);
        let lettering =
            Lettering::new(theme.text.small * theme.text_scales.caption, theme.palette.paper)
                .aligned(Align2::LEFT_CENTER);
        context.canvas.text(
            context.control_name(control),
            name.with_min_x(name.left() + theme.layout.gap * 0.75),
            lettering,
        );
    }
}

/// A reminder of the two turns, in what the Build button leaves of the keys' box.
pub(super) fn gestures_ui(context: &mut FrameContext, keys: Rect, build: Rect) {
    let theme = context.theme;
    let area =
        if keys.intersects(build) { keys.with_max_y(build.top() - theme.layout.gap) } else { keys };
    let lines = [Control::Cw, Control::Ccw]
        .map(|it| format!("{} · {}", context.control_name(it), context.control_label(it)));
    if area.height() > theme.layout.row {
        context.note(&lines.join("\n"), area, theme.text.small * theme.text_scales.caption);
    }
}

/// A seat's attacks, on their arcs from one board to the top of the other.
pub(super) fn bolts_ui(context: &mut FrameContext, seat: &Seat, from: Rect, to: Rect) {
    let (theme, style) = (context.theme, &context.theme.board.attacks);
    let size = Vec2::splat(from.width() / style.bolts_across);
    let lag = style.bolt_trail_gap.fraction();
    for (order, (kind, age)) in seat.bolts.iter().enumerate() {
        let place = |progress: f32| match context.canvas.calm {
            true => from.center_top() + size,
            false => {
                from.center().lerp(to.center_top() + vec2(0.0, size.y / 2.0), ease(progress))
                    - vec2(
                        0.0,
                        progress * (1.0 - progress) * (style.bolt_arc - order as f32) * size.y,
                    )
            }
        };
        let progress = age / theme.timing.bolt_ms.seconds();
        let trail: Vec<_> = (0..=usize::from(style.bolt_trail))
            .map(|back| (back, place((progress - back as f32 * lag).max(0.0))))
            .collect();
        for &(back, center) in trail.iter().rev() {
            let look = context
                .canvas
                .look()
                .scaled(1.4 - back as f32 * 0.22)
                .faded(1.0 - back as f32 * 0.15);
            context.canvas.sprite(&theme.attacks.bolt, Rect::from_center_size(center, size), look);
        }
        let look = context.canvas.look();
        badge_ui(&mut context.canvas, *kind, Rect::from_center_size(trail[0].1, size * 0.7), look);
    }
}
