//! The controls: what each key and button does, and changing that.

use egui::{Align, Align2, Key, Rect};
use rorocube_schemas::model::{Control, FamilyKind, Input, Word};

use super::{
    Go, Screen, named,
    rows::{labelled_row_ui, roomy_row_ui, row_ui},
};
use crate::{
    Device, Notice, ScreenInfo,
    context::FrameContext,
    controls::Switch,
    keysets::{Keyset, Slot},
    paint::{Lettering, color},
    widgets::columns,
};

/// What is on the cap that adds a key.
const ADD: &str = "+";

#[derive(Default)]
pub(crate) struct Bindings {
    /// Which of two players' bindings are shown. `None` shows the main bindings.
    player: Option<usize>,
    cursor: usize,
    /// The place among its row's keys that the cursor is at.
    column: usize,
    /// The slot that waits for its new key.
    listening: Option<Slot>,
}

impl Bindings {
    pub fn of_player(side: usize) -> Self {
        Self { player: Some(side), ..Self::default() }
    }

    /// Draws a control's keys, a place for one more, and its button. Gives the place of the one that is clicked.
    fn caps_ui(
        &self,
        context: &mut FrameContext,
        room: Rect,
        control: Control,
        is_focused: bool,
    ) -> Option<usize> {
        let (theme, binding) = (context.theme, context.binding(control).cloned());
        let (keys, buttons) = binding.map(|it| (it.keys, it.buttons)).unwrap_or_default();
        let places = (0..places(context)).map(|place| match keys.get(place) {
            Some(name) => Some(context.key_label(name)),
            None => (place == keys.len()).then(|| ADD.to_owned()),
        });
        let button = buttons.first().map(|button| context.button_label(*button).to_owned());
        let labels: Vec<_> = places.chain([button]).collect();
        let (count, mut clicked) = (labels.len(), None);
        for (place, (area, label)) in
            columns(room, count, theme.layout.gap / 2.0).zip(labels).enumerate()
        {
            let (Some(label), cap) = (label, area.shrink2(egui::vec2(0.0, area.height() / 9.0)))
            else {
                continue;
            };
            if is_focused && place == self.column.min(keys.len()) {
                context.canvas.fill(cap.expand(2.0), cap.height() / 3.0, color(theme.palette.ink));
            }
            context.keycap(&label, cap);
            if context
                .pointer_response(area, &format!("{} {label}", context.control_name(control)))
                .clicked
            {
                // A key that is pressed in place of a button is added.
                clicked = Some(if place + 1 == count { keys.len() } else { place });
            }
        }
        clicked
    }
}

/// How many of a control's keys there is room for.
fn places(context: &FrameContext) -> usize {
    usize::from(context.theme.screens.settings.keys_shown) + 1
}

/// Whether a slot has a key that its control can do without.
fn is_spare(context: &FrameContext, slot: Slot) -> bool {
    context.binding(slot.control).is_some_and(|it| it.keys.len() > slot.place.max(1))
}

/// If a slot is waiting, gives it the first key or button pressed in this frame. Escape cancels instead, unless the
/// control is Pause, and Delete empties a spare slot.
pub(super) fn listen(context: &mut FrameContext, listening: &mut Option<Slot>) {
    let (sounds, Some(slot)) = (&context.theme.sounds, *listening) else { return };
    // The press becomes the new binding, so it must not also work the menu.
    context.presses.controls.clear();
    let Some(&switch) = std::mem::take(&mut context.presses.switches).first() else { return };
    let result = match switch {
        Switch::Key(Key::Escape) if slot.control != Control::Pause => Ok(()),
        Switch::Key(Key::Delete) if is_spare(context, slot) => {
            context.save.unbind(&context.keyset, slot);
            Ok(())
        }
        _ => context.save.rebind(&context.keyset, slot, switch),
    };
    *listening = None;
    context.play(if result.is_ok() { &sounds.menu_ok } else { &sounds.refuse });
    context
        .recorder
        .notices
        .extend(result.err().map(|word| Notice { word, detail: String::new() }));
}

/// What a touch screen has in place of keys, which cannot be changed.
fn gestures_ui(context: &mut FrameContext, inside: Rect, controls: impl Iterator<Item = Control>) {
    let moves = [Control::Left, Control::Right, Control::Up, Control::Down];
    let named = controls
        .filter(|control| !moves.contains(control))
        .map(|control| (context.control_name(control), context.control_label(control)));
    let moving = (context.word(Word::ControlMove), context.word(Word::GestureMove).to_owned());
    let rows: Vec<_> = [moving].into_iter().chain(named).collect();
    let lettering = Lettering::new(context.theme.text.small, context.theme.palette.ink);
    for (area, (name, gesture)) in context.rows(inside, rows.len(), Align::Center).zip(rows) {
        let room = labelled_row_ui(context, area, name);
        context.canvas.text(&gesture, room, lettering.aligned(Align2::RIGHT_CENTER));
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
        let controls = Control::ALL.into_iter().map(|(control, _)| control).filter(is_used);
        let turns_cubes =
            || context.content.stages.values().any(|it| it.family() == FamilyKind::Turn);
        if context.device == Device::Touch && self.player.is_none() && turns_cubes() {
            gestures_ui(context, inside, controls);
            (context.keyset, self.listening) = (Keyset::Main, None);
            return context.leaves().then_some(Go::Back);
        }
        let rows: Vec<_> = controls.map(Some).chain([None]).collect();
        let count = rows.len();
        context.step_cursor(&mut self.cursor, context.steps(Control::Up, Control::Down), count);
        for (index, (area, control)) in
            context.rows(inside, count, Align::Center).zip(rows).enumerate()
        {
            let label = control
                .map_or(context.word(Word::ControlsReset), |control| context.control_name(control));
            let draw = if control.is_some() { roomy_row_ui } else { row_ui };
            let (room, clicked) = draw(context, area, label, (index, &mut self.cursor));
            let (is_focused, mut place) = (index == self.cursor, None);
            match (control, self.listening) {
                (Some(control), Some(slot)) if slot.control == control => {
                    let word = if is_spare(context, slot) {
                        Word::ControlsPressOrDelete
                    } else {
                        Word::ControlsPress
                    };
                    let lettering = Lettering::new(theme.text.small, theme.palette.ink);
                    context.canvas.text(context.word(word), room, lettering);
                }
                (Some(control), _) => place = self.caps_ui(context, room, control, is_focused),
                (None, _) => {}
            }
            if is_focused {
                let keys = control.and_then(|it| context.binding(it)).map_or(0, |it| it.keys.len());
                let along = context.steps(Control::Left, Control::Right);
                context.step_cursor(&mut self.column, along, places(context).min(keys + 1));
                place = place.or(context.confirmed().then_some(self.column));
            }
            if let Some(place) = place.or(clicked.then_some(0)) {
                context.play(&theme.sounds.menu_ok);
                (self.cursor, self.column) = (index, place);
                self.listening = control.map(|control| Slot { control, place });
                if control.is_none() {
                    context.save.reset_bindings(&context.keyset);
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
