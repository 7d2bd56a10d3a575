//! The built programs, and what Linux says of a running one.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

/// The program of this name that was built beside the one that is running.
pub fn program(name: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(name)
}

/// A figure of `/proc/PID/status`, such as `VmRSS`, in MB. Nothing, once the process has ended.
pub fn megabytes(process: u32, figure: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(figure))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

/// The time for which all of a process's threads have run.
pub fn cpu_time(process: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let times =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    times.map(|line| Duration::from_nanos(line.split(' ').next().unwrap().parse().unwrap())).sum()
}

/// Runs the parts that the command line names, or else all of them.
pub fn run_named(parts: &[(&str, fn())]) {
    let (named, known) =
        (Vec::from_iter(env::args().skip(1)), Vec::from_iter(parts.iter().map(|(name, _)| *name)));
    assert!(named.iter().all(|name| known.contains(&name.as_str())), "the parts are {known:?}");
    let is_wanted = |name: &str| named.is_empty() || named.iter().any(|own| own == name);
    parts.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, run)| run());
}

/// A call's exit status when its standard output is a full disk, and when it is a pipe that nobody reads.
pub fn statuses_with_output_lost(program: &Path, arguments: &[&str]) -> [i32; 2] {
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let closed = io::pipe().unwrap().1;
    [Stdio::from(full), closed.into()].map(|out| {
        Command::new(program)
            .args(arguments)
            .stdout(out)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code()
            .unwrap()
    })
}
