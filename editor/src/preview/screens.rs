//! The shapes of window that the preview can take.

use egui::{Rect, Ui, UiBuilder, Vec2, epaint::MarginF32, vec2};
use rorocube_game::{Device, Form, Game};

use crate::widgets::{Choice, picker_ui};

/// A device's screen, in CSS pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Screen {
    size: Vec2,
    /// What its notch and its bars cover.
    insets: MarginF32,
    device: Device,
}

const fn phone(width: f32, height: f32, [top, side, bottom]: [f32; 3]) -> Screen {
    Screen {
        size: vec2(width, height),
        insets: MarginF32 { left: side, right: side, top, bottom },
        device: Device::Touch,
    }
}

const SCREENS: [Screen; 5] = [
    phone(390.0, 844.0, [47.0, 0.0, 34.0]),
    phone(360.0, 640.0, [0.0; 3]),
    phone(844.0, 390.0, [0.0, 47.0, 21.0]),
    phone(820.0, 1180.0, [24.0, 0.0, 20.0]),
    Screen { size: vec2(1920.0, 1080.0), insets: MarginF32::ZERO, device: Device::Keys },
];

fn name(screen: Option<Screen>) -> String {
    screen
        .map_or(t!("screens.whole-panel"), |screen| format!("{}×{}", screen.size.x, screen.size.y))
}

pub(super) fn choice_ui(ui: &mut Ui, chosen: &mut Option<Screen>, game: &mut Game) {
    let all = || [None].into_iter().chain(SCREENS.map(Some));
    let choices = || all().map(|screen| Choice::plain(&name(screen))).collect();
    if let Some(picked) = picker_ui(ui, &t!("screens.size-screen"), name(*chosen), choices, None) {
        *chosen = all().find(|screen| name(*screen) == picked).flatten();
        game.set_device(chosen.map_or(Device::Keys, |screen| screen.device));
    }
}

/// Draws the game as large as a screen of that shape fits. With none it stays wide, however the panel is dragged.
pub(super) fn game_ui(ui: &mut Ui, screen: Option<Screen>, game: &mut Game, listening: bool) {
    let room = ui.available_rect_before_wrap();
    let scale = screen.map_or(1.0, |screen| (room.size() / screen.size).min_elem());
    game.set_form(screen.is_none().then_some(Form::Wide));
    game.set_insets(screen.map_or(MarginF32::ZERO, |screen| screen.insets * scale));
    let area =
        screen.map_or(room, |screen| Rect::from_center_size(room.center(), screen.size * scale));
    ui.scope_builder(UiBuilder::new().id_salt("game").max_rect(area), |ui| game.ui(ui, listening));
}
