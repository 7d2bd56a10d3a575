//! Two people at one machine.

use egui::Key::{
    self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape,
};
use gilrs::Button;
use rorocube_desktop::{Pad, ReplayFolder};
use rorocube_game::{Archive, Destination, Game, Launch};
use rorocube_schemas::model::Cell;
use rorocube_sim::turn::Snapshot;
use rorocube_testing::{Player, shipped};

fn in_the_lobby() -> Player {
    let mut player = Player::at_the_title(shipped(), [400, 300]);
    player.tap(&[Enter, Up, Up, Enter]);
    assert_eq!(player.screen(), "lobby");
    player
}

fn boards(player: &Player) -> [Snapshot; 2] {
    [0, 1].map(|side| player.game.play().unwrap().sides()[side].snapshot())
}

fn corners(player: &Player) -> [Cell; 2] {
    boards(player).map(|board| board.frame.corner)
}

#[test]
fn each_half_of_the_keyboard_works_its_own_board_and_both_repeat_at_once() {
    let mut player = in_the_lobby();
    player.tap(&[Key::G]);
    assert_eq!(player.screen(), "lobby", "it waits for both");
    player.tap(&[Enter]);
    player.skip(0);
    assert_eq!(boards(&player)[0].cubes, boards(&player)[1].cubes);
    player.frame(0.0, vec![Player::key(Key::W, true), Player::key(Left, true)]);
    player.wait(2.0);
    assert_eq!(corners(&player), [Cell(2, 11), Cell(0, 2)]);
    player.tap(&[Key::Comma]);
    assert_eq!(
        boards(&player).map(|board| board.turn.map(|turn| turn.clockwise)),
        [None, Some(false)]
    );
    player.tap(&[Escape]);
    assert_eq!(player.screen(), "pause");
}

#[test]
fn each_gamepad_is_one_players() {
    let (mut player, mut pads) = (in_the_lobby(), [0, 1].map(Pad::new));
    let mut press = |player: &mut Player, pad: usize, button| {
        [true, false].into_iter().for_each(|down| pads[pad].button(button, down, &mut player.game));
        player.wait(0.05);
    };
    press(&mut player, 0, Button::South);
    press(&mut player, 1, Button::South);
    player.skip(0);
    press(&mut player, 1, Button::DPadRight);
    press(&mut player, 0, Button::DPadDown);
    assert_eq!(corners(&player), [Cell(2, 1), Cell(3, 2)]);
    press(&mut player, 1, Button::Start);
    assert_eq!(player.screen(), "pause");
}

#[test]
fn a_key_that_one_player_takes_is_no_longer_the_others() {
    let mut player = in_the_lobby();
    // The second player's "Move left" becomes D.
    player.tap(&[Down, Down, Enter, Enter, Key::D, Escape, Down, Enter, Key::G]);
    player.skip(0);
    player.tap(&[Key::D]);
    assert_eq!(corners(&player), [Cell(2, 2), Cell(1, 2)]);
    // The first player's "Move right" is the key that this set free.
    player.tap(&[Left]);
    assert_eq!(corners(&player), [Cell(3, 2), Cell(1, 2)]);
}

#[test]
fn a_match_with_a_handicap_is_the_best_of_three_and_each_round_is_recorded() {
    let (mut player, home) = (in_the_lobby(), tempfile::tempdir().unwrap());
    player.game.set_archive(Box::new(ReplayFolder::new(home.path())));
    let save = player.game.save().clone();
    // The first is the athlete, and the second the fashionista with a light handicap.
    player.tap(&[Key::A, Right, Down, Right, Key::G, Enter]);
    for loser in [1, 0, 1] {
        player.skip(0);
        assert_eq!(
            boards(&player).map(|board| (board.cubes.len() / 6, board.speed_steps)),
            [(5, 2), (6, 5)]
        );
        // The loser builds as far as that goes, and the feed does the rest.
        player.tap(&[[Key::H, Key::Slash][loser]; 8]);
        player.skip(3600);
        let verdicts = boards(&player).map(|board| board.verdict.is_some());
        assert_eq!(verdicts, [loser == 0, loser == 1]);
        player.wait(2.8);
    }
    assert_eq!((player.screen(), player.game.save()), ("champion", &save));
    let folder = ReplayFolder::new(home.path());
    let text = String::from_utf8(folder.read(&folder.list()[0].name).unwrap()).unwrap();
    assert!(folder.list().len() == 3 && text.contains(r#"cast: ["athlete", "fashionista"]"#));
    player.tap(&[Key::S, Key::G]);
    assert_eq!(player.screen(), "replay");
    player.tap(&[Escape, Down, Enter]);
    assert_eq!(player.screen(), "lobby");
}

#[test]
fn a_key_that_pauses_a_game_alone_is_still_a_players_own_in_a_match() {
    let save = serde_json::json!({ "settings": { "language": "en", "bindings": [{ "control": "Pause", "keys": ["Space"] }] } });
    let mut player = in_the_lobby();
    player.game = Game::new(shipped(), serde_json::from_value(save).unwrap(), Launch::default());
    player.game.open(&Destination::Lobby);
    player.tap(&[Key::G, Enter]);
    player.skip(0);
    player.tap(&[Key::Space]);
    assert_eq!((player.screen(), boards(&player).map(|board| board.rises)), ("play", [1, 0]));
}
