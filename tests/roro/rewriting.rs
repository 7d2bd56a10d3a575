//! The commands that change files: `fmt`, `rename` and `text`.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use rorocube_testing::Project;

use crate::{STAGE, json, roro};

#[test]
fn fmt_lays_out_what_it_can_and_keeps_the_encoding() {
    let project = Project::default();
    let utf16 = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let tidy = project.read(STAGE);
    project.write(STAGE, utf16(&tidy.replace("    clock_s: 60", "clock_s :60")));
    let before = project.everything();
    let (status, _, errors) = roro(&project.root, "fmt --check --content .");
    assert_eq!((status, project.changed_since(&before).len()), (1, 0));
    insta::assert_snapshot!(errors);
    project.write("bots/broken.ron", "Bot(");
    let (status, report) = json(&project.root, "fmt --content .");
    assert_eq!(
        (status, &report["changed"], &report["problems"][0]["file"]),
        (1, &json!([STAGE]), &json!("bots/broken.ron"))
    );
    assert_eq!(fs::read(project.root.join(STAGE)).unwrap(), utf16(&tidy));
}

#[test]
fn fmt_takes_any_ron_on_standard_input() {
    let format = |text: &str, flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roro"));
        let mut child = command
            .args(["fmt", "--stdin"])
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(format("Other({1:b\"x\",},)", &[]), (0, "Other({1: b\"x\"})\n".into()));
    assert_eq!(
        [format("Other( )", &["--check"]), format("Other(", &[])],
        [(1, String::new()), (1, String::new())]
    );
}

#[test]
fn rename_changes_an_id_everywhere_and_nothing_else() {
    let project = Project::all_own();
    roro(&project.root, "sim mission-1-1 --content . --record tests/run.ron");
    let before = project.everything();
    let renames = [
        ("stages", "mission-1-1", "first"),
        ("character", "teacher", "tutor"),
        ("bot", "good", "fair"),
        ("ruleset", "rorocube", "base"),
        ("attack", "standard", "usual"),
        ("sprite", "logo", "mark"),
        ("cue", "turn", "spin"),
        ("language", "zh-Hant", "zh-TW"),
    ];
    for (kind, old, new) in renames {
        assert_eq!(
            roro(&project.root, &format!("rename {kind} {old} {new} --content .")).0,
            0,
            "{kind}"
        );
    }
    let stage = project.read("stages/missions/first.ron");
    assert!(
        stage.contains("host: \"tutor\"")
            && stage.contains("\"fair\": Wins")
            && stage.contains("// A chain of n")
    );
    assert!(
        project
            .read("stages/versus/versus-5.ron")
            .contains("character: \"tutor\", bot: \"teacher\""),
        "a bot of that name is another thing"
    );
    assert_eq!(
        ["check", "test"].map(|call| roro(&project.root, &format!("{call} --content .")).0),
        [0, 0]
    );
    for (kind, old, new) in renames {
        roro(&project.root, &format!("rename {kind} {new} {old} --content ."));
    }
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn a_rename_that_cannot_be_whole_changes_nothing() {
    let project = Project::default();
    let mut permissions =
        fs::metadata(project.root.join("stages/versus/versus-5.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.root.join("stages/versus/versus-5.ron"), permissions).unwrap();
    let before = project.everything();
    let cases = [
        ("character teacher tutor", "versus-5.ron`: the file is read-only"),
        ("character teachr tutor", "did you mean `teacher`?"),
        ("character teacher BOY", "there is already a character `boy`"),
        ("character teacher player", "the game itself asks for `player`"),
        ("stage survival ../out", "cannot be an id"),
        ("word retry again", "the game itself asks for `retry`"),
    ];
    for (call, message) in cases {
        let (status, _, errors) = roro(&project.root, &format!("rename {call} --content ."));
        assert!(status == 2 && errors.contains(message), "{call}: {errors}");
    }
    assert_eq!(project.changed_since(&before), [""; 0]);
    project.write("bots/broken.ron", "Bot(");
    assert_eq!(roro(&project.root, "rename bot good fair --content .").0, 1);
}

#[test]
fn a_stale_translation_outlasts_a_rename_and_ends_when_accepted() {
    let project = Project::default();
    let stale = || {
        let report = json(&project.root, "check --content .").1;
        report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|problem| problem["code"] == "stale-text")
            .count()
    };
    project.replace("dialogue/lesson-1.ron", "Good morning", "Good evening");
    project.replace(STAGE, "\"Clearing\"", "\"Tidying\"");
    roro(&project.root, "rename dialogue lesson-1 first --content .");
    assert_eq!(stale(), 4);
    assert_eq!(
        ["dialogue/firs", "dialogue/first"].map(|id| roro(
            &project.root,
            &format!("text accept {id} --content .")
        )
        .0),
        [2, 0]
    );
    assert_eq!(stale(), 2);
}

#[test]
fn a_sheet_is_exported_and_a_bad_one_changes_nothing() {
    let project = Project::default();
    assert_eq!(roro(&project.root, "text export ../words.csv --content .").0, 0);
    let (before, sheet) =
        (project.everything(), project.read("../words.csv").replace("本勇士来也", "我来了"));
    assert!(sheet.starts_with("\u{feff}id,context,en,zh-Hans,zh-Hant\r\n"));
    project.write("../words.csv", sheet.replace("word/retry,", "word/rtery,"));
    assert_eq!(
        (
            roro(&project.root, "text import ../words.csv --content .").0,
            project.changed_since(&before).len()
        ),
        (1, 0)
    );
    project.write("../words.csv", sheet);
    assert_eq!(
        json(&project.root, "text import ../words.csv --content ."),
        (0, json!({"changed": ["characters/boy.ron", "translations/character/boy.ron"]}))
    );
}

#[test]
fn a_recording_replaces_another_recording_but_no_other_content() {
    let project = Project::default();
    let record =
        |file: &str| roro(&project.root, &format!("sim mission-1-1 --content . --record {file}")).0;
    let before = project.read(STAGE);
    assert_eq!([record("tests/a.ron"), record("tests/a.ron"), record(STAGE)], [0, 0, 2]);
    assert_eq!(project.read(STAGE), before);
}
