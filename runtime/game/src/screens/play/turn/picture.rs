//! What a stage in play looks like.

use egui::{Align, Rect, vec2};
use rorocube_schemas::model::{Pose, Stage, Word};
use rorocube_sim::Outcome;

use super::{Session, TurnPresenter, countdown, final_outcome, is_puzzle, layout_of};
use crate::{
    board::{Showing, confetti_ui, motion},
    context::FrameContext,
    paint::{Lettering, Look, color, rect},
    screens::{goal_list::GoalList, goals, hud, results, stars},
};

pub(super) fn stage_ui(
    context: &mut FrameContext,
    view: &mut TurnPresenter,
    session: &Session,
    stage: &Stage,
) {
    let (journey, end) = (&session.journey, final_outcome(view, session));
    let (content, theme, standing) = (context.content, context.theme, session.play().progress());
    let Some(setup) = session.play().setup().turn() else { return };
    let mut wells = Vec::new();
    let Some(host) = journey.host(content) else { return };
    let layout = layout_of(theme, session);
    context.canvas.background(&host.background);
    // A limit on turns takes the clock's box, if there is no clock.
    let turns_left = standing
        .counts
        .turns_left(&setup.terms.goals)
        .filter(|_| standing.clock_left.is_none() && setup.turn_limit.is_none());
    let (goals, is_played) =
        (&GoalList::of(session.play().setup(), turns_left.is_some()), !context.watching);
    // A duel's layout has no box for goals, since few duels have any.
    let lists_goals = setup.duel && layout.goals.is_none() && goals.first().is_some()
        || theme.hud.goals_replace_logo && goals.len() > 1;
    if lists_goals {
        hud::goal_list_ui(context, rect(layout.logo), goals, &standing);
    } else {
        let still = context.canvas.look().at(0.0);
        context.canvas.sprite(context.logo(), rect(layout.logo), still);
    }
    let number = journey.bout.map_or(hud::stage_number(stage, &standing), |bout| {
        (Word::Round, (bout.wins[0] + bout.wins[1] + 1).to_string())
    });
    hud::figure_ui(context, rect(layout.stage), number.0, &number.1);
    match setup.turn_limit {
        Some(limit) => {
            let left = limit.saturating_sub(view.seats[0].board.state.turns_taken.len() as u32);
            hud::figure_ui(context, rect(layout.clock), Word::TurnsLeft, &left.to_string());
        }
        None => {
            match turns_left {
                Some(left) => {
                    hud::figure_ui(context, rect(layout.clock), Word::TurnsLeft, &left.to_string())
                }
                None => hud::clock_ui(context, rect(layout.clock), &view.seats[0], &standing),
            }
            if is_played && let Some(area) = layout.keys {
                match context.device.is_pointer() {
                    true => hud::gestures_ui(context, rect(area), rect(theme.hud.build.solo)),
                    false => hud::keys_ui(context, rect(area)),
                }
            }
        }
    }
    if let Some(area) = layout.goals.filter(|_| {
        !lists_goals && !journey.is_practice && (!journey.is_free || goals.first().is_some())
    }) {
        hud::goals_ui(context, rect(area), goals, &standing, session.best(context));
    }

    let over = session.over.unwrap_or(0.0);
    let wins = |side: usize| {
        end.map(|outcome| outcome != Outcome::Draw && (outcome == Outcome::Won) == (side == 0))
    };
    let character =
        |side: usize| view.seats.get(side).and_then(|seat| content.characters.get(&seat.character));
    for (side, (seat, place)) in view.seats.iter().zip(&layout.sides).enumerate() {
        let Some(own) = character(side) else { continue };
        match (&stage.puzzle, journey.bout.zip(content.game.two_players.as_ref())) {
            (Some(puzzle), _) => {
                hud::figure_ui(context, rect(place.score), Word::Par, &puzzle.par.to_string())
            }
            (_, Some((bout, two))) => hud::wins_ui(
                context,
                rect(place.score),
                side,
                (bout.wins[side] + u32::from(wins(side) == Some(true)), two.wins),
            ),
            _ => hud::score_ui(context, rect(place.score), seat.board.state.tally.score),
        }
        seat.character_ui(
            context,
            own,
            (place, journey),
            wins(side).map(|wins| if wins { Pose::Win } else { Pose::Lose }),
        );
        let showing = Showing {
            rules: &setup.rules,
            fence: character(1 - side).map_or(&host.fence, |attacker| &attacker.fence),
            built: (view.age / theme.timing.stage_ms.seconds().max(f32::EPSILON)).min(1.0),
            drained: if wins(side) == Some(false) {
                (over * theme.board.cubes.drain_speed / theme.timing.finish_ms.seconds())
                    .clamp(f32::EPSILON, 1.0)
            } else {
                0.0
            },
        };
        let well = seat.board.ui(context, rect(place.board), showing);
        wells.push(well);
        if side == 0 && setup.duel && is_played && journey.bout.is_none() {
            let is_starting = view.age < countdown(session.play(), &theme.timing);
            hud::own_side_ui(context, &well, rect(place.portrait), is_starting);
        }
        if wins(side) == Some(true) {
            let area = if setup.duel { well.inside } else { context.canvas.visible() };
            confetti_ui(
                &mut context.canvas,
                area,
                &own.confetti,
                over + theme.effects.confetti.life_ms.seconds() / 4.0,
            );
        }
    }
    if let ([first, second], [left, right]) = (&view.seats[..], &layout.sides[..]) {
        hud::bolts_ui(context, first, rect(left.board), rect(right.board));
        hud::bolts_ui(context, second, rect(right.board), rect(left.board));
    }
    banners_ui(context, view, session, number);
    if view.age < countdown(session.play(), &theme.timing)
        && view.shout.is_none()
        && (goals.first().is_some() || turns_left.is_some())
    {
        goals::briefing_ui(context, session.play().setup(), &standing);
    }
    if view.age < countdown(session.play(), &theme.timing)
        && view.shout.is_none()
        && !stage.stars.is_empty()
    {
        stars::briefing_ui(context, &stage.stars);
    }
    view.seats.iter_mut().zip(wells).for_each(|(seat, well)| seat.well = Some(well));
}

/// The words that zoom over everything: the stage's number, "Ready, go", a new level, and the end.
fn banners_ui(
    context: &mut FrameContext,
    view: &TurnPresenter,
    session: &Session,
    number: (Word, String),
) {
    let journey = &session.journey;
    let (theme, timing, seat) = (context.theme, &context.theme.timing, &view.seats[0]);
    let size = theme.text.banner;
    // One player's banners lie under the briefing, which is over their board.
    let middle = match journey.bout {
        Some(_) => context.canvas.center(),
        None => egui::pos2(rect(theme.hud.briefing).center().x, context.canvas.center().y),
    };
    let line = Rect::from_center_size(
        middle - vec2(0.0, size * theme.hud.banner_lift),
        vec2(2.0 * middle.x.min(theme.layout.width - middle.x), size * 1.3),
    );
    let zoom = |context: &FrameContext, progress: f32| {
        (0.0..1.0)
            .contains(&progress)
            .then(|| motion(&context.canvas, &theme.effects.zoom, progress, size))
    };
    let banner = |context: &mut FrameContext, text: &str, fill, progress: f32| {
        if let Some(pose) = zoom(context, progress) {
            context.canvas.text(
                text,
                line,
                Lettering::new(size, fill).outlined(theme.palette.ink).posed(pose),
            );
        }
    };
    let numbered = |context: &mut FrameContext, (word, number): (Word, String), progress: f32| {
        let drawn = context.drawn(word);
        if drawn.is_none() {
            banner(context, context.word(word), theme.palette.paper, progress);
        }
        if let Some(pose) = zoom(context, progress) {
            if let Some(drawn) = drawn {
                context.canvas.sprite(drawn, line, Look { pose, ..context.canvas.look() });
            }
            let look = Look { pose, ..context.canvas.look().tinted(color(theme.palette.accent)) };
            hud::number_ui(
                context,
                &number,
                line.translate(vec2(0.0, size * 1.4)).expand2(vec2(0.0, size * 0.15)),
                Align::Center,
                look,
            );
        }
    };

    let state = &session.play().standing();
    numbered(context, number, view.age / timing.stage_ms.seconds());
    if !is_puzzle(session.play()) {
        banner(
            context,
            context.word(Word::Ready),
            theme.palette.paper,
            (view.age - timing.stage_ms.seconds()) / timing.ready_ms.seconds(),
        );
        banner(
            context,
            context.word(Word::Go),
            theme.palette.accent,
            (view.age - countdown(session.play(), timing)) / timing.go_ms.seconds(),
        );
    }
    numbered(
        context,
        (Word::Level, state.level.to_string()),
        seat.since_level / theme.effects.zoom.length_ms.seconds(),
    );
    if let Some((outcome, over)) = session.play().outcome().zip(session.over) {
        let word = results::verdict(outcome, session.play().setup().is_duel());
        let fill = if outcome == Outcome::Won { theme.palette.accent } else { theme.palette.paper };
        // In a match between two people, or a duel that is only being watched, no one side is "the
        // player", so the banner names the winner.
        let winner = if outcome == Outcome::Won {
            Some(&journey.player)
        } else {
            journey.rival(context.content)
        };
        let winner = winner
            .and_then(|id| context.content.characters.get(id))
            .filter(|_| view.seats.len() > 1 && outcome != Outcome::Draw);
        let name = match winner {
            Some(_) if journey.bout.is_some() => {
                Some(context.player_name(usize::from(outcome != Outcome::Won)))
            }
            winner => winner
                .filter(|_| context.watching)
                .map(|winner| context.line(&winner.name).to_owned()),
        };
        let (text, fill) = name.map_or((context.word(word).to_owned(), fill), |name| {
            (context.filled(Word::Wins, &[("name", &name)]), theme.palette.accent)
        });
        // The closing banner stops halfway through the zoom, so that it stays on screen instead of
        // fading out.
        banner(context, &text, fill, (over / theme.effects.zoom.length_ms.seconds()).min(0.5));
    }
}
