//! A campaign's best results.

use egui::{Align, Align2, Rect, vec2};
use rorocube_schemas::model::{CampaignId, Control, Pose, Word};

use super::{Go, Screen, Viewer, named};
use crate::{
    Whereabouts,
    flow::Journey,
    paint::{Lettering, color},
    scene::Scene,
    words::minutes,
};

pub(crate) struct Leaderboard {
    pub campaign: CampaignId,
    /// The row that has just been earned.
    pub rank: Option<usize>,
    /// The row whose replay a press opens. It is on none until it is moved.
    pub cursor: Option<usize>,
    /// A journey to go on with, after a win.
    pub then: Option<Journey>,
}

impl Screen for Leaderboard {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme) = (scene.content, scene.theme);
        let inside = scene.sheet(scene.word(Word::Leaderboard));
        let entries = scene
            .save
            .records(content)
            .and_then(|records| records.leaderboards.get(&self.campaign))
            .cloned()
            .unwrap_or_default();
        let steps = scene.steps(Control::Up, Control::Down);
        if steps != 0 && !entries.is_empty() {
            let (cursor, steps) = match self.cursor {
                Some(cursor) => (self.cursor.insert(cursor), steps),
                None => (self.cursor.insert(self.rank.unwrap_or(0)), 0),
            };
            scene.step_cursor(cursor, steps, entries.len());
        }
        let mut chosen = self.cursor.filter(|_| scene.confirmed());
        for (rank, row) in
            scene.rows(inside, content.game.leaderboard_rows as usize, Align::Center).enumerate()
        {
            let fill = if Some(rank) == self.cursor.or(self.rank) {
                color(theme.palette.accent)
            } else {
                color(theme.palette.faint).gamma_multiply(0.1)
            };
            scene.canvas.fill(row, row.height() / 3.0, fill);
            let part = |from: f32, to: f32| {
                Rect::from_x_y_ranges(
                    row.left() + row.width() * from..=row.left() + row.width() * to,
                    row.y_range(),
                )
            };
            let inset = |area: Rect| area.shrink2(vec2(0.0, row.height() / 7.0));
            let look = scene.canvas.look().at(0.0);
            let Some(entry) = entries.get(rank) else {
                scene.canvas.digits(
                    &(rank + 1).to_string(),
                    inset(part(0.01, 0.08)),
                    Align::Center,
                    look.faded(0.3),
                );
                continue;
            };
            scene.canvas.digits(
                &(rank + 1).to_string(),
                inset(part(0.01, 0.08)),
                Align::Center,
                look,
            );
            let touch = scene.touch(row, &format!("{} {}", scene.word(Word::Watch), rank + 1));
            self.cursor = touch.pointed.then_some(rank).or(self.cursor);
            chosen = touch.clicked.then_some(rank).or(chosen);
            if entry.replay.is_some() {
                scene.canvas.sprite(&theme.pictures.arrow, inset(part(0.935, 0.995)), look);
            }
            let lettering = |size, ink| Lettering::new(size, ink).aligned(Align2::LEFT_CENTER);
            if let Some(character) = content.characters.get(&entry.character) {
                let head = part(0.08, 0.19);
                let figure = head.with_max_y(head.top() + head.height() * 1.75);
                scene.canvas.clipped(head, |canvas| {
                    canvas.sprite(&character.poses[Pose::Idle], figure, look)
                });
                scene.canvas.text(
                    scene.line(&character.name),
                    part(0.2, 0.45),
                    lettering(theme.text.body * 0.9, theme.palette.ink),
                );
            }
            let level = format!("{} {}", scene.word(Word::Level), entry.level);
            scene.canvas.text(
                &level,
                part(0.46, 0.6),
                lettering(theme.text.small, theme.palette.faint),
            );
            scene.canvas.text(
                &minutes(entry.seconds),
                part(0.6, 0.7),
                lettering(theme.text.small, theme.palette.faint),
            );
            scene.canvas.digits(
                &entry.score.to_string(),
                inset(part(0.7, 0.925)),
                Align::Max,
                look,
            );
        }
        if let Some(name) = chosen.and_then(|rank| entries.get(rank)?.replay.as_ref()) {
            return Viewer::open(name, scene);
        }
        (scene.leaves() || scene.confirmed())
            .then(|| Go::onward(self.then.take().and_then(|journey| journey.onward(content))))
    }

    fn whereabouts(&self) -> Whereabouts {
        named("leaderboard")
    }
}
