//! Games that count for nothing, and a later start in one that counts.

use egui::Key::{ArrowUp, Escape};
use rorocube_game::Destination;
use rorocube_schemas::model::AttackKind;
use rorocube_testing::{Player, shipped};

fn at(place: Destination) -> Player {
    let mut player = Player::at_the_title(shipped(), [400, 300]);
    player.game.open(&place);
    player
}

#[test]
fn any_rival_can_be_duelled_and_nothing_is_recorded() {
    let mut player = at(Destination::FreeDuel);
    let before = player.game.save().clone();
    player.choose("Rival <");
    player.choose("Start");
    assert_eq!(player.game.screen_info().stage, Some("versus-6".into()));
    player.play_out("foreman");
    player.wait_for("results");
    assert!(player.shows("You lose") && !player.shows("Continue"));
    player.tap(&[Escape]);
    assert_eq!((player.screen(), player.game.save()), ("free-duel", &before));
}

#[test]
fn the_chosen_attacks_come_in_turn() {
    let mut player = at(Destination::Practice);
    player.choose_each(&["Fence", "Reverse", "Time between <", "Time between <", "Start"]);
    // One comes every 10 s, and lands after a second's warning.
    let suffered = [660 - 10, 20, 600, 600].map(|ticks| {
        player.skip(ticks);
        [AttackKind::Fence, AttackKind::Reverse].map(|kind| player.board().suffers(kind))
    });
    assert_eq!(suffered, [[false, false], [true, false], [false, true], [true, false]]);
}

#[test]
fn survival_starts_at_the_chosen_level_and_so_does_a_retry() {
    let mut player = at(Destination::Levels("survival".into()));
    player.choose_each(&["Starting level >", "Starting level >", "Start"]);
    player.skip(60);
    let start = |player: &Player| {
        (
            player.board().level,
            player.game.play().unwrap().setup().turn().unwrap().terms.speed_steps,
        )
    };
    assert_eq!(start(&player), (10, 9), "each level brings a speed step");
    player.tap(&[Escape]);
    player.choose_each(&["Retry", "Yes"]);
    player.skip(1);
    assert_eq!((start(&player), player.board().played.0), ((10, 9), 1));
}

#[test]
fn a_game_waits_for_a_count_after_a_pause() {
    let mut player = Player::playing(shipped(), "mission-1-1");
    player.skip(30);
    player.tap(&[Escape, Escape]);
    let before = (player.board().played, player.board().frame.corner);
    player.tap(&[ArrowUp]);
    // It counts 3, at half a second each.
    player.wait(1.4);
    assert_eq!((player.board().played, player.board().frame.corner), before);
    player.wait(0.3);
    assert!(player.board().played > before.0);
}
