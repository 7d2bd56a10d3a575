//! Trials with other people's programs. `tools/dev trials` runs all of them, or those that are named.
#![allow(clippy::unwrap_used)]

mod editors;
mod translating;

use std::process::Command;

fn main() {
    rorocube_testing::run_named(&[
        ("neovim", editors::neovim),
        ("helix", editors::helix),
        ("libreoffice", translating::libreoffice),
        ("gettext", translating::gettext),
    ]);
}

/// What a command prints. It must succeed.
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
