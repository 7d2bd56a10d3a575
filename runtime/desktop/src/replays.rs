//! Replays on disk, one to a file.

use std::{
    io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};
use rorocube_game::{Archive, Filed};
use rorocube_schemas::{atomic, folder, limits, model::StageId};

pub(crate) const FOLDER: &str = "replays";

/// The `replays` folder beside the save. Nothing in it is changed, or deleted unless the player asks.
pub struct ReplayFolder(PathBuf);

impl ReplayFolder {
    /// The replay folder inside `home`, the folder that holds the save.
    pub fn new(home: &Path) -> Self {
        Self(home.join(FOLDER))
    }

    /// A name comes from the save, which anyone can edit, so it may not lead out of the folder.
    fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(Path::new(name).file_name().unwrap_or_default())
    }

    /// Reads a replay file. Of a file over the size limit, it reads only enough to show that it is too large.
    pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
        folder::read_file_up_to(&std::fs::File::open(path)?, limits::RON_BYTES)
    }
}

impl Archive for ReplayFolder {
    fn keep(&mut self, stage: &StageId, text: &str) -> io::Result<String> {
        let stem = format!("{}-{stage}", ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S"));
        let mut names = (1_u32..).map(|count| {
            if count == 1 { format!("{stem}.replay") } else { format!("{stem}-{count}.replay") }
        });
        let name = names.find(|name| !self.0.join(name).exists()).unwrap_or_default();
        atomic::write(&self.0.join(&name), text.as_bytes())?;
        Ok(name)
    }

    fn list(&self) -> Vec<Filed> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            let name =
                entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let time =
                entry.metadata().and_then(|metadata| metadata.modified()).unwrap_or(UNIX_EPOCH);
            ["replay", "ron"].contains(&folder::extension(&name).as_str()).then_some((time, name))
        });
        let (mut dated, zone) = (dated.collect::<Vec<_>>(), TimeZone::system());
        dated.sort_unstable();
        let filed = |(time, name)| {
            let time =
                Timestamp::try_from(time).unwrap_or_default().to_zoned_datetime(zone.clone());
            Filed { name, date: time.strftime("%Y-%m-%d %H:%M").to_string() }
        };
        dated.into_iter().rev().map(filed).collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        Self::read_file(&self.path_of(name))
    }

    fn delete(&mut self, name: &str) -> io::Result<()> {
        std::fs::remove_file(self.path_of(name))
    }

    fn today(&self) -> Option<String> {
        Some(ZonedDateTime::now().strftime("%Y-%m-%d").to_string())
    }

    fn place(&self) -> String {
        self.0.display().to_string()
    }
}
