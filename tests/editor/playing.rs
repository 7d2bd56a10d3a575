//! The preview: its timeline, its inspector, and what is fired at it.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use rorocube_schemas::{folder, link, model::AttackKind};
use rorocube_testing::{Designer, Project};
use rorocube_tools::suite;

use crate::STAGE;

/// At the start of mission 1-1, on a board where one turn to the left clears four reds.
fn at_a_known_board(project: &Project) -> Designer {
    project.replace(
        STAGE,
        "    clock_s",
        "    board: [\"R B . . . .\", \"R Y R R . .\"],\n    frame: (0, 0),\n    clock_s",
    );
    let mut designer = Designer::open(project);
    designer.click("Play this");
    designer
}

fn seek(designer: &mut Designer, tick: u32) {
    designer.retype("Tick", &tick.to_string());
    designer.press(Key::Enter);
    assert_eq!(designer.play().tick().0, tick);
}

#[test]
fn a_run_is_scrubbed_stepped_and_taken_over() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.pick("Stage to play", "versus-3");
    designer.fill("Seed", "77");
    designer.pick("Who plays", "good");
    designer.pick("Speed of play", "8×");
    let mut seen = Vec::new();
    for _ in 0..30 {
        designer.0.step();
        seen.push((designer.play().tick().0, designer.play().hash()));
    }
    designer.click("Hold");
    let end = designer.play().tick().0;
    // A frame is a twentieth of a second, which is three ticks.
    assert_eq!((designer.play().seed(), seen[29].0 - seen[0].0), (77, 29 * 3 * 8));

    for (tick, hash) in [&seen[3], &seen[25], &seen[10]] {
        seek(&mut designer, *tick);
        assert_eq!(designer.play().hash(), *hash);
    }
    designer.click("One tick back");
    designer.click("One tick on");
    assert_eq!(designer.play().hash(), seen[10].1);
    let strip = designer.find("Timeline").rect();
    designer.drag(strip.right_center() - vec2(20.0, 0.0), strip.center());
    assert!(designer.play().tick().0.abs_diff(end / 2) <= 2);

    designer.pick("Speed of play", "1×");
    designer.click("Resume");
    assert!(designer.play().is_behind() && designer.play().tick().0 > end / 2 + 2);
    designer.press(Key::ArrowLeft);
    assert!(!designer.play().is_behind(), "a key drops the rest of the recording");
}

#[test]
fn a_run_is_replayed_under_an_edit_and_saved_as_a_test() {
    let project = Project::default();
    let mut designer = at_a_known_board(&project);
    designer.press(Key::Z);
    designer.until("the reds clear", |designer| designer.play().score() == 80);
    designer.click("Hold");
    let tick = designer.play().tick();

    designer.go("rorocube ruleset");
    designer.fill("score.chain.base", "200");
    assert_eq!(designer.play().score(), 80, "an edit by itself leaves the past alone");
    designer.click("Replay with my edits");
    assert_eq!((designer.play().tick(), designer.play().score()), (tick, 200));
    assert!(designer.shows("80 before, 200 after"));

    designer.click("Save as a test");
    let failures = || {
        let content = link(&folder::read(&project.root)).content.unwrap();
        let results = suite::run_all(&content).filter(|(path, _)| path.starts_with("tests/"));
        results.map(|(path, problems)| (path.to_owned(), problems.len())).collect::<Vec<_>>()
    };
    let path = "tests/recorded/mission-1-1-run.ron".to_owned();
    assert_eq!(failures(), [(path.clone(), 1)], "it fails under the rules as they were");
    designer.click("Save all");
    assert_eq!(failures(), [(path, 0)]);
}

#[test]
fn a_run_is_replayed_after_an_edit_that_restarts_the_stage() {
    let project = Project::default();
    let mut designer = at_a_known_board(&project);
    designer.press(Key::Z);
    designer.until("the reds clear", |designer| designer.play().score() == 80);
    designer.fill("RON text", &designer.text().replace("R Y R R . .", "R Y R R R ."));
    assert_eq!(designer.play().score(), 0);
    designer.click("Replay with my edits");
    assert!(designer.shows("80 before, 110 after"));
}

#[test]
fn the_inspector_shows_the_cube_under_the_pointer() {
    let project = Project::default();
    let mut designer = at_a_known_board(&project);
    designer.click("Hold");
    designer.click("Inspector panel");
    // The solo layout: a canvas of 800x600, with a well of 6x14 cells in (288, 28, 224, 544).
    let (top, strip) =
        (designer.find("Stage to play").rect().bottom(), designer.find("Timeline").rect());
    let (scale, pitch) = (strip.width() / 800.0, 224.0 / 6.0);
    let middle = egui::pos2(strip.center().x, (top + strip.top()) / 2.0);
    designer.0.hover_at(middle + vec2(-1.5, 4.5) * pitch * scale);
    designer.0.run_steps(3);
    assert!(
        designer.shows("Entity ")
            && designer.shows("CubeCell(Cell(1, 1))")
            && designer.shows("Some(Blue)")
            && designer.shows("Resting")
    );
}

#[test]
fn an_attack_is_fired_as_the_table_has_been_edited() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("standard attack");
    designer.click("more of rows.fence.amount");
    designer.fill("rows.fence.amount.base", "4");
    designer.fill("A chain of", "8");
    designer.click("Fire yellow");
    designer.until("it lands", |designer| {
        designer.play().sides()[0].snapshot().suffers(AttackKind::Fence)
    });
    assert_eq!(designer.play().sides()[0].snapshot().fence_rows, 4);
    let tick = designer.play().tick().0;
    seek(&mut designer, tick - 1);
    seek(&mut designer, tick);
    assert_eq!(designer.play().sides()[0].snapshot().fence_rows, 4, "it is part of the recording");
}

#[test]
fn any_screen_is_opened() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    for (choice, screen) in [
        ("Settings", "settings"),
        ("Results of a loss", "results"),
        ("Duel", "play"),
        ("Title", "title"),
    ] {
        designer.pick("Screen to show", choice);
        assert_eq!(designer.game().screen_info().screen, screen);
    }
}

#[test]
fn the_balance_follows_the_open_stages_figures() {
    let project = Project::default();
    project.replace(
        STAGE,
        "\"casual\": Wins(90, 100), \"good\": Wins(90, 100), \"expert\": Wins(95, 100)",
        "\"casual\": Wins(90, 100)",
    );
    let mut designer = Designer::open(&project);
    designer.click("Balance panel");
    designer.fill(crate::TARGET, "80");
    designer.until("the bot has won", |designer| {
        designer.shows("20 of 20") && designer.shows("casual: 100% (77–100%)")
    });
    // No chain clears within a second.
    designer.fill("clock_s", "1");
    designer.until("the bot has lost", |designer| designer.shows("casual: 0% (0–23%) out of band"));
    designer.click("watch casual");
    designer.until("the loss plays", |designer| designer.game().play().is_some());
    designer.click("declare casual");
    assert!(
        designer.text().contains("\"casual\": Wins(0, 24)")
            && designer.0.query_by_label_contains("out of band").is_none()
    );
}

#[test]
fn a_stage_is_tuned_at_the_chosen_difficulty_in_one_edit() {
    let project = Project::default();
    let terms = "goals: [Score(50)], clock_s: 12, colors: [Red, Blue, Green]";
    project.write(STAGE, format!("Stage(name: {{\"en\": \"A\"}}, rules: \"rorocube\", {terms})"));
    let mut designer = Designer::open(&project);
    let before = designer.text();
    designer.click("Balance panel");
    designer.pick("Difficulty to balance", "easy");
    designer.click("Tune");
    designer.until("it has tuned", |designer| designer.shows("and was 50"));
    let target = |designer: &Designer, id: &str| {
        let stage = designer.game().content().stages["mission-1-1"].at_difficulty(&id.into());
        serde_json::json!(stage.setup(0).goals())[0]["Score"].as_u64().unwrap()
    };
    designer.until("the game has it", |designer| target(designer, "easy") > 50);
    assert_eq!(target(&designer, "original"), 50);
    designer.shortcut(Key::Z);
    assert_eq!(designer.text(), before);

    designer.go("campaigns/versus");
    designer.click("Curve of difficulty");
    designer.until("every bot has played", |designer| designer.shows("Played of each stage: 1 of"));
}
