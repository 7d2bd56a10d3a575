//! A question with a few answers.

use rorocube_schemas::{
    Content,
    model::{CueId, Word},
};

use super::{Go, RepaintPolicy, Screen, first_choices, named, play::resumed_screen};
use crate::{
    FileRequest, ScreenInfo,
    context::FrameContext,
    flow::{self, Then},
    journey::Journey,
    mode::Mode,
    paint::rect,
};

pub(crate) enum Question {
    /// Which language to use. It is the first question that a new player is asked. The cursor starts at this one.
    Language(usize),
    /// Whether to turn the sound on. A new player is asked this after the language.
    Sound,
    /// Whether to download the save, or to open a file.
    Files,
    Quit,
    /// Whether to abandon the stage being played.
    Leave(Stakes),
    /// Whether to abandon it, and start it again.
    Retry(Journey, Stakes),
    /// Whether to go on with the game that was put aside.
    Suspended(Journey),
    /// Whether to go on with a campaign, or start it again.
    Resume(Journey),
}

/// What becomes of a game that is left before its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stakes {
    /// It counts for nothing.
    Dropped,
    /// It has nothing to win, so its score so far goes in the records.
    Scored { can_suspend: bool },
}

impl Stakes {
    pub fn of(journey: &Journey, mode: &Mode, content: &Content) -> Self {
        match journey.is_recorded() && journey.is_endless(content, mode) {
            true => Self::Scored { can_suspend: journey.campaign.is_some() },
            false => Self::Dropped,
        }
    }

    /// The question before leaving, and its answers. The last loses nothing.
    pub fn leaving(self) -> (Word, &'static [Word]) {
        match self {
            Self::Dropped => (Word::LeaveQuestion, &[Word::Yes, Word::No]),
            Self::Scored { can_suspend: false } => (Word::LeaveScored, &[Word::Yes, Word::No]),
            Self::Scored { .. } => {
                (Word::LeaveOrSuspend, &[Word::Suspend, Word::EndGame, Word::Back])
            }
        }
    }

    /// The same, before starting again.
    pub fn restarting(self) -> (Word, &'static [Word]) {
        let question = if self == Self::Dropped { Word::RetryQuestion } else { Word::RetryScored };
        (question, &[Word::Yes, Word::No])
    }
}

struct Asking {
    question: Question,
    cursor: usize,
}

impl Question {
    pub fn into_screen(self) -> impl Screen {
        // The cursor starts on the answer that loses nothing.
        let cursor = match self {
            Self::Language(suggested) => suggested,
            Self::Leave(stakes) => stakes.leaving().1.len() - 1,
            _ => usize::from(matches!(self, Self::Quit | Self::Retry(..))),
        };
        Asking { question: self, cursor }
    }

    fn is_first_start(&self) -> bool {
        matches!(self, Self::Language(_) | Self::Sound)
    }
}

impl Asking {
    fn wording<'a>(&self, context: &FrameContext<'a>) -> (String, Vec<&'a str>) {
        let content = context.content;
        let worded = |(question, answers): (Word, &[Word])| {
            (
                context.word(question).to_owned(),
                answers.iter().map(|it| context.word(*it)).collect(),
            )
        };
        match &self.question {
            Question::Language(_) => {
                let languages = &content.game.languages;
                let in_each =
                    content.words.get(Word::SettingsLanguage.id()).into_iter().flat_map(|text| {
                        languages.iter().filter_map(|language| {
                            text.0.get(language.code.0.as_str()).map(String::as_str)
                        })
                    });
                (
                    in_each.collect::<Vec<_>>().join(" · "),
                    languages.iter().map(|language| language.name.as_str()).collect(),
                )
            }
            Question::Sound => worded((Word::FirstSound, &[Word::On, Word::Off])),
            Question::Files => worded((Word::SaveFilesAbout, &[Word::Download, Word::OpenFile])),
            Question::Quit => worded((Word::QuitQuestion, &[Word::Yes, Word::No])),
            Question::Leave(stakes) => worded(stakes.leaving()),
            Question::Retry(_, stakes) => worded(stakes.restarting()),
            Question::Suspended(journey) => {
                let (_, answers) =
                    worded((Word::SuspendedQuestion, &[Word::Continue, Word::NewGame]));
                let game = journey.campaign.as_ref().and_then(|id| context.save.suspended.get(id));
                (
                    context.filled(
                        Word::SuspendedQuestion,
                        &[("n", &game.map_or(0, |it| it.entry.score).to_string())],
                    ),
                    answers,
                )
            }
            Question::Resume(journey) => {
                let (_, answers) =
                    worded((Word::LadderQuestion, &[Word::Continue, Word::LadderRestart]));
                let stage = content
                    .stages
                    .get(&journey.stage)
                    .map_or("", |stage| context.line(&stage.stage.name));
                (context.filled(Word::LadderQuestion, &[("stage", stage)]), answers)
            }
        }
    }
}

impl Screen for Asking {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        let (question, answers) = self.wording(context);
        context.canvas.background(&theme.pictures.menu_background);
        context.note(
            &question,
            rect(theme.layout.page.question),
            theme.text.body * theme.text_scales.subheading,
        );
        let answer = context.menu(rect(theme.layout.page.menu), &answers, &mut self.cursor);
        if !self.question.is_first_start() && context.leaves() {
            return Some(Go::Back);
        }
        Some(match (&self.question, answer?) {
            (Question::Language(_), chosen) => {
                context.save.settings_mut().language =
                    Some(content.game.languages[chosen].code.0.as_str().into());
                Go::Instead(first_choices(content))
            }
            (Question::Sound, chosen) => {
                context
                    .save
                    .settings_mut()
                    .language
                    .get_or_insert_with(|| context.language.clone());
                context.save.settings_mut().muted = chosen == 1;
                Go::Back
            }
            (Question::Files, chosen) => {
                let name = format!("{}-save.json", content.game.program_name());
                let download = FileRequest::Download(name, context.save.to_json().into());
                context.files.as_mut()?.push(if chosen == 0 {
                    download
                } else {
                    FileRequest::Open
                });
                return None;
            }
            (Question::Quit, 0) => Go::Quit,
            (Question::Leave(stakes), chosen) => match stakes.leaving().1[chosen] {
                Word::Suspend => Go::Suspend,
                Word::Yes | Word::EndGame => Go::Leave,
                _ => Go::Back,
            },
            (Question::Retry(journey, _), 0) => {
                Go::Again(journey.clone().screen(Then::Play, content))
            }
            (Question::Quit | Question::Retry(..), _) => Go::Back,
            (Question::Suspended(journey), 0) => {
                let screen = resumed_screen(journey.clone(), &context.save, content);
                Go::Instead(screen.map_err(|notice| context.recorder.notices.push(notice)).ok()?)
            }
            (Question::Suspended(journey), _) => {
                let id = journey.campaign.as_ref()?;
                context.save.give_up_suspended(id);
                Go::onward(flow::enter(id, content, &context.save), content)
            }
            (Question::Resume(journey), 0) => {
                Go::Instead(journey.clone().screen(Then::Stage, content))
            }
            (Question::Resume(journey), _) => Go::onward(
                journey
                    .campaign
                    .as_ref()
                    .and_then(|id| flow::start_afresh(id, content, &context.save)),
                content,
            ),
        })
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if matches!(self.question, Question::Quit | Question::Leave(_) | Question::Retry(..)) {
            RepaintPolicy::Paused
        } else {
            RepaintPolicy::Looping
        }
    }

    fn screen_info(&self) -> ScreenInfo {
        named("question")
    }

    fn reload(&mut self, content: &Content) -> bool {
        if let Question::Resume(journey) | Question::Suspended(journey) = &self.question {
            journey.exists_in(content)
        } else {
            true
        }
    }

    fn tune<'a>(&self, _: &'a Content) -> Option<Option<&'a CueId>> {
        self.question.is_first_start().then_some(None)
    }
}
