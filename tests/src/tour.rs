//! A walk through every screen.

use egui::Key::{
    self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape,
};
use rorocube_game::{Destination, Device};
use rorocube_schemas::model::AttackKind;
use rorocube_sim::turn::{Motion, Snapshot};

use crate::{Player, archive::Shelf, shipped};

/// Visits each screen in the language at this position, and calls `look` with its name there.
pub fn tour(language: usize, pixels: [u32; 2], look: impl FnMut(&str, &Player)) {
    tour_with(Device::Keys, language, pixels, look);
}

/// The same, with each screen as it is for someone who uses this device.
pub fn tour_with(
    device: Device,
    language: usize,
    pixels: [u32; 2],
    mut look: impl FnMut(&str, &Player),
) {
    let mut player = Player::new(shipped(), pixels);
    player.game.set_archive(Box::new(Shelf::default()));
    let mut stop = |player: &mut Player, name, seconds| {
        player.game.set_device(device);
        player.wait(seconds);
        look(name, player);
    };
    let p = &mut player;
    stop(p, "language", 0.3);
    p.tap(&vec![Down; language]);
    p.tap(&[Enter]);
    stop(p, "welcome", 0.3);
    p.tap(&[Enter]);
    stop(p, "loading", 0.1);
    p.wait_for("title");
    stop(p, "title", 0.3);
    p.tap(&[Down, Enter]);
    stop(p, "more-games", 0.3);
    other_games(p, pixels[0] >= pixels[1], &mut stop);
    p.tap(&[Escape, Down, Down, Enter]);
    stop(p, "replays", 0.3);
    p.tap(&[Down, Down, Down, Enter]);
    stop(p, "replay-actions", 0.3);
    p.tap(&[Enter, Right, Right, Right]);
    stop(p, "replay", 0.3);
    p.tap(&[Escape, Escape, Escape, Down, Enter]);
    stop(p, "settings", 0.3);
    p.tap(&[Up, Enter]);
    stop(p, "controls", 0.3);
    p.tap(&[Escape, Escape, Down, Enter]);
    stop(p, "help", 0.3);
    p.tap(&[Enter, Right]);
    stop(p, "help-page", 3.5);
    p.tap(&[Escape, Escape, Down, Enter]);
    stop(p, "about", 0.3);
    p.tap(&[Escape, Down, Down, Enter]);
    stop(p, "start", 0.3);

    p.tap(&[Enter, Enter, Enter, Enter, Enter, Enter, Right]);
    p.wait(1.3);
    stop(p, "practice", 0.3);
    p.tap(&[Escape]);
    stop(p, "lesson", 3.0);
    p.tap(&[Left]);
    stop(p, "log", 0.1);
    p.tap(&[Escape]);
    p.tap(&[Escape]);
    stop(p, "stage-number", 0.6);
    stop(p, "ready", 1.2);
    p.game.set_autopilot(Some("good".into()));
    until(p, |board| board.combo > 1 && board.shake.is_none());
    stop(p, "mission", 0.3);
    p.tap(&[Escape]);
    stop(p, "pause", 0.3);
    p.tap(&[Down, Down, Enter]);
    stop(p, "leave", 0.3);
    p.tap(&[Enter, Escape]);
    stop(p, "count", 0.2);
    p.play_out("good");
    stop(p, "cleared", 1.3);
    p.wait_for("results");
    stop(p, "results", 0.5);
    p.tap(&[Up, Enter]);
    stop(p, "stage-select", 0.3);

    p.tap(&[Escape, Down, Enter, Right, Right]);
    stop(p, "cast-alone", 0.3);
    p.tap(&[Enter, Enter]);
    stop(p, "levels", 0.3);
    p.tap(&[Up, Up, Right, Down, Down, Enter]);
    p.play_out("foreman");
    stop(p, "topped-out", 1.3);
    p.wait_for("results");
    stop(p, "results-endless", 0.3);
    p.tap(&[Enter, Key::M, Key::E, Key::I]);
    stop(p, "name", 0.3);
    p.tap(&[Enter]);
    stop(p, "leaderboard", 0.3);

    p.tap(&[Enter, Down, Enter, Right, Enter]);
    stop(p, "cast-duel", 0.4);
    p.tap(&[Enter]);
    stop(p, "story", 3.0);
    p.tap(&[Escape]);
    stop(p, "map", 0.3);
    p.tap(&[Enter]);
    stop(p, "challenge", 3.0);
    // At its original speed this rival wins, so the tour comes by a lost duel's screens.
    p.game.set_difficulty("original".into());
    p.game.open_stage(&"versus-5".into(), false);
    p.game.set_autopilot(Some("boy".into()));
    until(p, |board| {
        board.suffers(AttackKind::BigFrame)
            && board.cubes.iter().any(|cube| cube.motion == Motion::Shaking)
    });
    stop(p, "duel", 0.2);
    p.play_out("foreman");
    p.wait_for("script");
    p.tap(&[Escape]);
    p.wait_for("results");
    stop(p, "results-lost", 0.3);
    p.game.set_difficulty("normal".into());

    p.game.open(&Destination::Script("ending".into(), 0));
    p.tap(&[Escape]);
    stop(p, "wish", 0.5);
    p.tap(&[Enter, Escape]);
    stop(p, "ending", 3.0);
    p.tap(&[Enter]);
    puzzles_and_a_match(p, &mut stop);
    setbacks_and_free_play(p, &mut stop);
}

/// From the "More games" menu, through each game, and back.
fn other_games(
    p: &mut Player,
    has_menu_bar: bool,
    stop: &mut impl FnMut(&mut Player, &'static str, f32),
) {
    let watch = |p: &mut Player, ticks| {
        p.game.set_autopilot(Some("good".into()));
        p.skip(ticks);
        p.game.set_autopilot(None);
    };
    p.tap(&[Enter]);
    stop(p, "fruit-start", 0.3);
    p.tap(if has_menu_bar { &[Key::H] } else { &[Up, Up, Enter] });
    stop(p, "fruit-help", 0.1);
    p.tap(if has_menu_bar { &[Escape, Key::K] } else { &[Escape, Up, Enter] });
    stop(p, "fruit-keys", 0.1);
    p.tap(if has_menu_bar { &[Escape, Key::A] } else { &[Escape, Up, Enter] });
    p.tap(&[Enter, Down, Enter, Down, Enter]);
    stop(p, "fruit-aids", 0.1);
    p.tap(if has_menu_bar { &[Escape, Key::B, Right] } else { &[Escape, Up, Enter, Right] });
    stop(p, "fruit-scenes", 1.0);
    p.tap(&[Enter]);
    watch(p, 2400);
    stop(p, "fruit", 0.1);
    p.tap(&[Key::O]);
    stop(p, "fruit-menu", 0.1);
    p.tap(if has_menu_bar { &[Escape, Escape] } else { &[Escape] });
    stop(p, "fruit-pause", 0.1);
    p.play_out("casual");
    p.wait_for("results");
    stop(p, "fruit-over", 0.1);
    p.tap(&[Escape, Right, Enter]);
    watch(p, 4000);
    stop(p, "classic", 0.3);
    p.tap(&[Escape, Up, Enter]);
    stop(p, "classic-leave", 0.1);
    p.tap(&[Up, Enter, Right, Enter]);
    watch(p, 3000);
    stop(p, "pocket", 0.3);
    p.tap(&[Escape, Up, Enter, Up, Enter, Right, Enter]);
    stop(p, "swap-start", 0.3);
    p.tap(&[Enter, Left, Enter]);
    stop(p, "swap", 0.1);
    p.play_out("good");
    p.wait_for("results");
    stop(p, "swap-won", 0.5);
    p.tap(&[Escape]);
}

/// From the title, with the cursor on Start.
fn puzzles_and_a_match(p: &mut Player, stop: &mut impl FnMut(&mut Player, &'static str, f32)) {
    p.tap(&[Enter, Up, Up, Up, Enter, Enter]);
    p.play_out("expert");
    p.wait_for("results");
    stop(p, "puzzle-won", 0.5);
    p.tap(&[Up, Enter]);
    stop(p, "puzzles", 0.3);
    p.game.open(&Destination::Stage("puzzle-29".into()));
    p.tap(&[Key::H]);
    stop(p, "puzzle-hint", 0.3);
    p.game.open(&Destination::Lobby);
    p.tap(&[Key::S, Key::D, Right, Enter]);
    stop(p, "lobby", 0.3);
    p.tap(&[Key::G]);
    for round in ["round-1", "round-2"] {
        p.wait_for("play");
        p.play_out("expert");
        stop(p, round, 1.3);
        p.wait(1.5);
    }
    stop(p, "champion", 0.3);
    p.game.open(&Destination::Title);
    stop(p, "showcase", 30.0);
}

fn setbacks_and_free_play(p: &mut Player, stop: &mut impl FnMut(&mut Player, &'static str, f32)) {
    for _ in 0..2 {
        p.game.open(&Destination::Stage("mission-3-1".into()));
        p.skip(4000);
        p.wait_for("results");
    }
    stop(p, "results-time-up", 0.3);
    p.game.open(&Destination::Leaving("survival".into()));
    stop(p, "suspend", 0.3);
    p.game.open(&Destination::FreePlay);
    stop(p, "free-play", 0.3);
    p.tap(&[Enter]);
    stop(p, "free-duel", 0.3);
    p.tap(&[Escape, Down, Enter, Up, Up, Enter, Up, Enter]);
    stop(p, "practice-choices", 0.3);
    p.tap(&[Down, Down, Down, Enter]);
    p.skip(1210);
    stop(p, "incoming", 0.1);
    p.skip(1260);
    stop(p, "reversed", 0.1);
}

/// Plays until the board is so, or for a minute.
fn until(player: &mut Player, wanted: impl Fn(&Snapshot) -> bool) {
    for _ in 0..360 {
        player.skip(10);
        if wanted(&player.board()) {
            return;
        }
    }
}
