//! The duel between bots that the title idles into.

use rorocube_schemas::{
    Content,
    model::{CueId, StageId, Word},
};
use rorocube_sim::Play;

use super::{Go, Overlay, Screen, named, play_screen};
use crate::{Whereabouts, controls::Hearing, flow::Journey, paint::rect, scene::Scene};

pub(super) struct Showcase {
    stage: Box<dyn Screen>,
    /// Seconds since the duel ended.
    over: f32,
}

impl Showcase {
    pub fn new(stage: &StageId, content: &Content) -> Option<Self> {
        Some(Self { stage: play_screen(Journey::to_stage(stage, content)?, Overlay::Start, content), over: 0.0 })
    }
}

impl Screen for Showcase {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (theme, presses) = (scene.theme, std::mem::take(&mut scene.presses));
        (scene.watching, scene.autopilot) =
            (true, scene.content.game.showcase.as_ref().map(|showcase| &showcase.bot));
        self.stage.ui(scene);
        let (words, area) = (scene.word(Word::Showcase), rect(theme.layout.duel.pause));
        scene.note(words, area.expand2(egui::vec2(area.width() / 2.0, 0.0)), theme.text.small);
        if self.play().is_some_and(|play| play.outcome().is_some()) {
            self.over += scene.seconds;
        }
        let is_wanted =
            !presses.switches.is_empty() || scene.touch(scene.canvas.visible(), words).clicked;
        (is_wanted || self.over > theme.timing.finish_ms.seconds()).then_some(Go::Back)
    }

    fn whereabouts(&self) -> Whereabouts {
        named("showcase")
    }

    fn reload(&mut self, content: &Content) -> bool {
        content.game.showcase.is_some() && self.stage.reload(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        self.stage.tune(content)
    }

    fn play(&self) -> Option<&Play> {
        self.stage.play()
    }

    fn hearing(&self) -> Hearing<'_> {
        Hearing::Menu
    }
}
