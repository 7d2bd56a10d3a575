//! A project's files as assets, taken in a whole batch at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
    sync::Arc,
    task::Poll,
};

use bevy_app::Last;
use bevy_asset::{
    Asset, AssetEvent, AssetId, AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath,
    Assets, Handle, LoadContext,
    io::{AssetReaderError, Reader},
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use rorocube_schemas::{Changes, SourceFile, Sources, folder};

use crate::{
    AssetStore,
    source::{InHand, Origin, content_path},
    watcher::{Batch, Wake, Watch},
};

/// Every file of a project, stored or unsaved.
pub(crate) struct Library {
    pub store: AssetStore,
    watch: Option<Watch>,
    handles: BTreeMap<String, Handle<File>>,
    /// As of the last batch that was complete.
    files: Sources,
    /// The same, with as much of the next batch as has arrived.
    next: Sources,
    /// The paths of that batch that are still loading.
    awaited: BTreeSet<String>,
    /// By path: the hash and the asset of an unsaved file, or `None` for an unsaved deletion.
    unsaved: BTreeMap<String, Option<(u64, Handle<File>)>>,
}

#[derive(Asset, TypePath, Clone)]
struct File(Arc<SourceFile>);

/// The loads that have ended since the library last looked: each asset, its path, and its file if it has one.
#[derive(Resource, Default)]
struct Arrivals(Vec<(AssetId<File>, String, Option<Arc<SourceFile>>)>);

impl Library {
    /// Starts to load `paths`. `failures` stand for the parts of a folder that could not be listed.
    pub fn new(
        origin: Origin,
        watch: Option<Watch>,
        (paths, failures): (Vec<String>, Vec<SourceFile>),
    ) -> Self {
        let store = AssetStore::new(origin, watch.as_ref().map(Watch::link));
        store.register(|| Loader(store.in_hand.clone()));
        store.configure(|app| _ = app.init_resource::<Arrivals>().add_systems(Last, note_arrivals));
        let mut library = Self {
            store,
            watch,
            handles: BTreeMap::new(),
            files: Sources::new(),
            next: failures.into_iter().map(|file| (file.path.clone(), Arc::new(file))).collect(),
            awaited: BTreeSet::new(),
            unsaved: BTreeMap::new(),
        };
        library.begin(Batch { written: paths.into_iter().collect(), ..Batch::default() });
        library
    }

    pub fn files(&self) -> &Sources {
        &self.files
    }

    pub fn is_loading(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Takes in what has loaded, and tells whether the batch is complete. Only then does the watcher's next one
    /// begin, since two reloads of one file could end in either order.
    pub fn update(&mut self) -> bool {
        self.collect();
        if self.awaited.is_empty() {
            self.files = self.next.clone();
            if let Some(batch) =
                self.watch.as_ref().and_then(|watch| watch.link().lock().batch.take())
            {
                self.begin(batch);
                return self.update();
            }
        }
        self.awaited.is_empty()
    }

    /// Starts to load these unsaved changes in place of any before, and tells whether they differ from those.
    pub fn set_unsaved(&mut self, changes: &Changes) -> bool {
        let mut before = std::mem::take(&mut self.unsaved);
        let mut differs = before.len() != changes.0.len();
        for (path, file) in &changes.0 {
            let hash = file.as_ref().map(|file| file.hash);
            let kept =
                before.remove(path).filter(|old| old.as_ref().map(|(hash, _)| *hash) == hash);
            differs |= kept.is_none();
            let load = || file.as_ref().map(|file| (file.hash, self.store.load_in_hand(file)));
            self.unsaved.insert(path.clone(), kept.unwrap_or_else(load));
        }
        differs
    }

    /// The unsaved changes, once all of them have loaded.
    pub fn unsaved(&self) -> Option<Changes> {
        let loaded = self.unsaved.iter().map(|(path, file)| {
            match file.as_ref().map_or(Poll::Ready(None), |(_, handle)| self.store.poll(handle)) {
                Poll::Ready(file) => Some((path.clone(), file.map(|file| file.0))),
                Poll::Pending => None,
            }
        });
        loaded.collect::<Option<_>>().map(Changes)
    }

    pub fn set_wake(&mut self, wake: Wake) {
        if let Some(watch) = &self.watch {
            watch.link().lock().wake = Some(wake);
        }
    }

    fn begin(&mut self, batch: Batch) {
        for gone in &batch.removed {
            let paths = self.files.range(gone.clone()..).map(|(path, _)| path);
            let inside = paths.take_while(|path| path.starts_with(gone));
            for path in inside.filter(|path| Path::new(path).starts_with(gone)) {
                if !batch.written.contains(path) {
                    self.handles.remove(path);
                    self.next.remove(path);
                }
            }
        }
        for path in &batch.written {
            let server = &self.store.server;
            let load = || server.load(AssetPath::from_path_buf(path.into()));
            // Even a new handle may be to an asset that the server has not yet let go.
            if !server
                .load_state(&*self.handles.entry(path.clone()).or_insert_with(load))
                .is_loading()
            {
                self.watch.iter().for_each(|watch| watch.link().announce(path));
            }
        }
        self.awaited = batch.written;
    }

    fn collect(&mut self) {
        self.store.update();
        let arrivals = std::mem::take(&mut self.store.world().resource_mut::<Arrivals>().0);
        for (id, path, file) in arrivals {
            if self.handles.get(&path).is_some_and(|handle| handle.id() == id) {
                self.awaited.remove(&path);
                let is_new = |file: &Arc<SourceFile>| self.next.get(&path) != Some(file);
                if let Some(file) = file.filter(is_new) {
                    self.next.insert(path, file);
                }
            }
        }
    }
}

fn note_arrivals(
    mut events: MessageReader<AssetEvent<File>>,
    mut failures: MessageReader<AssetLoadFailedEvent<File>>,
    assets: Res<Assets<File>>,
    mut arrivals: ResMut<Arrivals>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = event
            && let Some(File(file)) = assets.get(*id)
        {
            arrivals.0.push((*id, file.path.clone(), Some(file.clone())));
        }
    }
    for failure in failures.read() {
        let path = content_path(failure.path.path());
        let file = match &failure.error {
            // The file has gone since it was written; the watcher will say if it stays gone.
            AssetLoadError::AssetReaderError(AssetReaderError::NotFound(_)) => None,
            error => Some(Arc::new(folder::unreadable(&path, error))),
        };
        arrivals.0.push((failure.id, path, file));
    }
}

/// Never fails on what a file holds: a broken file is an asset that carries its problems.
#[derive(TypePath)]
struct Loader(InHand);

impl AssetLoader for Loader {
    type Asset = File;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<File> {
        self.0.file(reader, context).await.map(File)
    }
}
