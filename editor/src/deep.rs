//! The deep checks, run on another thread so that they never hold up an edit.

use std::collections::HashSet;

use egui::Context;
use rorocube_schemas::{Changes, Problem, Sources, text::Ledger};
use rorocube_tools::check::Checker;

use crate::{findings::Filed, job::Job};

#[derive(Default)]
pub(crate) struct DeepChecks {
    /// It goes to the job and comes back, with what it has learnt.
    checker: Option<Checker>,
    running: Option<Job<(Checker, Filed)>>,
    waiting: Option<Request>,
}

pub(crate) struct Request {
    pub sources: Sources,
    /// The files that the unsaved changes began from, and those changes.
    pub unsaved: (Sources, Changes),
    pub known_errors: HashSet<Identity>,
}

/// What tells one problem from another.
type Identity = (String, usize, &'static str);

pub(crate) fn identity(problem: &Problem) -> Identity {
    (problem.file.clone(), problem.span.start, problem.code.name())
}

impl DeepChecks {
    pub fn request(&mut self, request: Request) {
        self.waiting = Some(request);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    /// Starts the next run, and gives what one that has finished found beyond the load checks' errors.
    pub fn poll(&mut self, ctx: &Context) -> Option<Filed> {
        let finished = Job::finish(&mut self.running).map(|(checker, found)| {
            self.checker = Some(checker);
            found
        });
        if let Some(request) = self.waiting.take_if(|_| self.running.is_none()) {
            let mut checker = self.checker.take().unwrap_or_default();
            self.running = Some(Job::start(ctx, move || {
                let problems = request.check(&mut checker);
                (checker, problems)
            }));
        }
        finished
    }
}

impl Request {
    fn check(self, checker: &mut Checker) -> Filed {
        let mut problems =
            checker.run(&Ledger::as_if_saved(&self.sources, &self.unsaved.0, &self.unsaved.1));
        problems.retain(|problem| {
            self.sources.contains_key(&problem.file)
                && !self.known_errors.contains(&identity(problem))
        });
        Filed::new(problems, &self.sources)
    }
}
