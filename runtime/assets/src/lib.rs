//! The way in for every file, through `bevy_asset`.
//!
//! [`LiveContent`] loads a project's files from a folder, a pack or a server, lays the editor's unsaved edits
//! over them, and links them. A [`MediaLoader`] then decodes that content's pictures, sounds and fonts as typed
//! assets of the same [`AssetStore`]. Loads run on other threads, or between frames in a browser, and nothing
//! here assumes that one has ended.

mod events;
mod font;
mod library;
mod live;
mod media;
mod patience;
mod picture;
mod remote;
mod source;
mod store;
mod watcher;

pub use self::{
    font::{Font, validate_font},
    live::{LiveContent, WatchError},
    media::{Decode, Job, Media, MediaLoader},
    picture::{Omission, Part, Picture, Raster, Rendered},
    remote::Remote,
    store::AssetStore,
};
