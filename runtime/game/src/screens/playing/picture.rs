//! What a stage in play looks like.

use egui::{Align, Rect, vec2};
use rorocube_schemas::model::{Pose, Stage, Word};
use rorocube_sim::{Loss, Outcome};

use super::{Table, countdown};
use crate::{
    board::{Showing, confetti_ui, motion},
    flow::Journey,
    paint::{Lettering, Look, color, rect},
    scene::Scene,
    screens::hud,
};

pub(super) fn table_ui(scene: &mut Scene, table: &mut Table, journey: &Journey, stage: &Stage) {
    let (content, theme, standing) = (scene.content, scene.theme, table.driver.play.standing());
    let Some(setup) = table.driver.play.setup().turn() else { return };
    let mut wells = Vec::new();
    let Some(host) = journey.host(content) else { return };
    let layout = if setup.duel { &theme.layout.duel } else { &theme.layout.solo };
    scene.canvas.background(&host.background);
    hud::stage_ui(
        scene,
        layout,
        stage,
        (&table.seats[0], &standing),
        scene.save.best(content, &journey.stage),
    );

    let over = table.over.unwrap_or(0.0);
    let wins = |side: usize| {
        table
            .driver
            .play
            .outcome()
            .map(|outcome| outcome != Outcome::Draw && (outcome == Outcome::Won) == (side == 0))
    };
    let character = |side: usize| {
        table.seats.get(side).and_then(|seat| content.characters.get(&seat.character))
    };
    for (side, (seat, place)) in table.seats.iter().zip(&layout.sides).enumerate() {
        let Some(own) = character(side) else { continue };
        hud::score_ui(scene, rect(place.score), seat.board.state.tally.score);
        seat.character_ui(
            scene,
            own,
            place,
            wins(side).map(|wins| if wins { Pose::Win } else { Pose::Lose }),
        );
        let showing = Showing {
            rules: &setup.rules,
            fence: character(1 - side).map_or(&host.fence, |attacker| &attacker.fence),
            built: (table.age / theme.timing.stage_ms.seconds().max(f32::EPSILON)).min(1.0),
            drained: if wins(side) == Some(false) {
                (over * 3.0 / theme.timing.finish_ms.seconds()).clamp(f32::EPSILON, 1.0)
            } else {
                0.0
            },
        };
        let well = seat.board.ui(scene, rect(place.board), showing);
        wells.push(well);
        if wins(side) == Some(true) {
            let area = if setup.duel { well.inside } else { scene.canvas.visible() };
            confetti_ui(
                &mut scene.canvas,
                area,
                &own.confetti,
                over + theme.effects.confetti.life_ms.seconds() / 4.0,
            );
        }
    }
    if let ([first, second], [left, right]) = (&table.seats[..], &layout.sides[..]) {
        hud::bolts_ui(scene, first, rect(left.board), rect(right.board));
        hud::bolts_ui(scene, second, rect(right.board), rect(left.board));
    }
    banners_ui(scene, table, stage);
    table.seats.iter_mut().zip(wells).for_each(|(seat, well)| seat.well = Some(well));
}

/// The words that zoom over everything: the stage's number, "Ready, go", a new level, and the end.
fn banners_ui(scene: &mut Scene, table: &Table, stage: &Stage) {
    let (theme, timing, seat) = (scene.theme, &scene.theme.timing, &table.seats[0]);
    let size = theme.text.banner;
    let line = Rect::from_center_size(
        scene.canvas.center() - vec2(0.0, size * 1.4),
        vec2(theme.layout.width, size * 1.3),
    );
    let zoom = |scene: &Scene, progress: f32| {
        (0.0..1.0)
            .contains(&progress)
            .then(|| motion(&scene.canvas, &theme.effects.zoom, progress, size))
    };
    let banner = |scene: &mut Scene, word: Word, fill, progress: f32| {
        if let Some(pose) = zoom(scene, progress) {
            scene.canvas.text(
                scene.word(word),
                line,
                Lettering::new(size, fill).outlined(theme.palette.ink).posed(pose),
            );
        }
    };
    let numbered = |scene: &mut Scene, (word, number): (Word, String), progress: f32| {
        banner(scene, word, theme.palette.paper, progress);
        if let Some(pose) = zoom(scene, progress) {
            let look = Look { pose, ..scene.canvas.look().tinted(color(theme.palette.accent)) };
            hud::number_ui(
                scene,
                &number,
                line.translate(vec2(0.0, size * 1.4)).expand2(vec2(0.0, size * 0.15)),
                Align::Center,
                look,
            );
        }
    };

    let state = &table.driver.play.standing();
    numbered(scene, hud::stage_number(stage, state), table.age / timing.stage_ms.seconds());
    banner(
        scene,
        Word::Ready,
        theme.palette.paper,
        (table.age - timing.stage_ms.seconds()) / timing.ready_ms.seconds(),
    );
    banner(
        scene,
        Word::Go,
        theme.palette.accent,
        (table.age - countdown(timing)) / timing.go_ms.seconds(),
    );
    numbered(
        scene,
        (Word::Level, state.level.to_string()),
        seat.since_level / theme.effects.zoom.length_ms.seconds(),
    );
    if let Some((outcome, over)) = table.driver.play.outcome().zip(table.over) {
        let (word, fill) = match outcome {
            Outcome::Won => (
                if table.driver.play.setup().is_duel() { Word::Won } else { Word::Cleared },
                theme.palette.accent,
            ),
            Outcome::Draw => (Word::Draw, theme.palette.paper),
            Outcome::Lost(Loss::TimeUp) => (Word::TimeUp, theme.palette.paper),
            Outcome::Lost(Loss::ToppedOut) => (Word::ToppedOut, theme.palette.paper),
            Outcome::Lost(Loss::Outrun) => (Word::Lost, theme.palette.paper),
        };
        // It zooms in as quickly as any banner, and then stays.
        banner(scene, word, fill, (over / theme.effects.zoom.length_ms.seconds()).min(0.5));
    }
}
