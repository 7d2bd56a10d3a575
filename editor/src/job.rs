//! Work on another thread, which wakes the window when it is done.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use egui::Context;

pub(crate) struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((result, receiver), ctx) = (mpsc::channel(), ctx.clone());
        thread::spawn(move || {
            // Nobody may be waiting any longer.
            let _ = result.send(work());
            ctx.request_repaint();
        });
        Self(receiver)
    }

    /// Empties `slot` once its job has ended, and gives the result unless the job panicked.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.0.try_recv();
        slot.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}
