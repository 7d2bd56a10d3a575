//! Problems: those of loading at each keystroke, and those of the deep checks once the typing stops.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString};
use rorocube_assets::LiveContent;
use rorocube_schemas::{Problem, Sources, differences};
use rorocube_tools::check::{Checker, is_allowed};

use crate::{positions::Positions, server::Event};

/// The deep checks take every core, so they wait until the files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(500);

type ByFile = BTreeMap<String, Vec<Problem>>;

pub(crate) struct Diagnostics {
    checker: Sender<Sources>,
    /// The files that `loading` is of.
    seen: Sources,
    loading: ByFile,
    deep: ByFile,
    /// The files whose problems the client has yet to hear of.
    untold: BTreeSet<String>,
}

fn by_file(problems: impl Iterator<Item = Problem>) -> ByFile {
    let mut files = ByFile::new();
    problems.for_each(|problem| files.entry(problem.file.clone()).or_default().push(problem));
    files
}

fn differing<'a>(old: &'a ByFile, new: &'a ByFile) -> impl Iterator<Item = String> {
    old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path)).cloned()
}

impl Diagnostics {
    pub fn start(root: &Path, events: &Sender<Event>) -> Self {
        let ((checker, queue), root, events) = (mpsc::channel(), root.to_owned(), events.clone());
        thread::spawn(move || {
            let mut checker = Checker::default();
            while let Ok(mut sources) = queue.recv() {
                while let Ok(later) = queue.recv_timeout(QUIET) {
                    sources = later;
                }
                let problems = checker.run(&sources);
                _ = events.send(Event::Checked(root.clone(), sources, problems));
            }
        });
        Self {
            checker,
            seen: Sources::new(),
            loading: ByFile::new(),
            deep: ByFile::new(),
            untold: BTreeSet::new(),
        }
    }

    /// Has the client told of a file's problems, even if they are as they were.
    pub fn owe(&mut self, path: &str) {
        self.untold.insert(path.to_owned());
    }

    pub fn follow(&mut self, live: &LiveContent) {
        let sources = live.sources();
        let changed: Vec<_> =
            differences(&self.seen, sources).map(|it| it.path.to_owned()).collect();
        if changed.is_empty() {
            return;
        }
        // A deep problem's place is no longer right once its file has changed.
        self.untold.extend(changed.into_iter().filter(|path| self.deep.remove(path).is_some()));
        let loading = by_file(
            live.problems().iter().filter(|it| it.is_error() || !is_allowed(it, sources)).cloned(),
        );
        self.untold.extend(differing(&self.loading, &loading));
        (self.loading, self.seen) = (loading, sources.clone());
        _ = self.checker.send(sources.clone());
    }

    /// Takes the deep checks' result, unless the files have changed since. It has the problems of loading too.
    pub fn take_deep(&mut self, sources: &Sources, problems: Vec<Problem>) {
        if *sources == self.seen {
            let is_new = |problem: &Problem| {
                self.loading.get(&problem.file).is_none_or(|it| !it.contains(problem))
            };
            let deep = by_file(problems.into_iter().filter(is_new));
            self.untold.extend(differing(&self.deep, &deep));
            self.deep = deep;
        }
    }

    pub fn of(&self, path: &str) -> impl Iterator<Item = &Problem> {
        self.loading.get(path).into_iter().chain(self.deep.get(path)).flatten()
    }

    pub fn take_untold(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.untold)
    }
}

pub(crate) fn diagnostic(problem: &Problem, positions: &Positions) -> Diagnostic {
    Diagnostic {
        range: positions.range(&problem.span),
        severity: Some(if problem.is_error() {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: Some(NumberOrString::String(problem.code.name().into())),
        source: Some("roro".into()),
        message: format!("{}\n{}", problem.message, problem.help),
        ..Diagnostic::default()
    }
}
