//! What a browser does in place of a disk and of other threads.

use std::{io, sync::Arc};

use bevy_tasks::BoxedFuture;
use rorocube_schemas::{SourceFile, bundle};

use crate::{Raster, Rendered};

/// Fetches the downloads of a [bundle], and rasterises away from the thread that draws.
pub trait Remote: Send + Sync {
    /// The bytes of the download of this name.
    fn fetch(&self, name: &str) -> BoxedFuture<'static, io::Result<Vec<u8>>>;

    /// What [`crate::Picture::rasterise`] would give. After an error, the caller does the work itself.
    fn rasterise(
        &self,
        file: &SourceFile,
        raster: &Raster,
    ) -> BoxedFuture<'static, io::Result<Rendered>>;
}

/// The file itself, if this only stands in for it.
pub(crate) async fn whole(
    file: Arc<SourceFile>,
    remote: Option<&Arc<dyn Remote>>,
) -> io::Result<Arc<SourceFile>> {
    match bundle::stands_in_for(&file).zip(remote) {
        Some((name, remote)) => {
            Ok(SourceFile::new(&file.path, remote.fetch(name).await?.into()).into())
        }
        None => Ok(file),
    }
}
