//! Playing by touch and by mouse.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchPhase, vec2};
use rorocube_game::{Destination, Device};
use rorocube_schemas::model::{Cell, Color, Input};
use rorocube_testing::{Player, changed, shipped, with_files};

const STAGE: &str = "stages/missions/mission-1-1.ron";

fn on_a_phone(stage: &str) -> Player {
    let board = r#"clock_s: 600, frame: (0, 0), board: ["Y G B Y R B", "G B Y G R Y"],"#;
    let text = changed(STAGE, "clock_s: 60,", board);
    let mut player =
        Player::new(with_files(&[(STAGE, text.as_bytes())]).content.unwrap(), [390, 844]);
    player.game.set_device(Device::Touch);
    player.game.open(&Destination::Stage(stage.into()));
    player.wait(0.1);
    player
}

/// The middle of the frame whose bottom-left cell this is. The board is 6 cells wide, over a waiting row.
fn joint(player: &Player, x: u8, y: u8) -> Pos2 {
    let board = player.target("Board");
    board.left_bottom() + vec2(f32::from(x) + 1.0, -f32::from(y) - 2.0) * board.width() / 6.0
}

/// The first board's recorded presses, each with its tick.
fn presses(player: &Player) -> Vec<(u32, Input)> {
    player.game.play().unwrap().record("stage", None).presses().unwrap().remove(0)
}

fn inputs(player: &Player) -> Vec<Input> {
    presses(player).into_iter().map(|(_, input)| input).collect()
}

#[test]
fn one_gesture_takes_the_frame_there_at_a_key_s_pace_and_turns_it_either_way() {
    use Input::*;
    for (swipe, turn) in [
        (vec2(0.0, 0.0), &[Cw][..]),
        (vec2(40.0, 15.0), &[Cw]),
        (vec2(-40.0, 15.0), &[Ccw]),
        (vec2(5.0, -60.0), &[]),
    ] {
        let mut player = on_a_phone("mission-1-1");
        let place = joint(&player, 4, 0);
        player.touch(&[place, place + swipe]);
        player.wait(0.5);
        assert_eq!(inputs(&player), [&[Right; 4], turn].concat(), "{swipe}");
        // Keys repeat every 60 ms, which is 4 ticks once it is rounded up.
        let ticks: Vec<_> = presses(&player)[..4].iter().map(|(tick, _)| *tick).collect();
        assert!(ticks.windows(2).all(|pair| pair[1] - pair[0] == 4), "{ticks:?}");
    }
}

#[test]
fn quick_gestures_each_turn_their_own_place() {
    let mut player = on_a_phone("mission-1-1");
    for x in [0, 2, 4] {
        player.touch(&[joint(&player, x, 0)]);
    }
    player.wait(1.0);
    use Input::*;
    assert_eq!(inputs(&player), [Cw, Right, Right, Cw, Right, Right, Cw]);
    assert_eq!(player.board().turn.unwrap().frame.corner.0, 4, "the third waited for the others");
}

#[test]
fn a_thumb_builds_while_another_finger_is_on_the_board() {
    let mut player = on_a_phone("mission-1-1");
    let (place, build) = (joint(&player, 0, 0), player.target("Build a row").center());
    assert!(build.y > 700.0);
    player.frame(0.02, vec![Player::finger(1, TouchPhase::Start, place)]);
    player.frame(
        0.02,
        [TouchPhase::Start, TouchPhase::End].map(|phase| Player::finger(2, phase, build)).into(),
    );
    player.wait(0.2);
    player.frame(0.02, vec![Player::finger(1, TouchPhase::End, place)]);
    player.wait(0.2);
    // The place has risen with its cubes, and so has the frame.
    assert_eq!(
        (inputs(&player), player.board().frame.corner),
        (vec![Input::Build, Input::Cw], Cell(0, 1))
    );
}

#[test]
fn a_reversing_attack_mirrors_the_pointer_too() {
    let mut player = on_a_phone("mission-1-1");
    let table = shipped().attack_tables["standard"].clone();
    let reverse = table
        .rows
        .values()
        .find(|row| row.effect == rorocube_schemas::model::AttackKind::Reverse)
        .unwrap();
    player.game.fire(reverse.color.unwrap_or(Color::Red), reverse.min_cells);
    while !player.board().suffers(reverse.effect) {
        player.skip(10);
    }
    player.touch(&[joint(&player, 1, 0)]);
    player.wait(0.3);
    let turn = player.board().turn.unwrap();
    assert_eq!((turn.frame.corner.0, turn.clockwise), (3, false));
}

#[test]
fn the_mouse_leads_the_frame_only_once_it_has_been_clicked() {
    let mut player = on_a_phone("mission-1-1");
    player.tap(&[Key::ArrowUp]);
    let [near, far] = [1, 3].map(|x| joint(&player, x, 1));
    player.frame(0.02, vec![Event::PointerMoved(far)]);
    player.wait(0.3);
    let right = |pressed| Event::PointerButton {
        pos: near,
        button: PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    player.frame(0.02, vec![right(true), right(false)]);
    player.frame(0.02, vec![Event::PointerMoved(far)]);
    player.wait(0.4);
    use Input::*;
    assert_eq!(inputs(&player), [Up, Right, Ccw, Right, Right]);
}

#[test]
fn a_falling_piece_is_dragged_tapped_and_flicked() {
    let mut player = on_a_phone("fruit-fall");
    let board = player.target("Board");
    let (start, cell) = (board.center(), board.width() / 10.0);
    for path in [&[vec2(-1.2, 0.3), vec2(-2.5, 0.8)][..], &[], &[vec2(0.3, 3.0)]] {
        player.touch(&Vec::from_iter(
            [start].into_iter().chain(path.iter().map(|by| start + *by * cell)),
        ));
        player.wait(0.3);
    }
    use Input::*;
    // A flick is a drag until the finger lifts, so it has stepped down once by then.
    assert_eq!(inputs(&player), [Left, Left, Up, Down, Build]);
}

#[test]
fn the_pocket_toy_s_drawn_buttons_work_and_repeat() {
    let mut player = on_a_phone("pocket-fall");
    player.touch(&[player.target("Turn").center()]);
    let left = player.target("Move left").center();
    player.frame(0.02, vec![Player::finger(1, TouchPhase::Start, left)]);
    // The first repeat comes after 200 ms, and the next 60 ms later.
    player.wait(0.2);
    player.frame(0.01, Vec::new());
    player.frame(0.02, vec![Player::finger(1, TouchPhase::End, left)]);
    player.wait(0.3);
    assert_eq!(inputs(&player), [Input::Up, Input::Left, Input::Left]);
}

#[test]
fn lessons_name_the_controls_that_are_in_use() {
    let mut player = Player::new(shipped(), [390, 844]);
    for (device, words) in [
        (Device::Keys, "anticlockwise with Z"),
        (Device::Mouse, "a right click"),
        (Device::Touch, "a swipe left"),
    ] {
        player.game.set_device(device);
        let pages = (0..4).flat_map(|prompt| {
            player.game.open(&Destination::Moment("practice-turn".into(), 0, prompt));
            player.frame(0.0, Vec::new());
            player.words()
        });
        let lesson: String = pages.collect();
        assert!(lesson.contains(words) && !lesson.contains('{'), "{lesson}");
    }
}

#[test]
fn two_thumbs_each_make_their_own_turn() {
    let mut player = on_a_phone("mission-1-1");
    let places = [0, 2].map(|x| joint(&player, x, 0));
    for phase in [TouchPhase::Start, TouchPhase::End] {
        player.frame(
            0.02,
            vec![Player::finger(1, phase, places[0]), Player::finger(2, phase, places[1])],
        );
    }
    player.wait(1.0);
    assert_eq!(inputs(&player).iter().filter(|input| **input == Input::Cw).count(), 2);
}

#[test]
fn a_hidden_page_keeps_the_score_of_the_game_in_play() {
    let mut player = on_a_phone("fruit-fall");
    player.game.set_autopilot(Some("good".into()));
    player.skip(2400);
    let kept = player.game.save_if_closed();
    assert_ne!(&kept, player.game.save());
    player.game.close();
    assert_eq!(&kept, player.game.save());
}

#[test]
fn a_page_that_is_reloaded_saves_the_game_in_play_for_later() {
    let mut player = on_a_phone("fruit-fall");
    player.game.set_in_browser();
    player.game.set_autopilot(Some("good".into()));
    player.skip(2400);
    let kept = player.game.save_if_closed();
    let stored = serde_json::json!(kept);
    assert_eq!(stored["suspended"].as_object().map(|games| games.len()), Some(1));
    let records = stored["records"].as_object().unwrap().values().next().unwrap();
    assert_eq!(records["best"]["fruit-fall"], player.game.play().unwrap().score());
    assert!(records["leaderboards"].get("fruit-fall").is_none(), "the game is not over");
    player.game.close();
    assert_eq!(&kept, player.game.save());
}

#[test]
fn the_controls_are_gestures_on_a_touch_screen() {
    let mut player = Player::new(shipped(), [390, 844]);
    for (device, is_touch) in [(Device::Touch, true), (Device::Keys, false)] {
        player.game.set_device(device);
        player.game.open(&Destination::Controls);
        player.frame(0.0, Vec::new());
        let words: String = player.words().into_iter().collect();
        assert_eq!(words.contains("a swipe left"), is_touch, "{words}");
        assert_eq!(words.contains("Space"), !is_touch, "{words}");
    }
}
