//! An open content folder: its files, the changes to them, and what is wrong with the result.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use egui::Context;
use rorocube_game::{LiveContent, WatchError};
use rorocube_schemas::{Changes, Problem, Sources};

use crate::{
    deep::{DeepChecks, Request},
    documents::{Document, Documents, Gesture},
    drafts::{self, Drafts},
    menu::Notices,
};

pub(crate) struct Workspace {
    pub root: PathBuf,
    pub live: LiveContent,
    /// The files with their unsaved edits, as of the last link.
    pub sources: Sources,
    pub documents: Documents,
    /// Errors first. Each has the path of its value, as a form knows it.
    pub problems: Vec<Problem>,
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
        let waker = ctx.clone();
        let live = LiveContent::watch(folder, move || waker.request_repaint())?;
        let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let mut documents = Documents::default();
        let claimed = home.map(|home| Drafts::claim(home, &root)).transpose();
        let mut drafts =
            claimed.inspect_err(|error| notices.warn(unprotected(error))).unwrap_or_default();
        if let Some(Err(error)) = drafts.as_mut().map(|drafts| drafts.restore(&mut documents)) {
            notices.warn(t!(
                "Unsaved edits from last time could not be restored: {cause}",
                cause = error
            ));
        }
        let (sources, problems, deep) = (Sources::new(), Vec::new(), DeepChecks::default());
        let mut workspace = Self { root, live, sources, documents, problems, drafts, deep };
        workspace.relinked();
        workspace.follow_files(ctx);
        Ok(workspace)
    }

    /// Takes in the disk's changes, the last frame's edits and the deep checks' findings.
    pub fn follow_files(&mut self, ctx: &Context) {
        let has_relinked = self.refresh();
        if self.deep.poll(ctx) | has_relinked {
            let errors = self.live.problems().iter().filter(|problem| problem.is_error());
            let found = self
                .deep
                .problems
                .iter()
                .filter(|problem| self.sources.contains_key(&problem.file));
            self.problems =
                errors.chain(found).map(|problem| placed(problem, &self.sources)).collect();
            self.problems.sort_by_key(|problem| problem.severity);
        }
    }

    /// Brings `sources` up to date, and tells whether it was not.
    pub fn refresh(&mut self) -> bool {
        // Twice, since a file that has changed on disk can change which edits stand in for it.
        let has_changed = (0..2).fold(false, |has_changed, _| {
            self.documents.sync(&mut self.live);
            self.live.poll() | has_changed
        });
        if has_changed {
            self.relinked();
        }
        has_changed
    }

    fn relinked(&mut self) {
        self.sources = self.live.sources();
        let known_errors =
            self.live.problems().iter().filter(|problem| problem.is_error()).cloned().collect();
        self.deep.request(Request {
            sources: self.sources.clone(),
            unsaved: self.documents.unsaved(),
            known_errors,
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

    /// Gives up the unsaved edits, as the editor closes.
    pub fn abandon_drafts(&mut self) {
        // A draft that cannot be deleted is only offered back next time.
        let _ = self.drafts.take().map(|drafts| drafts.discard());
    }
}

fn unprotected(cause: &std::io::Error) -> String {
    t!("Unsaved edits would not survive a crash: {cause}", cause = cause)
}

/// A problem with the path of the value that it is at, or would be at if that were written.
fn placed(problem: &Problem, sources: &Sources) -> Problem {
    let mut problem = problem.clone();
    if let Some(root) =
        sources.get(&problem.file).and_then(|file| Some(&file.parsed.as_ref()?.root))
    {
        if problem.path.0.is_empty() {
            problem.path = root.path_at(problem.span.start);
        } else if let Some(node) = root.find(&problem.path.0) {
            (problem.path, problem.span) = (root.path_at(node.span.start), node.head());
        }
    }
    problem
}
