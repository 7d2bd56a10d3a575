//! Files as the protocol names them.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b':');

pub(crate) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    // On Windows, a drive has a slash before it that is no part of its name, and a server has lost its two.
    Some(match path.strip_prefix('/') {
        Some(drive) if cfg!(windows) => drive.into(),
        None => format!("//{path}").into(),
        _ => path.into_owned().into(),
    })
}

pub(crate) fn of_path(path: &Path) -> Option<Uri> {
    let path =
        if cfg!(windows) { path.to_str()?.replace('\\', "/") } else { path.to_str()?.to_owned() };
    let start = if path.starts_with("//") {
        "file:"
    } else if path.starts_with('/') {
        "file://"
    } else {
        "file:///"
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}
