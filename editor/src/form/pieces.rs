//! Painting the states of a falling piece.

use egui::{Pos2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, vec2};
use rorocube_schemas::{
    Form as Layout, Role, Shape,
    model::{ShapeRow, ShapeState},
    ron::Edit,
};
use serde::Deserialize;
use serde_json::json;

use super::{Form, Slot, lists::has_room};
use crate::{
    style,
    widgets::{Icon, named, problems_ui},
};

const PITCH: f32 = 15.0;

/// Whether it is one drawing of a piece.
pub(super) fn is_state(shape: &Shape) -> bool {
    matches!(&shape.form, Layout::List(row, ..) if row.form == Layout::Text(Role::ShapeRow))
}

/// A state's marks, by row from the top, filled out to a square.
#[derive(Clone, PartialEq)]
struct Square(Vec<Vec<char>>);

impl Square {
    fn of(state: &Slot) -> Self {
        let rows = state
            .written
            .and_then(|value| Vec::<ShapeRow>::deserialize(value).ok())
            .unwrap_or_default();
        let mut square = Self(rows.iter().map(|row| row.marks().collect()).collect());
        square.grow(square.0.iter().map(Vec::len).max().unwrap_or(1));
        square
    }

    fn grow(&mut self, side: usize) {
        let side = side.max(self.0.len());
        self.0.resize(side, Vec::new());
        self.0.iter_mut().for_each(|row| row.resize(side, '.'));
    }

    fn turned(&self) -> Self {
        Self((0..self.0.len()).map(|x| self.0.iter().rev().map(|row| row[x]).collect()).collect())
    }

    fn rows(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|row| row.iter().map(char::to_string).collect::<Vec<_>>().join(" "))
            .collect()
    }

    /// The edits that make `state` this. Rows that are the same keep their bytes.
    fn edits(&self, state: &Slot) -> Vec<Edit> {
        let (old, new) = (state.items(), self.rows());
        let is_kept = |index: usize, row: &str| {
            let written = old.get(index).and_then(|old| old.written?.as_str());
            written.is_some_and(|old| old.replace(' ', "") == row.replace(' ', ""))
        };
        let changed = new.iter().enumerate().filter(|(index, row)| !is_kept(*index, row));
        let surplus =
            (new.len()..old.len()).rev().map(|index| Edit::Remove(state.path.index(index)));
        changed
            .map(|(index, row)| Edit::Set(state.path.index(index), json!(row)))
            .chain(surplus)
            .collect()
    }
}

impl Form<'_, '_> {
    pub(super) fn states_ui(&mut self, ui: &mut Ui, list: &Slot) {
        let states = list.items();
        ui.horizontal_wrapped(|ui| {
            for state in &states {
                let (before, mut square) = (Square::of(state), Square::of(state));
                square_ui(ui, &mut square, state);
                self.edits.extend(square.edits(state).into_iter().filter(|_| square != before));
                self.remove_ui(ui, list, state);
            }
            let add = || format!("add to {}", list.path);
            if has_room(list)
                && named(Icon::Add.framed_ui(ui, &t!("pieces.add-last-state-turned")), add())
                    .clicked()
            {
                let rows = states
                    .last()
                    .map_or(vec!["#".to_owned()], |last| Square::of(last).turned().rows());
                self.edits.push(Edit::Set(list.path.index(states.len()), json!(rows)));
            }
        });
        ui.horizontal_wrapped(|ui| {
            if let [first, rest @ ..] = &states[..]
                && !rest.is_empty()
                && named(
                    ui.small_button(t!("pieces.turn-first-into-rest")),
                    format!("turn {}", list.path),
                )
                .clicked()
            {
                let turns =
                    std::iter::successors(Some(Square::of(first)), |square| Some(square.turned()))
                        .skip(1);
                self.edits.extend(turns.zip(rest).flat_map(|(square, state)| square.edits(state)));
            }
            ui.label(RichText::new(t!("pieces.click-to-fill-or")).small().weak());
        });
        let inside = self
            .context
            .problems
            .of(&self.file.path)
            .filter(|problem| problem.path.is_within(&list.path) && problem.path != list.path);
        problems_ui(ui, &inside.collect::<Vec<_>>());
    }
}

/// It shows a row and a column to spare, so that the piece can grow.
fn square_ui(ui: &mut Ui, square: &mut Square, state: &Slot) {
    let side = (square.0.len() + 1).min(ShapeState::SIDE);
    let (area, response) = ui.allocate_exact_size(Vec2::splat(side as f32 * PITCH), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, &state.path));
    let cell_at = |point: Pos2| {
        let cells = (point - area.min) / PITCH;
        ((cells.x as usize).min(side - 1), (cells.y as usize).min(side - 1))
    };
    if let Some((x, y)) = response
        .interact_pointer_pos()
        .map(cell_at)
        .filter(|_| response.clicked() || response.secondary_clicked())
    {
        square.grow(x.max(y) + 1);
        square.0[y][x] = match (response.clicked(), square.0[y][x]) {
            (true, '.') | (false, '*') => '#',
            (true, _) => '.',
            (false, _) => {
                square
                    .0
                    .iter_mut()
                    .flatten()
                    .filter(|mark| **mark == '*')
                    .for_each(|mark| *mark = '#');
                '*'
            }
        };
    }
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let cell =
            Rect::from_min_size(area.min + vec2(x as f32, y as f32) * PITCH, Vec2::splat(PITCH))
                .shrink(0.75);
        let mark = square.0.get(y).and_then(|row| row.get(x));
        let fill = match mark {
            Some('#' | '*') => style::ACCENT,
            _ if response.hover_pos().map(cell_at) == Some((x, y)) => {
                style::ACCENT.gamma_multiply(0.4)
            }
            Some(_) => style::GUTTER,
            None => style::GUTTER.gamma_multiply(0.35),
        };
        ui.painter().rect_filled(cell, 2.0, fill);
        if mark == Some(&'*') {
            ui.painter().circle_filled(cell.center(), PITCH / 4.5, style::GUTTER);
        }
    }
}
