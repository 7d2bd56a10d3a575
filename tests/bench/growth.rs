//! Each way that one file can grow, at one size and at ten times that.

use egui::Event;
use rorocube_bots::Bot;
use rorocube_sim::Play;
use rorocube_testing::{Designer, Project};
use rorocube_tools::sheet;

use crate::{commands::roro, editor::frame, report, timed};

pub fn all() {
    for lines in [200, 2000, 20_000] {
        script(lines);
    }
    for side in [20, 64] {
        tray(side);
    }
    let project = Project::default();
    let rows =
        ["R Y B O P G R Y B O P", "B O P G R Y B O P G R", "P G R Y B O P G R Y B"].repeat(3);
    let fields = format!(
        r#"rules: "rorocube-puzzle", overrides: (board: (width: 11, height: 11)), board: {rows:?},
        goals: [EmptyBoard], puzzle: (turn_limit: 30, par: 30)"#
    );
    project.write("stages/big.ron", stage(&fields));
    let (time, peak) = roro(&project, "check", true);
    println!("a check with a puzzle that is too large to solve: {time:.2?} and {peak:.0} MB");
}

fn stage(fields: &str) -> String {
    format!(r#"Stage(name: {{"en": "A"}}, {fields})"#)
}

fn script(lines: usize) {
    let project = Project::default();
    project.lengthen_script(lines);
    let sheet = String::from_utf8(sheet::export(&project.content().sources).unwrap()).unwrap();
    project.write("../a.csv", sheet.replace("消除", "转转"));
    let [check, import] =
        ["check", "text import ../a.csv"].map(|call| roro(&project, call, true).0);
    assert!(project.read("dialogue/lesson-1.ron").contains(&format!("转转{}", lines - 1)));
    println!(
        "a script of {lines} more lines: a check takes {check:.2?}, and importing them all {import:.2?}"
    );

    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.go("lesson-1");
    designer.retype("script.0.Say.text.en", "A");
    let typed = |letter: char| {
        designer.0.input_mut().events.push(Event::Text(letter.into()));
        frame(&mut designer)
    };
    report("  a frame, typing in each", ('a'..='z').map(typed).collect());
}

/// With three kinds, which make the longest cascades.
fn tray(side: u8) {
    let project = Project::default();
    let rules =
        format!(r#"(extends: "swap-three", board: (width: {side}, height: {side}), kinds: 3)"#);
    project.write("stages/big.ron", stage(&format!(r#"swap: {rules}, skin: "swap-three""#)));
    let content = project.content();
    let (mut play, mut moves) = (Play::new(content.stages["big"].setup(0).clone(), 1), Vec::new());
    let mut bot = Bot::new(content.bots["expert"].clone(), 1, 0);
    while moves.len() < 20 {
        let mut press = None;
        let time = timed(|| press = bot.act(&play));
        moves.extend(press.map(|_| time));
        play.step(&[press]);
    }
    // The second press of each swap takes no thought.
    report(
        &format!("the expert's move on a tray of {side}x{side}"),
        moves.into_iter().step_by(2).collect(),
    );
}
