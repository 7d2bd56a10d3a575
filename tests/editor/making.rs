//! A designer makes content without touching RON.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::NodeT;
use rorocube_schemas::{folder, model::Goal};
use rorocube_sim::Outcome;
use rorocube_testing::{Designer, Project, shipped_file};
use rorocube_tools::check;

use crate::STAGE;

/// The middle of a cell of the 6x13 board in the form.
fn cell(designer: &Designer, x: u8, y: u8) -> Pos2 {
    let board = designer.find("Starting board").rect();
    board.left_bottom() + vec2(f32::from(x) + 0.5, -f32::from(y) - 0.5) * board.width() / 6.0
}

fn paint(designer: &mut Designer, brush: &str, from: (u8, u8), to: (u8, u8)) {
    designer.click(brush);
    designer.drag(cell(designer, from.0, from.1), cell(designer, to.0, to.1));
}

fn translate(designer: &mut Designer, line: &str, words: [&str; 3]) {
    for (language, words) in ["en", "zh-Hans", "zh-Hant"].iter().zip(words) {
        designer.fill(&format!("{line}.{language}"), words);
    }
}

#[test]
fn a_whole_campaign_is_made_played_and_undone() {
    let project = Project::default();
    let before = project.everything();
    let mut designer = Designer::in_window(&project, [1700.0, 2600.0]);

    designer.create("Character", "baker");
    translate(&mut designer, "name", ["Baker", "面包师", "麵包師"]);
    translate(&mut designer, "about", ["Up since four.", "四点就起床了。", "四點就起床了。"]);
    designer.pick("poses.idle", "foreman.idle");

    designer.create("Dialogue", "orders");
    designer.pick("script.0.Say.who", "baker");
    designer.pick("script.1.Say.pose", "Happy");
    translate(
        &mut designer,
        "script.1.Say.text",
        ["Four red buns!", "四个红面包！", "四個紅麵包！"],
    );

    designer.create("Stage", "bakery");
    translate(&mut designer, "name", ["Bakery", "面包房", "麵包店"]);
    designer.pick("dialogue", "orders");
    designer.pick("host", "baker");
    designer.fill("goals.0.Score", "80");
    // R B . .   One turn to the left
    // R Y R R   makes a row of four reds.
    paint(&mut designer, "Paint in red", (0, 1), (0, 0));
    paint(&mut designer, "Paint in red", (2, 0), (3, 0));
    paint(&mut designer, "Paint in yellow", (1, 0), (1, 0));
    paint(&mut designer, "Paint in blue", (1, 1), (1, 1));
    paint(&mut designer, "Place the frame", (0, 0), (0, 0));

    designer.create("Campaign", "high-street");
    translate(&mut designer, "name", ["High street", "商业街", "商店街"]);
    translate(&mut designer, "about", ["Shops.", "商店。", "商店。"]);
    translate(&mut designer, "chapters.0.name", ["Morning", "早上", "早上"]);
    designer.pick("player", "boy");
    designer.pick("add to chapters.0.stages", "survival");

    designer.pick("Language of the game", "English");
    designer.click("Play this");
    assert_eq!(designer.game().screen_info().screen, "start");
    designer.press(Key::X);
    designer.0.run_steps(20);
    assert_eq!(designer.game().screen_info().page.unwrap().2, "Four red buns!");
    designer.press(Key::X);
    designer.until("the countdown ends", |designer| {
        designer.game().play().is_some_and(|play| play.tick().0 > 0)
    });
    designer.press(Key::Z);
    designer.until("the stage ends", |designer| designer.play().outcome().is_some());
    assert_eq!((designer.play().outcome(), designer.play().score()), (Some(Outcome::Won), 80));

    designer.click("Save all");
    let made = [
        "campaigns/high-street.ron",
        "characters/baker.ron",
        "dialogue/orders.ron",
        "game.ron",
        "stages/bakery.ron",
        "translations/campaign/high-street.ron",
        "translations/character/baker.ron",
        "translations/dialogue/orders.ron",
        "translations/stage/bakery.ron",
    ];
    assert_eq!(project.changed_since(&before), made);
    let saved = folder::read(&project.root);
    assert_eq!(check::all(&saved), []);
    for path in made {
        let text = saved[path].text.as_deref().unwrap();
        assert_eq!(
            rorocube_schemas::ron::format(text).unwrap(),
            text,
            "it is written as `roro fmt` would have it"
        );
    }

    while !designer.find("Undo").accesskit_node().is_disabled() {
        designer.click("Undo");
    }
    designer.click("Save all");
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn any_cube_is_painted_and_only_its_rows_change() {
    let project = Project::default();
    project.replace(
        STAGE,
        "    clock_s",
        "    board: [\n        \"G  G . . . #\", // floor\n    ],\n    clock_s",
    );
    let mut designer = Designer::open(&project);
    designer.click("Paint in blue");
    paint(&mut designer, "Rock", (0, 1), (0, 1));
    paint(&mut designer, "Sun", (5, 4), (5, 4));
    designer.until("the floating cube is marked", |designer| {
        designer.shows("column 6 of this row floats")
    });
    designer.click("Settle");
    let rows = "        \"B1 B1 .  .  .  .\",\n        \"B1 B1 .  .  .  B*\",\n        \"G  G . . . #\", // floor\n";
    assert!(designer.text().contains(&format!("board: [\n{rows}    ],")), "{}", designer.text());
    assert_eq!(
        designer.play().sides()[0].snapshot().cubes.len(),
        8,
        "the preview shows the new board"
    );

    // A stroke over part of a rock takes all of it, and is one step of the history.
    paint(&mut designer, "Grey", (1, 1), (4, 1));
    assert!(
        designer.text().contains("board: [\n        \".  #  #  #  #  B*\",\n"),
        "{}",
        designer.text()
    );
    designer.click("Undo");
    assert!(designer.text().contains(rows));
}

#[test]
fn stages_and_chapters_are_dragged_into_order() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("missions");
    let order = |designer: &Designer| {
        let chapters = &designer.game().content().campaigns["missions"].chapters;
        let stages = |chapter: &rorocube_schemas::model::Chapter| {
            chapter
                .stages
                .iter()
                .map(|id| id.0.replace("mission-", ""))
                .collect::<Vec<_>>()
                .join(" ")
        };
        chapters[..2].iter().map(stages).collect::<Vec<_>>()
    };
    let drag = |designer: &mut Designer, from: &str, before: &str| {
        designer.drag(
            designer.find(from).rect().center(),
            designer.find(before).rect().left_top() + vec2(3.0, 3.0),
        );
    };
    drag(&mut designer, "stage mission-1-3", "stage mission-1-1");
    assert_eq!(order(&designer), ["1-3 1-1 1-2", "2-1 2-2 2-3"]);
    drag(&mut designer, "stage mission-1-1", "stage mission-2-2");
    assert_eq!(order(&designer), ["1-3 1-2", "2-1 1-1 2-2 2-3"]);
    designer.click("Stages");
    designer.click("Folder: stages/versus");
    drag(&mut designer, "versus-1", "stage mission-1-2");
    drag(&mut designer, "move chapters.1", "move chapters.0");
    assert_eq!(order(&designer), ["2-1 1-1 2-2 2-3", "1-3 versus-1 1-2"]);
}

#[test]
fn a_goal_keeps_its_place_when_its_kind_is_changed() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click("add to goals");
    designer.pick("goals.1", "Combo");
    designer.fill("goals.1.Combo", "3");
    designer.menu("move goals.1", "Move up");
    assert_eq!(crate::goals(&designer), [Goal::Combo(3), Goal::Score(1000)]);
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_is_imported_into_a_manifest() {
    let project = Project::default();
    let (before, mut designer) = (project.everything(), Designer::open(&project));
    let drop_file = |designer: &mut Designer, name: &str, bytes: &[u8]| {
        fs::write(project.scratch.path().join(name), bytes).unwrap();
        designer
            .0
            .input_mut()
            .dropped_files
            .push(Arc::new(Dropped(project.scratch.path().join(name))));
        designer.0.run_steps(4);
    };
    designer.go("scenes art");
    drop_file(&mut designer, "Big Bun (2).SVG", &shipped_file("art/cubes/red.svg").bytes);
    assert!(
        designer.text().contains("\"big-bun-2\": (file: \"imported/big-bun-2.svg\"),"),
        "{}",
        designer.text()
    );
    drop_file(&mut designer, "turn.wav", &shipped_file("audio/effects/turn.wav").bytes);
    assert_eq!(designer.game().content().cues["turn-2"].file.path, "audio/imported/turn-2.wav");
    drop_file(&mut designer, "broken.png", b"not a picture");
    assert!(designer.shows("broken.png cannot be imported"));

    designer.click("Save all");
    assert_eq!(project.changed_since(&before).len(), 6, "two manifests, two folders and two files");
    (0..2).for_each(|_| designer.click("Undo"));
    designer.click("Save all");
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn every_kind_can_be_created_sound_and_every_file_has_a_form() {
    let project = Project::default();
    let mut designer = Designer::in_window(&project, [1400.0, 900.0]);
    let kinds = [
        "Stage",
        "Campaign",
        "Dialogue",
        "Character",
        "Ruleset",
        "Attack table",
        "Bot",
        "Help topic",
        "Demonstration",
        "Interface text",
        "Art manifest",
        "Audio manifest",
        "Test scenario",
        "Language",
    ];
    for kind in kinds {
        designer.create(kind, "fresh");
        assert!(
            designer.shows("Open file: ") && !designer.shows("The files have errors"),
            "{kind}"
        );
    }
    assert!(designer.shows("14 unsaved files"), "thirteen files, and game.ron");
    for query in [
        "theme",
        "interface text",
        "rorocube ruleset",
        "expert bot",
        "solo help",
        "arrow demo",
        "cues audio",
    ] {
        designer.go(query);
        assert!(designer.shows("14 unsaved files"), "looking at {query} changes nothing");
    }
}
