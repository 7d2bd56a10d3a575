//! Measures what docs/performance.md reports. `tools/dev bench` runs all of it, or the parts that are named.
#![allow(clippy::unwrap_used)]

mod baseline;
mod commands;
mod editor;
mod growth;
mod lsp;
mod reloading;
mod rules;
mod story;
mod web;
mod windows;

use std::time::{Duration, Instant};

/// The stages that a large project has beyond the shipped ones.
const MANY: usize = 10_000;

fn main() {
    let parts: [(&str, fn()); 10] = [
        ("rules", rules::all),
        ("reloading", reloading::all),
        ("editor", editor::all),
        ("commands", commands::all),
        ("growth", growth::all),
        ("baseline", baseline::all),
        ("lsp", lsp::all),
        ("story", story::all),
        ("windows", windows::all),
        ("web", web::all),
    ];
    rorocube_testing::run_named(&parts);
}

/// Prints some times, and gives the one that 95% are within, in ms.
fn report(what: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let at = |share: f64| {
        times[((times.len() - 1) as f64 * share).ceil() as usize].as_secs_f64() * 1000.0
    };
    let mean = times.iter().sum::<Duration>().as_secs_f64() * 1000.0 / times.len() as f64;
    println!(
        "{what}: n {}, mean {mean:.3} ms, median {:.3}, 95% {:.3}, 99% {:.3}, worst {:.3}",
        times.len(),
        at(0.5),
        at(0.95),
        at(0.99),
        at(1.0)
    );
    at(0.95)
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
