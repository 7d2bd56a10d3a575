//! Sheets and catalogues, through the programs that translators use.

use std::{fs, process::Command};

use rorocube_testing::{Project, program};

use crate::output;

const STAGE: &str = "stages/missions/mission-1-1.ron";

fn run(project: &Project, name: &str, arguments: &str) -> String {
    let mut command = Command::new(if name == "roro" { program(name) } else { name.into() });
    command
        .args(arguments.split(' '))
        .current_dir(project.scratch.path())
        .env("HOME", project.scratch.path());
    output(if name == "roro" { command.arg("--content").arg(&project.root) } else { &mut command })
}

fn replace(project: &Project, name: &str, from: &str, to: &str) {
    let path = project.scratch.path().join(name);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "{name} lacks {from}");
    fs::write(path, text.replace(from, to)).unwrap();
}

/// The stage's Chinese name must be all that has changed, but for its record.
fn import(project: &Project, file: &str) {
    let before = project.everything();
    run(project, "roro", &format!("text import {file}"));
    assert_eq!(project.changed_since(&before), [STAGE, "translations/stage/mission-1-1.ron"]);
    assert!(project.read(STAGE).contains("\"zh-Hans\": \"1-2 改\""));
}

fn project() -> Project {
    let project = Project::default();
    project.replace(
        STAGE,
        "\"Clearing\", \"zh-Hans\": \"消除\"",
        "\"=1+1\", \"zh-Hans\": \"待改\"",
    );
    project
}

pub fn libreoffice() {
    let project = project();
    run(&project, "roro", "text export lines.xlsx");
    // Its own flat format is plain XML, in which a cell can be edited as if by a translator.
    run(&project, "soffice", "--headless --convert-to fods lines.xlsx");
    replace(&project, "lines.fods", "待改", "1-2 改");
    run(&project, "soffice", "--headless --convert-to xlsx --outdir saved lines.fods");
    import(&project, "saved/lines.xlsx");
    println!("libreoffice: a workbook comes back with its one edit");
}

pub fn gettext() {
    let project = project();
    run(&project, "roro", "text export old.po --lang zh-Hans");
    run(&project, "msgfmt", "--check-format --output-file /dev/null old.po");
    replace(&project, "old.po", "待改", "1-2 改");
    run(&project, "roro", "text export new.po --lang zh-Hans");
    run(&project, "msgmerge", "--quiet --width 30 --output-file merged.po old.po new.po");
    run(&project, "msgcat", "--sort-output --indent --output-file saved.po merged.po");
    import(&project, "saved.po");
    println!("gettext: a catalogue comes back with its one edit");
}
