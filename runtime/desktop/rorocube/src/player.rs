//! `rorocube-player`: the same with no game built in, to be shipped beside a pack.
#![windows_subsystem = "windows"]

mod launch;

fn main() -> std::process::ExitCode {
    launch::main(None)
}
