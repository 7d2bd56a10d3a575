//! A whole project in one file, for players.
//!
//! It is the signature, the format as four bytes (least first), the files in `postcard`'s encoding,
//! and sixteen bytes of XXH3 over all of that.

use std::{fs, io::Read, path::Path, sync::Arc};

use xxhash_rust::xxh3::xxh3_128;

use crate::{Kind, SourceFile, Sources, folder, limits, named_files};

const SIGNATURE: &[u8] = b"ROROPACK\r\n\x1a\n";
const CHECKSUM_BYTES: usize = 16;

/// The name of the pack that the game looks for beside itself.
pub const BESIDE_THE_GAME: &str = "game.pack";

/// Why a pack cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// It could not be read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("is not a ROROCUBE pack, or its start is damaged; name a pack or a content folder")]
    Foreign,
    /// It has been cut short or changed.
    #[error("is damaged or incomplete; download or copy it again")]
    Damaged,
    /// It is whole, but from a later version.
    #[error("is in pack format {0}, and this program reads up to {max}; update the program", max = limits::PACK_FORMAT)]
    Newer(u32),
    /// It is too large.
    #[error("is past the limit of {} MiB or {} files", limits::PACK_BYTES >> 20, limits::FILES)]
    Limit,
}

/// The files that a player needs.
pub fn for_players(sources: &Sources) -> impl Iterator<Item = &Arc<SourceFile>> {
    let named = named_files(sources);
    sources.values().filter(move |file| {
        !file.kind.is_some_and(|kind| kind.is_test() || kind == Kind::Translations)
            && (!folder::may_be_spare(&file.path) || named.contains(&file.path))
            && file.problems.iter().all(|problem| problem.code != crate::Code::StrayFile)
    })
}

/// A pack of every file that a player needs. The same files give the same bytes.
pub fn write(sources: &Sources) -> Result<Vec<u8>, PackError> {
    encode(&Vec::from_iter(for_players(sources).map(|file| (&file.path[..], &file.bytes[..]))))
}

/// A pack of these paths and bytes.
pub fn encode(files: &[(&str, &[u8])]) -> Result<Vec<u8>, PackError> {
    let head = [SIGNATURE, &limits::PACK_FORMAT.to_le_bytes()].concat();
    let mut bytes = postcard::to_extend(files, head).map_err(|_| PackError::Limit)?;
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    if bytes.len() as u64 > limits::PACK_BYTES { Err(PackError::Limit) } else { Ok(bytes) }
}

/// Each file's path and bytes.
pub fn read(location: &Path) -> Result<Vec<(String, Vec<u8>)>, PackError> {
    let (file, mut bytes) = (fs::File::open(location)?, Vec::new());
    if file.metadata()?.len() > limits::PACK_BYTES {
        return Err(PackError::Limit);
    }
    file.take(limits::PACK_BYTES).read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// The same, from a pack's bytes.
pub fn decode(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, PackError> {
    if !SIGNATURE.starts_with(&bytes[..bytes.len().min(SIGNATURE.len())]) {
        return Err(PackError::Foreign);
    }
    let whole = bytes.split_last_chunk::<CHECKSUM_BYTES>();
    let (body, _) = whole
        .filter(|(body, sum)| xxh3_128(body).to_le_bytes() == **sum)
        .ok_or(PackError::Damaged)?;
    let (format, files) = body
        .get(SIGNATURE.len()..)
        .and_then(<[u8]>::split_first_chunk)
        .ok_or(PackError::Damaged)?;
    if u32::from_le_bytes(*format) > limits::PACK_FORMAT {
        return Err(PackError::Newer(u32::from_le_bytes(*format)));
    }
    let (count, _) = postcard::take_from_bytes::<usize>(files).map_err(|_| PackError::Damaged)?;
    if count > limits::FILES {
        return Err(PackError::Limit);
    }
    let files: Vec<(&str, &[u8])> = postcard::from_bytes(files).map_err(|_| PackError::Damaged)?;
    Ok(files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect())
}
