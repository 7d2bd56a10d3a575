//! The settings.

use egui::{Align, Align2, Rect, Vec2, vec2};
use rorocube_schemas::model::{Control, Millis, Percent, Word};

use super::{Go, Screen, bindings::Bindings, named};
use crate::{
    Whereabouts,
    paint::{Lettering, color},
    scene::Scene,
};

const ROWS: [Word; 11] = [
    Word::Sound,
    Word::SettingsMusic,
    Word::SettingsEffects,
    Word::SettingsLanguage,
    Word::SettingsPace,
    Word::SettingsFullScreen,
    Word::SettingsSymbols,
    Word::SettingsReducedMotion,
    Word::SettingsRepeatDelay,
    Word::SettingsRepeatEvery,
    Word::Controls,
];

#[derive(Default)]
pub(crate) struct SettingsScreen {
    cursor: usize,
}

/// Draws a row of a list with its label, moves the cursor to it under the mouse, and gives the room for its value.
pub(super) fn row_ui(
    scene: &mut Scene,
    area: Rect,
    label: &str,
    (index, cursor): (usize, &mut usize),
) -> (Rect, bool) {
    let (theme, touch) = (scene.theme, scene.touch(area, label));
    if touch.pointed || touch.clicked {
        scene.move_cursor(cursor, index);
    }
    let fill = if index == *cursor {
        color(theme.palette.accent)
    } else {
        color(theme.palette.faint).gamma_multiply(0.1)
    };
    scene.canvas.fill(area, area.height() / 3.0, fill);
    let (left, right) =
        area.shrink2(vec2(theme.layout.gap * 2.0, 0.0)).split_left_right_at_fraction(0.5);
    let lettering =
        Lettering::new(theme.text.body * 0.9, theme.palette.ink).aligned(Align2::LEFT_CENTER);
    scene.canvas.text(label, left, lettering);
    (right, touch.clicked)
}

/// An arrow at each end of `area`. Gives -1 or 1 when one is clicked.
pub(super) fn arrows_ui(scene: &mut Scene, area: Rect, name: &str) -> isize {
    let ends = [(-1, Align2::LEFT_CENTER, "<"), (1, Align2::RIGHT_CENTER, ">")];
    let arrow = |(step, end, sign): (isize, Align2, &str)| {
        let area = end.align_size_within_rect(Vec2::splat(area.height()), area);
        let touch = scene.touch(area, &format!("{name} {sign}"));
        let look =
            scene.canvas.look().mirrored(step < 0).scaled(if touch.hovered { 1.0 } else { 0.8 });
        scene.canvas.sprite(&scene.theme.pictures.arrow, area, look);
        step * isize::from(touch.clicked)
    };
    ends.map(arrow).iter().sum()
}

impl Screen for SettingsScreen {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (theme, inside) = (scene.theme, scene.sheet(scene.word(Word::Settings)));
        scene.step_cursor(&mut self.cursor, scene.steps(Control::Up, Control::Down), ROWS.len());
        for (index, (area, row)) in
            scene.rows(inside, ROWS.len(), Align::Center).zip(ROWS).enumerate()
        {
            let (room, clicked) = row_ui(scene, area, scene.word(row), (index, &mut self.cursor));
            let chosen = clicked || index == self.cursor && scene.confirmed();
            if row == Word::Controls {
                scene.canvas.sprite(
                    &theme.pictures.pointer,
                    room.shrink(room.height() / 6.0),
                    scene.canvas.look().at(0.0),
                );
                if chosen {
                    scene.play(&theme.sounds.menu_ok);
                    return Some(Go::into(Bindings::default()));
                }
                continue;
            }
            let keyed =
                if index == self.cursor { scene.steps(Control::Left, Control::Right) } else { 0 };
            let steps = keyed + arrows_ui(scene, room, scene.word(row)) + isize::from(chosen);
            if steps != 0 {
                change(scene, row, steps);
                scene.play(&theme.sounds.menu_ok);
            }
            let lettering = Lettering::new(theme.text.body * 0.9, theme.palette.ink);
            scene.canvas.text(
                &value(scene, row),
                room.shrink2(vec2(room.height(), 0.0)),
                lettering,
            );
        }
        scene.leaves().then_some(Go::Back)
    }

    fn whereabouts(&self) -> Whereabouts {
        named("settings")
    }
}

fn value(scene: &Scene, row: Word) -> String {
    let (settings, game) = (&scene.save.settings, &scene.content.game);
    let (delay, every) = settings.repeat(&game.defaults);
    let time =
        |time: Millis| scene.word(Word::SettingsMilliseconds).replace("{n}", &time.0.to_string());
    match row {
        Word::SettingsMusic => format!("{}%", settings.music.unwrap_or(game.defaults.music).0),
        Word::SettingsEffects => {
            format!("{}%", settings.effects.unwrap_or(game.defaults.effects).0)
        }
        Word::SettingsLanguage => {
            game.language(&scene.language).map(|language| language.name.clone()).unwrap_or_default()
        }
        Word::SettingsPace => {
            scene.line(&game.paces[scene.save.pace(scene.content)].name).to_owned()
        }
        Word::SettingsRepeatDelay => time(delay),
        Word::SettingsRepeatEvery => time(every),
        Word::SettingsFullScreen => scene.on_off(settings.full_screen).to_owned(),
        Word::SettingsSymbols => scene.on_off(settings.symbols).to_owned(),
        Word::SettingsReducedMotion => scene.on_off(settings.reduced_motion).to_owned(),
        _ => scene.on_off(!settings.muted).to_owned(),
    }
}

fn change(scene: &mut Scene, row: Word, steps: isize) {
    let (game, pace) = (&scene.content.game, scene.save.pace(scene.content));
    let settings = &mut scene.save.settings;
    let (delay, every) = settings.repeat(&game.defaults);
    let along = |from: u32, step: isize, least: u32, most: u32| {
        from.saturating_add_signed((steps * step) as i32).clamp(least, most)
    };
    let around =
        |from: usize, count: usize| (from as isize + steps).rem_euclid(count as isize) as usize;
    match row {
        Word::SettingsMusic => {
            settings.music =
                Some(Percent(along(settings.music.unwrap_or(game.defaults.music).0, 10, 0, 100)))
        }
        Word::SettingsEffects => {
            settings.effects = Some(Percent(along(
                settings.effects.unwrap_or(game.defaults.effects).0,
                10,
                0,
                100,
            )))
        }
        Word::SettingsLanguage => {
            let current = game
                .languages
                .iter()
                .position(|language| language.code.0 == scene.language.0)
                .unwrap_or(0);
            settings.language =
                Some(game.languages[around(current, game.languages.len())].code.0.as_str().into());
        }
        Word::SettingsPace => {
            settings.pace = Some(game.paces[around(pace, game.paces.len())].id.0.clone())
        }
        Word::SettingsRepeatDelay => {
            settings.repeat_delay_ms = Some(Millis(along(delay.0, 25, 50, 1000)))
        }
        Word::SettingsRepeatEvery => {
            settings.repeat_every_ms = Some(Millis(along(every.0, 10, 20, 500)))
        }
        Word::SettingsFullScreen => settings.full_screen ^= true,
        Word::SettingsSymbols => settings.symbols ^= true,
        Word::SettingsReducedMotion => settings.reduced_motion ^= true,
        _ => settings.muted ^= true,
    }
}
