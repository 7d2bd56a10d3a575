//! Content as a browser gets it: one [pack](crate::pack) of the project's files and the defaults, in which each
//! large file has only a stand-in. The stand-in names a download, which is fetched when it is needed.

use crate::{SourceFile, folder};

/// Equal in two programs if they read the same content. The web player is built apart from the programs that ship it.
pub const STAMP: &str = concat!("rorocube-model-", env!("MODEL_STAMP"));
/// In an update to a bundle, the start of the path of a file that has gone.
pub const REMOVED: &str = "removed:";

const STAND_IN: &[u8] = b"\0download ";

/// The name to download a file by, unless it belongs in the bundle itself. It changes whenever the bytes do.
pub fn download_name(file: &SourceFile) -> Option<String> {
    let is_small = file.is_midi() || folder::extension(&file.path) == "svg";
    (file.kind.is_none() && !is_small).then(|| format!("{:016x}", file.hash))
}

/// What stands in a bundle for the download of this name.
pub fn stand_in(name: &str) -> Vec<u8> {
    [STAND_IN, name.as_bytes()].concat()
}

/// The name of the download that a file stands in for.
pub fn stands_in_for(file: &SourceFile) -> Option<&str> {
    str::from_utf8(file.bytes.strip_prefix(STAND_IN)?).ok()
}
