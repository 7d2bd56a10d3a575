//! The end of a match between two people.

use egui::Align;
use rorocube_schemas::{
    Content,
    model::{Control, CueId, LocalId, Occasion, Pose, Word},
};

use super::{Go, Screen, Viewer};
use crate::{
    ScreenInfo,
    board::confetti_ui,
    context::FrameContext,
    flow::Then,
    journey::{Bout, Journey},
    paint::{color, rect},
    speech::own_line,
};

struct Champion {
    journey: Journey,
    bout: Bout,
    /// The name of the last round's replay in the archive.
    replay: Option<String>,
    /// What the winner says, once that has been picked.
    line: Option<Option<LocalId>>,
    cursor: usize,
    age: f32,
}

/// Counts a round's win, and goes to the next round, or to the champion's screen if that win
/// decides the match.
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
        false => Go::Instead(Box::new(Champion {
            journey,
            bout,
            replay,
            line: None,
            cursor: 0,
            age: 0.0,
        })),
    }
}

impl Screen for Champion {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, layout, [first, second]) =
            (context.content, context.theme, &context.theme.layout.results, self.bout.wins);
        let id = if first > second { &self.journey.player } else { self.journey.rival(content)? };
        let winner = content.characters.get(id)?;
        self.age += context.seconds;
        context.canvas.background(&winner.background);
        let area = context.canvas.visible();
        confetti_ui(
            &mut context.canvas,
            area,
            &winner.confetti,
            self.age + theme.timing.finish_ms.seconds(),
        );
        context.heading(
            &context.filled(
                Word::Wins,
                &[("name", &context.player_name(usize::from(first <= second)))],
            ),
        );
        context.canvas.sprite(
            &winner.poses[Pose::Win],
            rect(layout.portrait),
            context.canvas.look(),
        );
        let id =
            if first > second { Some(&self.journey.player) } else { self.journey.rival(content) };
        let setting = self.journey.setting();
        let line = self.line.get_or_insert_with(|| context.next_line(id?, Occasion::Win, &setting));
        if let Some(line) = own_line(winner, line) {
            context.speech_bubble(
                &context.speech(line, &setting, 0),
                rect(layout.bubble),
                theme.text.body * theme.text_scales.results_bubble,
            );
        }
        context.canvas.panel(&theme.pictures.panel, rect(layout.panel));
        let look = context.canvas.look().tinted(color(theme.palette.accent));
        context.canvas.digits(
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
        let labels: Vec<_> = words.iter().map(|word| context.word(*word)).collect();
        // The left player's keys are made to work this menu too. The right player's keys and every
        // gamepad already do.
        if context.presses.controls.is_empty() {
            context.presses.controls.clone_from(&context.players[0].controls);
        }
        if context.pressed(Control::Pause) {
            return Some(Go::Leave);
        }
        let again =
            Journey { bout: Some(Bout { wins: [0; 2], ..self.bout }), ..self.journey.clone() };
        Some(match words[context.menu(rect(layout.menu), &labels, &mut self.cursor)?] {
            Word::Rematch => Go::Instead(again.screen(Then::Play, content)),
            Word::Watch => Viewer::open(self.replay.as_ref()?, context)?,
            _ => Go::Leave,
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        ScreenInfo { screen: "champion", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content) && self.journey.rival(content).is_some()
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(Some(&content.theme.sounds.victory))
    }
}
