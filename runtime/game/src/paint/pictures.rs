//! The decoded pictures in use, each kept until a newer version of its file has decoded.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    task::Poll,
};

use egui::Vec2;
use rorocube_assets::{Media, MediaLoader, Picture};
use rorocube_schemas::{SourceFile, Sources};

/// Past this, the bitmaps that have gone longest unused are dropped, to be decoded again if need be.
const BITMAP_BYTES: usize = 128 << 20;

#[derive(Default)]
pub(super) struct Pictures {
    files: HashMap<String, Tried>,
    /// By their files' hashes, each with the number of its last use.
    decoded: HashMap<u64, (Media<Picture>, u64)>,
    uses: u64,
}

struct Tried {
    /// Of the last bytes whose decoding has ended.
    hash: u64,
    /// The last that decoded, with its size, so that a half-written file changes nothing on screen.
    good: Option<(Arc<SourceFile>, Vec2)>,
}

impl Pictures {
    /// Starts to decode a file, if it is new.
    pub fn preload(&mut self, file: &Arc<SourceFile>, loader: &mut MediaLoader) {
        if !self.is_settled(file) {
            self.decoded.entry(file.hash).or_insert_with(|| (loader.load(file), self.uses));
        }
    }

    /// Whether this version of a file has been decoded, or has failed to be.
    pub fn is_settled(&self, file: &SourceFile) -> bool {
        self.files.get(&file.path).is_some_and(|tried| tried.hash == file.hash)
    }

    /// The version of a file that is to be drawn, and its size.
    pub fn current(
        &mut self,
        file: &Arc<SourceFile>,
        loader: &mut MediaLoader,
    ) -> Option<&(Arc<SourceFile>, Vec2)> {
        if !self.is_settled(file)
            && let Poll::Ready(picture) = self.get(file, loader)
        {
            let old = self.files.remove(&file.path).and_then(|tried| tried.good);
            let new = picture.map(|picture| (file.clone(), picture.size()));
            let spare = if new.is_some() { old.as_ref().map(|(old, _)| old) } else { Some(file) };
            if let Some(spare) = spare.filter(|spare| new.is_none() || spare.hash != file.hash) {
                self.decoded.remove(&spare.hash);
            }
            self.files.insert(file.path.clone(), Tried { hash: file.hash, good: new.or(old) });
        }
        self.files.get(&file.path)?.good.as_ref()
    }

    /// A file's picture. Why one does not decode is for the deep checks to say.
    pub fn get(
        &mut self,
        file: &Arc<SourceFile>,
        loader: &mut MediaLoader,
    ) -> Poll<Option<Arc<Picture>>> {
        if !self.decoded.contains_key(&file.hash) || !self.is_settled(file) {
            self.trim();
        }
        self.uses += 1;
        let (media, used) = self.decoded.entry(file.hash).or_insert_with(|| (loader.load(file), 0));
        *used = self.uses;
        loader.wait(media)
    }

    /// The hashes of the versions that are drawn.
    pub fn current_hashes(&self) -> HashSet<u64> {
        self.files.values().filter_map(|tried| Some(tried.good.as_ref()?.0.hash)).collect()
    }

    /// Drops the pictures of files that are gone.
    pub fn forget_all_but(&mut self, sources: &Sources) {
        let is_gone = |path: &String| rorocube_schemas::defaults::find(sources, path).is_none();
        for (_, tried) in self.files.extract_if(|path, _| is_gone(path)) {
            tried.good.and_then(|(file, _)| self.decoded.remove(&file.hash));
        }
    }

    fn trim(&mut self) {
        let bitmaps = self.decoded.iter().filter_map(|(hash, (media, used))| {
            Some((*used, *hash, media.ready()?.bytes())).filter(|(.., bytes)| *bytes > 0)
        });
        let (mut bitmaps, mut total) = (Vec::from_iter(bitmaps), 0);
        bitmaps.sort_unstable();
        for (_, hash, bytes) in bitmaps.into_iter().rev() {
            // The latest stays whatever its size, since its textures may not all have been asked for yet.
            if total > 0 && total + bytes > BITMAP_BYTES {
                self.decoded.remove(&hash);
            }
            total += bytes;
        }
    }
}
