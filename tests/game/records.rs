//! Leaderboards, games that are put aside, and looking after replays.

use egui::Key::{self, Backspace, Enter, Escape};
use rorocube_desktop::ReplayFolder;
use rorocube_game::{Archive, Destination, Game, Launch};
use rorocube_testing::Player;
use serde_json::{Value, json};

use crate::replays::{dabble, recording};

fn rows(player: &Player, campaign: &str) -> Value {
    json!(player.game.save())["records"]["classic"]["leaderboards"][campaign].clone()
}

fn score(player: &Player) -> u64 {
    player.game.play().unwrap().score()
}

#[test]
fn a_name_is_typed_or_picked_and_is_shown_with_the_date() {
    let (mut player, home) = recording();
    player.game.open(&Destination::Stage("survival".into()));
    player.play_out("foreman");
    player.wait_for("results");
    player.choose("Continue");
    // X, Z and 5 are also keys that choose and go back.
    player.tap(&[Key::Z, Key::O, Key::X, Backspace, Key::E, Key::Num5]);
    player.choose_each(&["-", "Q", "←"]);
    player.choose("OK");
    let today = ReplayFolder::new(home.path()).today().unwrap();
    assert_eq!(
        [&rows(&player, "survival")[0]["name"], &rows(&player, "survival")[0]["date"]],
        ["ZOE5-", &today]
    );

    player.game.open(&Destination::Title);
    player.choose("Leaderboard");
    assert!(player.shows("ZOE5-") && player.shows(&today));
    player.choose("Difficulty <");
    assert!(player.shows("Normal · Brisk") && !player.shows("ZOE5-"));
}

#[test]
fn leaving_survival_says_that_the_score_counts_and_puts_it_on_the_leaderboard() {
    let (mut player, _home) = recording();
    dabble(&mut player, "survival", 1500);
    let score = score(&player);
    player.tap(&[Escape]);
    player.choose("Menu");
    assert!(player.shows("with your score so far"));
    player.choose("End the game");
    assert_eq!((rows(&player, "survival")[0]["score"].as_u64(), score > 0), (Some(score), true));
}

#[test]
fn a_game_that_is_put_aside_goes_on_from_the_same_tick_after_a_restart() {
    for (stage, menu, exit, entry) in [
        ("survival", "Start", "Menu", "Survival"),
        ("pocket-fall", "More games", "Exit", "Pocket Fall"),
    ] {
        let (mut player, _home) = recording();
        let (tick, hash) = dabble(&mut player, stage, 3000);
        player.game.interrupt();
        player.choose_each(&[exit, "Save for later"]);
        assert_eq!(rows(&player, stage), Value::Null, "{stage} is not over");

        let save = serde_json::from_str(&player.game.save().to_json()).unwrap();
        player.game = Game::new(player.game.content().clone(), save, Launch::default());
        player.wait_for("title");
        player.choose_each(&[menu, entry, "Continue"]);
        if player.screen() == "pause" {
            player.choose("Resume");
        }
        let play = player.game.play().unwrap();
        assert_eq!((play.tick().0, play.hash()), (tick, hash), "{stage}");
        player.skip(60);
        let score = score(&player);
        player.game.close();
        assert_eq!(
            (&rows(&player, stage)[0]["score"], &json!(player.game.save())["suspended"]),
            (&json!(score), &Value::Null)
        );
    }
}

#[test]
fn replays_are_kept_filtered_and_deleted() {
    let (mut player, home) = recording();
    for stage in ["mission-1-1", "mission-1-2", "versus-1", "survival", "swap-1"] {
        dabble(&mut player, stage, 900);
    }
    player.game.open(&Destination::Replays);
    let title = |player: &Player, id: &str| {
        let content = player.game.content();
        let stage = &content.stages[id].stage;
        format!("{}  {}", stage.number, stage.name.get(&"en".into(), &content.game))
            .trim()
            .to_owned()
    };
    let titles = ["mission-1-1", "mission-1-2", "versus-1", "survival", "swap-1"]
        .map(|id| title(&player, id));
    let listed = |player: &mut Player| {
        player.wait(0.1);
        titles.each_ref().map(|title| player.game.targets().iter().any(|it| it.name == *title))
    };
    player.choose_each(&[&titles[1], "Keep", "Show >"]);
    assert_eq!(
        listed(&mut player),
        [false, true, false, true, false],
        "the leaderboard keeps its own"
    );
    player.choose("Show >");
    assert_eq!(listed(&mut player), [true, true, false, false, false], "the missions");

    player.choose_each(&[&titles[0], "Delete"]);
    player.tap(&[Enter]);
    assert_eq!(ReplayFolder::new(home.path()).list().len(), 5, "the cursor starts on No");
    player.choose_each(&[&titles[0], "Delete", "Yes", "Show <", "Show <"]);
    assert_eq!(listed(&mut player), [false, true, true, true, true]);
    player.choose_each(&[&titles[2], "Delete all not kept", "Yes"]);
    assert_eq!(listed(&mut player), [false, true, false, true, false]);
    player.choose_each(&[&titles[3], "Delete", "Yes"]);
    assert_eq!(
        (ReplayFolder::new(home.path()).list().len(), &rows(&player, "survival")[0]["replay"]),
        (1, &Value::Null)
    );
}
