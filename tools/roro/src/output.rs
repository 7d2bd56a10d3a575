//! What goes to standard output and standard error, and how a command fails.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use rorocube_schemas::Problem;
use serde_json::{Value, json};

/// Why a command did not succeed.
pub enum Failure {
    /// The content stopped it from running.
    Content(Vec<Problem>),
    /// It ran, found fault, and has said so.
    Reported,
    /// It was called wrongly.
    Call(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Call(error.into())
    }
}

/// Succeeds if all was well.
pub fn verdict(well: bool) -> Result<(), Failure> {
    if well { Ok(()) } else { Err(Failure::Reported) }
}

/// Write errors are dropped here: a closed pipe, as after `| head`, is no failure of the command.
pub struct Output {
    pub json: bool,
}

impl Output {
    /// The command's answer, in the form that was asked for.
    pub fn result(&self, json: Value, text: impl FnOnce() -> String) {
        let text = if self.json { json.to_string() } else { text() };
        if !text.is_empty() {
            let _ = writeln!(io::stdout(), "{text}");
        }
    }

    /// Says that a file or folder has been made.
    pub fn wrote(&self, path: &Path) {
        self.result(json!({ "file": path.to_string_lossy() }), || {
            format!("Wrote {}", path.display())
        });
    }

    pub fn note(&self, text: &str) {
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn problems(&self, problems: &[Problem]) {
        problems.iter().for_each(|problem| self.note(&render(problem, &io::stderr())));
    }
}

/// A problem as it should look on `stream`, with a blank line after it.
pub fn render(problem: &Problem, stream: &impl IsTerminal) -> String {
    problem.render(stream.is_terminal() && std::env::var_os("NO_COLOR").is_none()) + "\n"
}

/// Such as "1 error, 2 warnings".
pub fn count(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let some = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    format!("{}, {}", some(errors, "error"), some(problems.len() - errors, "warning"))
}

/// A workflow command that annotates the problem's line. `file` is where that lies in the repository.
pub fn annotation(problem: &Problem, file: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = data(file).replace(':', "%3A").replace(',', "%2C");
    let level = if problem.is_error() { "error" } else { "warning" };
    let (line, column, title) = (problem.line, problem.column, problem.code.name());
    let message = data(&format!("{}\n{}", problem.message, problem.help));
    format!(
        "::{level} file={},line={line},col={column},title={title}::{message}",
        file.trim_start_matches("./")
    )
}
