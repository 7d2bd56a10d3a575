//! The settings.

use egui::Align;
use rorocube_schemas::model::{Control, Defaults, Millis, Percent, Word};

use super::{
    Go, Question, Screen,
    bindings::Bindings,
    chooser::{difficulty_name, step_difficulty},
    named,
    rows::{around, row_ui, value_ui},
};
use crate::{ScreenInfo, context::FrameContext};

const ROWS: [Word; 13] = [
    Word::Sound,
    Word::SettingsMusic,
    Word::SettingsEffects,
    Word::SettingsLanguage,
    Word::Difficulty,
    Word::SettingsPace,
    Word::SettingsFullScreen,
    Word::SettingsSymbols,
    Word::SettingsReducedMotion,
    Word::SettingsRepeatDelay,
    Word::SettingsRepeatEvery,
    Word::SaveFiles,
    Word::Controls,
];

#[derive(Default)]
pub(crate) struct SettingsScreen {
    cursor: usize,
}

impl Screen for SettingsScreen {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, inside) = (context.theme, context.sheet(context.word(Word::Settings)));
        let game = &context.content.game;
        let mut rows = ROWS.to_vec();
        rows.retain(|row| match row {
            Word::SettingsLanguage => game.languages.len() > 1,
            Word::SettingsPace => game.paces.len() > 1,
            Word::Difficulty => game.listed_difficulties().len() > 1,
            Word::SaveFiles => context.files.is_some(),
            _ => true,
        });
        context.step_cursor(
            &mut self.cursor,
            context.steps(Control::Up, Control::Down),
            rows.len(),
        );
        for (index, (area, row)) in
            context.rows(inside, rows.len(), Align::Center).zip(rows).enumerate()
        {
            let (room, clicked) =
                row_ui(context, area, context.word(row), (index, &mut self.cursor));
            let chosen = clicked || index == self.cursor && context.confirmed();
            if matches!(row, Word::Controls | Word::SaveFiles) {
                context.canvas.sprite(
                    &theme.pictures.pointer,
                    room.shrink(room.height() / 6.0),
                    context.canvas.look().at(0.0),
                );
                if chosen {
                    context.play(&theme.sounds.menu_ok);
                    return Some(match row {
                        Word::Controls => Go::into(Bindings::default()),
                        _ => Go::into(Question::Files.into_screen()),
                    });
                }
                continue;
            }
            let value = value(context, row);
            let steps = value_ui(
                context,
                room,
                (context.word(row), &value),
                (index == self.cursor, clicked),
            );
            if steps != 0 {
                change(context, row, steps);
                context.play(&theme.sounds.menu_ok);
            }
        }
        context.leaves().then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("settings")
    }
}

fn value(context: &FrameContext, row: Word) -> String {
    let (settings, game) = (&context.save.settings, &context.content.game);
    let (delay, every) = settings.repeat(&game.defaults);
    let time =
        |time: Millis| context.filled(Word::SettingsMilliseconds, &[("n", &time.0.to_string())]);
    match row {
        Word::SettingsMusic => format!("{}%", settings.music.unwrap_or(game.defaults.music).0),
        Word::SettingsEffects => {
            format!("{}%", settings.effects.unwrap_or(game.defaults.effects).0)
        }
        Word::SettingsLanguage => game
            .language(&context.language)
            .map(|language| language.name.clone())
            .unwrap_or_default(),
        Word::SettingsPace => {
            context.line(&game.paces[context.save.mode(context.content).pace].name).to_owned()
        }
        Word::Difficulty => {
            difficulty_name(context, &context.save.mode(context.content).difficulty).to_owned()
        }
        Word::SettingsRepeatDelay => time(delay),
        Word::SettingsRepeatEvery => time(every),
        Word::SettingsFullScreen => context.on_off(settings.full_screen).to_owned(),
        Word::SettingsSymbols => context.on_off(settings.symbols).to_owned(),
        Word::SettingsReducedMotion => context.on_off(settings.reduced_motion).to_owned(),
        _ => context.on_off(!settings.muted).to_owned(),
    }
}

fn change(context: &mut FrameContext, row: Word, steps: isize) {
    let (game, pace) = (&context.content.game, context.save.mode(context.content).pace);
    let style = &context.theme.screens.settings;
    let settings = context.save.settings_mut();
    let (delay, every) = settings.repeat(&game.defaults);
    let along = |from: u32, step: u32, (least, most): (u32, u32)| {
        from.saturating_add_signed((steps * step as isize) as i32).clamp(least, most)
    };
    match row {
        Word::SettingsMusic => {
            settings.music = Some(Percent(along(
                settings.music.unwrap_or(game.defaults.music).0,
                style.volume_step.0,
                (0, 100),
            )))
        }
        Word::SettingsEffects => {
            settings.effects = Some(Percent(along(
                settings.effects.unwrap_or(game.defaults.effects).0,
                style.volume_step.0,
                (0, 100),
            )))
        }
        Word::SettingsLanguage => {
            let current = game
                .languages
                .iter()
                .position(|language| language.code.0 == context.language.0)
                .unwrap_or(0);
            settings.language = Some(
                game.languages[around(current, steps, game.languages.len())].code.0.as_str().into(),
            );
        }
        Word::SettingsPace => {
            settings.pace = Some(game.paces[around(pace, steps, game.paces.len())].id.0.clone())
        }
        Word::SettingsRepeatDelay => {
            settings.repeat_delay_ms = Some(Millis(along(
                delay.0,
                style.repeat_delay_step_ms.0,
                Defaults::REPEAT_DELAY_MS,
            )))
        }
        Word::SettingsRepeatEvery => {
            settings.repeat_every_ms = Some(Millis(along(
                every.0,
                style.repeat_every_step_ms.0,
                Defaults::REPEAT_EVERY_MS,
            )))
        }
        Word::Difficulty => step_difficulty(context, steps),
        Word::SettingsFullScreen => settings.full_screen ^= true,
        Word::SettingsSymbols => settings.symbols ^= true,
        Word::SettingsReducedMotion => settings.reduced_motion ^= true,
        _ => settings.muted ^= true,
    }
}
