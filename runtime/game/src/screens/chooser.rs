//! A short form: rows whose values are stepped through, and buttons under them.

use egui::{Align, Rect};
use rorocube_schemas::model::{Control, DifficultyId, Word};

use super::rows::{around, roomy_row_ui, value_ui};
use crate::context::FrameContext;

/// A form's rows. `T` tells the screen which of them the player has used.
pub(super) struct Form<'a, T>(Vec<(T, &'a str, Option<String>)>);

impl<'a, T: Copy> Form<'a, T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn choice(&mut self, row: T, label: &'a str, value: impl Into<String>) {
        self.0.push((row, label, Some(value.into())));
    }

    pub fn button(&mut self, row: T, label: &'a str) {
        self.0.push((row, label, None));
    }

    /// A row for the difficulty, if the game has any to choose between.
    pub fn difficulty(&mut self, row: T, context: &FrameContext<'a>, chosen: &DifficultyId) {
        if context.content.game.listed_difficulties().len() > 1 {
            self.choice(row, context.word(Word::Difficulty), difficulty_name(context, chosen));
        }
    }

    /// The part of `area` that the rows leave free above them.
    pub fn room_above(&self, context: &FrameContext, area: Rect) -> Rect {
        let first = context.rows(area, self.0.len(), Align::Max).next();
        area.with_max_y(first.map_or(area.bottom(), |row| row.top() - context.theme.layout.gap))
    }

    /// Draws the rows at the bottom of `area`. Gives the one that was used in this frame, and how many steps its value
    /// is to move. A cursor that has not been placed starts on the first button, so that one press takes the defaults.
    pub fn ui(
        &self,
        context: &mut FrameContext,
        area: Rect,
        cursor: &mut Option<usize>,
    ) -> Option<(T, isize)> {
        let cursor = cursor
            .get_or_insert_with(|| self.0.iter().position(|row| row.2.is_none()).unwrap_or(0));
        context.step_cursor(cursor, context.steps(Control::Up, Control::Down), self.0.len());
        let mut used = None;
        for (index, (area, (row, label, value))) in
            context.rows(area, self.0.len(), Align::Max).zip(&self.0).enumerate()
        {
            let steps = match value {
                Some(value) => {
                    let (room, clicked) = roomy_row_ui(context, area, label, (index, cursor));
                    value_ui(context, room, (label, value), (index == *cursor, clicked))
                }
                None => {
                    let pointer = context.button(area, label, index == *cursor);
                    if pointer.pointed || pointer.clicked {
                        context.move_cursor(cursor, index);
                    }
                    (pointer.clicked || index == *cursor && context.confirmed()).into()
                }
            };
            used = (steps != 0).then_some((*row, steps)).or(used);
        }
        used.inspect(|_| context.play(&context.theme.sounds.menu_ok))
    }
}

pub(super) fn difficulty_name<'a>(context: &FrameContext<'a>, id: &DifficultyId) -> &'a str {
    context.difficulty(id).map_or("", |it| context.line(&it.name))
}

/// The listed difficulty that is this many steps from another.
pub(super) fn stepped_difficulty(
    context: &FrameContext,
    from: &DifficultyId,
    steps: isize,
) -> DifficultyId {
    let listed = context.content.game.listed_difficulties();
    let position = listed.iter().position(|it| it.id.0 == from.0).unwrap_or(0);
    listed
        .get(around(position, steps, listed.len()))
        .map_or(from.clone(), |it| it.id.0.as_str().into())
}

/// Moves the player's own difficulty by this many steps.
pub(super) fn step_difficulty(context: &mut FrameContext, steps: isize) {
    let next = stepped_difficulty(context, &context.save.mode(context.content).difficulty, steps);
    context.save.settings_mut().difficulty = Some(next);
}
