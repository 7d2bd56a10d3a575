//! Edits reach the game, and change nothing else.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::prelude::*;
use rorocube_schemas::model::Goal;
use rorocube_testing::{Designer, Project};

use crate::{STAGE, TARGET, goals};

#[test]
fn a_form_edit_reaches_the_running_game_and_saving_changes_only_its_bytes() {
    let project = Project::default();
    let original = format!("\u{feff}{}", project.read(STAGE).replace('\n', "\r\n"));
    project.write(STAGE, &original);
    let mut designer = Designer::open(&project);
    designer.click("Restart");
    designer.0.key_press(Key::Space);
    designer.0.run_steps(2);
    designer.click("Hold");
    let board = |designer: &Designer| designer.play().sides()[0].snapshot();
    let before = board(&designer);
    assert_eq!(before.rises, 1, "the keyboard plays the game");

    designer.fill(TARGET, "2500");
    assert_eq!(designer.play().setup().goals(), [Goal::Score(2500)]);
    assert_eq!((board(&designer), project.read(STAGE)), (before, original.clone()));
    designer.click("Save all");
    assert_eq!(
        (project.read(STAGE), goals(&designer)),
        (original.replace("Score(1000)", "Score(2500)"), vec![Goal::Score(2500)])
    );

    designer.fill("RON text", &designer.text().replace("clock_s: 60,", "clock_s: 61,\n"));
    designer.shortcut(Key::S);
    assert!(
        project.read(STAGE).contains("],\r\n    clock_s: 61,\r\n\r\n    events"),
        "{:?}",
        project.read(STAGE)
    );
}

#[test]
fn a_line_changes_on_the_page_that_is_open() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("lesson-1");
    designer.click("show script.3");
    let page = |designer: &Designer| designer.game().screen_info().page.unwrap();
    let (script, id, _) = page(&designer);
    designer.fill("script.3.Say.text.en", "Press {key.build}, \"class\"!");
    assert_eq!(page(&designer), (script, id, "Press Space, \"class\"!".to_owned()));
}

#[test]
fn broken_text_shows_its_problem_while_the_last_good_content_plays() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(
        "RON text",
        &designer.text().replace("Score(1000)", "Score(5)").replace("clock_s", "clok_s"),
    );
    assert!(
        designer.shows("last content that had none") && goals(&designer) == [Goal::Score(1000)]
    );

    designer.go("mission-1-2");
    designer.0.get_by_label_contains("no field `clok_s`").click();
    designer.0.run_steps(4);
    // The jump selects the mistake, so typing mends it.
    designer.0.get_by_label("RON text").type_text("clock_s");
    designer.0.run_steps(3);
    assert_eq!(goals(&designer), [Goal::Score(5)]);
}

#[test]
fn showing_a_value_or_putting_it_back_changes_nothing() {
    let project = Project::default();
    project.replace(STAGE, "Score(1000)", "Score(1_000)");
    project.replace(STAGE, "clock_s: 60", "clock_s: 999999");
    let mut designer = Designer::open(&project);
    assert!(designer.shows("Everything is saved"), "an out-of-range value is not clamped");
    designer.fill("clock_s", "70");
    designer.fill(TARGET, "7");
    designer.fill("speed_steps", "3");
    designer.fill(TARGET, "1000");
    designer.fill("speed_steps", "0");
    assert_eq!(designer.text(), project.read(STAGE).replace("999999", "70"));
}

#[test]
fn an_inherited_figure_is_overridden_and_reset() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click("fold overrides");
    designer.click("fold overrides.frame");
    assert!(designer.shows("inherited") && designer.shows("1 to 60000"));
    assert_eq!(designer.0.get_by_label("overrides.frame.turn_ms").value().unwrap(), "500 ms");
    designer.fill("overrides.frame.turn_ms", "250");
    assert!(
        designer.text().contains("    overrides: (frame: (turn_ms: 250)),\n"),
        "{}",
        designer.text()
    );
    designer.click("reset overrides.frame.turn_ms");
    assert_eq!(designer.text(), project.read(STAGE));
}

#[test]
fn undo_takes_back_the_last_change_in_whichever_file() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.fill(TARGET, "7");
    designer.fill("clock_s", "70");
    designer.go("mission-1-2");
    designer.shortcut(Key::Z);
    assert_eq!(designer.text(), project.read(STAGE).replace("Score(1000)", "Score(7)"));
    designer.click("Undo");
    assert!(designer.shows("Everything is saved"));
    designer.click("Redo");
    assert_eq!(goals(&designer), [Goal::Score(7)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    /// The splices themselves are tried far harder in the pipeline's tests.
    #[test]
    fn no_run_of_clicks_in_a_form_loses_a_comment_or_outlasts_undo(clicks in prop::collection::vec(any::<prop::sample::Index>(), 14)) {
        let project = Project::default();
        let commented = project.read(STAGE).replace(", ", ", /* aside */ ").replace(",\n", ", // remark\n");
        project.write(STAGE, &commented);
        let comments = |text: &str| ["/* aside */", "// remark"].map(|comment| text.matches(comment).count());
        let mut designer = Designer::open(&project);
        for click in clicks {
            let edits = |label: &String| ["add ", "remove ", "reset ", "colors."].iter().any(|start| label.starts_with(start)) && label != "add to balance" && label != "reset rules";
            let buttons = designer.0.query_all_by_role(egui::Role::Button).filter_map(|node| node.accesskit_node().label());
            let label = click.get(&buttons.filter(edits).collect::<Vec<_>>()).clone();
            designer.click(&label);
            prop_assert_eq!(comments(&designer.text()), comments(&commented), "after {}", label);
            prop_assert!(designer.text().contains("rules: \"rorocube\", // remark"));
        }
        prop_assert_ne!(designer.text(), commented.clone());
        (0..14).for_each(|_| designer.shortcut(Key::Z));
        prop_assert_eq!(designer.text(), commented);
    }
}

#[test]
fn a_field_keeps_the_caret_when_a_problem_appears_above_it() {
    const PUZZLE: &str = "stages/puzzles/puzzle-1.ron";
    let project = Project::default();
    project.replace(PUZZLE, "goals:", "cap_s: 60, goals:");
    let mut designer = Designer::open(&project);
    designer.go("puzzle-1");
    designer.find("cap_s").focus();
    designer.0.run_steps(2);
    project.replace(PUZZLE, "EmptyBoard", "Survive(5)");
    designer.until("the problem shows", |designer| designer.shows("that turns alone can reach"));
    designer.0.run_steps(2);
    assert!(designer.find("cap_s").is_focused());
    assert!(!designer.shows("Fewest turns"), "the last sound version's verdict is not shown");
}
