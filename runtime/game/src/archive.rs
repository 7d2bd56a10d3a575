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
    /// Keeps a replay's text under a new name, and gives that.
    fn keep(&mut self, stage: &StageId, text: &str) -> io::Result<String>;

    /// All that it holds, the newest first.
    fn list(&self) -> Vec<Filed>;

    /// The bytes that are kept under a name.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// Where a player finds them, to send one or to add one.
    fn place(&self) -> String;
}

/// One replay of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filed {
    /// What it is kept under.
    pub name: String,
    /// When it was, as a player reads it.
    pub date: String,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub archive: Option<Box<dyn Archive>>,
    /// What the player has yet to be told.
    pub notices: Vec<Notice>,
}

impl Recorder {
    /// Keeps a game, and gives its name.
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

/// The replay in a file; or why there is none, with the file's name and the place.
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
