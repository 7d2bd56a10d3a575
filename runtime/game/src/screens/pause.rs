//! The pause. It hides the board, so that it gives no time to think.

use rorocube_schemas::{
    Content,
    model::{Control, CueId, Word},
};

use super::{Bindings, Go, Question, RepaintPolicy, Screen, SettingsScreen, Stakes, help::Topics};
use crate::{ScreenInfo, context::FrameContext, journey::Journey, paint::rect};

pub(crate) struct Pause {
    journey: Journey,
    stakes: Stakes,
    cursor: usize,
}

impl Pause {
    pub fn new(journey: Journey, stakes: Stakes) -> Self {
        Self { journey, stakes, cursor: 0 }
    }
}

impl Screen for Pause {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, page) = (context.theme, &context.theme.layout.page);
        context.canvas.background(
            self.journey
                .host(context.content)
                .map_or(&theme.pictures.menu_background, |host| &host.background),
        );
        context.canvas.shade();
        context.canvas.text(
            context.word(Word::Paused),
            rect(page.question),
            context.shout(theme.text.banner),
        );

        let help = if context.content.game.help.is_empty() { Word::Controls } else { Word::Help };
        let mut words = vec![Word::Resume, Word::Menu, Word::Sound, help, Word::Settings];
        if self.journey.bout.is_none() {
            words.insert(1, Word::Retry);
        }
        words.extend(context.files.is_none().then_some(Word::Quit));
        let sound = format!(
            "{} · {}",
            context.word(Word::Sound),
            context.on_off(!context.save.settings.muted)
        );
        let label =
            |&word: &Word| if word == Word::Sound { sound.as_str() } else { context.word(word) };
        let labels: Vec<_> = words.iter().map(label).collect();
        let chosen =
            context.menu(rect(page.menu), &labels, &mut self.cursor).map(|chosen| words[chosen]);
        match chosen.or(context.pressed(Control::Pause).then_some(Word::Resume))? {
            Word::Resume => Some(Go::Back),
            Word::Menu => Some(Go::into(Question::Leave(self.stakes).into_screen())),
            Word::Retry => {
                Some(Go::into(Question::Retry(self.journey.clone(), self.stakes).into_screen()))
            }
            Word::Settings => Some(Go::into(SettingsScreen::default())),
            Word::Help => Some(Go::into(Topics::default())),
            Word::Controls => Some(Go::into(Bindings::default())),
            Word::Quit => Some(Go::into(Question::Quit.into_screen())),
            _ => {
                context.save.settings_mut().muted ^= true;
                None
            }
        }
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        RepaintPolicy::Paused
    }

    fn screen_info(&self) -> ScreenInfo {
        ScreenInfo { screen: "pause", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn tune<'a>(&self, _: &'a Content) -> Option<Option<&'a CueId>> {
        Some(None)
    }
}
