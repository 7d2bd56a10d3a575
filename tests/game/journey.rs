//! From first start to the ending, by the keyboard, with a bot at the controls during play.

use egui::Key::{
    ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape,
};
use rorocube_schemas::model::Occasion;
use rorocube_sim::Outcome;
use rorocube_testing::{Player, shipped};
use serde_json::json;

fn at_the_title() -> Player {
    Player::at_the_title(shipped(), [200, 150])
}

fn stage(player: &Player) -> String {
    player.game.screen_info().stage.unwrap().0
}

#[test]
fn a_mission_a_survival_game_and_six_duels_lead_to_the_ending() {
    let mut player = at_the_title();
    player.tap(&[Enter, Enter, Right, Enter]);
    assert_eq!(player.screen(), "stage-select", "1-2 is locked at first");
    player.tap(&[Left, Enter]);
    let lesson = player.read_script();
    assert!(
        lesson.len() >= 6 && lesson.iter().all(|page| !page.is_empty() && !page.contains('{')),
        "{lesson:#?}"
    );
    for id in ["mission-1-1", "mission-1-2", "mission-1-3"] {
        assert_eq!((stage(&player).as_str(), player.play_out("expert")), (id, Outcome::Won));
        player.wait_for("results");
        player.tap(&[Enter]);
    }
    assert_eq!((player.screen(), stage(&player).as_str()), ("script", "mission-2-1"));
    player.tap(&[Escape, Escape, Down, Down, Enter, Up, Enter]);
    assert_eq!(player.screen(), "stage-select");

    player.tap(&[Escape, Down, Enter, Right, Enter, Enter, Enter]);
    assert!(matches!(player.play_out("foreman"), Outcome::Lost(_)));
    let score = player.board().tally.score;
    player.wait_for("results");
    player.tap(&[Enter, Enter]);
    assert_eq!(player.screen(), "leaderboard");
    let rows = &json!(player.game.save())["records"]["classic"]["leaderboards"]["survival"];
    assert_eq!((&rows[0]["character"], &rows[0]["score"]), (&json!("police"), &json!(score)));

    player.tap(&[Enter, Down, Enter, Enter, Enter]);
    player.read_script();
    let content = shipped();
    let own_line =
        |occasion| content.characters["police"].line(occasion, 0).unwrap().0["en"].clone();
    for (duel, rival) in
        (1..).zip(["foreman", "police", "fashionista", "boy", "teacher", "athlete"])
    {
        assert_eq!(
            content.stages[stage(&player).as_str()].stage.opponent.as_ref().unwrap().character.0,
            rival
        );
        assert_eq!(player.screen(), "map");
        player.tap(&[Enter]);
        let meets_her_double = player.read_script().contains(&own_line(Occasion::Double));
        assert_eq!(meets_her_double, duel == 2);
        // The first button of the results is Continue after a win, and Retry after a loss.
        let won = (0..12).any(|_| {
            let outcome = player.play_out("expert");
            player.wait_for("script");
            player.read_script();
            player.wait_for("results");
            player.tap(&[Enter]);
            outcome == Outcome::Won
        });
        assert!(won, "duel {duel}");
    }
    let mut pages = player.read_script();
    // An unbeaten player's ending leads into the usual one.
    if player.screen() == "script" {
        pages.extend(player.read_script());
    }
    assert!(pages.contains(&own_line(Occasion::Wish)));
    assert_eq!(
        (player.screen(), player.game.tune()),
        ("ending", Some(&content.characters["police"].ending_tune))
    );
    player.wait(2.0);
    player.tap(&[Enter]);
    assert_eq!(player.screen(), "title");
}

#[test]
fn a_mission_s_first_stage_opens_the_next_mission_and_brisk_keeps_its_own_records() {
    let mut player = at_the_title();
    player.choose_each(&["Settings", "Pace >", "Back", "Start"]);
    player.tap(&[Enter, Down, Enter]);
    assert_eq!(player.screen(), "stage-select");
    player.tap(&[Up, Enter, Escape]);
    player.play_out("expert");
    assert_eq!(
        player.game.play().unwrap().setup().turn().unwrap().rules,
        shipped().rulesets["rorocube-brisk"]
    );
    player.wait_for("results");
    player.tap(&[Up, Enter, Down, Enter]);
    assert_eq!(stage(&player), "mission-2-1");
    let records = json!(player.game.save())["records"].clone();
    assert!(
        records["brisk"]["best"]["mission-1-1"].as_u64() >= Some(1000)
            && records["classic"].is_null()
    );
}
