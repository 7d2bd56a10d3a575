//! What goes to standard output and standard error, and how a command fails.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    process::ExitCode,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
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

/// The command's two streams.
#[derive(Default)]
pub struct Output {
    pub json: bool,
    /// Whether standard output carries a file's bytes, which no message may follow.
    is_taken: AtomicBool,
    failure: OnceLock<io::Error>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, ..Self::default() }
    }

    /// The command's answer, in the form that was asked for.
    pub fn result(&self, json: Value, text: impl FnOnce() -> String) {
        let text = if self.json { json.to_string() } else { text() };
        match text.as_str() {
            "" => {}
            _ if self.is_taken.load(Ordering::Relaxed) => self.note(&text),
            _ => self.print((text + "\n").as_bytes()),
        }
    }

    /// Writes a file's bytes as the whole of standard output.
    pub fn take_over(&self, bytes: &[u8]) {
        self.is_taken.store(true, Ordering::Relaxed);
        self.print(bytes);
    }

    fn print(&self, bytes: &[u8]) {
        self.check(io::stdout().write_all(bytes));
    }

    /// Takes note of how a write to standard output went. A closed pipe, as after `| head`, is no failure.
    pub fn check(&self, written: io::Result<()>) {
        match written.and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => _ = self.failure.set(error),
            _ => {}
        }
    }

    /// `status`, unless some of standard output was lost.
    pub fn finish(&self, status: u8) -> ExitCode {
        let Some(error) = self.failure.get() else { return status.into() };
        self.note(&format!("error: cannot write to standard output: {error}"));
        ExitCode::from(2)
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

/// Whether a path, such as `/dev/stdout`, leads to the pipe or file that standard output goes to.
#[cfg(unix)]
pub fn is_standard_output(path: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    // Output and messages may well both be sent to `/dev/null`.
    let identity = |path: &Path| {
        path.metadata()
            .ok()
            .filter(|found| !found.file_type().is_char_device())
            .map(|found| (found.dev(), found.ino()))
    };
    identity(path).is_some_and(|own| identity(Path::new("/dev/stdout")) == Some(own))
}

#[cfg(not(unix))]
pub fn is_standard_output(_: &Path) -> bool {
    false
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
    let file = file.trim_start_matches("./");
    let level = if problem.is_error() { "error" } else { "warning" };
    let (line, column, title) = (problem.line, problem.column, problem.code.name());
    // GitHub shows ten annotations of a kind, and for the rest, only this message in the log.
    let message = data(&format!("{file}:{line}:{column}: {}\n{}", problem.message, problem.help));
    let file = data(file).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} file={file},line={line},col={column},title={title}::{message}")
}
