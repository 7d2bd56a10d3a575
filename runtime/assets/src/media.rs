//! Pictures, sounds and fonts as typed assets, decoded on other threads.

use std::{
    any,
    marker::PhantomData,
    sync::{Arc, OnceLock},
    task::Poll,
    time::Duration,
};

use bevy_asset::{
    Asset, AssetLoader, Handle, LoadContext, UntypedAssetId, VisitAssetDependencies, io::Reader,
};
use bevy_reflect::TypePath;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use rorocube_schemas::{SourceFile, Unusable};

use crate::{
    AssetStore, Picture, Raster, Remote, Rendered, patience::Patience, remote, source::InHand,
};

/// What a picture, sound or font file is decoded into.
pub trait Decode: Sized + Send + Sync + 'static {
    /// Decodes a whole file. The deep checks use the same code, and they report the failures.
    fn from_file(file: &SourceFile) -> Result<Self, Unusable>;
}

/// Asks an [`AssetStore`] for pictures, sounds and fonts, and decides how long a frame waits for them.
///
/// The default waits until each is ready, as a screenshot must.
#[derive(Clone, Default)]
pub struct MediaLoader {
    /// Made when it is first needed, if the host gave none.
    store: Option<AssetStore>,
    each_frame: Patience,
    this_frame: Patience,
}

/// One decoded file, which stays in the store for as long as anyone holds one of these.
pub struct Media<T: Decode> {
    store: AssetStore,
    handle: Handle<Decoded<T>>,
    outcome: Poll<Option<Arc<T>>>,
}

/// Work on a decoded file, such as rasterising it. Dropping this cancels the work, if that has not begun.
pub struct Job<T>(Work<T>);

enum Work<T> {
    Running(Task<T>),
    Done(Option<T>),
}

impl MediaLoader {
    /// Waits for no more than `patience` in all in each frame. What takes longer is ready in a later one.
    pub fn in_background(store: &AssetStore, patience: Duration) -> Self {
        let patience = Patience(Some(patience));
        Self { store: Some(store.clone()), each_frame: patience, this_frame: patience }
    }

    /// Whether it ever gives up waiting.
    pub fn is_in_background(&self) -> bool {
        self.each_frame.0.is_some()
    }

    /// Renews the time that may be spent waiting.
    pub fn begin_frame(&mut self) {
        self.this_frame = self.each_frame;
    }

    /// Starts to decode a file, unless the store has it.
    pub fn load<T: Decode>(&mut self, file: &Arc<SourceFile>) -> Media<T> {
        let store = self.store.get_or_insert_default().clone();
        store.register(|| Loader::<T>(store.in_hand.clone(), store.remote.clone(), PhantomData));
        Media { handle: store.load_in_hand(file), store, outcome: Poll::Pending }
    }

    /// The decoded file, if it is ready in time; or `None`, if it does not decode.
    pub fn wait<T: Decode>(&mut self, media: &mut Media<T>) -> Poll<Option<Arc<T>>> {
        if media.outcome.is_pending() {
            self.this_frame.wait(|| media.poll().is_ready());
        }
        media.outcome.clone()
    }

    /// Whether large files are downloaded when they are first asked for.
    pub fn is_remote(&self) -> bool {
        self.remote().is_some()
    }

    fn remote(&self) -> Option<&Arc<dyn Remote>> {
        self.store.as_ref()?.remote.get()
    }

    /// Starts to rasterise `picture`, which `file` decoded to, on another thread; or does it now, if it would be
    /// waited for in any case.
    pub fn rasterise(
        &self,
        file: Arc<SourceFile>,
        picture: Arc<Picture>,
        raster: Raster,
    ) -> Job<Rendered> {
        if !self.is_in_background() {
            return Job(Work::Done(Some(picture.rasterise(&raster))));
        }
        let remote = self.remote().cloned();
        Job(Work::Running(AsyncComputeTaskPool::get().spawn(async move {
            if let Some(remote) = &remote
                && let Ok(file) = remote::whole(file, Some(remote)).await
                && let Ok(rendered) = remote.rasterise(&file, &raster).await
            {
                return rendered;
            }
            picture.rasterise(&raster)
        })))
    }

    /// A job's result, if it is ready in time. It is given once.
    pub fn finish<T>(&mut self, job: &mut Job<T>) -> Option<T> {
        let mut result = None;
        self.this_frame.wait(|| {
            result = job.poll();
            result.is_some() || matches!(job.0, Work::Done(_))
        });
        result
    }
}

impl<T: Decode> Media<T> {
    /// The decoded file, if a wait for it has ended well.
    pub fn ready(&self) -> Option<&Arc<T>> {
        if let Poll::Ready(decoded) = &self.outcome { decoded.as_ref() } else { None }
    }

    fn poll(&mut self) -> Poll<Option<Arc<T>>> {
        if self.outcome.is_pending() {
            self.outcome = self.store.poll(&self.handle).map(|asset| asset.map(|asset| asset.0));
        }
        self.outcome.clone()
    }
}

impl<T> Job<T> {
    /// The same as [`MediaLoader::finish`], with no waiting.
    pub fn poll(&mut self) -> Option<T> {
        match &mut self.0 {
            Work::Running(task) => check_ready(task).inspect(|_| self.0 = Work::Done(None)),
            Work::Done(result) => result.take(),
        }
    }
}

/// The asset. Its traits are written out, so that the crates that define a `T` need not know Bevy's.
struct Decoded<T>(Arc<T>);

impl<T> Clone for Decoded<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Decode> Asset for Decoded<T> {}

impl<T> VisitAssetDependencies for Decoded<T> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

struct Loader<T>(InHand, Arc<OnceLock<Arc<dyn Remote>>>, PhantomData<T>);

macro_rules! named_by_type {
    ($($generic:ident),*) => {$(
        impl<T: Decode> TypePath for $generic<T> {
            fn type_path() -> &'static str {
                any::type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                any::type_name::<Self>()
            }
        }
    )*};
}

named_by_type!(Decoded, Loader);

impl<T: Decode> AssetLoader for Loader<T> {
    type Asset = Decoded<T>;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<Decoded<T>> {
        let file = remote::whole(self.0.file(reader, context).await?, self.1.get()).await?;
        let decoded = AsyncComputeTaskPool::get().spawn(async move { T::from_file(&file) }).await;
        decoded
            .map(|value| Decoded(value.into()))
            .map_err(|unusable| std::io::Error::other(unusable.cause))
    }
}
