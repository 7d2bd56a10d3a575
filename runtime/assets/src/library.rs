//! Content files as `bevy_asset` assets.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoadFailedEvent, AssetLoader, AssetMetaCheck, AssetPath,
    AssetPlugin, AssetServer, Assets, Handle, LoadContext,
    io::{
        AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader,
        VecReader,
    },
};
use bevy_ecs::message::Messages;
use bevy_reflect::TypePath;
use rorocube_schemas::{SourceFile, Sources, folder};

use super::watcher::{Wake, Watch};

/// Where files are read from.
#[derive(Clone)]
pub(super) enum Origin {
    Folder(PathBuf),
    Memory(Arc<BTreeMap<String, Cow<'static, [u8]>>>),
}

/// Every file of a project, loaded.
pub(super) struct Library {
    app: App,
    watch: Option<Watch>,
    handles: BTreeMap<String, Handle<File>>,
    files: Sources,
}

#[derive(Asset, TypePath)]
struct File(Arc<SourceFile>);

impl Library {
    pub fn new(origin: Origin, watch: Option<Watch>) -> Self {
        let (paths, failures) = match &origin {
            Origin::Folder(root) => folder::list(root),
            Origin::Memory(files) => (files.keys().cloned().collect(), Vec::new()),
        };
        let mut source = AssetSourceBuilder::new(move || Box::new(origin.clone()));
        if let Some(watch) = &watch {
            let link = watch.link();
            source = source.with_watcher(move |events| Some(link.connect(events)));
        }
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source);
        let watch_for_changes_override = Some(watch.is_some());
        let plugin = AssetPlugin {
            watch_for_changes_override,
            meta_check: AssetMetaCheck::Never,
            ..AssetPlugin::default()
        };
        app.add_plugins((TaskPoolPlugin::default(), plugin))
            .init_asset::<File>()
            .register_asset_loader(Loader);

        let files = failures.into_iter().map(|file| (file.path.clone(), Arc::new(file))).collect();
        let mut library = Self { app, watch, handles: BTreeMap::new(), files };
        library.load(paths);
        library
    }

    pub fn files(&self) -> &Sources {
        &self.files
    }

    /// Takes in the watcher's batch, and tells whether any file now differs.
    pub fn update(&mut self) -> bool {
        let Some(link) = self.watch.as_ref().map(Watch::link) else { return false };
        // Held throughout, so that no part of the next batch gets into this one.
        let mut shared = link.lock();
        let Some(batch) = shared.batch.take() else { return false };
        let inside = |gone: &String| {
            let paths = self.files.range(gone.clone()..).map(|(path, _)| path);
            let near: Vec<_> = paths.take_while(|path| path.starts_with(gone)).collect();
            near.into_iter()
                .filter(|path| Path::new(path).starts_with(gone) && !batch.written.contains(*path))
                .cloned()
                .collect::<Vec<_>>()
        };
        let gone: Vec<_> = batch.removed.iter().flat_map(inside).collect();
        for path in &gone {
            self.handles.remove(path);
            self.files.remove(path);
        }
        self.load(batch.written) | !gone.is_empty()
    }

    pub fn set_wake(&mut self, wake: Wake) {
        if let Some(watch) = &self.watch {
            watch.link().lock().wake = Some(wake);
        }
    }

    /// Starts to load those of `paths` that are new, then collects them and any that were reloaded.
    fn load(&mut self, paths: impl IntoIterator<Item = String>) -> bool {
        let server = self.app.world().resource::<AssetServer>().clone();
        for path in paths {
            self.handles
                .entry(path)
                .or_insert_with_key(|path| server.load(AssetPath::from_path_buf(path.into())));
        }
        // Tasks run on this thread as they are spawned: one update reloads, and the next stores.
        (0..2).fold(false, |changed, _| {
            self.app.update();
            self.collect() | changed
        })
    }

    fn collect(&mut self) -> bool {
        let world = self.app.world_mut();
        let events: Vec<_> = world.resource_mut::<Messages<AssetEvent<File>>>().drain().collect();
        let failures: Vec<_> =
            world.resource_mut::<Messages<AssetLoadFailedEvent<File>>>().drain().collect();
        let loaded = events.into_iter().filter_map(|event| match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                Some(world.resource::<Assets<File>>().get(id)?.0.clone())
            }
            _ => None,
        });
        let failed = failures.iter().filter_map(|failure| match &failure.error {
            // The file has gone since it was written; the watcher will say if it stays gone.
            bevy_asset::AssetLoadError::AssetReaderError(AssetReaderError::NotFound(_)) => None,
            error => Some(Arc::new(folder::unreadable(&content_path(failure.path.path()), error))),
        });
        let mut changed = false;
        for file in loaded.chain(failed).filter(|file| self.handles.contains_key(&file.path)) {
            if self.files.get(&file.path).is_none_or(|old| old.hash != file.hash) {
                self.files.insert(file.path.clone(), file);
                changed = true;
            }
        }
        changed
    }
}

fn content_path(path: &Path) -> String {
    folder::relative(Path::new(""), path).unwrap_or_default()
}

/// Never fails on what a file holds: a broken file is an asset that carries its problems.
#[derive(TypePath)]
struct Loader;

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
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(File(Arc::new(SourceFile::new(&content_path(context.path().path()), bytes.into()))))
    }
}

impl AssetReader for Origin {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let name = content_path(path);
        let bytes = match self {
            Self::Folder(root) => folder::read_bytes(&name, &root.join(path)),
            Self::Memory(files) => {
                files.get(&name).map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
            }
        };
        bytes.map(VecReader::new).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => AssetReaderError::NotFound(path.to_owned()),
            _ => error.into(),
        })
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.to_owned()))
    }

    /// Folders are listed by [`folder::list`], which knows what to ignore.
    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}
