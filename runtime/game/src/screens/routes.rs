//! The screen that each of a campaign's routes leads to.

use rorocube_schemas::{Content, model::Word};

use super::{
    CastSelect, Ending, Go, Levels, MapScreen, Overlay, Question, Screen, Script, StageSelect,
    named, play_screen,
};
use crate::{
    Notice, ScreenInfo,
    context::FrameContext,
    flow::{Route, Then, map_of},
    journey::Journey,
};

struct Closed;

impl Screen for Closed {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        context.recorder.notices.push(Notice { word: Word::NoticeClosed, detail: String::new() });
        Some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("closed")
    }
}

impl Route {
    pub fn open(self, content: &Content) -> Box<dyn Screen> {
        match self {
            Self::Resume(journey) => Box::new(Question::Resume(journey).into_screen()),
            Self::Suspended(journey) => Box::new(Question::Suspended(journey).into_screen()),
            Self::Levels(journey) => Box::new(Levels::new(journey)),
            Self::CastSelect(campaign) => Box::new(CastSelect::new(campaign, content)),
            Self::StageSelect(id, player)
                if content.campaigns.get(&id).is_some_and(|it| map_of(it).is_some()) =>
            {
                Box::new(MapScreen::picking(id, player))
            }
            Self::Map(journey) => Box::new(MapScreen::climbing(journey)),
            Self::Closed => Box::new(Closed),
            Self::StageSelect(campaign, player) => Box::new(StageSelect::new(campaign, player, 0)),
            Self::Script(dialogue, journey, then) => Box::new(Script::new(dialogue, journey, then)),
            Self::Play(journey) => play_screen(journey, Overlay::Start, content),
            Self::Ending(journey, id) => Box::new(Ending::new(journey, id)),
        }
    }
}

impl Journey {
    pub fn screen(self, then: Then, content: &Content) -> Box<dyn Screen> {
        self.route(then, content).open(content)
    }
}
