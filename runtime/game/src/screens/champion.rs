//! The end of a match between two people.

use egui::Align;
use rorocube_schemas::{
    Content,
    model::{Control, CueId, Occasion, Pose, Word},
};

use super::{Go, Screen, Viewer};
use crate::{
    Whereabouts,
    board::confetti_ui,
    flow::{Bout, Journey, Then},
    paint::{color, rect},
    scene::Scene,
};

struct Champion {
    journey: Journey,
    bout: Bout,
    /// Of the last round.
    replay: Option<String>,
    cursor: usize,
    age: f32,
}

/// What follows a round that one side has won: the next, or the end of the match.
pub(super) fn after_round(
    journey: &Journey,
    mut bout: Bout,
    winner: usize,
    replay: Option<String>,
    content: &Content,
) -> Go {
    bout.wins[winner] += 1;
    let journey = Journey { bout: Some(bout), ..journey.clone() };
    match content.game.two_players.as_ref().is_some_and(|two| bout.wins[winner] < two.wins) {
        true => Go::Instead(journey.screen(Then::Play, content)),
        false => Go::Instead(Box::new(Champion { journey, bout, replay, cursor: 0, age: 0.0 })),
    }
}

impl Screen for Champion {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme, layout, [first, second]) =
            (scene.content, scene.theme, &scene.theme.layout.results, self.bout.wins);
        let id = if first > second { &self.journey.player } else { self.journey.rival(content)? };
        let winner = content.characters.get(id)?;
        self.age += scene.seconds;
        scene.canvas.background(&winner.background);
        let area = scene.canvas.visible();
        confetti_ui(
            &mut scene.canvas,
            area,
            &winner.confetti,
            self.age + theme.timing.finish_ms.seconds(),
        );
        scene.heading(
            &scene
                .word(Word::Wins)
                .replace("{name}", &scene.player_name(usize::from(first <= second))),
        );
        scene.canvas.sprite(&winner.poses[Pose::Win], rect(layout.portrait), scene.canvas.look());
        if let Some(line) = winner.line(Occasion::Win, (first + second) as usize) {
            scene.bubble(scene.line(line), rect(layout.bubble), theme.text.body * 0.9);
        }
        scene.canvas.panel(&theme.pictures.panel, rect(layout.panel));
        let look = scene.canvas.look().tinted(color(theme.palette.accent));
        scene.canvas.digits(
            &format!("{first}-{second}"),
            rect(layout.panel).shrink(theme.layout.row * 1.5),
            Align::Center,
            look,
        );
        let words: Vec<_> = [Word::Rematch]
            .into_iter()
            .chain(self.replay.as_ref().map(|_| Word::Watch))
            .chain([Word::Back])
            .collect();
        let labels: Vec<_> = words.iter().map(|word| scene.word(*word)).collect();
        // The right player's keys and every gamepad work the menus already.
        if scene.presses.controls.is_empty() {
            scene.presses.controls.clone_from(&scene.players[0].controls);
        }
        if scene.pressed(Control::Pause) {
            return Some(Go::Leave);
        }
        let again =
            Journey { bout: Some(Bout { wins: [0; 2], ..self.bout }), ..self.journey.clone() };
        Some(match words[scene.menu(rect(layout.menu), &labels, &mut self.cursor)?] {
            Word::Rematch => Go::Instead(again.screen(Then::Play, content)),
            Word::Watch => Viewer::open(self.replay.as_ref()?, scene)?,
            _ => Go::Leave,
        })
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { screen: "champion", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content) && self.journey.rival(content).is_some()
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(Some(&content.theme.sounds.victory))
    }
}
