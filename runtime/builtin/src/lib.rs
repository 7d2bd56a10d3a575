//! The game's own content, embedded.
//!
//! Only the three programs depend on this, so that editing content rebuilds no library.

use include_dir::{Dir, include_dir};

static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../content");

/// Every file: its path in the content folder, with forward slashes, and its bytes.
pub fn files() -> Vec<(String, &'static [u8])> {
    let (mut files, mut folders) = (Vec::new(), vec![&CONTENT]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder
                .files()
                .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents())),
        );
    }
    files
}
