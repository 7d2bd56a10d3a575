//! The games of falling pieces and of swaps, in the editor.

use egui::vec2;
use rorocube_schemas::{
    folder,
    model::{Goal, Setup},
};
use rorocube_testing::{Designer, Project};
use rorocube_tools::check;

use crate::STAGE;

#[test]
fn a_piece_is_painted_and_falls_in_the_preview() {
    let project = Project::default();
    let (path, before) = ("fall/pocket-fall.ron", project.read("fall/pocket-fall.ron"));
    let mut designer = Designer::open(&project);
    designer.go("pocket-fall ruleset");
    designer.click("Play this");

    // The O, with a cell added to the right of its top row.
    let third = designer.find("shapes.0.states.0").rect().min + vec2(37.0, 7.0);
    designer.drag(third, third);
    designer.click("add to shapes.0.states");
    let Setup::Fall(setup) = designer.play().setup().clone() else { panic!("nothing falls") };
    let rows = |state: usize| {
        setup.rules.shapes[0].states[state].0.iter().map(|row| row.0.clone()).collect::<Vec<_>>()
    };
    assert_eq!([rows(0), rows(1)], [["# # #", "# # .", ". . ."], [". # #", ". # #", ". . #"]]);

    designer.click("Save all");
    let after = project.read(path);
    let rest = |text: &str| text.split_once("id: \"I\"").unwrap().1.to_owned();
    assert_eq!(
        (rest(&after), check::all(&folder::read(&project.root))),
        (rest(&before), Vec::new())
    );
}

#[test]
fn a_stage_becomes_another_kind_of_game_and_shows_only_its_fields() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    assert!(designer.shows("Starting board") && !designer.shows("fold swap"));
    designer.click("Play this");
    designer.pick("Kind of game", "Swaps");
    assert!(!designer.shows("Hazards") && designer.play().tray().is_some());
    assert_eq!(crate::goals(&designer), [Goal::Bursts(15)], "the starter's, and not the mission's");

    designer.fill("swap.kinds", "4");
    assert!(
        designer.play().tray().unwrap().snapshot().jewels.filled().all(|(_, jewel)| jewel.0 < 4)
    );
    designer.click("Save all");
    assert!(
        project.read(STAGE).contains("swap: (extends: \"swap-three\", kinds: 4)"),
        "{}",
        project.read(STAGE)
    );
}
