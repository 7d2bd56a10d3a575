//! `roro`, from its start to its exit.

use std::{
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rorocube_testing::{Project, megabytes, past_each_limit, program};

use crate::{MANY, report};

pub fn all() {
    let project = Project::whole();
    report("roro check", (0..10).map(|_| roro(&project, "check", true).0).collect());
    for stages in [0, MANY / 4, MANY / 2, MANY] {
        let project = Project::whole();
        if stages > 0 {
            project.crowd(stages, 10);
        }
        let mut runs = [(); 3].map(|()| roro(&project, "check", true));
        runs.sort_by_key(|(time, _)| *time);
        println!("  with {stages} more stages: {:.2?} and {:.0} MB", runs[1].0, runs[1].1);
    }
    for call in ["balance --runs 100 --stage mission-5-3", "balance --runs 20"] {
        println!("roro {call}: {:.1?}", roro(&project, call, true).0);
    }
    let refusals = past_each_limit().map(|(_, call, spoil)| {
        let project = Project::default();
        spoil(&project);
        roro(&project, call, false)
    });
    report("refusing input past a limit", refusals.map(|(time, _)| time).into());
    println!("  in at most {:.0} MB", refusals.iter().map(|(_, peak)| *peak).fold(0.0, f64::max));
}

/// Its time, and its peak memory in MB as last seen before it ended.
pub fn roro(project: &Project, call: &str, succeeds: bool) -> (Duration, f64) {
    let mut command = Command::new(program("roro"));
    command.args(call.split(' ')).args(["--content", "."]).current_dir(&project.root);
    let (start, mut peak) = (Instant::now(), 0.0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = megabytes(child.id(), "VmHWM").unwrap_or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    assert_eq!(child.wait().unwrap().success(), succeeds, "roro {call}");
    (start.elapsed(), peak)
}
