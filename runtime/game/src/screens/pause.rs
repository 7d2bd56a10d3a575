//! The pause. It hides the board, so that it gives no time to think.

use rorocube_schemas::{
    Content,
    model::{Control, CueId, Word},
};

use super::{Go, Pulse, Question, Screen, help::Topics};
use crate::{Whereabouts, flow::Journey, paint::rect, scene::Scene};

pub(crate) struct Pause {
    journey: Journey,
    cursor: usize,
}

impl Pause {
    pub fn new(journey: Journey) -> Self {
        Self { journey, cursor: 0 }
    }
}

impl Screen for Pause {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (theme, page) = (scene.theme, &scene.theme.layout.page);
        scene.canvas.background(
            self.journey
                .host(scene.content)
                .map_or(&theme.pictures.menu_background, |host| &host.background),
        );
        scene.canvas.shade();
        scene.canvas.text(
            scene.word(Word::Paused),
            rect(page.question),
            scene.shout(theme.text.banner),
        );

        let words = [Word::Resume, Word::Menu, Word::Sound, Word::Help, Word::Quit];
        let sound =
            format!("{} · {}", scene.word(Word::Sound), scene.on_off(!scene.save.settings.muted));
        let labels =
            words.map(|word| if word == Word::Sound { sound.as_str() } else { scene.word(word) });
        let chosen =
            scene.menu(rect(page.menu), &labels, &mut self.cursor).map(|chosen| words[chosen]);
        match chosen.or(scene.pressed(Control::Pause).then_some(Word::Resume))? {
            Word::Resume => Some(Go::Back),
            Word::Menu => Some(Go::into(Question::Leave.into_screen())),
            Word::Help => Some(Go::into(Topics::default())),
            Word::Quit => Some(Go::into(Question::Quit.into_screen())),
            _ => {
                scene.save.settings.muted ^= true;
                None
            }
        }
    }

    fn pulse(&self) -> Pulse {
        Pulse::Paused
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { screen: "pause", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn tune<'a>(&self, _: &'a Content) -> Option<Option<&'a CueId>> {
        Some(None)
    }
}
