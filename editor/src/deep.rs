//! The deep checks, run on another thread so that they never hold up an edit.

use std::thread::{self, JoinHandle};

use rorocube_schemas::{Kind, Problem, Sources};

#[derive(Default)]
pub(crate) struct DeepChecks {
    pub problems: Vec<Problem>,
    running: Option<JoinHandle<Vec<Problem>>>,
    /// The hashes of the files that the last run read.
    checked: Vec<u64>,
    waiting: Option<Sources>,
}

impl DeepChecks {
    /// Asks for a run, if anything that the checks read has changed.
    pub fn request(&mut self, sources: Sources) {
        let read = sources
            .values()
            .filter(|file| matches!(file.kind, None | Some(Kind::Art | Kind::Audio | Kind::Game)));
        let hashes: Vec<_> = read.map(|file| file.hash).collect();
        if hashes != self.checked {
            (self.checked, self.waiting) = (hashes, Some(sources));
        }
    }

    /// Collects a finished run and starts the next. Tells whether one is under way.
    pub fn poll(&mut self) -> bool {
        if let Some(finished) = self.running.take_if(|run| run.is_finished()) {
            self.problems = finished.join().unwrap_or_default();
        }
        if let Some(sources) = self.waiting.take_if(|_| self.running.is_none()) {
            self.running = Some(thread::spawn(move || rorocube_tools::check::deep(&sources)));
        }
        self.running.is_some()
    }
}
