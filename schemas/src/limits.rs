//! The sizes past which input is refused.

/// Bytes in a RON file.
pub const RON_BYTES: u64 = 16 << 20;
/// Bytes in a picture, sound or font.
pub(crate) const ASSET_BYTES: u64 = 128 << 20;
/// Bytes in a pack.
pub(crate) const PACK_BYTES: u64 = 1 << 30;
/// Bytes in a sheet of translations.
pub const SHEET_BYTES: u64 = 32 << 20;
/// Bytes in one string of a RON file, so that laying a line out is always quick.
pub const STRING_BYTES: usize = 10_000;
/// Levels of brackets in a RON file.
pub(crate) const NESTING: usize = 64;
/// Files in a content folder.
pub const FILES: usize = 100_000;
/// Pixels along a side of a picture.
pub const PICTURE_SIDE: u32 = 8192;
/// Seconds in a sound.
pub const SOUND_SECONDS: u32 = 600;
/// Cells on a board of the turn family, so that a set of cells fits one `u128`.
pub const BOARD_CELLS: usize = 128;
/// Bytes in the id of a kind of cube.
pub const CUBE_ID_BYTES: usize = 32;
/// Problems listed for one file; the rest are counted.
pub const PROBLEMS_PER_FILE: usize = 200;
/// The content format that this build reads and writes.
pub(crate) const CONTENT_FORMAT: u32 = 1;
/// The replay format that this build reads and writes.
pub const REPLAY_FORMAT: u32 = 1;
/// The pack format that this build reads and writes.
pub(crate) const PACK_FORMAT: u32 = 1;
