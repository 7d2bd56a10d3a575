//! The replays of the games that have been played. The host says where they are kept.

use std::{io, sync::Arc};

use rorocube_schemas::{
    Code, Content, Document, Kind, SourceFile,
    model::{Replay, StageId, Word},
    ron,
};
use rorocube_sim::{Play, Ticks};

use crate::{Notice, flow::Journey};

/// Somewhere to keep replays.
pub trait Archive {
    /// Stores a replay's text under a new name, and returns that name.
    fn keep(&mut self, stage: &StageId, text: &str) -> io::Result<String>;

    /// Every replay in the archive, the newest first.
    fn list(&self) -> Vec<Filed>;

    /// The bytes that are kept under a name.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// Where the replays are kept, as text for a player who wants to share or add one.
    fn place(&self) -> String;
}

/// One replay of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filed {
    /// The name that the archive keeps the replay under.
    pub name: String,
    /// When the replay was stored, formatted for the player.
    pub date: String,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub archive: Option<Box<dyn Archive>>,
    /// What the player has yet to be told.
    pub notices: Vec<Notice>,
}

impl Recorder {
    /// Stores a game's replay, and returns its name. `None` if there is no archive, no tick was played, or
    /// the write failed, which queues a notice.
    pub fn keep(
        &mut self,
        play: &Play,
        journey: &Journey,
        pace: usize,
        content: &Content,
    ) -> Option<String> {
        let archive = self.archive.as_mut().filter(|_| play.tick() > Ticks::ZERO)?;
        let pace = content.game.paces.get(pace).filter(|_| pace > 0).map(|pace| pace.id.0.as_str());
        let cast = [&journey.player].into_iter().chain(journey.rival(content)).cloned().collect();
        let replay = Replay { cast, ..play.record(&journey.stage.0, pace) };
        let kept = archive.keep(&journey.stage, &ron::to_document(Kind::Replay, &replay));
        kept.map_err(|cause| {
            self.notices.push(Notice { word: Word::NoticeSaveFailed, detail: cause.to_string() })
        })
        .ok()
    }

    pub fn open(&self, name: &str) -> Result<Arc<Replay>, Notice> {
        read(
            name,
            self.archive
                .as_ref()
                .map_or(Err(io::ErrorKind::NotFound.into()), |archive| archive.read(name)),
        )
    }
}

/// Parses a replay file's bytes. On failure, the notice names the file and any place in it that is at fault.
pub(crate) fn read(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Arc<Replay>, Notice> {
    let damaged = |detail| Notice { word: Word::ReplayDamaged, detail };
    let bytes = bytes.map_err(|cause| damaged(format!("{name}: {cause}")))?;
    let file = SourceFile::of_kind(Some(Kind::Replay), name, bytes.into());
    match (file.problems.first(), file.document()) {
        (Some(problem), _) if problem.code == Code::NewerFormat => {
            Err(Notice { word: Word::ReplayNewer, detail: name.to_owned() })
        }
        (None, Some(Document::Replay(replay))) => Ok(replay.clone()),
        (problem, _) => Err(damaged(problem.map_or(name.to_owned(), ToString::to_string))),
    }
}
