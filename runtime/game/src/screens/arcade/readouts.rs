//! What is shown around the board.

use egui::{Align2, Rect, vec2};
use rorocube_schemas::model::{FallRules, Reading, Setup, Word};
use rorocube_sim::{Ticks, fall::Snapshot};

use super::{Dress, dialogs::moves, round::Round, well};
use crate::{
    flow::Journey,
    paint::{Lettering, color, rect},
    scene::Scene,
    screens::hud,
    words::minutes,
};

pub(super) fn ui(
    scene: &mut Scene,
    dress: Dress,
    round: &Round,
    journey: &Journey,
    is_hidden: bool,
) {
    let earned = if scene.watching { 0 } else { round.driver.play.score() };
    let (skin, best) = (dress.skin, scene.save.best(scene.content, &journey.stage).max(earned));
    for readout in &skin.readouts {
        let mut room = rect(readout.area);
        if let Some(picture) = &readout.picture {
            scene.canvas.panel(picture, room);
            room = room.shrink2(vec2(skin.text * 0.9, skin.text * 0.65));
        }
        let share = room.height() / readout.shows.len() as f32;
        for (row, reading) in readout.shows.iter().enumerate() {
            let area = Rect::from_min_size(
                room.min + vec2(0.0, share * row as f32),
                vec2(room.width(), share),
            );
            reading_ui(scene, dress, round, (*reading, area), (best, is_hidden));
        }
    }
}

fn reading_ui(
    scene: &mut Scene,
    dress: Dress,
    round: &Round,
    (reading, area): (Reading, Rect),
    (best, is_hidden): (u64, bool),
) {
    let (skin, play) = (dress.skin, &round.driver.play);
    let (standing, mut ink) = (play.standing(), skin.accent);
    let (top, mut rest) = area.split_top_bottom_at_y(area.top() + skin.text * 1.25);
    let falling = || match play.setup() {
        Setup::Fall(setup) => Some((play.well()?.snapshot(), &*setup.rules)),
        _ => None,
    };
    let named = |scene: &Scene, word, figure: String| (scene.word(word).to_owned(), figure);
    let (label, figure) = match reading {
        Reading::Score => named(scene, Word::Score, standing.tally.score.to_string()),
        Reading::Best => named(scene, Word::Best, best.to_string()),
        Reading::Level => named(scene, Word::Level, hud::stage_number(dress.stage, &standing).1),
        Reading::Time => {
            let left = standing.seconds_left();
            if left.is_some_and(|left| left <= scene.theme.moods.hurry_s.0) {
                ink = scene.theme.palette.danger;
            }
            named(scene, Word::Time, minutes(left.unwrap_or(standing.played.0 / Ticks::PER_SECOND)))
        }
        Reading::Goal => {
            let aim = hud::aim(scene, play.setup().goals(), &standing, best);
            let track;
            (rest, track) = rest.split_top_bottom_at_y(rest.bottom() - skin.text * 0.5);
            hud::gauge_ui(scene, track, aim.share, color(skin.accent));
            (aim.label, aim.figure.to_string())
        }
        Reading::NextPiece => {
            if let Some((state, rules)) = falling().filter(|_| !is_hidden)
                && let Some(next) = state.next
            {
                let cell = rect(skin.board.area).width() / f32::from(rules.well.width);
                well::preview_ui(
                    &mut scene.canvas,
                    dress,
                    rules,
                    next,
                    (rest.shrink(skin.text / 4.0), cell),
                );
            }
            named(scene, Word::Next, String::new())
        }
        Reading::Items => {
            if let Some((state, rules)) = falling() {
                items_ui(scene, dress, round, (&state, rules), rest);
            }
            named(scene, Word::Items, String::new())
        }
        Reading::Keys => {
            keys_ui(scene, dress, play.setup(), rest);
            named(scene, Word::Keys, String::new())
        }
    };
    scene.canvas.text(
        &label,
        top,
        Lettering::new(skin.text, skin.ink).aligned(Align2::LEFT_CENTER),
    );
    if !figure.is_empty() {
        // A long figure is drawn smaller, since it cannot be broken.
        let size = (skin.text * 1.8)
            .min(rest.height() * 0.95)
            .min(rest.width() * 1.6 / figure.len() as f32);
        let line = rest.with_max_y(rest.bottom().min(rest.top() + size * 1.3));
        scene.canvas.text(&figure, line, Lettering::new(size, ink).aligned(Align2::RIGHT_CENTER));
    }
}

/// Rows down `area`, each as high as `height` if there is room.
fn lines(area: Rect, count: usize, height: f32) -> impl Iterator<Item = Rect> {
    let height = height.min(area.height() / count.max(1) as f32);
    (0..count).map(move |row| {
        Rect::from_min_size(area.min + vec2(0.0, height * row as f32), vec2(area.width(), height))
    })
}

/// The items in force, with what is left of each, and then those that have just done their work.
fn items_ui(
    scene: &mut Scene,
    Dress { skin, .. }: Dress,
    round: &Round,
    (state, rules): (&Snapshot, &FallRules),
    area: Rect,
) {
    let mut shown: Vec<_> = state
        .spells
        .iter()
        .map(|spell| (&rules.items[spell.item].id, Some(spell.left(rules))))
        .collect();
    for id in round.effects.items() {
        if shown.iter().all(|(other, _)| *other != id) {
            shown.push((id, None));
        }
    }
    for (row, (id, left)) in lines(area, shown.len(), skin.text * 2.3).zip(shown) {
        let Some(look) = skin.items.get(id) else { continue };
        let (icon, rest) = row.split_left_right_at_x(row.left() + row.height());
        scene.canvas.sprite(&look.picture, icon.shrink(row.height() / 14.0), scene.canvas.look());
        let (mut words, track) = rest
            .shrink2(vec2(skin.text / 4.0, row.height() / 12.0))
            .split_top_bottom_at_fraction(0.82);
        match left {
            Some((left, length)) => {
                hud::gauge_ui(scene, track, left as f32 / length.max(1) as f32, color(skin.accent))
            }
            None => words = words.union(track),
        }
        scene.canvas.text(
            scene.line(&look.text),
            words,
            Lettering::new(skin.text * 0.9, skin.ink).aligned(Align2::LEFT_CENTER),
        );
    }
}

fn keys_ui(scene: &mut Scene, Dress { skin, .. }: Dress, setup: &Setup, area: Rect) {
    let moves = moves(scene, setup);
    for (row, (control, name)) in lines(area, moves.len(), skin.text * 1.4).zip(moves) {
        let (key, words) = row.split_left_right_at_fraction(0.36);
        let lettering = |ink| Lettering::new(skin.text * 0.85, ink).aligned(Align2::LEFT_CENTER);
        scene.canvas.text(&scene.binding_label(control), key, lettering(skin.accent));
        scene.canvas.text(name, words, lettering(skin.ink));
    }
}
