//! Every game is recorded, and can be watched.

use std::fs;

use egui::Key::{
    self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape,
};
use rorocube_desktop::ReplayFolder;
use rorocube_game::{Archive, Destination};
use rorocube_schemas::model::Word;
use rorocube_sim::Play;
use rorocube_testing::{Player, changed, repository, shipped, with_files};
use tempfile::TempDir;

pub fn recording() -> (Player, TempDir) {
    let (mut player, home) =
        (Player::at_the_title(shipped(), [400, 300]), tempfile::tempdir().unwrap());
    player.game.set_archive(Box::new(ReplayFolder::new(home.path())));
    (player, home)
}

fn play(player: &Player) -> &Play {
    player.game.play().unwrap()
}

/// Has a bot play some of a stage, and gives the tick and the hash that it gets to.
pub fn dabble(player: &mut Player, stage: &str, ticks: u32) -> (u32, String) {
    player.game.open(&Destination::Stage(stage.into()));
    player.game.set_autopilot(Some("good".into()));
    player.skip(ticks);
    player.game.set_autopilot(None);
    (play(player).tick().0, play(player).hash())
}

fn watch_to_the_end(player: &mut Player) -> (u32, String) {
    assert_eq!(player.screen(), "replay");
    player.tap(&[Up, Up, Up]);
    while play(player).is_behind() {
        player.wait(0.25);
    }
    player.wait(0.5);
    (play(player).tick().0, play(player).hash())
}

#[test]
fn every_game_is_kept_finished_or_not_and_plays_the_same_after_the_content_is_retuned() {
    for stage in [
        "mission-1-1",
        "versus-2",
        "puzzle-5",
        "fruit-fall",
        "classic-fall",
        "pocket-fall",
        "swap-1",
    ] {
        let (mut player, home) = recording();
        let end = dabble(&mut player, stage, 1500);
        player.game.open(&Destination::Replays);
        assert_eq!(ReplayFolder::new(home.path()).list().len(), 1, "{stage}");
        let retuned = [
            (
                "rules/rorocube.ron",
                changed("rules/rorocube.ron", "width: 6", "width: 6, cube_px: 30")
                    .replace("cube_px: 18,", ""),
            ),
            ("fall/fruit-fall.ron", changed("fall/fruit-fall.ron", "height: 20", "height: 12")),
            ("swap/swap-three.ron", changed("swap/swap-three.ron", "kinds: 7", "kinds: 5")),
        ];
        player.game.set_content(
            &with_files(&retuned.each_ref().map(|(path, text)| (*path, text.as_bytes())))
                .content
                .unwrap(),
        );
        let save = player.game.save().clone();
        player.tap(&[Enter, Enter]);
        assert_eq!(watch_to_the_end(&mut player), end, "{stage}");
        player.tap(&[Enter]);
        assert_eq!(watch_to_the_end(&mut player), end, "{stage}, watched twice");
        player.tap(&[Escape, Escape]);
        assert_eq!(
            (player.screen(), player.game.save(), ReplayFolder::new(home.path()).list().len()),
            ("replays", &save, 1)
        );
    }
}

#[test]
fn a_replay_is_paused_stepped_rewound_and_sped_up() {
    let (mut player, _home) = recording();
    dabble(&mut player, "survival", 3000);
    player.game.open(&Destination::Replays);
    player.tap(&[Enter, Enter]);
    let tick = |player: &Player| play(player).tick().0;
    player.wait(1.0);
    assert_eq!(tick(&player), 60);
    player.tap(&[Right, Right, Enter]);
    let (paused_at, hash) = (60 + 3 + 600, play(&player).hash());
    player.wait(1.0);
    assert_eq!(tick(&player), paused_at);
    player.tap(&[Left, Left, Right]);
    assert_eq!(tick(&player), paused_at - 1);
    player.tap(&[Right]);
    assert_eq!(play(&player).hash(), hash);
    player.tap(&[Up, Up, Enter]);
    player.wait(1.0);
    assert_eq!(tick(&player), paused_at + 4 * 60);
    // The Rewind button, and then the start of the bar.
    player.tap(&[Enter]);
    let before = tick(&player);
    player.click(egui::pos2(105.0, 278.0));
    assert_eq!(tick(&player), before - 300);
    player.click(egui::pos2(8.2, 262.0));
    assert!(tick(&player) < 10);
}

#[test]
fn the_leaderboard_and_the_results_open_a_games_replay() {
    let (mut player, _home) = recording();
    player.game.open(&Destination::Stage("survival".into()));
    player.tap(&[Key::F1]);
    player.play_out("foreman");
    let end = play(&player).hash();
    player.wait_for("results");
    player.tap(&[Down, Down, Enter]);
    assert_eq!(player.screen(), "replay");
    player.tap(&[Escape, Up, Up, Enter, Enter, Down, Enter]);
    while play(&player).is_behind() {
        player.tap(&[Right]);
    }
    assert_eq!(play(&player).hash(), end);
}

#[test]
fn closing_the_window_keeps_the_game_under_way_and_its_score() {
    let (mut player, home) = recording();
    dabble(&mut player, "survival", 1500);
    let score = play(&player).score();
    player.game.close();
    assert!(
        score > 0
            && serde_json::json!(player.game.save())["records"]["classic"]["best"]["survival"]
                == score
    );
    assert_eq!(ReplayFolder::new(home.path()).list().len(), 1);
}

#[test]
fn a_friends_file_is_shown_even_without_its_stage_and_a_damaged_one_is_named() {
    let sample =
        fs::read_to_string(repository().join("tests/samples/replay-format-1.ron")).unwrap();
    let (mut player, _home) = recording();
    let stage = sample.lines().find(|line| line.trim_start().starts_with("stage:")).unwrap();
    assert_eq!(
        player
            .game
            .watch("friend.replay", Ok(sample.replace(stage, "stage: \"their-own\",").into())),
        Ok(())
    );
    assert!(sample.contains(&watch_to_the_end(&mut player).1));
    player.tap(&[Escape]);

    let damaged = [
        (sample[..sample.len() / 2].to_owned(), Word::ReplayDamaged, "a.replay:"),
        (sample.replacen("format: 1", "format: 2", 1), Word::ReplayNewer, "a.replay"),
        (sample.replacen("width: 6", "width: 0", 1), Word::ReplayDamaged, "a.replay:"),
        ("\u{89}PNG".to_owned(), Word::ReplayDamaged, "a.replay:1:"),
    ];
    for (text, word, start) in damaged {
        let notice = player.game.watch("a.replay", Ok(text.into())).unwrap_err();
        assert!(
            notice.word == word && notice.detail.starts_with(start) && player.screen() == "title",
            "{notice:?}"
        );
    }
}

#[test]
fn the_title_idles_into_a_duel_that_any_key_ends_and_that_leaves_no_trace() {
    let (mut player, home) = recording();
    let save = player.game.save().clone();
    player.wait(15.0);
    player.tap(&[Down]);
    player.wait(19.0);
    assert_eq!(player.screen(), "title");
    player.wait(25.0);
    assert!(
        player.screen() == "showcase"
            && play(&player).sides().iter().all(|side| side.snapshot().tally.score > 0)
    );
    player.tap(&[Key::Q]);
    assert_eq!(
        (player.screen(), player.game.save(), ReplayFolder::new(home.path()).list().len()),
        ("title", &save, 0)
    );
}
