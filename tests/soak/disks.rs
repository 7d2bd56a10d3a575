//! Saves to a disk that is really full, and to one that is really read-only. It mounts them, so it must
//! run in a mount namespace of its own, as `tools/dev soak` has it.

use std::{fs, path::Path, process::Command};

use egui::Key;
use rorocube_desktop::{ReplayFolder, Store};
use rorocube_game::Archive;
use rorocube_schemas::model::Word;
use rorocube_testing::{Designer, Project, program};

const STAGE: &str = "stages/missions/mission-1-1.ron";

/// A way to spoil a disk, the way to mend it, and what the system then says.
type Trouble = (fn(&Path), fn(&Path), &'static str);

pub fn all() {
    let troubles: [Trouble; 2] = [
        (
            |disk| assert!(fs::write(disk.join("filler"), vec![0; 65 << 20]).is_err()),
            |disk| fs::remove_file(disk.join("filler")).unwrap(),
            "No space left",
        ),
        (
            |disk| mount(&["-o", "remount,ro"], disk),
            |disk| mount(&["-o", "remount,rw"], disk),
            "Read-only file system",
        ),
    ];
    for trouble in troubles {
        let (scratch, source) = (tempfile::tempdir().unwrap(), Project::default());
        mount(&["-t", "tmpfs", "-o", "size=64m", "tmpfs"], scratch.path());
        let project = Project { root: scratch.path().join("content"), scratch: source.scratch };
        assert!(
            Command::new("cp")
                .arg("-r")
                .args([&source.root, &project.root])
                .status()
                .unwrap()
                .success()
        );
        game(scratch.path(), trouble);
        editor(&project, scratch.path(), trouble);
        roro(&project, scratch.path(), trouble);
        assert!(
            Command::new("umount").arg("--lazy").arg(scratch.path()).status().unwrap().success()
        );
        println!(
            "{}: the game, the editor and roro each kept the old files, and said why",
            trouble.2
        );
    }
}

fn mount(arguments: &[&str], disk: &Path) {
    assert!(Command::new("mount").args(arguments).arg(disk).status().unwrap().success());
}

fn game(disk: &Path, (spoil, mend, cause): Trouble) {
    let home = disk.join("home");
    let (mut store, mut save, _) = Store::open(&home);
    save.settings.language = Some("en".into());
    assert_eq!(store.keep(&save), None);
    let old = save.clone();
    spoil(disk);
    save.settings.muted = true;
    let notice = store.keep(&save).unwrap();
    assert!(notice.word == Word::NoticeSaveFailed && notice.detail.contains(cause), "{notice:?}");
    assert!(
        ReplayFolder::new(&home)
            .keep(&"a".into(), "Replay()")
            .unwrap_err()
            .to_string()
            .contains(cause)
    );
    assert_eq!(Store::open(&home).1, old);
    mend(disk);
    drop(store);
    assert_eq!((Store::open(&home).1, ReplayFolder::new(&home).list().len()), (save, 0));
}

fn editor(project: &Project, disk: &Path, (spoil, mend, cause): Trouble) {
    let (before, mut designer) = (project.everything(), Designer::open(project));
    designer.fill("clock_s", "75");
    spoil(disk);
    designer.shortcut(Key::S);
    assert!(
        designer.shows(&format!("{STAGE} was not saved: {cause}"))
            && designer.shows("1 unsaved file")
    );
    assert_eq!(project.changed_since(&before), [""; 0]);
    mend(disk);
    designer.shortcut(Key::S);
    assert!(project.read(STAGE).contains("clock_s: 75,"));
}

fn roro(project: &Project, disk: &Path, (spoil, mend, cause): Trouble) {
    let before = project.everything();
    spoil(disk);
    let call = ["rename", "stage", "mission-1-1", "first", "--content"];
    let output = Command::new(program("roro")).args(call).arg(&project.root).output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
        "{output:?}"
    );
    assert_eq!(project.changed_since(&before), [""; 0]);
    mend(disk);
}
