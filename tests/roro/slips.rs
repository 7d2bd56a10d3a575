//! Ordinary slips lose nothing, and never pass for success.
#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    path::Path,
    process::{Command, Stdio},
    thread,
};

use rorocube_testing::{Project, repository};

use crate::{STAGE, json, roro};

const RORO: &str = env!("CARGO_BIN_EXE_roro");

/// A project whose content folder has its usual name.
fn usual_project() -> Project {
    let mut project = Project::default();
    let root = project.scratch.path().join("game/content");
    fs::create_dir(root.parent().unwrap()).unwrap();
    fs::rename(std::mem::replace(&mut project.root, root), &project.root).unwrap();
    project
}

#[test]
fn the_project_is_found_from_any_folder_in_it_and_the_built_in_content_says_so() {
    let project = usual_project();
    project.replace(STAGE, "clock_s", "clok_s");
    fs::create_dir(project.root.join("../notes")).unwrap();
    for folder in ["..", "../notes", ".", "stages/missions"] {
        let (status, _, errors) = roro(&project.root.join(folder), "list stages");
        assert!(
            status == 1 && errors.contains("clok_s") && !errors.contains("built-in"),
            "{folder}: {errors}"
        );
    }
    fs::remove_file(project.root.join("game.ron")).unwrap();
    assert!(roro(&project.root.join("stages"), "list stages").2.contains("no `game.ron`"));
    let (status, _, errors) = roro(project.scratch.path(), "list stages --json");
    assert!(status == 0 && errors.contains("the built-in content is used"));
}

#[test]
fn annotations_name_their_place_from_the_repository_s_root() {
    let project = usual_project();
    fs::create_dir(project.scratch.path().join(".git")).unwrap();
    project.replace(STAGE, "clock_s", "clok_s");
    let (out, path) =
        (roro(&project.root.join(".."), "check --github").1, format!("game/content/{STAGE}"));
    assert!(
        out.contains(&format!(
            "::error file={path},line=10,col=5,title=unknown-field::{path}:10:5: there is no field"
        )),
        "{out}"
    );
}

#[test]
fn a_rename_that_is_killed_is_finished_by_the_next_run() {
    const CALL: &str = "rename ruleset rorocube plain";
    let [whole, killed] = [(); 2].map(|()| Project::whole());
    for project in [&whole, &killed] {
        for path in ["", "-brisk", "-puzzle"].map(|kind| format!("rules/rorocube{kind}.ron")) {
            project.write(&path, project.read(&path));
        }
    }
    let expected = json(&whole.root, CALL);
    let (before, mut child) = (
        killed.everything(),
        Command::new(RORO)
            .args(CALL.split(' '))
            .current_dir(&killed.root)
            .stdout(Stdio::null())
            .spawn()
            .unwrap(),
    );
    // The first of some hundreds of files to change.
    let first = expected.1["changed"][0].as_str().unwrap();
    while killed.read(first) != whole.read(first) {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let is_half_done = killed.changed_since(&before).contains(&".unfinished-change".to_owned());
    let (status, again) = json(&killed.root, CALL);
    // On a busy machine, it may have run to its end before the kill.
    assert_eq!((status, again == expected.1), if is_half_done { (0, true) } else { (2, false) });
    let left = killed.changed_since(&whole.everything());
    assert!(left.iter().all(|path| path.contains(".saving-")), "{left:?}");
}

#[test]
fn a_rename_keeps_links_and_permissions() {
    let project = Project::default();
    let (shared, campaign) =
        (project.scratch.path().join("shared.ron"), project.root.join("campaigns/missions.ron"));
    fs::rename(project.root.join(STAGE), &shared).unwrap();
    symlink("../../../shared.ron", project.root.join(STAGE)).unwrap();
    for path in [&campaign, &project.root.join("characters/boy.ron")] {
        fs::set_permissions(path, fs::Permissions::from_mode(0o660)).unwrap();
    }
    assert_eq!(
        ["rename stage mission-1-1 first", "rename character boy lad"].map(|call| roro(
            &project.root,
            call
        )
        .0),
        [0, 0]
    );
    assert_eq!(
        project.root.join("stages/missions/first.ron").canonicalize().unwrap(),
        shared.canonicalize().unwrap()
    );
    for path in [&campaign, &project.root.join("characters/lad.ron")] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    }
}

#[test]
fn export_spares_a_sheet_until_its_edits_are_imported() {
    let project = Project::default();
    let (sheet, status) = (project.root.join("../a.csv"), |call: &str| roro(&project.root, call).0);
    assert_eq!(status("text export ../a.csv"), 0);
    project.replace("characters/boy.ron", "The mighty warrior is here!", "Behold!");
    assert_eq!(
        ["rename character boy lad", "text export ../a.csv"].map(status),
        [0, 0],
        "it was only out of date"
    );

    let edited = fs::read_to_string(&sheet).unwrap().replace("本勇士来也！", "我来了！");
    fs::write(&sheet, &edited).unwrap();
    let (code, _, errors) = roro(&project.root, "text export ../a.csv");
    assert!(
        code == 2
            && errors.contains("zh-Hans text for `character/lad/lines/chosen`")
            && errors.contains("--force"),
        "{errors}"
    );
    assert_eq!(fs::read_to_string(&sheet).unwrap(), edited);
    assert_eq!(["text import ../a.csv", "text export ../a.csv"].map(status), [0, 0]);

    fs::write(&sheet, "id,en\nword/back,Return\n").unwrap();
    assert_eq!(
        ["text export ../a.csv", "text export ../a.csv --force", "text export ../a.ods"]
            .map(status),
        [2, 0, 2]
    );
    assert_eq!(status("text export ../a.tsv"), 0);
    assert!(project.read("../a.tsv").starts_with("\u{feff}id\tcontext\ten"));
}

#[test]
fn import_names_an_old_encoding_and_takes_one() {
    let project = Project::default();
    project.write("../a.csv", b"id,en\nword/back,Zur\xFCck\n");
    assert_eq!(json(&project.root, "text import ../a.csv").1["encoding"], "windows-1252");
    assert!(
        roro(&project.root, "text import ../a.csv --encoding windows-1251")
            .1
            .contains("Read as windows-1251")
    );
    assert!(project.read("text/interface.ron").contains("Zurьck"));
    assert_eq!(roro(&project.root, "text import ../a.csv --encoding nonsense").0, 2);
}

#[test]
fn an_output_may_be_a_pipe_a_link_or_standard_output() {
    let scratch = tempfile::tempdir().unwrap();
    let (pipe, link) = (scratch.path().join("pipe"), scratch.path().join("link.csv"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    symlink("not-yet.csv", &link).unwrap();
    let export = |name: &str| roro(scratch.path(), &format!("text export {name}"));
    let piped = thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
        assert_eq!(export("pipe").0, 0);
        reader.join().unwrap()
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo() && piped.contains("word/back"));
    assert!(
        export("link.csv").0 == 0
            && link.is_symlink()
            && fs::read_to_string(&link).unwrap() == piped
    );
    assert!(export("/dev/stdout").1 == piped, "no message follows the sheet");
}

#[test]
#[cfg(target_os = "linux")]
fn lost_output_is_a_failure_and_a_closed_pipe_is_not() {
    for call in ["list stages", "completions bash", "--help"] {
        let arguments = Vec::from_iter(call.split(' '));
        assert_eq!(
            rorocube_testing::statuses_with_output_lost(Path::new(RORO), &arguments),
            [2, 0],
            "{call}"
        );
    }
}

#[test]
fn a_picture_has_the_format_of_its_name() {
    let scratch = tempfile::tempdir().unwrap();
    let shot = |name: &str| {
        let status =
            roro(scratch.path(), &format!("shot survival --width 64 --height 64 --out {name}")).0;
        (
            status,
            fs::read(scratch.path().join(name))
                .ok()
                .map(|bytes| image::guess_format(&bytes).unwrap()),
        )
    };
    use image::ImageFormat::{Jpeg, Png, WebP};
    assert_eq!(
        ["a.JPG", "a.webp", "a", "a.bmp"].map(shot),
        [(0, Some(Jpeg)), (0, Some(WebP)), (0, Some(Png)), (2, None)]
    );
}

#[test]
fn a_new_project_s_workflow_has_its_source_or_new_says_that_it_lacks_one() {
    let scratch = tempfile::tempdir().unwrap();
    let workflow = |name: &str| {
        fs::read_to_string(scratch.path().join(name).join(".github/workflows/content.yml")).unwrap()
    };
    assert_eq!(
        roro(scratch.path(), "new a --source https://example.com/r.git --rev v1"),
        (0, "Started a project. Open it with `rorocube-editor a`.\n".into(), String::new())
    );
    assert!(
        ["ROROCUBE_GIT: \"https://example.com/r.git\"", "ROROCUBE_REV: \"v1\""]
            .iter()
            .all(|line| workflow("a").contains(line))
    );
    assert!(!workflow("a").contains("vars."));
    assert!(roro(scratch.path(), "new b").2.contains("will fail until ROROCUBE_GIT is filled in"));
    for flags in [
        "--source https://me:secret@example.com/r.git",
        "--source https://example.com/${{secrets.A}}",
        "--rev v1",
    ] {
        assert!(
            roro(scratch.path(), &format!("new c {flags}")).0 == 2
                && !scratch.path().join("c").exists(),
            "{flags}"
        );
    }

    // As `cargo install --git` leaves it.
    let installed = scratch.path().join("bin/roro");
    fs::create_dir(installed.parent().unwrap()).unwrap();
    assert!(Command::new("cp").arg(RORO).arg(&installed).status().unwrap().success());
    let record =
        json!({ "installs": { "roro 0.1.0 (git+https://example.com/own.git?tag=v2#abc123)": {} } });
    fs::write(scratch.path().join(".crates2.json"), record.to_string()).unwrap();
    assert!(
        Command::new(installed)
            .args(["new", "d"])
            .current_dir(scratch.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(
        ["\"https://example.com/own.git\"", "\"abc123\""]
            .iter()
            .all(|value| workflow("d").contains(value))
    );
}

#[test]
fn a_sound_is_imported_and_listed() {
    let project = Project::default();
    fs::copy(
        repository().join("tests/samples/sounds/looped.mp3"),
        project.root.join("../My Tune.mp3"),
    )
    .unwrap();
    let output = Command::new(RORO)
        .args(["import", "../My Tune.mp3", "--json"])
        .current_dir(&project.root)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""ids":["my-tune"]"#));
    assert!(roro(&project.root, "list cues").1.contains("my-tune"));
}
