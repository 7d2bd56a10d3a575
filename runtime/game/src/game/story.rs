//! What a host can see and do of the story: its voices, its variables and the scene in hand.

use rorocube_schemas::{
    model::{CueId, DialogueId},
    ron::ValuePath,
};
use rorocube_story::{Progress, Variables, Visit};

use super::Game;
use crate::screens::{Go, Script};

impl Game {
    /// The voice to start in place of the last one, or silence, if that has changed since this was last called.
    pub fn take_voice(&mut self) -> Option<Option<CueId>> {
        self.said.voice.take()
    }

    /// Says whether that voice is still being heard, so that a page does not turn by itself too soon.
    pub fn set_speaking(&mut self, is_speaking: bool) {
        self.said.is_speaking = is_speaking;
    }

    /// What the story has stored. A scene's changes count once it has ended.
    pub fn progress(&self) -> &Progress {
        &self.save.progress
    }

    /// Replaces that. A scene that is being read is played again from it, with the same choices.
    pub fn set_progress(&mut self, progress: Progress) {
        (self.save.progress, self.still) = (progress, 0.0);
        self.screens.iter_mut().filter_map(|screen| screen.script()).for_each(Script::unsettle);
    }

    /// The variables as they are on the page that is being read, if one is.
    pub fn page_variables(&mut self) -> Option<&Variables> {
        self.screens.last_mut()?.script()?.variables()
    }

    /// Opens a scene as a player would have it, with their progress and their choices.
    pub fn open_visit(&mut self, visit: &Visit) -> bool {
        let Some(script) = Script::of_visit(visit, &self.content) else { return false };
        self.go(Go::Home);
        self.screens.push(Box::new(script));
        (self.save.progress, self.since_change, self.is_veiled) =
            (visit.progress.clone(), f32::MAX, false);
        true
    }

    /// Turns to the page of the value at `path` in a script, keeping the choices that have been made. Tells
    /// whether the scene in hand has such a page.
    pub fn turn_to(&mut self, dialogue: &DialogueId, path: &ValuePath) -> bool {
        let script = self.screens.last_mut().and_then(|screen| screen.script());
        self.still = 0.0;
        script.is_some_and(|script| {
            script.turn_to((dialogue, path), &self.content, &self.save.progress)
        })
    }
}
