//! Finding and reading the files of a content folder.

use std::{
    borrow::Borrow,
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{Code, Fault, Kind, SourceFile, Sources, defaults, limits};

/// The extensions of files that are read as RON.
const RON: [&str; 2] = ["ron", "replay"];
/// The extensions of pictures. Which format a file is in is told by its bytes.
pub const PICTURES: &[&str] = &["svg", "png", "svgz", "jpg", "jpeg", "webp", "gif"];
/// Of sounds.
pub const SOUNDS: &[&str] = &["wav", "ogg", "mid", "oga", "midi", "mp3", "flac"];
/// Of those pictures and sounds that projects also keep as sketches and masters.
const SPARE: [&str; 9] = ["svgz", "jpg", "jpeg", "webp", "gif", "oga", "midi", "mp3", "flac"];
/// Of fonts.
pub const FONTS: &[&str] = &["ttf", "otf"];
/// Of each kind of file that is not RON: those above, instruments and licences.
pub const ASSETS: [&[&str]; 5] = [PICTURES, SOUNDS, FONTS, &["sf2"], &["txt"]];

/// The content folder that someone means by `named`: itself, or the one in a project's folder.
pub fn meant_by(named: &Path) -> PathBuf {
    let (inner, has_game) =
        (named.join("content"), |folder: &Path| folder.join(Kind::Game.home()).exists());
    if !has_game(named) && has_game(&inner) { inner } else { named.to_owned() }
}

/// The content folder of the project that `start`, an absolute path, lies in.
pub fn find(start: &Path) -> Option<PathBuf> {
    let has_game = |folder: &Path| folder.join(Kind::Game.home()).is_file();
    // One that has lost its `game.ron` is still the project, and the check will say what it lacks.
    let is_content_folder = |folder: &Path| {
        has_game(folder)
            || folder.ends_with("content")
                && Kind::files().any(|kind| folder.join(kind.home()).exists())
    };
    let here = start.join("content");
    if has_game(&here) {
        return Some(here);
    }
    let around = start.ancestors().find(|folder| is_content_folder(folder)).map(Path::to_owned);
    let beside = || start.ancestors().map(|folder| folder.join("content")).find(|it| has_game(it));
    let gameless = || here.is_dir().then(|| here.clone());
    around.or_else(beside).or_else(gameless).map(|folder| meant_by(&folder))
}

/// Reads and parses a whole folder. A file that cannot be read carries that as its problem.
pub fn read(root: &Path) -> Sources {
    read_some(root, |_| true)
}

/// The same, for only the files whose paths are wanted.
pub fn read_some(root: &Path, is_wanted: impl Fn(&str) -> bool) -> Sources {
    let (paths, failures) = list(root);
    let files =
        paths.iter().filter(|path| is_wanted(path)).map(|path| read_file(path, &root.join(path)));
    files.chain(failures).map(|file| (file.path.clone(), Arc::new(file))).collect()
}

/// Parses files that are already in memory, such as the built-in content.
pub fn from_memory(files: impl IntoIterator<Item = (String, impl AsRef<[u8]>)>) -> Sources {
    let files = files.into_iter().filter(|(path, _)| is_content(path));
    files
        .map(|(path, bytes)| {
            (path.clone(), Arc::new(SourceFile::new(&path, bytes.as_ref().into())))
        })
        .collect()
}

/// The content files under `root`, and stand-ins for the parts that could not be listed.
pub fn list(root: &Path) -> (Vec<String>, Vec<SourceFile>) {
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    }) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                paths.extend(relative(root, entry.path()).filter(|path| is_content(path)));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().and_then(|path| relative(root, path)).unwrap_or_default();
                // An editor's lock file is a dangling link, and a link back up adds no new file.
                if !is_litter(&path) && error.loop_ancestor().is_none() {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    failures.push(unreadable(if path.is_empty() { "." } else { &path }, &cause));
                }
            }
        }
        if paths.len() > limits::FILES {
            let message = format!("this folder has more than the limit of {} files", limits::FILES);
            let fault = Fault::new(Code::Limit, message, "check that it is the content folder");
            return (Vec::new(), vec![SourceFile::refused(".", fault)]);
        }
    }
    (paths, failures)
}

/// Reads and parses the file at `location`, to be known as `path`.
pub fn read_file(path: &str, location: &Path) -> SourceFile {
    match read_bytes(path, location) {
        Ok(bytes) => SourceFile::new(path, bytes.into()),
        Err(error) => unreadable(path, &error),
    }
}

/// Reads no more of it than shows that it is past its limit.
pub fn read_bytes(path: &str, location: &Path) -> std::io::Result<Vec<u8>> {
    read_file_up_to(&fs::File::open(location)?, size_limit(path))
}

/// A whole file that is not content, such as a save, unless it is past the limit of any file.
pub fn read_limited(location: &Path) -> std::io::Result<Vec<u8>> {
    read_within(fs::File::open(location)?, limits::ASSET_BYTES)
}

/// All of a file, or a refusal that names the limit, before any of it is read.
pub(crate) fn read_within(file: impl Borrow<fs::File>, limit: u64) -> std::io::Result<Vec<u8>> {
    if file.borrow().metadata()?.len() > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(std::io::Error::new(std::io::ErrorKind::FileTooLarge, cause));
    }
    read_file_up_to(file.borrow(), limit)
}

/// Reads one byte more than `limit`, at most, into a buffer of the right size. One that grew by doubling would need
/// three times the limit as it moved.
pub fn read_file_up_to(file: &fs::File, limit: u64) -> std::io::Result<Vec<u8>> {
    read_into(Vec::with_capacity(file.metadata()?.len().min(limit + 1) as usize), file, limit)
}

/// Reads one byte more than `limit`, at most.
pub fn read_up_to(input: impl Read, limit: u64) -> std::io::Result<Vec<u8>> {
    read_into(Vec::new(), input, limit)
}

fn read_into(mut bytes: Vec<u8>, input: impl Read, limit: u64) -> std::io::Result<Vec<u8>> {
    input.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A stand-in for a file that could not be read.
pub fn unreadable(path: &str, cause: &dyn std::fmt::Display) -> SourceFile {
    let help = "check that it exists, and that you may read it";
    SourceFile::refused(
        path,
        Fault::new(Code::Unreadable, format!("cannot read `{path}`: {cause}"), help),
    )
}

/// The most bytes that the file may have.
pub fn size_limit(path: &str) -> u64 {
    if is_asset(path) { limits::ASSET_BYTES } else { limits::RON_BYTES }
}

/// `location` as content names it: from `root`, with forward slashes.
pub fn relative(root: &Path, location: &Path) -> Option<String> {
    let parts = location.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some(parts.collect::<Vec<_>>().join("/"))
}

/// Whether a path is content, rather than an editor's or the system's litter.
pub fn is_content(path: &str) -> bool {
    !is_litter(path) && (RON.contains(&extension(path).as_str()) || is_asset(path))
}

/// Whether a path is a picture, sound, font or licence.
pub fn is_asset(path: &str) -> bool {
    let own = extension(path);
    ASSETS.iter().any(|extensions| extensions.contains(&own.as_str()))
}

/// Whether a file may lie in the folder with no manifest naming it, and is then neither reported nor packed.
pub fn may_be_spare(path: &str) -> bool {
    SPARE.contains(&extension(path).as_str())
}

/// A file's name without its folder or extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = defaults::own_path(path).rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A path's extension, in lower case.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Whether a path is, or lies inside, something hidden or temporary.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(is_hidden)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// Where `path`, written in the file `from`, leads; or nothing if it leaves the content folder. A default
/// file's path is the same from everywhere.
pub fn resolve(from: &str, path: &str) -> Option<String> {
    if defaults::is_default(path) {
        return Some(path.to_owned());
    }
    if path.starts_with('/') || path.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
