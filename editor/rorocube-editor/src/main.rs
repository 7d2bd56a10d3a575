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
    /// Print a shell's completions for this program
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

fn main() -> ExitCode {
    let Args { folder: named, completions } = Args::parse();
    if let Some(shell) = completions {
        clap_complete::generate(
            shell,
            &mut Args::command(),
            "rorocube-editor",
            &mut std::io::stdout(),
        );
        return ExitCode::SUCCESS;
    }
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
