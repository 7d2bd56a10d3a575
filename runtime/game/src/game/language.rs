//! Which language the game is shown in.

use rorocube_schemas::model::LanguageId;

use super::Game;
use crate::screens::Question;

impl Game {
    /// The language in use.
    pub fn language(&self) -> LanguageId {
        let game = &self.content.game;
        let wanted = self
            .language
            .iter()
            .chain(&self.save.settings.language)
            .find(|code| game.language(code).is_some());
        wanted.cloned().unwrap_or_else(|| game.languages[0].code.0.as_str().into())
    }

    /// Shows the game in a language, without changing the player's setting.
    pub fn set_language(&mut self, language: LanguageId) {
        self.language = Some(language);
    }

    /// If a new player is being asked for their language, puts the cursor on the nearest to these, which are a
    /// system's, the most wanted first.
    pub fn suggest_language(&mut self, wanted: &[String]) {
        let is_asked = self.save.settings.language.is_none()
            && self.language.is_none()
            && self.content.game.languages.len() > 1;
        if let Some(position) = self
            .content
            .game
            .nearest_language(wanted)
            .filter(|_| is_asked && self.screen_info().screen == "question")
        {
            self.screens.pop();
            self.screens.push(Box::new(Question::Language(position).into_screen()));
        }
    }
}
