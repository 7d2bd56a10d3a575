//! The asset server, and the world that its assets live in.

use std::{
    num::NonZero,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    task::Poll,
    thread,
};

use bevy_app::{App, Main};
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetMetaCheck, AssetPlugin, AssetServer, Assets, Handle,
    LoadState,
    io::{AssetSourceBuilder, AssetSourceId},
};
use bevy_ecs::world::World;
use bevy_tasks::{AsyncComputeTaskPool, IoTaskPool, TaskPoolBuilder};
use rorocube_schemas::SourceFile;

use crate::{
    Remote,
    source::{InHand, Origin},
    watcher::Link,
};

/// A program's assets. Its copies share them, so that a picture is decoded once for all who draw it.
#[derive(Clone)]
pub struct AssetStore {
    pub(crate) server: AssetServer,
    pub(crate) in_hand: InHand,
    pub(crate) remote: Arc<OnceLock<Arc<dyn Remote>>>,
    /// Not an `App`, which could not be sent to another thread with whatever holds the store.
    world: Arc<Mutex<World>>,
}

/// With no project behind it, for content that has been linked some other way.
impl Default for AssetStore {
    fn default() -> Self {
        Self::new(Origin::Memory(Arc::default()), None)
    }
}

impl AssetStore {
    pub(crate) fn new(origin: Origin, watcher: Option<Link>) -> Self {
        start_threads();
        let reading = |origin: Origin| AssetSourceBuilder::new(move || Box::new(origin.clone()));
        let (in_hand, mut project) = (InHand::default(), reading(origin));
        let plugin = AssetPlugin {
            watch_for_changes_override: Some(watcher.is_some()),
            meta_check: AssetMetaCheck::Never,
            ..AssetPlugin::default()
        };
        if let Some(link) = watcher {
            project = project.with_watcher(move |events| Some(link.connect(events)));
        }
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, project)
            .register_asset_source(InHand::NAME, reading(Origin::InHand(in_hand.clone())))
            .add_plugins(plugin);
        let world = std::mem::take(app.world_mut());
        Self {
            server: world.resource::<AssetServer>().clone(),
            in_hand,
            remote: Arc::default(),
            world: Arc::new(world.into()),
        }
    }

    /// Has downloads fetched and pictures rasterised by this from now on. Only the first call counts.
    pub fn set_remote(&self, remote: Arc<dyn Remote>) {
        self.remote.get_or_init(|| remote);
    }

    /// Adds a type of asset with its loader, unless the store has it already.
    pub(crate) fn register<L: AssetLoader>(&self, loader: impl FnOnce() -> L) {
        if !self.world().contains_resource::<Assets<L::Asset>>() {
            self.configure(|app| _ = app.init_asset::<L::Asset>().register_asset_loader(loader()));
        }
    }

    pub(crate) fn configure(&self, configure: impl FnOnce(&mut App)) {
        let (mut app, mut world) = (App::empty(), self.world());
        std::mem::swap(app.world_mut(), &mut world);
        configure(&mut app);
        std::mem::swap(app.world_mut(), &mut world);
    }

    /// Starts to load an asset from a file that is in hand.
    pub(crate) fn load_in_hand<A: Asset>(&self, file: &Arc<SourceFile>) -> Handle<A> {
        let (path, loan) = self.in_hand.lend(file);
        self.server.load_builder().with_guard(loan).load(path)
    }

    /// An asset once its load has ended, or `None` if that failed.
    pub(crate) fn poll<A: Asset + Clone>(&self, handle: &Handle<A>) -> Poll<Option<A>> {
        let look = || match self.server.load_state(handle) {
            LoadState::Loading | LoadState::NotLoaded => Poll::Pending,
            _ => Poll::Ready(self.world().resource::<Assets<A>>().get(handle).cloned()),
        };
        match look() {
            Poll::Pending => {
                self.update();
                look()
            }
            ready => ready,
        }
    }

    /// Takes in what the loaders have finished, and frees the assets whose handles have been dropped.
    pub(crate) fn update(&self) {
        self.world().run_schedule(Main);
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reading and parsing have their own threads, so that a reload never queues behind a long decode. There
/// are at least two of each, so that neither does a small picture behind a long tune.
fn start_threads() {
    let pool = |name: &str| {
        let count = thread::available_parallelism().map_or(1, NonZero::get).clamp(2, 4);
        TaskPoolBuilder::new()
            .num_threads(count)
            .thread_name(name.to_owned())
            .stack_size(STACK_BYTES)
            .build()
    };
    IoTaskPool::get_or_init(|| pool("reading"));
    AsyncComputeTaskPool::get_or_init(|| pool("decoding"));
}

/// As much as a main thread has, since the checks accept whatever nesting decodes on theirs.
const STACK_BYTES: usize = 8 << 20;
