//! A designer's own game, as its players meet it.

use std::fs;

use egui::Key;
use rorocube_desktop::save_folder;
use rorocube_game::{Game, Launch, Save};
use rorocube_schemas::{Kind, folder};
use rorocube_testing::{Player, Project, shipped};
use rorocube_tools::project::{self, ContentRef, StageKind};
use serde_json::{Value, json};

/// What a save holds once the project's game has opened it.
fn opened(project: &Project, save: Value) -> Value {
    let save: Save = serde_json::from_value(save).unwrap();
    json!(Game::new(project.content(), save, Launch::default()).save())
}

fn rename(project: &Project, old: &str, new: &str) {
    let stage = ContentRef::new(Kind::Stage, old);
    project.apply(&project::rename(&folder::read(&project.root), &stage, new).unwrap());
}

#[test]
fn a_game_with_an_id_saves_apart_and_one_that_gets_an_id_takes_its_saves_along() {
    let (home, project) = (tempfile::tempdir().unwrap(), Project::default());
    let folder = |project: &Project| save_folder(home.path(), &project.content().game).unwrap();
    assert_eq!(save_folder(home.path(), &shipped().game).unwrap(), home.path());
    fs::create_dir(home.path().join("replays")).unwrap();
    for name in ["save.json", "replays/a.ron"] {
        fs::write(home.path().join(name), name).unwrap();
    }
    assert!(!folder(&Project::blank(&[])).join("save.json").exists());

    project.apply(&project::set_game_id(&folder::read(&project.root), "buns").unwrap());
    let own = folder(&project);
    assert_eq!(own, home.path().join("games/buns"));
    for name in ["save.json", "replays/a.ron"] {
        assert_eq!(
            [&own, home.path()].map(|it| fs::read_to_string(it.join(name)).unwrap()),
            [name; 2]
        );
    }
    fs::write(own.join("save.json"), "later").unwrap();
    assert_eq!(fs::read_to_string(folder(&project).join("save.json")).unwrap(), "later");
}

#[test]
fn progress_follows_a_rename_once_so_the_old_id_can_be_used_again() {
    let project = Project::blank(&[]);
    let old = json!({ "won": ["first"], "records": { "usual": { "best": { "first": 700 } } } });
    rename(&project, "first", "dough");
    rename(&project, "dough", "oven");
    let mut carried = opened(&project, old);
    assert_eq!(
        (&carried["won"], &carried["records"]["usual"]["best"]),
        (&json!(["oven"]), &json!({ "oven": 700 }))
    );

    project.apply(
        &project::create_stage(&folder::read(&project.root), "first", StageKind::Mission).unwrap(),
    );
    carried["won"] = json!(["first", "oven"]);
    assert_eq!(opened(&project, carried)["won"], json!(["first", "oven"]));
}

#[test]
fn a_rename_that_is_taken_back_takes_the_progress_back() {
    let project = Project::blank(&[]);
    let game = project.read("game.ron");
    rename(&project, "first", "dough");
    let carried = opened(&project, json!({ "won": ["first"] }));
    rename(&project, "dough", "first");
    assert_eq!(
        (project.read("game.ron"), &opened(&project, carried)["won"]),
        (game, &json!(["first"]))
    );
}

#[test]
fn menus_of_one_entry_are_skipped_and_absent_modes_are_not_shown() {
    let mut player = Player::new(Project::blank(&[]).content(), [400, 300]);
    player.tap(&[Key::Enter]);
    player.wait_for("title");
    assert_eq!(player.words(), ["Bun Rush", "Start", "Replays", "Settings", "About", "Quit"]);
    player.tap(&[Key::Enter]);
    assert_eq!(player.screen(), "play");
}

#[test]
fn every_goal_is_told_in_words_before_and_during_play() {
    let project = Project::default();
    let stages = [
        (
            "stages/missions/mission-1-1.ron",
            "goals: [Score(1000)],",
            "goals: [Score(300), Combo(2)],",
        ),
        ("stages/swap/swap-1.ron", "goals: [Score(4000)],", "goals: [Score(300), Combo(2)],"),
        (
            "stages/fall/fruit-fall.ron",
            "    skin:",
            "    goals: [Score(300), Combo(2)], clock_s: 75, skin:",
        ),
    ];
    stages.iter().for_each(|(path, from, to)| project.replace(path, from, to));
    let content = project.content();
    for stage in ["mission-1-1", "swap-1", "fruit-fall"] {
        let mut player = Player::new(content.clone(), [800, 600]);
        player.game.open_stage(&stage.into(), false);
        player.wait(0.2);
        let before = player.words().join("\n");
        player.skip(1);
        player.wait(2.0);
        let during = player.words().join("\n");
        for words in [&before, &during] {
            assert!(
                words.contains("Score 300 points") && words.contains("Make a combo of 2"),
                "{stage}: {words}"
            );
        }
        assert!(
            stage != "fruit-fall" || before.contains("1:15") && during.contains("1:13"),
            "{before}{during}"
        );
    }
}

#[test]
fn a_seventh_character_is_on_the_title_and_one_can_refuse_to_be_mirrored() {
    let project = Project::blank(&[]);
    let title = |project: &Project| {
        let mut player = Player::new(project.content(), [200, 150]);
        player.game.open(&rorocube_game::Destination::Title);
        player.frame(0.0, Vec::new());
        player.camera.picture()
    };
    let mut before = title(&project);
    for index in 2..=7 {
        project.write(&format!("characters/c{index}.ron"), project.read("characters/hero.ron"));
        project.replace("game.ron", "cast: [", &format!("cast: [\"c{index}\", "));
        let after = title(&project);
        assert!(
            after != std::mem::replace(&mut before, after.clone()),
            "character {index} is not seen"
        );
    }
    for index in 2..=7 {
        project.replace(
            &format!("characters/c{index}.ron"),
            "    color:",
            "    never_mirrored: true,\n    color:",
        );
    }
    assert!(title(&project) != before);
}
