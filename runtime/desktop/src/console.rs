//! What a windowed program has to say before its window opens, or in place of it.
//!
//! On Windows such a program has no console, so what is not redirected goes in a message box.

use std::{
    io::{self, Write},
    process::ExitCode,
};

/// Writes a program's whole answer, such as its help. A reader that has stopped listening is no failure.
pub fn print(text: &str) -> ExitCode {
    let mut out = io::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            alert(&format!("error: cannot write to standard output: {error}"));
            ExitCode::FAILURE
        }
        _ => {
            show_unless_read(&out, text);
            ExitCode::SUCCESS
        }
    }
}

/// Writes a line to standard error, for whoever is reading it.
pub fn note(text: &str) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes a line to standard error, or shows it in a message box on Windows if there is no console.
pub fn alert(text: &str) {
    note(text);
    show_unless_read(&io::stderr(), text);
}

/// Installs a panic hook that shows the main thread's panics in a message box on Windows if
/// there is no console.
pub fn show_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        if std::thread::current().name() == Some("main") {
            show_unless_read(&io::stderr(), &panic.to_string());
        }
    }));
}

#[cfg(windows)]
fn show_unless_read(stream: &impl std::os::windows::io::AsRawHandle, text: &str) {
    /// The most lines to show. A taller message box would put its button off the screen.
    const LINES: usize = 40;
    if stream.as_raw_handle().is_null() {
        let program = std::env::current_exe().unwrap_or_default();
        rfd::MessageDialog::new()
            .set_title(program.file_stem().unwrap_or_default().to_string_lossy())
            .set_description(text.lines().take(LINES).collect::<Vec<_>>().join("\n"))
            .show();
    }
}

#[cfg(not(windows))]
fn show_unless_read<T>(_: &T, _: &str) {}
