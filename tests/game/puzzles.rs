//! A puzzle's undo, hint and mark.

use egui::Key::{self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right};
use rorocube_schemas::model::Cell;
use rorocube_sim::{Loss, Outcome};
use rorocube_testing::{Player, changed, shipped, with_files};
use serde_json::json;

/// `. R . R R R`, in three turns at most, with the frame brought to (1, 0).
fn first_puzzle() -> Player {
    let mut player = Player::new(shipped(), [800, 600]);
    player.game.open_stage(&"puzzle-1".into(), false);
    player.skip(0);
    player.tap(&[Left]);
    player
}

fn turn(player: &mut Player, keys: &[Key]) {
    player.tap(keys);
    player.wait(1.5);
}

fn columns(player: &Player) -> Vec<u8> {
    player.board().cubes.iter().map(|cube| cube.cell.0).collect()
}

#[test]
fn turns_are_taken_back_even_when_they_have_run_out() {
    let mut player = first_puzzle();
    // To the wall, and twice round where it lands.
    turn(&mut player, &[Left, Key::X]);
    assert_eq!(columns(&player), [0, 3, 4, 5]);
    turn(&mut player, &[Key::X]);
    turn(&mut player, &[Key::X]);
    player.wait(4.0);
    assert_eq!(
        (player.screen(), player.game.play().unwrap().outcome()),
        ("play", Some(Outcome::Lost(Loss::OutOfTurns)))
    );
    for left in [2, 1, 0, 0] {
        player.tap(&[Key::U]);
        assert_eq!(player.board().turns_taken.len(), left);
    }
    assert_eq!((columns(&player), player.board().frame.corner), (vec![1, 3, 4, 5], Cell(0, 0)));
    turn(&mut player, &[Right, Key::Z]);
    player.wait_for("results");
    assert_eq!(json!(player.game.save())["fewest_turns"], json!({ "puzzle-1": 1 }));
}

#[test]
fn a_win_over_par_opens_the_next_puzzle_and_a_better_one_is_kept() {
    let mut player = first_puzzle();
    turn(&mut player, &[Key::X]);
    turn(&mut player, &[Key::Z]);
    player.wait_for("results");
    let save = json!(player.game.save());
    assert_eq!(
        (&save["won"], &save["fewest_turns"]["puzzle-1"]),
        (&json!(["puzzle-1"]), &json!(2))
    );
    player.tap(&[Down, Key::Enter]);
    player.play_out("good");
    assert_eq!(json!(player.game.save())["fewest_turns"]["puzzle-1"], 1);
}

#[test]
fn the_hint_marks_the_next_turn_from_wherever_the_player_has_got_to() {
    // Each cell is 37 px in this window. This is the middle of the top edge of a frame at (x, 0).
    let is_marked = |player: &Player, x: u32| {
        let picture = player.camera.picture();
        (0..40)
            .flat_map(|dx| (0..16).map(move |dy| (306 + dx + x * 37, 344 + dy)))
            .any(|(x, y)| matches!(picture.get_pixel(x, y).0, [170..=255, 130..230, 0..110, _]))
    };
    let mut player = first_puzzle();
    turn(&mut player, &[Left, Key::X, Right, Right, Right]);
    assert!(!is_marked(&player, 0));
    turn(&mut player, &[Key::H]);
    assert!(is_marked(&player, 0) && !is_marked(&player, 2), "the stray red must come back first");
    turn(&mut player, &[Left, Left, Left, Key::Z]);
    assert!(!is_marked(&player, 0), "a turn takes the hint away");
}

#[test]
fn its_turns_outlast_new_timings_and_a_higher_limit_frees_a_lost_one() {
    const RULES: &str = "rules/rorocube-puzzle.ron";
    const STAGE: &str = "stages/puzzles/puzzle-1.ron";
    let mut player = first_puzzle();
    [&[Left, Key::X][..], &[Key::X], &[Key::X]]
        .into_iter()
        .for_each(|keys| turn(&mut player, keys));
    let (slow, longer) = (
        changed(RULES, "turn_ms: 220", "turn_ms: 5000"),
        changed(STAGE, "turn_limit: 3", "turn_limit: 4"),
    );
    player.game.set_content(
        &with_files(&[(RULES, slow.as_bytes()), (STAGE, longer.as_bytes())]).content.unwrap(),
    );
    assert_eq!(
        (player.board().turns_taken.len(), player.game.play().unwrap().outcome()),
        (3, None)
    );
    player.tap(&[Key::U]);
    assert_eq!(player.board().turns_taken.len(), 2);
}
