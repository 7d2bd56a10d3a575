//! Input past each limit is refused by name, in little memory. The benchmark says how quickly.
#![cfg(target_os = "linux")]

use std::process::Command;

use rorocube_testing::{Project, past_each_limit};

#[test]
fn input_past_each_limit_is_refused_within_512_mib() {
    for (limit, call, spoil) in past_each_limit() {
        let project = Project::default();
        spoil(&project);
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!("ulimit -d 524288; exec \"$0\" {call} --content . 2>&1"),
            env!("CARGO_BIN_EXE_roro"),
        ]);
        let output =
            command.current_dir(&project.root).env("RAYON_NUM_THREADS", "2").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() == Some(1) && said.contains(limit), "{limit}: {said:.2000}");
    }
}

#[test]
fn an_annotation_cannot_be_made_into_another_command() {
    let project = Project::default();
    project.replace(crate::STAGE, "\"teacher\"", "\"a\\n::stop-commands::x\\r%0A\"");
    let (_, out, _) = crate::roro(&project.root, "check --github --content .");
    assert!(
        out.contains("`a%0A::stop-commands::x%0D%250A`")
            && out.lines().all(|line| !line.starts_with("::stop")),
        "{out}"
    );
}

#[test]
fn a_file_that_is_no_content_is_refused_past_its_limit_too() {
    let project = Project::default();
    let calls = [
        ("a.json", "balance --merge a.json", "limit of 128 MiB"),
        ("a.json", "import a.json", "limit of 128 MiB"),
        (".unfinished-change", "list stages", "limit of 1024 MiB"),
    ];
    for (path, call, limit) in calls {
        std::fs::File::create(project.root.join(path)).unwrap().set_len(2 << 30).unwrap();
        let (status, _, said) = crate::roro(&project.root, call);
        assert!(status != 0 && said.contains(limit), "{call}: {said}");
    }
}
