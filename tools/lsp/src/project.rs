//! One content folder, with the client's unsaved text laid over it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, mpsc::Sender},
};

use lsp_types::{Location, Uri};
use rorocube_assets::LiveContent;
use rorocube_schemas::{Changes, SourceFile, Sources, defaults};
use rorocube_tools::project::Place;
use tempfile::TempDir;

use crate::{diagnostics::Diagnostics, positions::Positions, server::Event, uri};

pub(crate) struct Project {
    /// As the client spells it.
    pub root: PathBuf,
    pub live: LiveContent,
    pub open: BTreeMap<String, OpenFile>,
    pub diagnostics: Diagnostics,
    /// Copies of the built-in files that have been gone to, since a client can open only what is on disk.
    defaults: OnceLock<Option<TempDir>>,
}

pub(crate) struct OpenFile {
    pub uri: Uri,
    pub version: i32,
    /// As the client has it, which a file that is refused does not keep.
    pub text: String,
    pub file: Arc<SourceFile>,
}

impl Project {
    pub fn open(root: &Path, events: &Sender<Event>) -> Self {
        let waker = events.clone();
        let watched = LiveContent::watch(root, move || _ = waker.send(Event::Disk));
        let live =
            watched.inspect_err(|cause| eprintln!("{cause}; changes on disk will not be seen"));
        Self {
            root: root.to_owned(),
            live: live.unwrap_or_else(|_| LiveContent::read(root)),
            open: BTreeMap::new(),
            diagnostics: Diagnostics::start(root, events),
            defaults: OnceLock::new(),
        }
    }

    pub fn set_text(&mut self, path: &str, uri: Uri, version: i32, text: String) {
        let file = Arc::new(SourceFile::new(path, text.as_bytes().into()));
        self.open.insert(path.to_owned(), OpenFile { uri, version, text, file });
    }

    /// Takes in what has been typed, and what has changed on disk.
    pub fn refresh(&mut self) {
        let unsaved = self.open.iter().map(|(path, open)| (path.clone(), Some(open.file.clone())));
        self.live.set_unsaved(Changes(unsaved.collect()));
        self.live.poll();
        self.diagnostics.follow(&self.live);
    }

    pub fn sources(&self) -> &Sources {
        self.live.sources()
    }

    pub fn uri(&self, path: &str) -> Option<Uri> {
        if let Some(default) = defaults::files().get(path) {
            let folder =
                self.defaults.get_or_init(|| TempDir::with_prefix("rorocube-defaults-").ok());
            let copy = folder.as_ref()?.path().join(defaults::own_path(path));
            fs::create_dir_all(copy.parent()?)
                .and_then(|()| fs::write(&copy, &default.bytes))
                .ok()?;
            return uri::of_path(&copy);
        }
        self.open
            .get(path)
            .map(|open| open.uri.clone())
            .or_else(|| uri::of_path(&self.root.join(path)))
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        let text = defaults::find(self.sources(), &place.file)?.text.clone().unwrap_or_default();
        Some(Location::new(self.uri(&place.file)?, Positions::new(&text).range(&place.span)))
    }
}

/// What a request is about.
pub(crate) struct Document<'a> {
    pub project: &'a Project,
    pub file: &'a SourceFile,
    pub text: &'a str,
    pub positions: Positions<'a>,
}

impl<'a> Document<'a> {
    pub fn new(project: &'a Project, path: &str) -> Option<Self> {
        let file = project.sources().get(path)?;
        let text = file.text.as_deref()?;
        Some(Self { project, file, text, positions: Positions::new(text) })
    }
}
