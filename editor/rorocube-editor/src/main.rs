//! `rorocube-editor`: edits a content folder, with the game running beside it.

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, error::ErrorKind};

/// Edits ROROCUBE content, with the game running beside it.
#[derive(Parser)]
#[command(name = "rorocube-editor", version)]
struct Args {
    /// The content folder [default: ./content, or else an offer to start a project]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

fn main() -> ExitCode {
    let named = Args::parse().folder;
    if let Some(folder) = named.as_ref().filter(|folder| !folder.is_dir()) {
        Args::command()
            .error(
                ErrorKind::InvalidValue,
                format!("there is no content folder `{}`", folder.display()),
            )
            .exit();
    }
    let folder = named.or(Some(PathBuf::from("content")).filter(|folder| folder.is_dir()));
    if let Err(error) = rorocube_editor_ui::run(folder, rorocube_builtin::files()) {
        eprintln!("error: cannot open the editor: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
