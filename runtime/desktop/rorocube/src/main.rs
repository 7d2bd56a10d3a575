//! `rorocube`: the game, with its own content built in.
#![windows_subsystem = "windows"]

mod launch;

fn main() -> std::process::ExitCode {
    launch::main(Some(rorocube_builtin::files))
}
