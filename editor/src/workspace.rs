//! An open content folder: its files, the changes to them, and what is wrong with the result.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use egui::Context;
use rorocube_assets::{LiveContent, WatchError};
use rorocube_schemas::{Changes, Kind, Problem, Sources, atomic, folder, journal};

use crate::{
    deep::{DeepChecks, Request, identity},
    documents::{Document, Documents, Gesture},
    drafts::{self, Drafts},
    findings::{Filed, Findings},
    notices::Notices,
};

/// How long a frame waits for changed files to load.
const RELOAD_PATIENCE: Duration = Duration::from_millis(3);

pub(crate) struct Workspace {
    pub root: PathBuf,
    pub live: LiveContent,
    /// The files with their unsaved edits, as of the last link.
    pub sources: Sources,
    pub documents: Documents,
    pub problems: Findings,
    /// Whether the folder had a `game.ron` when it was opened.
    had_game: bool,
    /// Whether it is no longer where it was, as of the last change to its files or the last save.
    pub is_lost: bool,
    /// Whether the deep checks are kept from starting.
    pub holds_checks: bool,
    home: Option<PathBuf>,
    drafts: Option<Drafts>,
    deep: DeepChecks,
}

impl Workspace {
    /// Unsaved edits are kept under `home`, and those of an earlier run restored from it.
    pub fn open(
        folder: &Path,
        home: Option<&Path>,
        ctx: &Context,
        notices: &mut Notices,
    ) -> Result<Self, WatchError> {
        match journal::finish(folder) {
            Ok(None) => {}
            Ok(Some(finished)) => {
                notices.warn(t!("workspace.change-was-cut-short", change = finished.label));
                finished.skipped.iter().for_each(|file| {
                    notices.warn(t!("workspace.file-has-changed-since", file = file))
                });
            }
            Err(cause) => notices.warn(t!("workspace.earlier-change-was-cut", cause = cause)),
        }
        let waker = ctx.clone();
        let live = LiveContent::watch(folder, move || waker.request_repaint())?;
        let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        atomic::sweep(&root);
        let mut documents = Documents::default();
        let claimed = home.map(|home| Drafts::claim(home, &root)).transpose();
        let mut drafts =
            claimed.inspect_err(|error| notices.warn(unprotected(error))).unwrap_or_default();
        if let Some(Err(error)) = drafts.as_mut().map(|drafts| drafts.restore(&mut documents)) {
            notices.warn(t!("workspace.unsaved-edits-from-last", cause = error));
        }
        let (sources, problems, deep) =
            (Sources::new(), Findings::default(), DeepChecks::default());
        let (had_game, home) = (has_game(&root), home.map(Path::to_owned));
        let mut workspace = Self {
            root,
            live,
            sources,
            documents,
            problems,
            had_game,
            is_lost: false,
            holds_checks: false,
            home,
            drafts,
            deep,
        };
        workspace.relinked();
        workspace.refresh();
        Ok(workspace)
    }

    /// Follows the project to the folder that it has been moved to, with the unsaved edits.
    pub fn relocate(
        &mut self,
        named: &Path,
        ctx: &Context,
        notices: &mut Notices,
    ) -> Result<(), String> {
        let folder = folder::meant_by(named);
        if !has_game(&folder) {
            return Err(t!("common.there-no-project-in", folder = named.display()));
        }
        notices.clear();
        let mut moved = Self::open(&folder, self.home.as_deref(), ctx, notices)
            .map_err(|cause| cause.to_string())?;
        if moved.documents.modified().next().is_some() {
            return Err(t!("workspace.project-in-folder-has", folder = named.display()));
        }
        std::mem::swap(self, &mut moved);
        std::mem::swap(&mut self.documents, &mut moved.documents);
        self.documents.forget_disk();
        self.refresh();
        if self.flush_drafts() {
            moved.abandon_drafts();
        }
        Ok(())
    }

    /// Looks whether the project is still in its folder. Nothing may be written
    /// there otherwise, or a new and nearly empty project would take its place.
    pub fn is_in_place(&mut self) -> bool {
        let needs_game = self.had_game
            && self.documents.get(Kind::Game.home()).is_none_or(|game| game.current.is_some());
        self.is_lost = !self.root.is_dir() || needs_game && !has_game(&self.root);
        !self.is_lost
    }

    /// Takes in the disk's changes, the last frame's edits and the deep checks' findings.
    pub fn follow_files(&mut self, ctx: &Context) {
        self.refresh();
        if self.live.is_loading() {
            ctx.request_repaint();
        }
        // A warning that came or went in the middle of a stroke could move the board under the pointer.
        let is_held = self.holds_checks || ctx.input(|input| input.pointer.any_down());
        if let Some(found) = (!is_held).then(|| self.deep.poll(ctx)).flatten() {
            self.problems.deep = found;
            self.problems.deep.follow(&self.sources);
        }
    }

    /// Brings `sources` up to date.
    pub fn refresh(&mut self) {
        if self.is_lost {
            self.is_in_place();
        }
        // Twice, since a file that has changed on disk can change which edits stand in for it.
        let has_changed = (0..2).fold(false, |has_changed, _| {
            self.documents.sync(&mut self.live);
            self.live.poll_within(RELOAD_PATIENCE) | has_changed
        });
        if has_changed {
            self.relinked();
        }
    }

    fn relinked(&mut self) {
        if !self.live.stored().contains_key(Kind::Game.home()) {
            self.is_in_place();
        }
        self.sources = self.live.sources().clone();
        let errors = self.live.problems().iter().filter(|problem| problem.is_error());
        self.problems.errors = Filed::new(errors.clone().cloned(), &self.sources);
        self.problems.deep.follow(&self.sources);
        self.deep.request(Request {
            sources: self.sources.clone(),
            unsaved: self.documents.unsaved(),
            known_errors: errors.map(identity).collect(),
        });
    }

    pub fn is_checking(&self) -> bool {
        self.deep.is_busy()
    }

    /// Whether the files have errors, so that the game plays the last content that had none.
    pub fn is_broken(&self) -> bool {
        self.live.problems().iter().any(Problem::is_error)
    }

    pub fn change(&mut self, path: &str, gesture: Gesture, mut change: impl FnMut(&mut Document)) {
        self.documents.change(self.live.stored(), [path], gesture, |_, document| change(document));
    }

    pub fn apply(&mut self, changes: &Changes) {
        self.documents.apply(self.live.stored(), changes);
        self.refresh();
    }

    /// Tells whether everything was saved.
    pub fn save(&mut self, notices: &mut Notices) -> bool {
        notices.clear();
        if !self.is_in_place() {
            notices.warn(t!("workspace.nothing-was-saved"));
            return false;
        }
        let failures = self.documents.save_all(&self.root, self.live.stored());
        failures.iter().for_each(|(file, cause)| notices.not_saved(file, cause));
        failures.is_empty()
    }

    pub fn keep_drafts(&mut self, ctx: &Context, notices: &mut Notices) {
        let now = ctx.input(|input| input.time);
        match self.drafts.as_mut().map(|drafts| drafts.keep(&self.documents, now)) {
            Some(Ok(false)) => ctx.request_repaint_after(Duration::from_secs_f64(drafts::INTERVAL)),
            Some(Err(error)) => notices.warn(unprotected(&error)),
            Some(Ok(true)) | None => {}
        }
    }

    /// Writes the drafts now, however lately they were last written. Tells whether it could.
    pub fn flush_drafts(&mut self) -> bool {
        self.drafts.as_mut().is_some_and(|drafts| drafts.flush(&self.documents).is_ok())
    }

    /// Gives up the unsaved edits, as the editor closes.
    pub fn abandon_drafts(&mut self) {
        // A draft that cannot be deleted is only offered back next time.
        let _ = self.drafts.take().map(|drafts| drafts.discard());
    }
}

fn unprotected(cause: &std::io::Error) -> String {
    t!("workspace.unsaved-edits-would-not", cause = cause)
}

fn has_game(folder: &Path) -> bool {
    folder.join(Kind::Game.home()).exists()
}
