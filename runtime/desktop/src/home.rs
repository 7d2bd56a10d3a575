//! Where a game's saves are kept.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rorocube_schemas::{atomic, model::Game};

use crate::{replays, store};

/// The folder for saves and settings: `ROROCUBE_HOME`, or else the platform's own.
pub fn home() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("ROROCUBE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::ProjectDirs::from("", "", "rorocube")?.data_dir().to_owned()))
}

/// The folder under `home` for one game's save and replays. If it has no save yet, it first gets a copy of
/// what was saved under the latest of the game's former ids.
pub fn save_folder(home: &Path, game: &Game) -> io::Result<PathBuf> {
    let folder = |id: &str| match id {
        Game::SHARED_ID => home.to_owned(),
        _ => home.join("games").join(id),
    };
    let has_save = |folder: &PathBuf| store::FILES.iter().any(|name| folder.join(name).exists());
    let own = folder(game.save_id());
    let former = game.former_ids.iter().rev().map(|id| folder(&id.0)).find(has_save);
    if let Some(former) = former.filter(|_| !has_save(&own)) {
        let replays = former.join(replays::FOLDER).read_dir().into_iter().flatten().flatten();
        let replays = replays.map(|entry| Path::new(replays::FOLDER).join(entry.file_name()));
        // The save comes after the replays, so that a copy which is cut short is made again at the next start.
        for name in replays.chain(store::FILES.map(PathBuf::from)) {
            if former.join(&name).is_file() {
                atomic::write(&own.join(&name), &fs::read(former.join(&name))?)?;
            }
        }
    }
    Ok(own)
}
