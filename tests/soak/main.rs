//! The long trials that docs/robustness.md reports. `tools/dev soak` runs all of them, or those that are named.
#![allow(clippy::unwrap_used)]

mod disks;
mod kills;
mod memory;

use std::{
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use rorocube_testing::soak;

fn main() {
    let parts: [(&str, fn()); 4] =
        [("memory", memory::all), ("disks", disks::all), ("kills", kills::all), ("play", play)];
    rorocube_testing::run_named(&parts);
}

/// A hundred million ticks, shared between the cores.
fn play() {
    const TICKS: u64 = 100_000_000;
    let cores = thread::available_parallelism().unwrap().get();
    let next = AtomicU64::new(0);
    let seeds = || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
    let share = || soak(seeds(), |soaked| soaked.ticks >= TICKS.div_ceil(cores as u64));
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        threads.into_iter().for_each(|thread| println!("{:?}", thread.join().unwrap()));
    });
}
