//! The replays of the games that have been played. The host says where they are kept.

use std::{io, sync::Arc};

use rorocube_schemas::{
    Code, Content, Document, Kind, SourceFile,
    model::{Replay, StageId, Word},
    ron,
};
use rorocube_sim::{Play, Ticks};

use crate::{Notice, journey::Journey, mode::Mode};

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

    /// Deletes the replay of this name, at the player's wish.
    fn delete(&mut self, _name: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Such as "2026-01-31", by the player's clock. Leaderboards are dated by it.
    fn today(&self) -> Option<String> {
        None
    }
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
        mode: &Mode,
        content: &Content,
    ) -> Option<String> {
        let archive = self.archive.as_mut().filter(|_| play.tick() > Ticks::ZERO)?;
        let kept = archive.keep(&journey.stage, &written(play, journey, mode, content));
        kept.map_err(|cause| {
            self.notices.push(Notice { word: Word::NoticeSaveFailed, detail: cause.to_string() })
        })
        .ok()
    }

    /// Tells whether a replay is gone. If not, it queues a notice.
    pub fn delete(&mut self, name: &str) -> bool {
        let result = self.archive.as_mut().map_or(Ok(()), |archive| archive.delete(name));
        let failure = result.err().filter(|cause| cause.kind() != io::ErrorKind::NotFound);
        let notice =
            |cause| Notice { word: Word::NoticeNotDeleted, detail: format!("{name}: {cause}") };
        self.notices.extend(failure.as_ref().map(notice));
        failure.is_none()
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

/// The text of a game's replay.
pub(crate) fn written(play: &Play, journey: &Journey, mode: &Mode, content: &Content) -> String {
    let pace = content.game.paces.get(mode.pace).filter(|_| mode.pace > 0);
    let difficulty = (!mode.difficulty.is_original()).then(|| mode.difficulty.0.clone());
    let cast = [&journey.player].into_iter().chain(journey.rival(content)).cloned().collect();
    let replay = play.record(&journey.stage.0, pace.map(|pace| pace.id.0.as_str()));
    ron::to_document(Kind::Replay, &Replay { cast, difficulty, ..replay })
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
