//! The faults that other games have shipped, in keys, gamepads, displays and pauses.

use egui::{Event, Key, Modifiers, pos2};
use gilrs::{Axis, Button};
use rorocube_desktop::Pad;
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::model::Cell;
use rorocube_testing::{Player, changed, shipped, with_files};

const TICK: f32 = 1.0 / 60.0;

/// The frame starts at (2, 2).
fn playing() -> Player {
    Player::playing(shipped(), "mission-1-1")
}

fn corner(player: &Player) -> Cell {
    player.board().frame.corner
}

#[test]
fn being_called_away_pauses_and_lets_go_of_keys() {
    let mut player = playing();
    player.frame(TICK, vec![Player::key(Key::ArrowUp, true)]);
    player.game.interrupt();
    assert_eq!(player.screen(), "pause");
    player.tap(&[Key::Escape]);
    player.wait(1.0);
    assert_eq!(corner(&player), Cell(2, 3));
}

#[test]
fn a_held_direction_repeats_again_after_another_is_tapped() {
    let mut player = playing();
    player.frame(TICK, vec![Player::key(Key::ArrowLeft, true)]);
    player.wait(0.15);
    assert_eq!(corner(&player), Cell(1, 2), "no repeat before the delay of 200 ms");
    player.wait(0.5);
    player.tap(&[Key::ArrowRight]);
    assert_eq!(corner(&player), Cell(1, 2));
    player.wait(0.3);
    assert_eq!(corner(&player), Cell(0, 2));
}

#[test]
fn presses_within_one_frame_each_count_once() {
    let mut player = playing();
    let tap = |key| [Player::key(key, true), Player::key(key, false)];
    player.frame(TICK, [tap(Key::Space), tap(Key::Num0), tap(Key::Num4)].concat());
    player.wait(0.5);
    assert_eq!((player.board().cubes.len(), corner(&player)), (7 * 6, Cell(1, 4)));
}

#[test]
fn keys_go_by_position_and_are_named_by_their_labels() {
    let mut player = playing();
    // Where a US keyboard has Z, an AZERTY one has W.
    let azerty = |pressed| Event::Key {
        key: Key::W,
        physical_key: Some(Key::Z),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    player.frame(TICK, vec![azerty(true), azerty(false)]);
    assert_eq!(player.board().turn.map(|turn| turn.clockwise), Some(false));

    player.game.open(&rorocube_game::Destination::Moment("practice-turn".into(), 0, 2));
    player.wait(0.05);
    let words =
        player.words().into_iter().find(|words| words.contains("anticlockwise with")).unwrap();
    let has = |label| words.split(|c: char| !c.is_alphabetic()).any(|word| word == label);
    assert!(has("W") && !has("Z"), "{words}");
}

#[test]
fn a_rebound_key_swaps_with_the_control_that_had_it() {
    let mut player = playing();
    player.tap(&[Key::Escape]);
    player.choose_each(&["Help", "Controls", "Move left ←"]);
    player.tap(&[Key::Space, Key::Escape, Key::Escape, Key::Escape]);
    player.skip(1);
    player.tap(&[Key::Space, Key::ArrowLeft]);
    assert_eq!((corner(&player), player.board().rises), (Cell(1, 3), 1));
}

#[test]
fn no_input_method_is_asked_for_during_play() {
    assert!(playing().frame(TICK, Vec::new()).ime.is_none());
}

#[test]
fn a_brushed_stick_leaves_the_d_pad_repeating_and_unplugging_pauses() {
    let (mut player, mut pad) = (playing(), Pad::new(0));
    pad.button(Button::DPadUp, true, &mut player.game);
    for lean in [0.3, 0.9, 0.0, -0.4, 0.0] {
        pad.axis(Axis::LeftStickY, lean, &mut player.game);
        player.wait(0.3);
    }
    assert_eq!(corner(&player), Cell(2, 11));
    pad.unplugged(&mut player.game);
    assert_eq!(player.screen(), "pause");
    Pad::new(0).button(Button::South, true, &mut player.game);
    player.wait(0.05);
    assert_eq!(player.screen(), "play");
}

#[test]
fn the_game_runs_at_one_speed_on_any_display_and_does_not_catch_up() {
    for hertz in [30, 60, 144] {
        let mut player = playing();
        (0..hertz).for_each(|_| drop(player.frame(1.0 / hertz as f32, Vec::new())));
        assert_eq!(player.board().played.0, 60, "{hertz} Hz");
        player.frame(2.0, Vec::new());
        assert_eq!(player.board().played.0, 66, "a stall counts as a tenth of a second");
    }
}

#[test]
fn clicks_land_in_an_odd_window_on_a_dense_display() {
    let mut player = playing();
    // 900 x 501 points: the canvas is 501/600 of its size, and 116 points across.
    player.camera = HeadlessRenderer::new([1800, 1002], 2.0);
    player.wait(0.1);
    let point = |x: f32, y: f32| pos2(116.0 + x * 501.0 / 600.0, y * 501.0 / 600.0);
    player.click(point(546.0, 558.0));
    assert_eq!(player.screen(), "play", "just left of the Pause button");
    player.click(point(566.0, 558.0));
    assert_eq!(player.screen(), "pause");
    let picture = player.camera.picture();
    assert!(
        [(0, 0), (1799, 1001)].iter().all(|&(x, y)| picture.get_pixel(x, y).0[..3] != [0, 0, 0]),
        "the background fills the window"
    );
}

#[test]
fn nothing_moves_in_a_pause_and_a_clear_is_not_skipped() {
    let path = "stages/missions/mission-1-1.ron";
    let stage = changed(path, "clock_s: 60,", r#"clock_s: 60, board: ["R R R R . ."],"#);
    let mut player =
        Player::playing(with_files(&[(path, stage.as_bytes())]).content.unwrap(), "mission-1-1");
    player.skip(170);
    player.tap(&[Key::Escape]);
    player.tap(&[Key::ArrowLeft, Key::Z, Key::ArrowRight, Key::ArrowRight]);
    player.wait(4.0);
    player.tap(&[Key::Escape]);
    let board = player.board();
    assert_eq!((board.played.0, board.frame.corner, board.tally.score), (171, Cell(2, 2), 0));
    player.game.take_sounds();
    // The count takes a second and a half.
    player.wait(1.5 + 0.3);
    assert_eq!(player.board().tally.score, 80);
    assert!(player.game.take_sounds().contains(&"clear".into()));
}
