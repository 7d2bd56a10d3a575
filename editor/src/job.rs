//! Work on another thread, which wakes the window when it has something to show.

use std::{
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
};

use egui::Context;

/// Dropping it tells the work that it is no longer wanted.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    _wanted: Arc<()>,
}

/// The work's end of a job.
pub(crate) struct Outlet<T> {
    results: Sender<T>,
    wanted: Weak<()>,
    ctx: Context,
}

impl<T> Outlet<T> {
    pub fn is_wanted(&self) -> bool {
        self.wanted.strong_count() > 0
    }

    /// Nothing, if nobody is waiting any longer.
    pub fn send(&self, result: T) -> Option<()> {
        self.results.send(result).ok()?;
        self.ctx.request_repaint();
        Some(())
    }
}

impl<T: Send + 'static> Job<T> {
    /// Work with one result, which runs to its end.
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::stream(ctx, |outlet| outlet.send(work()))
    }

    /// Work with any number of results, which can stop early.
    pub fn stream(
        ctx: &Context,
        work: impl FnOnce(&Outlet<T>) -> Option<()> + Send + 'static,
    ) -> Self {
        let ((sender, results), wanted) = (mpsc::channel(), Arc::new(()));
        let outlet = Outlet { results: sender, wanted: Arc::downgrade(&wanted), ctx: ctx.clone() };
        thread::spawn(move || work(&outlet));
        Self { results, _wanted: wanted }
    }

    /// The results that have come since the last call.
    pub fn news(&self) -> impl Iterator<Item = T> {
        self.results.try_iter()
    }

    /// Empties `slot` once its job has ended, and gives the result unless the job panicked.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.results.try_recv();
        slot.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}
