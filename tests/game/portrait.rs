//! The tall form of every screen.

use egui::{Rect, epaint::MarginF32, pos2};
use rorocube_game::{Destination, Device};
use rorocube_testing::{Player, shipped, tour_with};

const PHONE: [u32; 2] = [390, 844];

#[test]
fn on_a_phone_everything_that_is_tapped_is_44_pixels_each_way() {
    let mut small = Vec::new();
    tour_with(Device::Touch, 0, PHONE, |screen, player| {
        let targets = player.game.targets().iter().filter(|it| it.area.size().min_elem() < 44.0);
        small.extend(targets.map(|it| format!("{screen}: {} is {}", it.name, it.area.size())));
    });
    assert_eq!(small, [""; 0]);
}

#[test]
fn the_board_is_large_and_nothing_to_tap_is_under_a_notch() {
    let mut player = Player::new(shipped(), PHONE);
    player.game.set_device(Device::Touch);
    player.game.set_insets(MarginF32 { top: 47.0, bottom: 34.0, left: 0.0, right: 0.0 });
    let clear = Rect::from_min_max(pos2(0.0, 47.0), pos2(390.0, 810.0));
    for (stage, least) in [("mission-1-1", 44.0), ("puzzle-1", 44.0), ("versus-1", 40.0)] {
        player.game.open(&Destination::Stage(stage.into()));
        player.wait(0.1);
        assert!(player.target("Board").width() / 6.0 >= least, "{stage}");
    }
    for (name, place) in Destination::tour(&shipped()) {
        player.game.open(&place);
        player.wait(0.1);
        let mut buttons = player.game.targets().iter().filter(|it| !it.area.contains_rect(clear));
        assert!(buttons.all(|it| clear.contains_rect(it.area)), "{name}");
    }
}

#[test]
fn a_new_player_s_cursor_starts_on_the_system_s_language() {
    for (wanted, language) in [
        (&["zh_TW.UTF-8"][..], "zh-Hant"),
        (&["fr-FR", "zh-SG", "en"], "zh-Hans"),
        (&["zh-Hans-HK"], "zh-Hans"),
        (&["fr"], "en"),
    ] {
        let mut player = Player::new(shipped(), [200, 150]);
        player.game.suggest_language(&Vec::from_iter(wanted.iter().map(|tag| (*tag).to_owned())));
        player.tap(&[egui::Key::Enter]);
        assert_eq!(player.game.language().0, language);
    }
}
