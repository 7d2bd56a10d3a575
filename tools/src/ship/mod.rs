//! A folder for players: the game, its pack and the licences.

mod archive;
mod site;

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
};

use rorocube_assets::Picture;
use rorocube_schemas::{
    Content, Kind, Problem, Sources, atomic, defaults, folder, link, model::Game, pack,
};

use crate::{
    check,
    project::{self, identity},
};

/// The program with no game built in, and the one to make do with.
const PLAYERS: [&str; 2] = ["rorocube-player", "rorocube"];
const ICON: (&str, u32) = ("icon.png", 256);
const LICENCE_FOLDER: &str = "licences/";
/// What the name of a licence has in it.
const LICENCE_WORDS: [&str; 8] =
    ["licen", "ofl", "copy", "credit", "notice", "font", "rorocube-", "third-party"];
const LICENCES: [(&str, &str); 3] = [
    ("rorocube-mit.txt", include_str!("../../../LICENSE-MIT")),
    ("rorocube-apache.txt", include_str!("../../../LICENSE-APACHE")),
    ("third-party.txt", include_str!("../../../THIRD-PARTY.txt")),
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
        "the `rorocube-player` program is neither beside this one nor on the PATH; install or build it first"
    )]
    NoGame,
    /// The folder holds other things.
    #[error("`{}` is not empty; name a new or empty folder, so that nothing is overwritten", .0.display())]
    Occupied(PathBuf),
    /// A file could not be read or written.
    #[error("cannot use `{}`: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    /// The zip file's name is another file's.
    #[error("`{}` is not a shipped game, and is not replaced; move it, or name another folder", .0.display())]
    Foreign(PathBuf),
    /// The web player was not found.
    #[error(
        "the folder `web-player` is neither beside this program nor on the PATH; take it from the release's archive of tools, or build it with `tools/dev web`"
    )]
    NoWebPlayer,
    /// It would not read this program's content.
    #[error("the web player in `{}` is from another version; take it from this version's archive of tools, or build it again with `tools/dev web`", .0.display())]
    OtherWebPlayer(PathBuf),
}

/// How to ship.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The program to ship, or the web player's folder. Without one, it is looked for beside this one, and then on the PATH.
    pub program: Option<PathBuf>,
    /// Whether to write the folder as a zip file too, beside it.
    pub zip: bool,
    /// Whether to ship a web site, in place of a program.
    pub web: bool,
}

/// What has been shipped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shipped {
    /// The program that players start, or the page that they open.
    pub program: PathBuf,
    /// The zip file, if one was asked for.
    pub zip: Option<PathBuf>,
    /// What the designer should know before handing it out.
    pub warnings: Vec<String>,
}

/// A file of the shipped folder.
struct Item {
    path: String,
    bytes: Vec<u8>,
    is_program: bool,
}

/// The bytes of a pack, once every check has passed.
pub fn checked_pack(sources: &Sources) -> Result<Vec<u8>, ShipError> {
    require_sound(sources)?;
    Ok(pack::write(sources)?)
}

fn require_sound(sources: &Sources) -> Result<(), ShipError> {
    let errors: Vec<_> = check::all(sources).into_iter().filter(Problem::is_error).collect();
    if errors.is_empty() { Ok(()) } else { Err(ShipError::Content(errors)) }
}

/// [`ship_with`] this program, and no zip file.
pub fn ship(sources: &Sources, game: Option<&Path>, out: &Path) -> Result<(), ShipError> {
    ship_with(sources, out, &Options { program: game.map(Path::to_owned), ..Options::default() })
        .map(drop)
}

/// Fills a folder with the player program under the game's name, a pack of what the game uses, its icon and the
/// licences. One that was shipped to before is brought up to date.
pub fn ship_with(sources: &Sources, out: &Path, options: &Options) -> Result<Shipped, ShipError> {
    if options.web {
        return site::ship(sources, out, options);
    }
    let found = options.program.clone().or_else(find_player).ok_or(ShipError::NoGame)?;
    let program = read_program(&found)?;
    let earlier = out.join(pack::BESIDE_THE_GAME);
    let before = shipped_game(&earlier).filter(|_| out.join(LICENCE_FOLDER).is_dir());
    if !before.as_ref().is_some_and(|before| is_same_game(before, sources)) {
        require_empty(out)?;
    }
    let zip = options.zip.then(|| zip_beside(out)).transpose()?;
    require_sound(sources)?;

    let (used, mut warnings) = used_by_players(sources);
    let game = identity::game(&used).ok_or(ShipError::Content(link(&used).problems))?;
    let name = match found.file_name().filter(|_| options.program.is_some()) {
        Some(given) if game.id.is_none() && game.program.is_none() => {
            given.to_string_lossy().into()
        }
        _ => file_name(game, &program),
    };
    warnings.extend(shared_saves(game));
    if options.program.is_none() && found.file_stem().is_some_and(|stem| stem != PLAYERS[0]) {
        warnings.push("`rorocube-player` was not found, so `rorocube` is shipped, which is larger and has its own game built in".into());
    }
    let outdated = before.map(|before| file_name(&before, &program)).filter(|old| *old != name);
    let mut items = contents(&used)?;
    items.push(Item { path: name.clone(), bytes: program, is_program: true });

    items.iter().try_for_each(|item| write(&out.join(&item.path), &item.bytes))?;
    let program = out.join(name);
    let copied =
        fs::metadata(&found).and_then(|own| fs::set_permissions(&program, own.permissions()));
    copied.map_err(|cause| ShipError::File(program.clone(), cause))?;
    if let Some(old) = outdated.map(|old| out.join(old)).filter(|old| old.is_file()) {
        fs::remove_file(&old).map_err(|cause| ShipError::File(old, cause))?;
    }
    zip.iter()
        .try_for_each(|path| write_zip(path, &format!("{}/", game.program_name()), &items))?;
    warnings.extend(oversights(out, &items, options.zip));
    Ok(Shipped { program, zip, warnings })
}

fn write_zip(path: &Path, top: &str, items: &[Item]) -> Result<(), ShipError> {
    write(
        path,
        &archive::zipped(top, items).map_err(|cause| ShipError::File(path.to_owned(), cause))?,
    )
}

fn read_program(path: &Path) -> Result<Vec<u8>, ShipError> {
    let failure = |cause| ShipError::File(path.to_owned(), cause);
    let program = fs::read(path).map_err(failure)?;
    // As programs begin on Linux, Windows and macOS.
    let starts: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let is_program = starts.iter().any(|start| program.starts_with(start));
    is_program.then_some(program).ok_or_else(|| failure(io::Error::other("it is not a program")))
}

fn file_name(game: &Game, program: &[u8]) -> String {
    format!("{}{}", game.program_name(), if program.starts_with(b"MZ") { ".exe" } else { "" })
}

/// The game in the pack at `path`.
fn shipped_game(path: &Path) -> Option<Game> {
    let files = pack::read(path).ok()?.into_iter().filter(|(path, _)| path == Kind::Game.home());
    identity::game(&folder::from_memory(files)).cloned()
}

/// Content that cannot be read is taken for the same, so that its own errors are what is reported.
fn is_same_game(before: &Game, sources: &Sources) -> bool {
    identity::game(sources).is_none_or(|now| {
        now.save_id() == before.save_id()
            || now.former_ids.iter().any(|id| id.0 == before.save_id())
    })
}

/// Warnings of what players would get that the designer may not mean them to.
fn oversights(out: &Path, items: &[Item], has_zip: bool) -> Vec<String> {
    let is_licence = |path: &str| {
        let name = path.trim_start_matches(LICENCE_FOLDER).to_lowercase();
        LICENCE_WORDS.iter().any(|word| name.contains(word))
    };
    let notes =
        items.iter().filter(|it| it.path.starts_with(LICENCE_FOLDER) && !is_licence(&it.path));
    let notes = notes.map(|it| format!("`{}` is shipped, as every .txt file is, in case it is a licence; keep notes in .md files", it.path));
    let present = out.join(LICENCE_FOLDER).read_dir().into_iter().flatten().flatten();
    let stale = present
        .map(|entry| format!("{LICENCE_FOLDER}{}", entry.file_name().to_string_lossy()))
        .filter(|path| items.iter().all(|item| item.path != *path))
        .map(|path| format!("`{path}` is no longer part of the game, and is still in the folder"));
    let zip = zip_beside(out).ok().filter(|zip| !has_zip && zip.exists());
    let zip = zip.map(|zip| format!("`{}` still holds the game as it was before", zip.display()));
    notes.chain(stale).chain(zip).collect()
}

fn zip_beside(out: &Path) -> Result<PathBuf, ShipError> {
    let whole = out.canonicalize().or_else(|_| std::path::absolute(out));
    let whole = whole.map_err(|cause| ShipError::File(out.to_owned(), cause))?;
    let path = whole.components().collect::<PathBuf>().with_added_extension("zip");
    if path.exists() && !archive::is_shipped(&path) {
        Err(ShipError::Foreign(path))
    } else {
        Ok(path)
    }
}

/// The content without its tests, and without whatever no player can meet; and a warning if that takes stages.
fn used_by_players(sources: &Sources) -> (Sources, Vec<String>) {
    let played = sources.iter().filter(|(path, _)| !path.starts_with("tests/"));
    let played: Sources = played.map(|(path, file)| (path.clone(), file.clone())).collect();
    let changes = project::prune(&played).map(|removal| removal.changes).unwrap_or_default();
    let stages =
        Kind::Stage.at_home(&played).filter(|file| changes.get(&played, &file.path).is_none());
    let ids: Vec<_> = stages.map(|file| file.id()).collect();
    let warning = ids.first().map(|first| {
        format!("stages that no player can get to are left out: {}, such as `{first}`", ids.len())
    });
    (changes.over(&played), Vec::from_iter(warning))
}

fn shared_saves(game: &Game) -> Option<String> {
    let name = game.name.get(&game.languages.first()?.code.0.as_str().into(), game);
    (game.save_id() == Game::SHARED_ID && !name.eq_ignore_ascii_case(Game::SHARED_ID)).then(|| {
        format!("`{name}` has no id of its own, so it shares ROROCUBE's saves; give it one on the editor's Game page")
    })
}

fn licences(sources: &Sources) -> BTreeMap<String, Vec<u8>> {
    // The default fonts are shipped with every game, so their licences go too.
    let all = defaults::files().values().chain(sources.values());
    let own = all.filter(|file| folder::extension(&file.path) == "txt");
    let own = own.map(|file| (defaults::own_path(&file.path).replace('/', "-"), &file.bytes[..]));
    let all =
        LICENCES.map(|(name, text)| (name.to_owned(), text.as_bytes())).into_iter().chain(own);
    all.map(|(name, bytes)| (format!("{LICENCE_FOLDER}{name}"), bytes.to_vec())).collect()
}

/// Everything but the program.
fn contents(sources: &Sources) -> Result<Vec<Item>, ShipError> {
    let mut files = licences(sources);
    files.insert(pack::BESIDE_THE_GAME.into(), pack::write(sources)?);
    files.extend(
        link(sources).content.and_then(|it| icon(&it, ICON.1)).map(|png| (ICON.0.into(), png)),
    );
    Ok(files.into_iter().map(|(path, bytes)| Item { path, bytes, is_program: false }).collect())
}

/// The window's icon as a PNG, for a shop's page or a shortcut.
pub(crate) fn icon(content: &Content, side: u32) -> Option<Vec<u8>> {
    let icon =
        Picture::open(&content.sprites.get(&content.theme.pictures.icon)?.file).ok()?.icon(side)?;
    let mut png = io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_raw(icon.width, icon.height, icon.rgba)?;
    image.write_to(&mut png, image::ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// Whether `inner`, which need not exist yet, is `outer` or lies in it.
pub fn lies_in(inner: &Path, outer: &Path) -> bool {
    let inner = std::path::absolute(inner).unwrap_or_default();
    let nearest = inner.ancestors().find_map(|folder| folder.canonicalize().ok());
    nearest.zip(outer.canonicalize().ok()).is_some_and(|(inner, outer)| inner.starts_with(outer))
}

/// The folder of this program, and then those on the PATH.
pub(crate) fn program_folders() -> impl Iterator<Item = PathBuf> {
    let beside = env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned()));
    let on_path: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    beside.into_iter().chain(on_path)
}

fn find_player() -> Option<PathBuf> {
    let names = PLAYERS.map(|name| format!("{name}{}", env::consts::EXE_SUFFIX));
    program_folders()
        .flat_map(|folder| names.clone().map(|name| folder.join(name)))
        .find(|path| path.is_file())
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
