//! Choosing a difficulty, and what follows from it.

use egui::Key::{Enter, Escape};
use rorocube_game::{Destination, Game, Launch, Save};
use rorocube_testing::{Player, changed, shipped, with_files};
use serde_json::{Value, json};

const STAGE: &str = "stages/missions/mission-1-1.ron";

/// The first mission is won by waiting a second on easy and two on normal, and is lost after three as written.
fn waiting_game() -> Player {
    let stage = r#"Stage(name: {"en": "Wait"}, rules: "rorocube", goals: [Score(9999)], clock_s: 3,
        board: ["R R R R . ."], overrides: (chains: (shake_ms: 100)), colors: [Red, Blue, Green],
        difficulties: {"easy": (goals: [Survive(1)]), "normal": (goals: [Survive(2)])})"#;
    Player::at_the_title(with_files(&[(STAGE, stage.as_bytes())]).content.unwrap(), [400, 300])
}

fn finish(player: &mut Player) {
    player.skip(600);
    player.wait_for("results");
    player.wait(0.05);
}

fn saved(player: &Player) -> Value {
    json!(player.game.save())
}

#[test]
fn a_new_player_is_offered_normal_and_brisk_and_an_old_one_keeps_the_original() {
    let mut player = Player::new(shipped(), [400, 300]);
    player.tap(&[Enter]);
    assert!(player.shows("Normal") && player.shows("Brisk"));
    player.tap(&[Enter]);
    assert_eq!((player.game.difficulty(), player.game.pace()), ("normal".into(), 1));

    let released: Save =
        serde_json::from_str(include_str!("../samples/save-format-1.json")).unwrap();
    assert!(Game::new(shipped(), released, Launch::default()).difficulty().is_original());
}

#[test]
fn a_loss_says_so_and_the_second_brings_an_easier_try_with_records_of_its_own() {
    let mut player = waiting_game();
    player.game.open(&Destination::Stage("mission-1-1".into()));
    finish(&mut player);
    assert!(player.shows("Stage failed. Time's up!") && player.shows("9999"));
    assert!(!player.shows("New record!") && !player.shows("Try it on"));
    player.choose("Retry");
    finish(&mut player);
    player.choose("Try it on Normal");
    finish(&mut player);
    assert!(player.shows("Stage clear!") && player.shows("New record!"));

    let save = saved(&player);
    let records = &save["records"]["classic/normal"];
    // The four reds are worth 80.
    assert_eq!([&records["best"]["mission-1-1"], &records["quickest"]["mission-1-1"]], [80, 2]);
    assert_eq!(
        (&save["records"]["classic"]["best"], &save["won"]),
        (&json!({}), &json!(["mission-1-1"]))
    );
    assert!(player.game.difficulty().is_original(), "the try is for that stage alone");
    player.tap(&[Escape]);
    assert_eq!(player.screen(), "title");
}

#[test]
fn the_settings_change_the_difficulty_of_the_next_game() {
    let mut player = waiting_game();
    player.choose("Settings");
    player.choose("Difficulty >");
    player.game.open(&Destination::Stage("mission-1-1".into()));
    finish(&mut player);
    assert_eq!(saved(&player)["records"]["classic/easy"]["quickest"]["mission-1-1"], 1);
}

#[test]
fn a_variation_is_checked_like_the_stage_itself() {
    let problems = |variation: &str| {
        let stage = format!(
            r#"Stage(name: {{"en": "A"}}, rules: "rorocube", difficulties: {{{variation}}})"#
        );
        let report = with_files(&[("stages/a.ron", stage.as_bytes())]);
        let own = report.problems.iter().filter(|it| it.file == "stages/a.ron" && it.is_error());
        own.map(|it| format!("{}: {}", it.path, it.message)).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(problems(r#""easy": (clock_s: 9)"#), "");
    for (variation, words) in [
        (r#""eesy": ()"#, "there is no difficulty `eesy`"),
        (r#""original": ()"#, "difficulties.original: at `original`"),
        (
            r#""easy": (opponent: (speed: 50))"#,
            "difficulties.easy.opponent: the stage has no `opponent`",
        ),
        (r#""easy": (overrides: (board: (starting_rows: 20)))"#, "difficulties.easy.overrides"),
    ] {
        assert!(problems(variation).contains(words), "{variation}: {}", problems(variation));
    }
    let game = changed("game.ron", "suggested_pace: \"brisk\"", "suggested_pace: \"brisc\"");
    assert!(with_files(&[("game.ron", game.as_bytes())]).problems[0].help.contains("`brisk`"));
}
