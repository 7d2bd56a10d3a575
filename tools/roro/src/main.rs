//! `roro`: checks content and plays it without a window.

mod args;
mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;

use crate::output::{Failure, Output};

fn main() -> ExitCode {
    let args = args::Args::parse();
    let output = Output { json: args.json };
    let (status, message, problems) = match commands::run(&args, &output) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::from(1),
        Err(Failure::Content(problems)) => (1, output::count(&problems), problems),
        Err(Failure::Call(error)) => (2, format!("error: {error:#}"), Vec::new()),
    };
    output.problems(&problems);
    output.note(&message);
    output.result(serde_json::json!({ "error": message, "problems": problems }), String::new);
    ExitCode::from(status)
}
