//! Painting a starting board of any family, with the game's own pictures.

mod brush;
mod canvas;
mod grid;
mod surface;
mod tools;

use egui::{
    EventFilter, RichText, ScrollArea, Sense, Ui, Vec2, WidgetInfo, style::ScrollStyle, vec2,
};
use rorocube_schemas::{
    Kind,
    model::{Cell, Drawing},
    ron::Edit,
};
use serde::Deserialize;
use serde_json::json;

use self::{
    brush::{Brush, Work},
    canvas::Canvas,
    grid::Grid,
    surface::Surface,
};
use crate::{
    action::{Action, Gesture, Request},
    form::{Form, Slot},
    names::label,
    widgets::Icon,
};

/// The room beside the board for its palette.
const PALETTE: f32 = 204.0;
/// The least and the most height that the board is given, while the rest of the form is shown.
const HEIGHTS: (f32, f32) = (260.0, 520.0);
/// The side of a cell: the least, the most unless it is zoomed, and the most.
const PITCHES: (f32, f32, f32) = (4.0, 56.0, 120.0);
const ZOOM_STEP: f32 = 1.25;

#[derive(Default)]
pub(super) struct Painter {
    brush: Brush,
    /// The file that the selection and the zoom are for.
    file: String,
    /// The side of a cell, once the designer has zoomed. Until then the board fits its room.
    pitch: Option<f32>,
    /// Whether it has the whole panel.
    pub is_alone: bool,
}

impl Painter {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, root: &Slot) {
        let Some((board, frame)) =
            root.named(field!(Terms::board)).zip(root.named(field!(Terms::frame)))
        else {
            return;
        };
        let drawing = board.shown().and_then(|value| Drawing::deserialize(value).ok());
        let known =
            form.context.content.zip(super::family::setup_of(form)).and_then(|(content, setup)| {
                let surface = Surface::new(content, setup, form.file.id());
                let canvas = match &drawing {
                    None if surface.stays_full() => {
                        let dealt =
                            form.context.memo(ui.ctx(), "dealt", surface.setup.clone(), || {
                                surface.dealt(1)
                            });
                        Option::clone(&dealt)
                    }
                    drawing => surface.read(&drawing.clone().unwrap_or_default()),
                };
                Some((canvas?, surface))
            });
        let Some((before, surface)) = known else {
            // What cannot be painted is mended as text.
            self.is_alone = false;
            return form.slot_ui(ui, &label(field!(Terms::board)), &board);
        };
        if self.file != form.file.path {
            self.file.clone_from(&form.file.path);
            (self.brush.selection, self.brush.stroke, self.pitch) = (None, None, None);
        }
        self.brush.suit(&surface, &before);

        let marking = root.named(field!(Terms::marked));
        let marks = marking.as_ref().and_then(|slot| Drawing::deserialize(slot.shown()?).ok());
        let marked: Vec<_> = marks.iter().flat_map(Drawing::words).map(|(cell, _)| cell).collect();
        let mut work = Work {
            canvas: before.clone(),
            frame: None,
            marked: marked.clone(),
            stays_full: surface.stays_full(),
        };
        let (first, stroke) =
            (form.edits.len(), self.brush.stroke.is_some().then_some(self.brush.strokes));
        let (strokes, framed) =
            (self.brush.strokes, frame.shown().and_then(|value| Cell::deserialize(value).ok()));
        let room = self.room(ui);
        let cells = vec2(before.size.0.into(), before.size.1.into());
        let fitting = (room / cells).min_elem().floor().clamp(PITCHES.0, PITCHES.1);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.brush.tools_ui(ui, &surface, &mut work);
            ui.add_space(8.0);
            self.zoom_ui(ui, fitting);
        });
        let row = ui.horizontal_top(|ui| {
            self.grid_ui(ui, form, (&surface, framed), &mut work, (room, fitting));
            ui.vertical(|ui| {
                self.brush.palette_ui(ui, form.context.sprite_painter, &surface);
                ui.horizontal_wrapped(|ui| {
                    buttons_ui(ui, &surface, &mut work.canvas);
                    form.reset_ui(ui, &board);
                });
                if surface.setup.turn().is_some() {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(label(field!(Terms::frame)));
                        form.optional_ui(ui, &frame);
                    });
                }
                let is_dealt = drawing.is_none()
                    && form.file.kind == Some(Kind::Stage)
                    && (surface.stays_full() || surface.setup.turn().is_some());
                ui.label(RichText::new(hint(is_dealt)).small().weak());
                form.problems_within_ui(ui, &board.path);
                form.problems_within_ui(ui, &frame.path);
                marking.iter().for_each(|slot| form.problems_within_ui(ui, &slot.path));
            });
        });
        form.mark(ui, &board, row.response.rect);

        if work.canvas != before {
            let (new, is_padded) = (surface.drawing(&work.canvas), surface.setup.turn().is_some());
            form.edits.extend(surface::edits(&board.path, drawing.as_ref(), &new, is_padded));
        }
        let drawn = |cells: &[Cell]| {
            Drawing::of_words(surface.size(), |it| cells.contains(&it).then(|| "#".into()))
        };
        if let Some(slot) = marking
            .as_ref()
            .filter(|_| work.marked != marked && drawn(&work.marked) != drawn(&marked))
        {
            form.edits.extend(match work.marked.is_empty() {
                true => vec![Edit::Remove(slot.path.clone())],
                false => surface::edits(&slot.path, marks.as_ref(), &drawn(&work.marked), false),
            });
        }
        if let Some((cell, turn)) = work.frame.zip(surface.setup.turn()) {
            form.set(
                &frame,
                json!(before.fitted(cell, (turn.rules.frame.side, turn.rules.frame.side))),
            );
        }
        if form.edits.len() > first {
            let begun = Some(self.brush.strokes).filter(|now| *now != strokes);
            form.gesture = begun.or(stroke).map(Gesture::Stroke);
            if form.file.kind == Some(Kind::Stage) {
                form.context.ask(Action::Preview(Request::ShowBoard(form.file.id().into())));
            }
        }
    }

    /// What is left of the panel under the tools, as if it were not scrolled, so that scrolling resizes nothing.
    fn room(&self, ui: &Ui) -> Vec2 {
        const TOOLS_AND_MARGINS: f32 = 46.0;
        let left =
            ui.clip_rect().height() - (ui.cursor().top() - ui.max_rect().top()) - TOOLS_AND_MARGINS;
        let height =
            if self.is_alone { left.max(HEIGHTS.0) } else { left.clamp(HEIGHTS.0, HEIGHTS.1) };
        vec2((ui.available_width() - PALETTE).max(ui.available_width() / 2.0), height)
    }

    fn zoom(&mut self, factor: f32, fitting: f32) {
        let pitch = (self.pitch.unwrap_or(fitting) * factor).min(PITCHES.2);
        self.pitch = (pitch > fitting + 0.5).then_some(pitch);
    }

    fn zoom_ui(&mut self, ui: &mut Ui, fitting: f32) {
        let smaller = ui.add_enabled_ui(self.pitch.is_some(), |ui| {
            Icon::ZoomOut.framed_ui(ui, &t!("board.zoom-out"))
        });
        if smaller.inner.clicked() {
            self.zoom(ZOOM_STEP.recip(), fitting);
        }
        if Icon::ZoomIn.framed_ui(ui, &t!("board.zoom-in")).clicked() {
            self.zoom(ZOOM_STEP, fitting);
        }
        ui.toggle_value(&mut self.is_alone, t!("board.board-only"));
    }

    fn grid_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        (surface, framed): (&Surface, Option<Cell>),
        work: &mut Work,
        (room, fitting): (Vec2, f32),
    ) {
        let pitch = self.pitch.unwrap_or(fitting).floor();
        let size = vec2(work.canvas.size.0.into(), work.canvas.size.1.into()) * pitch;
        let draw = |ui: &mut Ui| {
            let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Canvas, true, t!("board.starting-board"))
            });
            let (grid, brush) = (Grid { area, pitch }, &mut self.brush);
            if grid.follow_pointer(ui, brush, work) {
                response.request_focus();
            }
            if response.has_focus() {
                let keys = EventFilter {
                    horizontal_arrows: true,
                    vertical_arrows: true,
                    escape: true,
                    ..Default::default()
                };
                ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keys));
                brush.read_keys(ui, surface, work);
            }
            if response.dragged_by(egui::PointerButton::Middle) {
                ui.scroll_with_delta(response.drag_delta());
            }
            let (painter, sprites) = (ui.painter(), &mut *form.context.sprite_painter);
            grid.board_ui(painter, sprites, surface, &work.canvas);
            grid.marked_ui(painter, sprites, surface, &work.marked);
            if let Some(cell) = work.frame.or(framed) {
                grid.frame_ui(painter, sprites, surface, &work.canvas, cell);
            }
            brush.selection.into_iter().for_each(|region| grid.selection_ui(painter, region));
            if let Some(pointer) = response.hover_pos().filter(|_| brush.stroke.is_none()) {
                grid.ghost_ui(painter, sprites, (surface, &work.canvas), brush, pointer);
            }
            response.hovered()
        };
        let shown = ui.allocate_ui(room, |ui| {
            // A floating bar would lie over cells, and a press on it would paint them.
            ui.spacing_mut().scroll = ScrollStyle::solid();
            let area = ScrollArea::new([size.x > room.x, size.y > room.y])
                .id_salt("board")
                .stick_to_bottom(true);
            area.max_width(room.x).max_height(room.y).show(ui, draw).inner
        });
        if shown.inner {
            self.zoom(ui.input(|input| input.zoom_delta()), fitting);
        }
    }
}

fn buttons_ui(ui: &mut Ui, surface: &Surface, canvas: &mut Canvas) {
    let deals = t!("board.fill-starting-rows-at");
    if (surface.stays_full() || surface.setup.turn().is_some())
        && ui.button(t!("board.deal")).on_hover_text(deals).clicked()
        && let Some(dealt) = surface.dealt(ui.ctx().cumulative_frame_nr())
    {
        *canvas = dealt;
    }
    if surface.stays_full() {
        return;
    }
    if ui.button(t!("board.settle")).on_hover_text(t!("board.let-floating-cubes-fall")).clicked() {
        canvas.settle();
    }
    if ui.button(t!("board.clear")).clicked() {
        *canvas = Canvas::new(canvas.size, []);
    }
}

fn hint(is_dealt: bool) -> String {
    match is_dealt {
        true => {
            t!("board.this-stage-deals-rows")
        }
        false => t!("board.drag-to-paint-right"),
    }
}
