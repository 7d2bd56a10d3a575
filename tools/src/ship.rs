//! A folder for players: the game, its pack and the licences.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use rorocube_schemas::{Problem, Sources, atomic, defaults, folder, pack};

use crate::check;

const LICENCES: [(&str, &str); 3] = [
    ("rorocube-mit.txt", include_str!("../../LICENSE-MIT")),
    ("rorocube-apache.txt", include_str!("../../LICENSE-APACHE")),
    ("third-party.txt", include_str!("../../THIRD-PARTY.txt")),
];

/// Why a pack or a folder was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShipError {
    /// The content has errors.
    #[error("the content has errors, such as {}", .0[0])]
    Content(Vec<Problem>),
    /// The content is too large.
    #[error("the pack {0}")]
    Pack(#[from] pack::PackError),
    /// The game's program was not found.
    #[error(
        "the `rorocube` program is neither beside this one nor on the PATH; install or build it first"
    )]
    NoGame,
    /// The folder holds other things.
    #[error("`{}` is not empty; name a new or empty folder, so that nothing is overwritten", .0.display())]
    Occupied(PathBuf),
    /// A file could not be read or written.
    #[error("cannot use `{}`: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
}

/// The bytes of a pack, once every check has passed.
pub fn checked_pack(sources: &Sources) -> Result<Vec<u8>, ShipError> {
    let errors: Vec<_> = check::all(sources).into_iter().filter(Problem::is_error).collect();
    if errors.is_empty() { Ok(pack::write(sources)?) } else { Err(ShipError::Content(errors)) }
}

/// Fills a folder with the game, its pack and the licences. One that was shipped to before is brought
/// up to date. Without a `game`, the program is looked for beside this one, and then on the PATH.
pub fn ship(sources: &Sources, game: Option<&Path>, out: &Path) -> Result<(), ShipError> {
    let game = game.map(Path::to_owned).or_else(find_game).ok_or(ShipError::NoGame)?;
    let program = fs::read(&game).map_err(|cause| ShipError::File(game.clone(), cause))?;
    // As programs begin on Linux, Windows and macOS.
    let starts: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    if !starts.iter().any(|start| program.starts_with(start)) {
        return Err(ShipError::File(game, io::Error::other("it is not a program")));
    }
    if !out.join(pack::BESIDE_THE_GAME).exists() {
        require_empty(out)?;
    }
    write(&out.join(pack::BESIDE_THE_GAME), &checked_pack(sources)?)?;
    let target = out.join(game.file_name().unwrap_or_default());
    write(&target, &program)?;
    fs::metadata(&game)
        .and_then(|metadata| fs::set_permissions(&target, metadata.permissions()))
        .map_err(|cause| ShipError::File(target, cause))?;

    // The default fonts are in the program, so their licences go with it.
    let all = defaults::files().values().chain(sources.values());
    let own = all.filter(|file| folder::extension(&file.path) == "txt");
    let own = own.map(|file| (defaults::own_path(&file.path).replace('/', "-"), &file.bytes[..]));
    let mut licences =
        LICENCES.map(|(name, text)| (name.to_owned(), text.as_bytes())).into_iter().chain(own);
    licences.try_for_each(|(name, bytes)| write(&out.join("licences").join(name), bytes))
}

/// Whether `inner`, which need not exist yet, is `outer` or lies in it.
pub fn lies_in(inner: &Path, outer: &Path) -> bool {
    let inner = std::path::absolute(inner).unwrap_or_default();
    let nearest = inner.ancestors().find_map(|folder| folder.canonicalize().ok());
    nearest.zip(outer.canonicalize().ok()).is_some_and(|(inner, outer)| inner.starts_with(outer))
}

fn find_game() -> Option<PathBuf> {
    let beside = env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned()));
    let on_path: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    let name = format!("rorocube{}", env::consts::EXE_SUFFIX);
    beside.into_iter().chain(on_path).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

/// A repository that has only just been made counts as empty.
pub(crate) fn require_empty(folder: &Path) -> Result<(), ShipError> {
    let is_harmless = |name: &std::ffi::OsStr| name == ".git" || name == ".DS_Store";
    match folder.join(".").read_dir() {
        Ok(entries) => match entries.flatten().all(|entry| is_harmless(&entry.file_name())) {
            true => Ok(()),
            false => Err(ShipError::Occupied(folder.to_owned())),
        },
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(ShipError::File(folder.to_owned(), cause)),
    }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), ShipError> {
    atomic::write(path, bytes).map_err(|cause| ShipError::File(path.to_owned(), cause))
}
