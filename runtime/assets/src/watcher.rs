//! Watches a content folder with `notify`, and hands over its changes in whole batches.
//!
//! `bevy_asset`'s own watcher waits 300 ms, and misses a save whose rename comes late.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy_asset::io::{AssetSourceEvent, AssetWatcher};
use rorocube_schemas::{disk, folder};

use super::events::{Events, SEES_CLOSES, Signal};

/// The silence that ends the save of one file.
const QUIET: Duration = Duration::from_millis(if SEES_CLOSES { 3 } else { 20 });
/// The silence that ends a change of many, such as a checkout.
const QUIET_AFTER_MANY: Duration = Duration::from_millis(60);
/// A folder that never falls silent is still reloaded this often.
const LONGEST_BATCH: Duration = Duration::from_secs(2);
/// How long a file may be away before it counts as deleted. Some editors move it aside to save.
const GRACE: Duration = Duration::from_millis(1500);

/// Tells the host that a batch is ready.
pub(super) type Wake = Box<dyn Fn() + Send>;

/// Changes that belong together.
#[derive(Default)]
pub(super) struct Batch {
    pub written: BTreeSet<String>,
    /// Files or folders.
    pub removed: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Shared {
    pub batch: Option<Batch>,
    pub wake: Option<Wake>,
    events: Option<async_channel::Sender<AssetSourceEvent>>,
}

/// What the watching thread and the loader share.
#[derive(Clone, Default)]
pub(super) struct Link(Arc<Mutex<Shared>>);

impl AssetWatcher for Link {}

impl Link {
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Connects the watcher thread to the asset server's event channel.
    pub fn connect(
        &self,
        events: async_channel::Sender<AssetSourceEvent>,
    ) -> Box<dyn AssetWatcher> {
        self.lock().events = Some(events);
        Box::new(self.clone())
    }

    /// Tells the asset server that a file has changed, so that it loads the file again.
    pub fn announce(&self, path: &str) {
        if let Some(events) = &self.lock().events {
            // The channel has no bound, and closes only with the asset server.
            let _ = events.try_send(AssetSourceEvent::ModifiedAsset(path.into()));
        }
    }
}

/// A running watch. Dropping it ends its thread.
pub(super) struct Watch {
    link: Link,
    signals: mpsc::Sender<Signal>,
}

impl Watch {
    pub fn start(root: PathBuf, wake: Wake) -> notify::Result<Self> {
        let (signals, inbox) = mpsc::channel();
        let events = Events::start(&root, &signals)?;
        let link = Link::default();
        link.lock().wake = Some(wake);
        let worker = Worker {
            root,
            events,
            inbox,
            link: link.clone(),
            away: BTreeMap::new(),
            reopened: BTreeMap::new(),
        };
        thread::Builder::new().name("content watcher".into()).spawn(move || worker.run())?;
        Ok(Self { link, signals })
    }

    pub fn link(&self) -> Link {
        self.link.clone()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

struct Worker {
    root: PathBuf,
    events: Events,
    inbox: mpsc::Receiver<Signal>,
    link: Link,
    /// What has gone missing, and when it will count as deleted.
    away: BTreeMap<String, Instant>,
    /// Folders to list again, and when: not while a file of theirs may be only moved aside.
    reopened: BTreeMap<PathBuf, Instant>,
}

impl Worker {
    fn run(mut self) {
        while let Some(paths) = self.gather() {
            let batch = self.inspect(paths);
            if !batch.written.is_empty() || !batch.removed.is_empty() {
                self.publish(batch);
            }
        }
    }

    /// Waits for some changes and the silence after them, or for a grace to run out.
    fn gather(&mut self) -> Option<BTreeSet<PathBuf>> {
        let (mut paths, mut first) = (BTreeSet::<PathBuf>::new(), None::<Instant>);
        while first.is_none_or(|first| first.elapsed() < LONGEST_BATCH) {
            let grace = self
                .away
                .values()
                .chain(self.reopened.values())
                .min()
                .map(|due| due.saturating_duration_since(Instant::now()));
            let files = paths
                .iter()
                .filter(|path| folder::is_content(&self.name(path)) || path.is_dir())
                .take(2)
                .count();
            let patience = match (first, files) {
                (None, _) => grace.unwrap_or(Duration::MAX),
                (_, 0 | 1) => QUIET,
                _ => QUIET_AFTER_MANY,
            };
            match self.inbox.recv_timeout(patience) {
                Ok(Signal::Touched(path)) => {
                    first.get_or_insert_with(Instant::now);
                    paths.insert(path);
                }
                Ok(Signal::Reopened(folder)) => {
                    _ = self.reopened.insert(folder, Instant::now() + GRACE)
                }
                Ok(Signal::OutOfWatches) => self.events.poll_instead(),
                Err(mpsc::RecvTimeoutError::Timeout) => break,
                Ok(Signal::Stop) | Err(mpsc::RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(paths)
    }

    fn name(&self, path: &Path) -> String {
        folder::relative(&self.root, path).unwrap_or_default()
    }

    /// Goes by what is there now, not by what the events said, since editors save in so many ways.
    fn inspect(&mut self, paths: BTreeSet<PathBuf>) -> Batch {
        let (mut batch, now) = (Batch::default(), Instant::now());
        let due: Vec<_> =
            self.reopened.extract_if(.., |_, due| *due <= now).map(|(folder, _)| folder).collect();
        for mut path in paths.into_iter().chain(due) {
            // A disk that ignores case still answers to the old name of what has been renamed by case alone.
            if let Some(listed) = disk::respelt(&path) {
                batch.removed.insert(self.name(&std::mem::replace(&mut path, listed)));
            }
            let name = self.name(&path);
            self.away.remove(&name);
            if path.is_dir() {
                if path == self.root || path.is_symlink() {
                    self.events.watch_again(&path);
                }
                let inside =
                    folder::list(&path).0.into_iter().map(|file| self.name(&path.join(file)));
                batch.written.extend(inside);
                batch.removed.insert(name);
            } else if !path.exists() {
                self.away.insert(name, now + GRACE);
            } else if folder::is_content(&name) {
                batch.written.insert(name);
            }
        }
        // What vanishes while other files are written is part of a checkout or a rename, not of a save.
        let moved_on =
            |due: &Instant| *due <= now || *due == now + GRACE && !batch.written.is_empty();
        let gone: Vec<_> =
            self.away.extract_if(.., |_, due| moved_on(due)).map(|(name, _)| name).collect();
        batch.removed.extend(gone);
        batch
    }

    fn publish(&self, batch: Batch) {
        let mut shared = self.link.lock();
        let pending = shared.batch.get_or_insert_default();
        pending
            .written
            .retain(|path| !batch.removed.iter().any(|gone| Path::new(path).starts_with(gone)));
        pending.written.extend(batch.written);
        pending.removed.extend(batch.removed);
        if let Some(wake) = &shared.wake {
            wake();
        }
    }
}
