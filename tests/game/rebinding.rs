//! Changing the keys.

use egui::Key;
use rorocube_game::Destination;
use rorocube_schemas::model::Word;
use rorocube_testing::{Player, shipped};
use serde_json::{Value, json};

/// Clicks each cap, and presses the key beside it.
fn rebound(changes: &[(&str, Key)]) -> Player {
    let mut player = Player::at_the_title(shipped(), [800, 600]);
    player.game.open(&Destination::Controls);
    for (cap, key) in changes {
        player.choose(cap);
        player.tap(&[*key]);
    }
    player
}

fn keys(player: &Player, control: &str) -> Value {
    let save = json!(player.game.save());
    let mut bindings = save["settings"]["bindings"].as_array().into_iter().flatten();
    bindings.find(|it| it["control"] == control).map_or(Value::Null, |it| it["keys"].clone())
}

#[test]
fn the_key_that_is_clicked_is_replaced_and_one_can_be_added_or_removed() {
    let mut player = rebound(&[
        ("Move left 4", Key::A),
        ("Move right +", Key::ShiftLeft),
        ("Move up 2", Key::Delete),
    ]);
    assert_eq!(
        ["Left", "Right", "Up"].map(|control| keys(&player, control)),
        [json!(["Left", "A"]), json!(["Right", "6", "ShiftLeft"]), json!(["Up"])]
    );
    assert!(player.shows("Left Shift") && !player.shows("ShiftLeft"));
}

#[test]
fn a_key_that_makes_shortcuts_is_refused() {
    let player = rebound(&[("Move left 4", Key::ControlLeft)]);
    let told: Vec<_> = player.game.notices().map(|it| it.word).collect();
    assert_eq!((told, keys(&player, "Left")), (vec![Word::NoticeKeyReserved], Value::Null));
}

#[test]
fn escape_still_pauses_when_pause_has_taken_a_turning_key() {
    let mut player = rebound(&[("Pause Esc", Key::X)]);
    assert_eq!(
        [keys(&player, "Pause"), keys(&player, "Cw")],
        [json!(["X"]), json!(["5", "Enter"])]
    );
    player.game.open(&Destination::Stage("mission-1-1".into()));
    player.skip(1);
    player.tap(&[Key::Escape]);
    assert_eq!(player.screen(), "pause");
}
