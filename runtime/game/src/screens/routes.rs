//! The screen that each of a campaign's routes leads to.

use rorocube_schemas::Content;

use super::{CastSelect, Ending, Overlay, Question, Screen, Script, StageSelect, play_screen};
use crate::flow::{Journey, Route, Then};

impl Route {
    pub fn open(self, content: &Content) -> Box<dyn Screen> {
        match self {
            Self::Resume(journey) => Box::new(Question::Resume(journey).into_screen()),
            Self::CastSelect(campaign) => Box::new(CastSelect::new(campaign)),
            Self::StageSelect(campaign, player) => Box::new(StageSelect::new(campaign, player, 0)),
            Self::Script(dialogue, journey, then) => Box::new(Script::new(dialogue, journey, then)),
            Self::Play(journey) => play_screen(journey, Overlay::Start, content),
            Self::Ending(journey) => Box::new(Ending::new(journey)),
        }
    }
}

impl Journey {
    pub fn screen(self, then: Then, content: &Content) -> Box<dyn Screen> {
        self.route(then, content).open(content)
    }
}
