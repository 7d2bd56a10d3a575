//! Congratulations, after a campaign's ending.

use rorocube_schemas::{
    Content,
    model::{CueId, LocalId, Pose, Word},
};

use super::{Go, Screen, named};
use crate::{
    ScreenInfo,
    board::confetti_ui,
    context::FrameContext,
    journey::Journey,
    paint::{Lettering, rect},
};

pub(crate) struct Ending {
    journey: Journey,
    /// Which of the campaign's `endings` it is, unless it is the plain one.
    id: Option<LocalId>,
    age: f32,
}

impl Ending {
    pub fn new(journey: Journey, id: Option<LocalId>) -> Self {
        Self { journey, id, age: 0.0 }
    }
}

impl Screen for Ending {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, layout) = (context.content, context.theme, &context.theme.layout);
        let player = content.characters.get(&self.journey.player)?;
        let campaign = self.journey.campaign(content);
        let named =
            campaign.and_then(|it| it.endings.iter().find(|it| Some(&it.id) == self.id.as_ref()));
        let script = named.map(|it| &it.dialogue).or(campaign.and_then(|it| it.ending.as_ref()));
        let script = script.and_then(|id| content.dialogues.get(id));
        self.age += context.seconds;

        context.canvas.background(script.map_or(&player.background, |script| &script.background));
        let others = content
            .game
            .cast
            .iter()
            .filter(|id| **id != self.journey.player)
            .filter_map(|id| content.characters.get(id));
        let middle = context.canvas.center().x;
        let places = super::crowd::places(&layout.ending.others, others.clone().count(), middle);
        for (order, (character, area)) in others.zip(places).enumerate() {
            let ahead = order as f32 * theme.screens.characters.ending_stagger_ms.seconds();
            let look = context
                .canvas
                .look()
                .at(self.age + ahead)
                .mirrored(character.is_mirrored(area.center().x > middle));
            context.canvas.sprite(&character.poses[Pose::Happy], area, look);
        }
        context.canvas.sprite(
            &player.poses[Pose::Win],
            rect(layout.ending.player),
            context.canvas.look(),
        );
        let area = context.canvas.visible();
        confetti_ui(&mut context.canvas, area, &player.confetti, self.age);
        let lettering =
            Lettering::new(theme.text.banner, theme.palette.accent).outlined(theme.palette.ink);
        context.canvas.text(
            context.word(Word::Congratulations),
            rect(layout.page.heading),
            lettering,
        );
        if let Some(ending) = named {
            let under = rect(layout.page.heading).translate(egui::vec2(0.0, layout.page.heading.3));
            context.canvas.text(
                context.line(&ending.name),
                under,
                context.shout(theme.text.heading),
            );
        }
        context.note(context.word(Word::Thanks), rect(layout.ending.thanks), theme.text.body);

        // Presses are ignored at first, so that one press too many on the script's last page does
        // not dismiss the congratulations.
        let is_seen = self.age >= theme.timing.chosen_ms.seconds();
        let pressed = !context.presses.controls.is_empty()
            || context.pointer_response(area, context.word(Word::Continue)).clicked;
        (is_seen && pressed).then_some(Go::Home)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("ending")
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(content.characters.get(&self.journey.player).map(|player| &player.ending_tune))
    }
}
