//! The settings.

use egui::{Align, vec2};
use rorocube_schemas::model::{Control, Defaults, Millis, Percent, Word};

use super::{
    Go, Screen,
    bindings::Bindings,
    named,
    rows::{arrows_ui, row_ui},
};
use crate::{Whereabouts, paint::Lettering, scene::Scene};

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
    let along = |from: u32, step: isize, (least, most): (u32, u32)| {
        from.saturating_add_signed((steps * step) as i32).clamp(least, most)
    };
    let around =
        |from: usize, count: usize| (from as isize + steps).rem_euclid(count as isize) as usize;
    match row {
        Word::SettingsMusic => {
            settings.music =
                Some(Percent(along(settings.music.unwrap_or(game.defaults.music).0, 10, (0, 100))))
        }
        Word::SettingsEffects => {
            settings.effects = Some(Percent(along(
                settings.effects.unwrap_or(game.defaults.effects).0,
                10,
                (0, 100),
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
            settings.repeat_delay_ms = Some(Millis(along(delay.0, 25, Defaults::REPEAT_DELAY_MS)))
        }
        Word::SettingsRepeatEvery => {
            settings.repeat_every_ms = Some(Millis(along(every.0, 10, Defaults::REPEAT_EVERY_MS)))
        }
        Word::SettingsFullScreen => settings.full_screen ^= true,
        Word::SettingsSymbols => settings.symbols ^= true,
        Word::SettingsReducedMotion => settings.reduced_motion ^= true,
        _ => settings.muted ^= true,
    }
}
