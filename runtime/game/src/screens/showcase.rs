//! The duel between bots that the title idles into.

use rorocube_schemas::{
    Content,
    model::{CueId, StageId, Word},
};
use rorocube_sim::Play;

use super::{Go, Overlay, Screen, named, play_screen};
use crate::{
    Device, ScreenInfo, context::FrameContext, controls::InputMode, journey::Journey, paint::rect,
};

pub(super) struct Showcase {
    stage: Box<dyn Screen>,
    /// Seconds since the duel ended.
    over: f32,
}

impl Showcase {
    pub fn new(stage: &StageId, content: &Content) -> Option<Self> {
        Some(Self {
            stage: play_screen(Journey::to_stage(stage, content)?, Overlay::Start, content),
            over: 0.0,
        })
    }
}

impl Screen for Showcase {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, presses) = (context.theme, std::mem::take(&mut context.presses));
        (context.watching, context.autopilot) =
            (true, context.content.game.showcase.as_ref().map(|showcase| &showcase.bot));
        self.stage.ui(context);
        let words = context.word(if context.device == Device::Touch {
            Word::ShowcaseTouch
        } else {
            Word::Showcase
        });
        let button = rect(theme.layout.duel.pause);
        let margin =
            (button.width() / 2.0).min(theme.layout.width - button.right()).min(button.left());
        context.note(words, button.expand2(egui::vec2(margin.max(0.0), 0.0)), theme.text.small);
        if self.play().is_some_and(|play| play.outcome().is_some()) {
            self.over += context.seconds;
        }
        let is_wanted = !presses.switches.is_empty()
            || context.pointer_response(context.canvas.visible(), words).clicked;
        (is_wanted || self.over > theme.timing.finish_ms.seconds()).then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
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

    fn input_mode(&self) -> InputMode<'_> {
        InputMode::Menu
    }
}
