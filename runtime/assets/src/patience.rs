//! Waiting for other threads, for no longer than a frame can spare.

use std::{
    thread,
    time::{Duration, Instant},
};

/// How much longer the caller is willing to wait. `None` is as long as it takes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patience(pub Option<Duration>);

impl Patience {
    /// Looks again and again until `is_ready`, or until the time is used up. Tells whether it is ready.
    pub fn wait(&mut self, mut is_ready: impl FnMut() -> bool) -> bool {
        const SHORTEST_NAP: Duration = Duration::from_micros(20);
        const LONGEST_NAP: Duration = Duration::from_millis(2);
        // A browser runs the tasks on this same thread, and only once the frame has ended.
        if cfg!(target_family = "wasm") {
            return is_ready();
        }
        let start = Instant::now();
        let is_done = loop {
            if is_ready() {
                break true;
            }
            if self.0.is_some_and(|limit| start.elapsed() >= limit) {
                break false;
            }
            thread::sleep((start.elapsed() / 8).clamp(SHORTEST_NAP, LONGEST_NAP));
        };
        self.0 = self.0.map(|limit| limit.saturating_sub(start.elapsed()));
        is_done
    }
}
