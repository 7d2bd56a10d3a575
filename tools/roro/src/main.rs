//! `roro`: checks content and plays it without a window.

mod args;
mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;

use crate::output::{Failure, Output};

/// With the system's allocator, a fifth of a check's time goes on allocating.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = match args::Args::try_parse() {
        Ok(args) => args,
        Err(wrong) if wrong.use_stderr() => {
            let output = Output::new(std::env::args_os().any(|argument| argument == "--json"));
            let message = wrong.to_string().trim_start_matches("error: ").trim_end().to_owned();
            output.result(serde_json::json!({ "error": message, "problems": [] }), String::new);
            wrong.exit()
        }
        Err(help) => {
            let output = Output::default();
            output.check(help.print());
            return output.finish(0);
        }
    };
    let output = Output::new(args.json);
    let (status, message, problems) = match commands::run(&args, &output) {
        Ok(()) => return output.finish(0),
        Err(Failure::Reported) => return output.finish(1),
        Err(Failure::Content(problems)) => (1, output::count(&problems), problems),
        Err(Failure::Call(error)) => (2, format!("error: {error:#}"), Vec::new()),
    };
    output.problems(&problems);
    output.note(&message);
    output.result(serde_json::json!({ "error": message, "problems": problems }), String::new);
    output.finish(status)
}
