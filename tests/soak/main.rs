//! The long trials that docs/robustness.md reports. `tools/dev soak` runs all of them, or those that are named.
#![allow(clippy::unwrap_used)]

mod disks;
mod kills;
mod memory;

use std::{
    env,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use rorocube_testing::soak;

fn main() {
    let parts: [(&str, fn()); 4] =
        [("memory", memory::all), ("disks", disks::all), ("kills", kills::all), ("play", play)];
    rorocube_testing::run_named(&parts);
}

/// A hundred million ticks, or as many as `ROROCUBE_TICKS` says, shared between the cores.
fn play() {
    let ticks: u64 = env::var("ROROCUBE_TICKS").map_or(100_000_000, |it| it.parse().unwrap());
    let cores = thread::available_parallelism().unwrap().get();
    let next = AtomicU64::new(0);
    let seeds = || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
    let share = || soak(seeds(), |soaked| soaked.ticks >= ticks.div_ceil(cores as u64));
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        threads.into_iter().for_each(|thread| println!("{:?}", thread.join().unwrap()));
    });
}
