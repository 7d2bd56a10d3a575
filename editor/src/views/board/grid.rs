//! The board on screen, and the pointer on it.

use egui::{Color32, Event, Painter, PointerButton, Popup, Pos2, Rect, StrokeKind, Ui, pos2, vec2};
use rorocube_game::SpritePainter;
use rorocube_schemas::model::Cell;

use super::{
    brush::{Brush, Tool, Work},
    canvas::{Canvas, Region},
    surface::Surface,
};
use crate::{style, widgets::Icon};

/// Behind the row in which a cube at rest loses the game.
const TOP_ROW: Color32 = Color32::from_rgb(0x45, 0x22, 0x2C);

pub(super) struct Grid {
    pub area: Rect,
    /// The side of a cell.
    pub pitch: f32,
}

impl Grid {
    /// The nearest cell to a point.
    fn cell_at(&self, point: Pos2, canvas: &Canvas) -> Cell {
        let cells = vec2(point.x - self.area.left(), self.area.bottom() - point.y) / self.pitch;
        canvas.fitted(Cell(cells.x as u8, cells.y as u8), (1, 1))
    }

    fn covered(&self, Cell(x, y): Cell, size: (u8, u8)) -> Rect {
        let corner = pos2(
            self.area.left() + f32::from(x) * self.pitch,
            self.area.bottom() - f32::from(y + size.1) * self.pitch,
        );
        Rect::from_min_size(corner, vec2(size.0.into(), size.1.into()) * self.pitch)
    }

    /// Reads each event, since a quick stroke may begin, move and end within one frame. Tells whether the board
    /// was pressed.
    pub fn follow_pointer(&self, ui: &Ui, brush: &mut Brush, work: &mut Work) -> bool {
        let is_on_board = |point: Pos2| {
            self.area.intersect(ui.clip_rect()).contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
                && !Popup::is_any_open(ui.ctx())
        };
        let mut is_pressed = false;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if button != PointerButton::Middle && is_on_board(pos) =>
                {
                    let cell = self.cell_at(pos, &work.canvas);
                    is_pressed = true;
                    match work.canvas.at(cell) {
                        Some(tile) if modifiers.alt => brush.take(tile),
                        None if modifiers.alt => {}
                        _ => brush.press(work, cell, button == PointerButton::Secondary),
                    }
                }
                Event::PointerMoved(pos) => brush.drag(work, self.cell_at(pos, &work.canvas)),
                Event::PointerButton { pos, pressed: false, .. } => {
                    brush.drag(work, self.cell_at(pos, &work.canvas));
                    brush.release();
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            brush.release();
        }
        is_pressed
    }

    pub fn board_ui(
        &self,
        painter: &Painter,
        sprites: &mut SpritePainter,
        surface: &Surface,
        canvas: &Canvas,
    ) {
        for cell in canvas.all().cells() {
            let is_deadly = surface.setup.turn().is_some() && cell.1 + 1 == canvas.size.1;
            let fill = if is_deadly { TOP_ROW } else { style::GUTTER };
            painter.rect_filled(self.covered(cell, (1, 1)).shrink(0.5), 2.0, fill);
        }
        self.tiles_ui(painter, sprites, surface, canvas, Cell(0, 0));
    }

    fn tiles_ui(
        &self,
        painter: &Painter,
        sprites: &mut SpritePainter,
        surface: &Surface,
        canvas: &Canvas,
        at: Cell,
    ) {
        for (Cell(x, y), tile) in canvas.wholes() {
            let area = self.covered(Cell(at.0 + x, at.1 + y), tile.size());
            if painter.clip_rect().intersects(area) {
                surface.draw(sprites, painter, tile, area);
            }
        }
    }

    pub fn frame_ui(
        &self,
        painter: &Painter,
        sprites: &mut SpritePainter,
        surface: &Surface,
        canvas: &Canvas,
        cell: Cell,
    ) {
        if let Some(side) = surface.setup.turn().map(|turn| turn.rules.frame.side) {
            let area = self.covered(canvas.fitted(cell, (side, side)), (side, side)).expand(2.0);
            sprites.stretch(painter, surface.content, &surface.content.theme.pictures.frame, area);
        }
    }

    pub fn marked_ui(
        &self,
        painter: &Painter,
        sprites: &mut SpritePainter,
        surface: &Surface,
        cells: &[Cell],
    ) {
        for cell in cells {
            sprites.stretch(
                painter,
                surface.content,
                &surface.content.theme.board.marked,
                self.covered(*cell, (1, 1)),
            );
        }
    }

    pub fn selection_ui(&self, painter: &Painter, region: Region) {
        let (area, tint) =
            (self.covered(region.corner, region.size), style::ACCENT.gamma_multiply(0.2));
        painter.rect(area, 2.0, tint, (2.0, Color32::WHITE), StrokeKind::Inside);
    }

    /// What a press at `pointer` would put there, faintly.
    pub fn ghost_ui(
        &self,
        painter: &Painter,
        sprites: &mut SpritePainter,
        (surface, canvas): (&Surface, &Canvas),
        brush: &Brush,
        pointer: Pos2,
    ) {
        let (cell, mut ghost) =
            (self.cell_at(pointer, canvas), painter.with_clip_rect(self.area.expand(2.0)));
        ghost.set_opacity(0.55);
        match (brush.tool, brush.tile, &brush.copy) {
            (Tool::Pencil | Tool::Line | Tool::Fill, Some(tile), _) => surface.draw(
                sprites,
                &ghost,
                tile,
                self.covered(canvas.fitted(cell, tile.size()), tile.size()),
            ),
            (Tool::Paste, _, Some(copy)) => {
                self.tiles_ui(&ghost, sprites, surface, copy, canvas.fitted(cell, copy.size))
            }
            (Tool::Frame, ..) => self.frame_ui(&ghost, sprites, surface, canvas, cell),
            (Tool::Mark, ..) => self.marked_ui(&ghost, sprites, surface, &[cell]),
            (Tool::Erase, ..) => {
                Icon::Remove.paint(painter, self.covered(cell, (1, 1)).center(), Color32::WHITE)
            }
            _ => {}
        }
    }
}
