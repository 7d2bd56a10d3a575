//! The controls: what each key and button does, and changing that.

use egui::{Align, Key};
use rorocube_schemas::model::{Control, Input, Word};

use super::{
    Go, Screen, named,
    rows::{roomy_row_ui, row_ui},
};
use crate::{
    ScreenInfo, context::FrameContext, controls::Switch, keysets::Keyset, paint::Lettering,
    widgets::columns,
};

#[derive(Default)]
pub(crate) struct Bindings {
    /// Which of two players' bindings are shown. `None` shows the main bindings.
    player: Option<usize>,
    cursor: usize,
    /// The control that waits for its new key.
    listening: Option<Control>,
}

impl Bindings {
    pub fn of_player(side: usize) -> Self {
        Self { player: Some(side), ..Self::default() }
    }
}

/// If a control is waiting for a new binding, binds it to the first key or button pressed in this
/// frame. Escape cancels instead, unless the control is Pause.
pub(super) fn listen(context: &mut FrameContext, listening: &mut Option<Control>) {
    let theme = context.theme;
    if let Some(control) = *listening {
        // The press becomes the new binding, so it must not also work the menu.
        context.presses.controls.clear();
        if let Some(&switch) = std::mem::take(&mut context.presses.switches).first() {
            if switch != Switch::Key(Key::Escape) || control == Control::Pause {
                context.save.rebind(&context.keyset, control, switch);
            }
            *listening = None;
            context.play(&theme.sounds.menu_ok);
        }
    }
}

impl Screen for Bindings {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let theme = context.theme;
        let heading = self
            .player
            .map_or(context.word(Word::Controls).to_owned(), |side| context.player_name(side));
        let inside = context.sheet(&heading);
        context.keyset = self.player.map_or(Keyset::Main, Keyset::Player);
        listen(context, &mut self.listening);
        let has_puzzles = context.content.stages.values().any(|it| it.stage.puzzle.is_some());
        let is_used = |control: &Control| match control {
            Control::Undo | Control::Hint if !has_puzzles => false,
            _ => self.player.is_none() || Input::of(*control).is_some(),
        };
        let rows: Vec<_> = Control::ALL
            .into_iter()
            .map(|(control, _)| control)
            .filter(is_used)
            .map(Some)
            .chain([None])
            .collect();
        let count = rows.len();
        context.step_cursor(&mut self.cursor, context.steps(Control::Up, Control::Down), count);
        for (index, (area, control)) in
            context.rows(inside, count, Align::Center).zip(rows).enumerate()
        {
            let label = control
                .map_or(context.word(Word::ControlsReset), |control| context.control_name(control));
            let draw = if control.is_some() { roomy_row_ui } else { row_ui };
            let (room, clicked) = draw(context, area, label, (index, &mut self.cursor));
            if clicked || index == self.cursor && context.confirmed() {
                context.play(&theme.sounds.menu_ok);
                self.listening = control;
                if control.is_none() {
                    context.save.reset_bindings(&context.keyset);
                }
            }
            let Some(control) = control else { continue };
            if self.listening == Some(control) {
                context.canvas.text(
                    context.word(Word::ControlsPress),
                    room,
                    Lettering::new(theme.text.small, theme.palette.ink),
                );
                continue;
            }
            let Some(binding) = context.binding(control).cloned() else { continue };
            let room = room.shrink2(egui::vec2(0.0, room.height() / 9.0));
            let keys = (0..usize::from(theme.screens.settings.keys_shown))
                .map(|place| binding.keys.get(place).map(|name| context.key_label(name)));
            let labels: Vec<_> = keys
                .chain([binding
                    .buttons
                    .first()
                    .map(|button| context.button_label(*button).to_owned())])
                .collect();
            for (area, label) in columns(room, labels.len(), theme.layout.gap).zip(labels) {
                if let Some(label) = &label {
                    context.keycap(label, area);
                }
            }
        }
        context.keyset = Keyset::Main;
        context.leaves().then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("controls")
    }
}
