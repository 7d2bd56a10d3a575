//! The story as a player meets it: choices, prompts, stars, and what the save keeps.

use egui::Key::{
    self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape,
    X, Z,
};
use rorocube_game::{Destination, Game, Launch, Save};
use rorocube_schemas::model::Cell;
use rorocube_sim::{Outcome, Play, Ticks};
use rorocube_testing::{Player, changed, shipped, with_files};
use serde_json::json;

const SCENE: &str = r#"Dialogue(background: "background.boy", script: [
    Add("tries", 1),
    Music("title"),
    Say(id: "count", voice: {"en": "item"}, text: {"en": "Try {em}{var.tries}{/em} at {stage}.{pause} Well?"}),
    Choice(id: "ask", options: [
        (id: "stay", text: {"en": "Stay"}, then: [Say(id: "stays", auto_ms: 200, text: {"en": "Good."})]),
        (id: "more", text: {"en": "More"}, then: [Add("tries", 2), Say(id: "brave", text: {"en": "Brave."})]),
    ]),
])"#;

/// The game with `SCENE` in place of one of its scripts.
fn with_scene(script: &str) -> Player {
    let story = changed(
        "story.ron",
        "variables: {",
        r#"variables: {"tries": Counter(start: 0, min: 0, max: 9),"#,
    );
    let scene =
        format!("#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]\n{SCENE}");
    let files =
        [("story.ron", story.as_bytes()), (&format!("dialogue/{script}.ron"), scene.as_bytes())];
    Player::at_the_title(with_files(&files).content.unwrap(), [200, 150])
}

fn tries(player: &Player) -> serde_json::Value {
    json!(player.game.save())["variables"]["tries"].clone()
}

fn page(player: &mut Player) -> String {
    player.wait(0.05);
    player.game.screen_info().page.unwrap().2
}

fn choose(player: &mut Player, keys: &[Key]) {
    player.tap(&[Escape]);
    player.wait(0.5);
    player.tap(keys);
}

#[test]
fn a_scene_s_changes_are_stored_once_as_it_ends() {
    let mut player = with_scene("lesson-1");
    for _ in 0..2 {
        player.game.open_stage(&"mission-1-1".into(), true);
        assert_eq!(page(&mut player), "Try 1 at Clearing. Well?");
        assert_eq!(
            (player.game.take_voice(), player.game.tune()),
            (Some(Some("item".into())), Some(&"title".into()))
        );
        choose(&mut player, &[Down, Enter]);
        assert_eq!((page(&mut player), tries(&player)), ("Brave.".into(), json!(null)));
    }
    player.tap(&[Left]);
    assert!(["More", "Brave."].iter().all(|words| player.words().contains(&(*words).to_owned())));
    player.tap(&[Escape, Escape]);
    player.wait(0.05);
    assert_eq!((player.screen(), tries(&player)), ("play", json!(3)));

    player.game.open_stage(&"mission-1-1".into(), true);
    assert_eq!(page(&mut player), "Try 4 at Clearing. Well?");
    choose(&mut player, &[Enter]);
    player.wait_for("play");
}

#[test]
fn a_scene_after_a_game_that_is_cut_short_is_owed_and_counts_once() {
    let mut player = with_scene("duel-1-won");
    player.game.open(&Destination::Stage("versus-1".into()));
    assert_eq!(player.play_out("expert"), Outcome::Won);
    player.wait_for("script");
    let save = Save::from_json(player.game.save().to_json().as_bytes()).unwrap();
    player.game = Game::new(player.game.content().clone(), save, Launch::default());
    player.wait_for("title");
    player.tap(&[Enter, Down, Down, Enter]);
    assert_eq!(page(&mut player), "Try 1 at The building site. Well?");
    choose(&mut player, &[Down, Enter, Escape]);
    assert_eq!((player.screen(), tries(&player)), ("question", json!(3)));
    player.tap(&[Enter]);
    assert_eq!(
        (player.screen(), player.game.screen_info().stage),
        ("map", Some("versus-2".into()))
    );
}

#[test]
fn a_prompt_holds_the_game_takes_only_its_turn_and_leaves_an_exact_replay() {
    let mut player = Player::at_the_title(shipped(), [200, 150]);
    player.game.open(&Destination::Beat("lesson-1".into(), "script/3".into()));
    player.wait(0.05);
    player.tap(&[Enter]);
    player.wait(1.0);
    assert_eq!((player.screen(), player.game.play().unwrap().tick()), ("play", Ticks::ZERO));
    let press = |player: &mut Player, keys: &[Key]| {
        player.tap(keys);
        player.wait(1.5);
    };
    press(&mut player, &[Right]);
    let before = player.board().cubes;
    press(&mut player, &[X, Right, Down, Z]);
    assert_eq!((player.board().frame.corner, player.board().cubes), (Cell(4, 0), before));
    press(&mut player, &[X]);
    player.wait(0.5);
    press(&mut player, &[Up, Left, Left, Left, Left, Down, Z]);
    player.wait(3.0);
    // Four cubes of 20 points each.
    let play = player.game.play().unwrap();
    let replay = play.record("practice-turn", None);
    assert!(
        play.score() == 80
            && Play::replaying(&replay, replay.setup.clone()).unwrap().finish().matches(&replay)
    );
    press(&mut player, &[Enter]);
    assert_eq!((player.screen(), &json!(player.game.save())["records"]), ("script", &json!({})));
}

#[test]
fn a_win_earns_the_stars_that_it_meets_and_lines_suit_the_mode_without_repeating() {
    let goals = changed(
        "stages/missions/mission-1-1.ron",
        "Reach(Chain(5)), Within(45)",
        "Within(1), Reach(Bursts(1))",
    );
    let content =
        with_files(&[("stages/missions/mission-1-1.ron", goals.as_bytes())]).content.unwrap();
    let solo = ["solo-win-1", "solo-win-2"].map(|id| {
        let line = content.characters["boy"].lines.iter().find(|line| line.id.0 == id).unwrap();
        line.text.0["en"].rsplit('}').next().unwrap().to_owned()
    });
    let mut player = Player::playing(content, "mission-1-1");
    for line in solo {
        assert_eq!(player.play_out("expert"), Outcome::Won);
        player.wait_for("results");
        assert!(player.words().iter().any(|words| words.ends_with(&line)), "{line}");
        assert_eq!(json!(player.game.save())["stars"], json!({ "mission-1-1": 2 }));
        player.tap(&[Down, Enter]);
    }
}

#[test]
fn two_windows_keep_each_other_s_variables_and_stars() {
    let save = |fields: serde_json::Value| Save::from_json(fields.to_string().as_bytes()).unwrap();
    let base = save(json!({ "format": 1, "variables": { "gone": 4, "a": 1 } }));
    let own = save(json!({ "format": 1, "variables": { "gone": 4, "a": 2 }, "stars": { "s": 1 } }));
    let stored = save(
        json!({ "format": 1, "variables": { "gone": 4, "a": 1, "b": 1 }, "stars": { "s": 3 } }),
    );
    let both = json!(own.merged(&base, &stored));
    assert_eq!(
        (&both["variables"], &both["stars"]),
        (&json!({ "a": 2, "b": 1, "gone": 4 }), &json!({ "s": 3 }))
    );
}

#[test]
fn turning_back_at_the_map_stores_nothing_of_the_opening() {
    let mut player = with_scene("story");
    player.tap(&[Enter, Down, Down]);
    for _ in 0..2 {
        player.tap(&[Enter, Enter, Enter]);
        assert!(page(&mut player).starts_with("Try 1 "));
        choose(&mut player, &[Down, Enter, Escape]);
        assert_eq!((player.screen(), tries(&player)), ("map", json!(null)));
        player.tap(&[Escape]);
    }
    player.tap(&[Enter, Enter, Enter]);
    choose(&mut player, &[Down, Enter, Escape, Enter, Escape]);
    player.wait(0.05);
    assert_eq!((player.screen(), tries(&player)), ("play", json!(3)));
}
