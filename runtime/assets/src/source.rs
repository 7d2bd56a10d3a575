//! The asset sources: where a project's files come from, and files that the program already has in hand.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy_asset::{
    AssetPath, LoadContext,
    io::{AssetReader, AssetReaderError, PathStream, Reader, VecReader},
};
use bevy_tasks::BoxedFuture;
use rorocube_schemas::{SourceFile, folder};

pub(crate) type Fetch = dyn Fn(&str) -> BoxedFuture<'static, io::Result<Vec<u8>>> + Send + Sync;

/// Where an asset source reads.
#[derive(Clone)]
pub(crate) enum Origin {
    Folder(PathBuf),
    /// A pack, or the content that is built into a program.
    Memory(Arc<BTreeMap<String, Cow<'static, [u8]>>>),
    /// A server, which answers in its own time.
    Remote(Arc<Fetch>),
    InHand(InHand),
}

/// Unsaved edits, and the pictures, sounds and fonts of linked content. Each is known by its hash as well as
/// its path, so a picture that is being decoded is the one that was linked, whatever has been saved since.
#[derive(Clone, Default)]
pub(crate) struct InHand(Arc<Mutex<Lent>>);

/// Each file, with the number of loads that are still to read it.
type Lent = HashMap<PathBuf, (Arc<SourceFile>, usize)>;

/// Keeps a file in hand until its load has ended.
pub(crate) struct Loan {
    source: InHand,
    key: PathBuf,
}

impl InHand {
    pub const NAME: &str = "in-hand";

    pub fn lend(&self, file: &Arc<SourceFile>) -> (AssetPath<'static>, Loan) {
        let key = PathBuf::from(format!("{:016x}/{}", file.hash, file.path));
        self.lock().entry(key.clone()).or_insert_with(|| (file.clone(), 0)).1 += 1;
        let path = AssetPath::from_path_buf(key.clone()).with_source(Self::NAME);
        (path, Loan { source: self.clone(), key })
    }

    /// The file that a loader has been asked for. One that is in hand has been parsed already.
    pub async fn file(
        &self,
        reader: &mut dyn Reader,
        context: &LoadContext<'_>,
    ) -> io::Result<Arc<SourceFile>> {
        let path = context.path();
        let is_in_hand = path.source().as_str() == Some(Self::NAME);
        if let Some(file) = is_in_hand.then(|| self.get(path.path())).flatten() {
            return Ok(file);
        }
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(SourceFile::new(&content_path(path.path()), bytes.into()).into())
    }

    fn get(&self, key: &Path) -> Option<Arc<SourceFile>> {
        self.lock().get(key).map(|(file, _)| file.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Lent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut lent = self.source.lock();
        if let Some((_, loads)) = lent.get_mut(&self.key) {
            *loads -= 1;
            if *loads == 0 {
                lent.remove(&self.key);
            }
        }
    }
}

/// An asset's path as content spells it, with forward slashes.
pub(crate) fn content_path(path: &Path) -> String {
    folder::relative(Path::new(""), path).unwrap_or_default()
}

impl AssetReader for Origin {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let (name, absent) = (content_path(path), || io::ErrorKind::NotFound.into());
        let bytes = match self {
            Self::Folder(root) => folder::read_bytes(&name, &root.join(path)),
            Self::Memory(files) => files.get(&name).map(|bytes| bytes.to_vec()).ok_or_else(absent),
            Self::InHand(files) => {
                files.get(path).map(|file| file.bytes.to_vec()).ok_or_else(absent)
            }
            // A listed file that a server lacks is a fault, where in a folder it has only been deleted.
            Self::Remote(fetch) => return Ok(VecReader::new(fetch(&name).await?)),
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
