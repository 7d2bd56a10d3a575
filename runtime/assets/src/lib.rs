//! Content that follows its files.
//!
//! Each file is a `bevy_asset` asset, parsed by its loader. The watcher gathers a save, or a whole
//! checkout, into one batch; [`LiveContent::poll`] loads the batch, links what it touches, and
//! swaps the result in only if it is sound.

mod events;
mod library;
mod watcher;

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use rorocube_schemas::{Changes, Content, Linker, Problem, Sources, folder};

use self::library::{Library, Origin};

/// A folder that cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch `{}`: {cause}", folder.display())]
pub struct WatchError {
    folder: PathBuf,
    cause: notify::Error,
}

/// The last good content of a project, and what is wrong with its files now.
pub struct LiveContent {
    library: Library,
    /// What the editor holds in place of the files.
    unsaved: Changes,
    linker: Linker,
    /// The files as of the last link, with the unsaved ones in their places.
    sources: Sources,
    content: Option<Arc<Content>>,
    problems: Vec<Problem>,
    stale: bool,
}

impl LiveContent {
    /// Loads a folder and watches it. `wake` is called, from another thread, when it is worth polling.
    pub fn watch(folder: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, WatchError> {
        let error = |cause| WatchError { folder: folder.to_owned(), cause };
        let root = folder.canonicalize().map_err(|cause| error(notify::Error::io(cause)))?;
        let watch = watcher::Watch::start(root.clone(), Box::new(wake)).map_err(error)?;
        Ok(Self::new(Library::new(Origin::Folder(root), Some(watch))))
    }

    /// Loads a folder once.
    pub fn read(folder: &Path) -> Self {
        Self::new(Library::new(Origin::Folder(folder.to_owned()), None))
    }

    /// Loads files that are built into the program, or have come out of a pack.
    pub fn embedded(files: Vec<(String, impl Into<Cow<'static, [u8]>>)>) -> Self {
        let files = files.into_iter().filter(|(path, _)| folder::is_content(path));
        let files = files.map(|(path, bytes)| (path, bytes.into())).collect();
        Self::new(Library::new(Origin::Memory(Arc::new(files)), None))
    }

    fn new(library: Library) -> Self {
        let mut live = Self {
            library,
            unsaved: Changes::default(),
            linker: Linker::default(),
            sources: Sources::new(),
            content: None,
            problems: Vec::new(),
            stale: true,
        };
        live.poll();
        live
    }

    /// Takes in whatever has changed, and tells whether anything had.
    pub fn poll(&mut self) -> bool {
        if !(self.library.update() | std::mem::take(&mut self.stale)) {
            return false;
        }
        self.sources = self.unsaved.over(self.stored());
        let report = self.linker.link(&self.sources);
        self.problems = report.problems;
        // Saving what the editor already showed, or mending a file to what it was, is no new content.
        if let Some(new) = report
            .content
            .filter(|new| self.content.as_ref().is_none_or(|old| new.sources != old.sources))
        {
            self.content = Some(new);
        }
        true
    }

    /// Lays unsaved changes over the stored files from the next poll on, in place of any before.
    pub fn set_unsaved(&mut self, changes: Changes) {
        self.stale |= changes != self.unsaved;
        self.unsaved = changes;
    }

    /// The last content that was sound, if any has been.
    pub fn content(&self) -> Option<&Arc<Content>> {
        self.content.as_ref()
    }

    /// What is wrong with the files as they are now.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The files as they are stored.
    pub fn stored(&self) -> &Sources {
        self.library.files()
    }

    /// The files as of the last poll, with unsaved ones in their places.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Has `wake` called from now on, in place of the one that the watch began with.
    pub fn set_wake(&mut self, wake: impl Fn() + Send + 'static) {
        self.library.set_wake(Box::new(wake));
    }
}
