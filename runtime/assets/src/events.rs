//! Where news of changed files comes from: the system, or polling where the system gives none.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Sender,
    time::Duration,
};

use notify::{
    Config, ErrorKind, Event, EventKind, PollWatcher, RecursiveMode, Watcher,
    event::{AccessKind, AccessMode, MetadataKind, ModifyKind},
};
use rorocube_schemas::folder;

/// Only Linux says when a writer has closed a file; elsewhere, writes must be seen to stop.
pub(super) const SEES_CLOSES: bool = cfg!(target_os = "linux");
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// What the watching thread is told.
#[derive(Debug, PartialEq)]
pub(super) enum Signal {
    /// This file or folder may have come, gone or changed.
    Touched(PathBuf),
    /// This folder's permissions may have changed, and with them what can be listed.
    Reopened(PathBuf),
    /// The system has no watches left for new folders.
    OutOfWatches,
    Stop,
}

/// Sends signals until it is dropped.
pub(super) struct Events {
    watcher: Box<dyn Watcher + Send>,
    root: PathBuf,
    signals: Sender<Signal>,
}

impl Events {
    pub fn start(root: &Path, signals: &Sender<Signal>) -> notify::Result<Self> {
        let chosen = std::env::var_os("ROROCUBE_POLL").filter(|value| !value.is_empty());
        let polls = chosen.map_or_else(|| is_remote(root), |value| value != "0");
        let native = (!polls).then(|| native(root, signals).ok()).flatten();
        let watcher = native.map_or_else(|| polling(root, signals), Ok)?;
        Ok(Self { watcher, root: root.to_owned(), signals: signals.clone() })
    }

    /// Watches a folder that has been replaced, or newly linked in.
    pub fn watch_again(&mut self, folder: &Path) {
        // Any other failure means that the folder has gone again, and its return will be signalled.
        if self
            .watcher
            .watch(folder, RecursiveMode::Recursive)
            .is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch))
        {
            self.poll_instead();
        }
    }

    pub fn poll_instead(&mut self) {
        if let Ok(watcher) = polling(&self.root, &self.signals) {
            self.watcher = watcher;
        }
    }
}

fn native(root: &Path, signals: &Sender<Signal>) -> notify::Result<Box<dyn Watcher + Send>> {
    let mut watcher = notify::recommended_watcher(handler(root, signals, SEES_CLOSES))?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    if let Some(parent) = root.parent() {
        // Only to notice the whole folder being replaced, so a parent that cannot be read is no loss.
        let _ = watcher.watch(parent, RecursiveMode::NonRecursive);
    }
    Ok(Box::new(watcher))
}

fn polling(root: &Path, signals: &Sender<Signal>) -> notify::Result<Box<dyn Watcher + Send>> {
    let mut handle = handler(root, signals, false);
    // What it cannot read, such as a dangling link, it would report at every look.
    let handler =
        move |event: notify::Result<Event>| event.into_iter().for_each(|event| handle(Ok(event)));
    let mut watcher =
        PollWatcher::new(handler, Config::default().with_poll_interval(POLL_INTERVAL))?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    Ok(Box::new(watcher))
}

fn handler(
    root: &Path,
    signals: &Sender<Signal>,
    sees_closes: bool,
) -> impl FnMut(notify::Result<Event>) + Send + use<> {
    let (root, sender) = (root.to_owned(), signals.clone());
    move |event| {
        for signal in signals_of(event, &root, sees_closes) {
            // The thread has stopped only if nobody is listening any more.
            let _ = sender.send(signal);
        }
    }
}

/// Reads give none, so loading sets off no reload.
fn signals_of(event: notify::Result<Event>, root: &Path, sees_closes: bool) -> Vec<Signal> {
    let everything = Signal::Touched(root.to_owned());
    let event = match event {
        Ok(event) if !event.need_rescan() => event,
        Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
            return vec![Signal::OutOfWatches, everything];
        }
        _ => return vec![everything],
    };
    let signal = |path: PathBuf| {
        let matters = match event.kind {
            EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
            EventKind::Modify(ModifyKind::Name(_)) => true,
            // Windows and polling report a folder whenever a file in it comes or goes. That file has its
            // own event, and listing the folder now would take one that is only moved aside for deleted.
            EventKind::Modify(kind) if path.is_dir() => {
                let is_permissions =
                    matches!(kind, ModifyKind::Metadata(what) if what != MetadataKind::WriteTime);
                return is_permissions.then_some(Signal::Reopened(path));
            }
            EventKind::Modify(ModifyKind::Data(_)) => !sees_closes,
            // A new file is read when it is closed; a folder or a link has no closing.
            EventKind::Create(_) => !sees_closes || path.is_dir() || path.is_symlink(),
            _ => true,
        };
        matters.then_some(Signal::Touched(path))
    };
    let is_litter =
        |path: &PathBuf| folder::relative(root, path).is_none_or(|path| folder::is_litter(&path));
    event.paths.into_iter().filter(|path| !is_litter(path)).filter_map(signal).collect()
}

/// Whether the folder is on a drive that other computers change without this one being told.
#[cfg(target_os = "linux")]
fn is_remote(root: &Path) -> bool {
    const NFS: u32 = 0x6969;
    const SMB: u32 = 0x517B;
    const SMB2: u32 = 0xFE53_4D42;
    const CIFS: u32 = 0xFF53_4D42;
    /// SSHFS, rclone, and the shared folders of VMware and QEMU.
    const FUSE: u32 = 0x6573_5546;
    /// Windows' drives, seen from WSL.
    const PLAN_9: u32 = 0x0102_1997;
    const VIRTUAL_BOX: u32 = 0x786F_4256;
    const CEPH: u32 = 0x00C3_6400;
    const AFS: u32 = 0x5346_414F;
    rustix::fs::statfs(root).is_ok_and(|drive| {
        [NFS, SMB, SMB2, CIFS, FUSE, PLAN_9, VIRTUAL_BOX, CEPH, AFS]
            .contains(&(drive.f_type as u32))
    })
}

#[cfg(target_os = "macos")]
fn is_remote(root: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(root).is_ok_and(|drive| drive.f_flags & MNT_LOCAL == 0)
}

/// The path is canonical, so a mapped drive shows as the share that it stands for.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_remote(root: &Path) -> bool {
    use std::path::{Component, Prefix};
    matches!(root.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_s_own_change_does_not_have_it_listed_again() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (folder, file) = (root.join("src"), root.join("src/gone.ron"));
        let signals = |kind, path: &PathBuf| {
            signals_of(Ok(Event::new(kind).add_path(path.clone())), root, false)
        };
        for kind in [ModifyKind::Any, ModifyKind::Metadata(MetadataKind::WriteTime)] {
            assert_eq!(signals(EventKind::Modify(kind), &folder), []);
            assert_eq!(signals(EventKind::Modify(kind), &file), [Signal::Touched(file.clone())]);
        }
    }

    #[test]
    fn running_out_of_watches_turns_to_polling() {
        let signals =
            signals_of(Err(notify::Error::new(ErrorKind::MaxFilesWatch)), Path::new("/a"), true);
        assert_eq!(signals, [Signal::OutOfWatches, Signal::Touched("/a".into())]);
    }
}
