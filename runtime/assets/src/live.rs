//! Content that follows its files.
//!
//! The watcher gathers a save, or a whole checkout, into one batch. [`LiveContent::poll`] loads the batch, links
//! what it touches, and swaps the result in only if it is sound.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy_tasks::ConditionalSendFuture;
use rorocube_schemas::{Changes, Content, Linker, Problem, Sources, folder};

use crate::{AssetStore, library::Library, patience::Patience, source::Origin, watcher};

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
    /// The stored files as of the last link.
    linked: Sources,
    linker: Linker,
    /// The files as of the last link, with the unsaved ones in their places.
    sources: Sources,
    content: Option<Arc<Content>>,
    problems: Vec<Problem>,
    /// Whether a link is due even if no stored file has changed.
    stale: bool,
}

impl LiveContent {
    /// Loads a folder and watches it. `wake` is called, from another thread, when it is worth polling.
    pub fn watch(folder: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, WatchError> {
        let error = |cause| WatchError { folder: folder.to_owned(), cause };
        let root = folder.canonicalize().map_err(|cause| error(notify::Error::io(cause)))?;
        let watch = watcher::Watch::start(root.clone(), Box::new(wake)).map_err(error)?;
        let listed = folder::list(&root);
        Ok(Self::loaded(Library::new(Origin::Folder(root), Some(watch), listed)))
    }

    /// Loads a folder once.
    pub fn read(folder: &Path) -> Self {
        Self::loaded(Library::new(Origin::Folder(folder.to_owned()), None, folder::list(folder)))
    }

    /// Loads files that are built into the program, or have come out of a pack. In a browser, the content
    /// arrives with a later poll.
    pub fn embedded(files: Vec<(String, impl Into<Cow<'static, [u8]>>)>) -> Self {
        let files = files.into_iter().filter(|(path, _)| folder::is_content(path));
        let files: BTreeMap<_, _> = files.map(|(path, bytes)| (path, bytes.into())).collect();
        let listed = (files.keys().cloned().collect(), Vec::new());
        Self::loaded(Library::new(Origin::Memory(Arc::new(files)), None, listed))
    }

    /// Starts to load these files from a server, through `fetch`, and returns at once. The content arrives with
    /// a later poll.
    pub fn remote<F: ConditionalSendFuture<Output = io::Result<Vec<u8>>> + 'static>(
        mut paths: Vec<String>,
        fetch: impl Fn(&str) -> F + Send + Sync + 'static,
    ) -> Self {
        paths.retain(|path| folder::is_content(path));
        let origin = Origin::Remote(Arc::new(move |path| Box::pin(fetch(path))));
        Self::new(Library::new(origin, None, (paths, Vec::new())))
    }

    fn new(library: Library) -> Self {
        Self {
            library,
            linked: Sources::new(),
            linker: Linker::default(),
            sources: Sources::new(),
            content: None,
            problems: Vec::new(),
            stale: true,
        }
    }

    fn loaded(library: Library) -> Self {
        let mut live = Self::new(library);
        live.poll();
        live
    }

    /// Takes in whatever has changed, waiting for it to load, and tells whether anything had.
    pub fn poll(&mut self) -> bool {
        self.poll_with(Patience(None))
    }

    /// The same, but it waits no longer than this for stored files. Poll again while [`Self::is_loading`].
    pub fn poll_within(&mut self, patience: Duration) -> bool {
        self.poll_with(Patience(Some(patience)))
    }

    /// Whether some files are still on their way.
    pub fn is_loading(&self) -> bool {
        self.library.is_loading() || self.stale
    }

    fn poll_with(&mut self, mut patience: Patience) -> bool {
        let is_complete = patience.wait(|| self.library.update());
        let is_first_batch = !is_complete && self.stored().is_empty();
        if is_first_batch || !self.stale && *self.stored() == self.linked {
            return false;
        }
        // An editor must see its own edit in the next frame, and that is in memory, so it is never long coming.
        let mut unsaved = None;
        Patience(None).wait(|| {
            unsaved = self.library.unsaved();
            unsaved.is_some()
        });
        let Some(unsaved) = unsaved else { return false };
        (self.linked, self.stale) = (self.stored().clone(), false);
        self.sources = unsaved.over(self.stored());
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
        self.stale |= self.library.set_unsaved(&changes);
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

    /// Where its pictures, sounds and fonts are to be decoded.
    pub fn store(&self) -> &AssetStore {
        &self.library.store
    }

    /// Has `wake` called from now on, in place of the one that the watch began with.
    pub fn set_wake(&mut self, wake: impl Fn() + Send + 'static) {
        self.library.set_wake(Box::new(wake));
    }
}
