//! Entering a name for the leaderboard, by typing or from a grid of letters.

use egui::{Event, Key};
use rorocube_schemas::model::{Control, Word};

use super::{Go, Leaderboard, Screen, named, rows::backing_ui};
use crate::{
    ScreenInfo,
    context::FrameContext,
    controls::{MENU_KEYS, Switch},
    paint::{Lettering, rect},
    save::Entry,
};

const RUB_OUT: &str = "←";

pub(crate) struct NameEntry {
    entry: Entry,
    name: String,
    /// Whether the name is still the last player's, which the first letter replaces.
    is_offered: bool,
    /// It starts on the last key, which accepts the name.
    cursor: usize,
    then: Leaderboard,
}

impl NameEntry {
    pub(crate) fn new(entry: Entry, then: Leaderboard) -> Self {
        let name = entry.name.clone().unwrap_or_default();
        Self { entry, name, is_offered: true, cursor: usize::MAX, then }
    }

    fn press(&mut self, key: &str, longest: u8) {
        if std::mem::take(&mut self.is_offered) && key != RUB_OUT {
            self.name.clear();
        }
        match key {
            RUB_OUT => _ = self.name.pop(),
            _ if self.name.chars().count() < longest.into() => self.name.push_str(key),
            _ => {}
        }
    }
}

/// The keys of the grid that have been typed in this frame.
fn typed<'a>(context: &FrameContext, keys: &[&'a str]) -> Vec<&'a str> {
    let label = |event: &Event| match event {
        Event::Key { key: Key::Backspace, pressed: true, .. } => Some(RUB_OUT),
        Event::Key { key: Key::Minus, pressed: true, .. } => Some("-"),
        Event::Key { key, pressed: true, modifiers, .. }
            if !modifiers.command && !modifiers.alt =>
        {
            Some(key.symbol_or_name())
        }
        _ => None,
    };
    // The presses say whether the game has the keyboard, which it may share with an editor.
    let events =
        context.ui.input(|input| input.events.iter().filter_map(label).collect::<Vec<_>>());
    let events = events.into_iter().filter(|_| !context.presses.switches.is_empty());
    events.filter_map(|label| keys.iter().copied().find(|key| *key == label)).collect()
}

impl Screen for NameEntry {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, style) = (context.theme, &context.theme.screens.leaderboard);
        let inside = context.sheet(context.word(Word::NameHeading));
        let letters = context.word(Word::NameLetters).split_whitespace();
        let keys: Vec<_> = letters.chain([RUB_OUT, context.word(Word::NameDone)]).collect();
        let (done, typed) = (keys.len() - 1, typed(context, &keys[..keys.len() - 1]));
        // A letter that is also a control's key is only a letter here.
        let is_letter = |switch: &Switch| matches!(switch, Switch::Key(key) if MENU_KEYS.iter().all(|it| it.0 != *key));
        if context.presses.switches.iter().any(is_letter) {
            context.presses.controls.clear();
        }
        for key in typed.into_iter().chain(context.pressed(Control::Ccw).then_some(RUB_OUT)) {
            self.press(key, style.name_length);
            self.cursor = done;
            context.play(&theme.sounds.menu_move);
        }

        let (top, grid) = inside.split_top_bottom_at_y(inside.top() + theme.layout.row * 2.2);
        let (score, field) =
            top.shrink2(egui::vec2(0.0, theme.layout.gap)).split_top_bottom_at_fraction(0.35);
        let figure = format!("{} {}", context.word(Word::Score), self.entry.score);
        context.canvas.text(
            &figure,
            score.translate(egui::vec2(0.0, -theme.layout.gap)),
            Lettering::new(theme.text.body, theme.palette.faint),
        );
        backing_ui(context, field, false);
        let has_room = self.name.chars().count() < style.name_length.into();
        let shown = format!("{}{}", self.name, if has_room { "_" } else { "" });
        context.canvas.text(&shown, field, Lettering::new(theme.text.heading, theme.palette.ink));
        let grid = grid.with_min_y(grid.top() + theme.layout.gap);
        let chosen = context.grid(
            grid,
            &keys,
            style.letter_columns.into(),
            &mut self.cursor,
            |context, index, area, is_focused| {
                context.face(area, is_focused);
                context.canvas.text(
                    keys[index],
                    area.shrink(theme.layout.gap / 2.0),
                    Lettering::new(theme.text.body, theme.palette.ink),
                );
            },
        );
        let skips = context.side_button(rect(theme.layout.page.back), context.word(Word::Skip))
            || context.pressed(Control::Pause);
        match chosen {
            _ if skips => {}
            Some(key) if key == done => {
                context.save.sign(&self.entry, Some(self.name.clone()).filter(|it| !it.is_empty()))
            }
            _ => {
                self.press(keys[chosen?], style.name_length);
                return None;
            }
        }
        Some(Go::Instead(Box::new(self.then.clone())))
    }

    fn screen_info(&self) -> ScreenInfo {
        named("name-entry")
    }
}
