//! What a new player is asked, once their language is known.

use rorocube_schemas::{
    Content,
    model::{CueId, Word},
};

use super::{
    Go, Question, Screen,
    chooser::{Form, stepped_difficulty},
    named,
    rows::around,
};
use crate::{ScreenInfo, context::FrameContext, mode::Mode, paint::Lettering};

/// A game with no difficulties asks only about sound.
pub(crate) fn first_choices(content: &Content) -> Box<dyn Screen> {
    match Welcome::of(content) {
        Some(welcome) => Box::new(welcome),
        None => Box::new(Question::Sound.into_screen()),
    }
}

/// The way to the first game. A host that settles the language itself, as a browser does, opens straight at the title,
/// and so its new players are asked here.
pub(super) fn before(screen: Box<dyn Screen>, context: &FrameContext) -> Go {
    let save = &context.save;
    let is_new = save.settings.difficulty.is_none()
        && save.records.is_empty()
        && save.progress.won.is_empty();
    Go::Into(match Welcome::of(context.content).filter(|_| is_new) {
        Some(welcome) => {
            Box::new(Welcome { muted: save.settings.muted, then: Some(screen), ..welcome })
        }
        None => screen,
    })
}

impl Welcome {
    fn of(content: &Content) -> Option<Self> {
        let offered = content.game.difficulties.as_ref()?;
        let first = || offered.levels[0].id.0.as_str().into();
        let mode = Mode {
            pace: content.pace(offered.suggested_pace.as_ref().map(|id| id.0.as_str())),
            difficulty: offered.suggested.clone().unwrap_or_else(first),
        };
        Some(Self { mode, muted: false, cursor: None, then: None })
    }
}

struct Welcome {
    mode: Mode,
    muted: bool,
    cursor: Option<usize>,
    then: Option<Box<dyn Screen>>,
}

#[derive(Clone, Copy)]
enum Row {
    Difficulty,
    Pace,
    Sound,
    Done,
}

impl Screen for Welcome {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, paces) = (context.theme, &context.content.game.paces);
        let inside = context.sheet(context.word(Word::Welcome));
        let pace = paces.get(self.mode.pace).unwrap_or(&paces[0]);
        let mut form = Form::new();
        form.difficulty(Row::Difficulty, context, &self.mode.difficulty);
        if paces.len() > 1 {
            form.choice(Row::Pace, context.word(Word::SettingsPace), context.line(&pace.name));
        }
        form.choice(Row::Sound, context.word(Word::Sound), context.on_off(!self.muted));
        form.button(Row::Done, context.word(Word::LetsPlay));

        let room = form.room_above(context, inside);
        let (above, remark) = room.split_top_bottom_at_y(room.bottom() - theme.layout.row);
        let (logo, about) = above.split_top_bottom_at_fraction(0.62);
        context.canvas.sprite(context.logo(), logo, context.canvas.look());
        if let Some(difficulty) = context.difficulty(&self.mode.difficulty) {
            let lettering =
                Lettering::new(theme.text.body * theme.text_scales.list, theme.palette.ink);
            context.canvas.text(context.line(&difficulty.about), about, lettering);
        }
        let lettering = Lettering::new(theme.text.small, theme.palette.faint);
        context.canvas.text(context.word(Word::WelcomeLater), remark, lettering);

        match form.ui(context, inside, &mut self.cursor)? {
            (Row::Difficulty, steps) => {
                self.mode.difficulty = stepped_difficulty(context, &self.mode.difficulty, steps)
            }
            (Row::Pace, steps) => self.mode.pace = around(self.mode.pace, steps, paces.len()),
            (Row::Sound, _) => self.muted ^= true,
            (Row::Done, _) => {
                let language = context.language.clone();
                let settings = context.save.settings_mut();
                settings.language.get_or_insert(language);
                settings.difficulty = Some(self.mode.difficulty.clone());
                settings.pace = Some(pace.id.0.clone());
                settings.muted = self.muted;
                return Some(self.then.take().map_or(Go::Back, Go::Instead));
            }
        }
        None
    }

    fn screen_info(&self) -> ScreenInfo {
        named("welcome")
    }

    fn tune<'a>(&self, _: &'a Content) -> Option<Option<&'a CueId>> {
        self.then.is_none().then_some(None)
    }
}
