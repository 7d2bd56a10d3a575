//! The deep checks, run on another thread so that they never hold up an edit.

use egui::Context;
use rorocube_schemas::{Changes, Problem, Sources, text::Ledger};
use rorocube_tools::check::Checker;

use crate::job::Job;

#[derive(Default)]
pub(crate) struct DeepChecks {
    /// What the last run found, beyond the load checks' errors.
    pub problems: Vec<Problem>,
    /// It goes to the job and comes back, with what it has learnt.
    checker: Option<Checker>,
    running: Option<Job<(Checker, Vec<Problem>)>>,
    waiting: Option<Request>,
}

pub(crate) struct Request {
    pub sources: Sources,
    /// The files that the unsaved changes began from, and those changes.
    pub unsaved: (Sources, Changes),
    pub known_errors: Vec<Problem>,
}

impl DeepChecks {
    pub fn request(&mut self, request: Request) {
        self.waiting = Some(request);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    /// Collects a finished run and starts the next. Tells whether one had finished.
    pub fn poll(&mut self, ctx: &Context) -> bool {
        let finished = Job::finish(&mut self.running).map(|(checker, problems)| {
            (self.checker, self.problems) = (Some(checker), problems);
        });
        if let Some(request) = self.waiting.take_if(|_| self.running.is_none()) {
            let mut checker = self.checker.take().unwrap_or_default();
            self.running = Some(Job::start(ctx, move || {
                let problems = request.check(&mut checker);
                (checker, problems)
            }));
        }
        finished.is_some()
    }
}

impl Request {
    fn check(self, checker: &mut Checker) -> Vec<Problem> {
        let mut problems =
            checker.run(&Ledger::as_if_saved(&self.sources, &self.unsaved.0, &self.unsaved.1));
        problems.retain(|problem| !self.known_errors.contains(problem));
        problems
    }
}
