//! What differs in a browser: there is no quitting, and saves and replays come and go as downloads.

use rorocube_schemas::model::Word;

use super::Game;
use crate::{
    Notice, Save,
    archive::Recorder,
    save::SaveWriter,
    screens::{Go, Loading},
};

/// Something that the player has asked a browser to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileRequest {
    /// To offer these bytes as a file of this name.
    Download(String, Vec<u8>),
    /// To let them pick a file, for [`Game::open_file`].
    Open,
}

impl Game {
    /// Hides Quit, and offers to download and open files.
    pub fn set_in_browser(&mut self) {
        self.files.get_or_insert_default();
    }

    /// What has been asked since this was last called.
    pub fn take_file_requests(&mut self) -> Vec<FileRequest> {
        self.files.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Adds a save's progress to the player's, or shows a replay. The player is told if it is neither.
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.still = 0.0;
        let word = match Save::from_json(&bytes) {
            Ok(mut opened) => {
                opened.follow_renames(&self.content);
                self.save = self.save.merged(&Save::default(), &opened);
                for (id, climb) in opened.climbs {
                    let campaign = self.content.campaigns.get(&id);
                    let height = |stage| campaign?.stages().position(|own| own == stage);
                    if self.save.climbs.get(&id).is_none_or(|own| height(&own.0) < height(&climb.0))
                    {
                        self.save.climbs.insert(id, climb);
                    }
                }
                Word::NoticeSaveOpened
            }
            Err(_) if name.to_lowercase().ends_with(".json") => Word::NoticeNotASave,
            Err(_) => return drop(self.watch(name, Ok(bytes))),
        };
        self.notify(Notice { word, detail: name.to_owned() });
    }

    /// The save as [`Self::close`] would leave it. A phone may discard a hidden page without a word.
    pub fn save_if_closed(&self) -> Save {
        let mut save = self.save.clone();
        for screen in &self.screens {
            let mut writer = SaveWriter::new(&mut save, &self.content);
            if !(self.files.is_some() && screen.suspend(&self.recorder, &mut writer, &self.content))
            {
                screen.abandon(&mut Recorder::default(), &mut writer, &self.content);
            }
        }
        save
    }

    /// Shows the loading screen before whatever is open, so that no picture has to be decoded in a later frame.
    pub fn load_first(&mut self) {
        self.screens.retain(|screen| !screen.is_loading());
        self.go(Go::Into(Box::new(Loading::default())));
    }

    /// Whether the player can see the screen that [`Self::screen_info`] names, with all of its pictures.
    pub fn is_shown(&self) -> bool {
        !self.is_veiled
    }
}
