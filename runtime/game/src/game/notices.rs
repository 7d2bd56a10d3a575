//! The notices that wait to be shown.

use rorocube_schemas::model::Word;

use super::Game;

/// Something that the host has to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The text.
    pub word: Word,
    /// What stands for its placeholder.
    pub detail: String,
}

impl Game {
    /// The notices that are on show or waiting.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().map(|(notice, _)| notice)
    }

    /// Shows a notice, after any others that are waiting.
    pub fn notify(&mut self, notice: Notice) {
        if self.notices.iter().all(|(waiting, _)| *waiting != notice) {
            self.notices.push((notice, 0.0));
        }
    }
}
