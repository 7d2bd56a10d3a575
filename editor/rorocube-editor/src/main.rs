//! `rorocube-editor`: edits a content folder, with the game running beside it.
#![windows_subsystem = "windows"]

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, error::ErrorKind};
use rorocube_desktop::console;
use rorocube_schemas::folder;

/// Edits ROROCUBE content, with the game running beside it.
#[derive(Parser)]
#[command(name = "rorocube-editor", version)]
struct Args {
    /// The content folder [default: that of the project that this folder is in, or else an offer to start a project]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Print a shell's completions for this program
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

fn main() -> ExitCode {
    console::show_panics();
    let Args { folder: named, completions } = match Args::try_parse() {
        Ok(args) => args,
        Err(wrong) if wrong.use_stderr() => return refuse(&wrong),
        Err(help) => return console::print(&help.to_string()),
    };
    if let Some(shell) = completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "rorocube-editor", &mut script);
        return console::print(&String::from_utf8_lossy(&script));
    }
    if let Some(folder) = named.as_ref().filter(|folder| !folder.is_dir()) {
        let message = format!("there is no content folder `{}`", folder.display());
        return refuse(&Args::command().error(ErrorKind::InvalidValue, message));
    }
    let folder = named.or_else(|| folder::find(&std::env::current_dir().ok()?));
    if let Err(error) = rorocube_editor_ui::run(folder, rorocube_builtin::files()) {
        console::alert(&format!("error: cannot open the editor: {error}"));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn refuse(call: &clap::Error) -> ExitCode {
    console::alert(call.to_string().trim_end());
    ExitCode::from(2)
}
