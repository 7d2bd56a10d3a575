//! What the host does for replays: it keeps them, and hands over files to watch.

use std::io;

use super::Game;
use crate::{
    Archive, Notice, archive,
    save::SaveWriter,
    screens::{Go, Viewer},
};

impl Game {
    /// Sets the archive that keeps the replay of every game from now on.
    pub fn set_archive(&mut self, archive: Box<dyn Archive>) {
        self.recorder.archive = Some(archive);
    }

    /// Shows the replay in a file. If it cannot be shown, the player is told why, and that
    /// notice is also returned.
    pub fn watch(&mut self, name: &str, bytes: io::Result<Vec<u8>>) -> Result<(), Notice> {
        let viewer =
            archive::read(name, bytes).and_then(|replay| Viewer::of(name, replay, &self.content));
        let viewer = viewer.inspect_err(|notice| self.notify(notice.clone()))?;
        self.interrupt();
        self.go(if self.screens.last().is_some_and(|screen| screen.is_viewer()) {
            Go::Instead(viewer)
        } else {
            Go::Into(viewer)
        });
        Ok(())
    }

    /// Records the replay and score of any game under way. A host calls this before it writes
    /// the save on exit. A browser's page may only be reloading, so there a game that can be is saved for later.
    pub fn close(&mut self) {
        self.leave_screens(0, self.files.is_some());
    }

    /// Drops the screens from this position on, but never the title. A game that one of them has not
    /// finished is saved for later if `suspends`, and otherwise still leaves its replay and its score.
    pub(super) fn leave_screens(&mut self, first: usize, suspends: bool) {
        for screen in self.screens.split_off(first.clamp(1, self.screens.len())) {
            let mut save = SaveWriter::new(&mut self.save, &self.content);
            if !(suspends && screen.suspend(&self.recorder, &mut save, &self.content)) {
                screen.abandon(&mut self.recorder, &mut save, &self.content);
            }
        }
    }
}
