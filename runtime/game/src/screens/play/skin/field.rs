//! Where a board's cells are on the canvas, and what lies under its pieces.

use egui::{Pos2, Rect, Vec2, emath::GuiRounding, vec2};
use rorocube_schemas::model::{BoardSize, Cell, Skin};

use super::SkinContext;
use crate::{
    context::FrameContext,
    paint::{Canvas, color, rect},
};

#[derive(Clone, Copy)]
pub(in crate::screens::play) struct Field {
    pub inside: Rect,
    pub cell: f32,
    pub size: BoardSize,
}

/// A cell's column and row, as a place that can be moved by less than a cell.
pub(super) fn place(Cell(x, y): Cell) -> Vec2 {
    vec2(x.into(), y.into())
}

impl Field {
    pub fn new(canvas: &Canvas, skin: &Skin, size: BoardSize) -> Self {
        let (area, cells, pixels) = (
            rect(skin.board.area),
            vec2(size.width.into(), size.height.into()),
            canvas.pixels_per_unit(),
        );
        // A cell's side is rounded down to whole screen pixels, so that every piece is equally sharp.
        let cell = ((area.size() / cells).min_elem() * pixels + 0.01).floor().max(1.0) / pixels;
        let corner = (area.center() - cells * cell / 2.0).round_to_pixels(pixels);
        Self { inside: Rect::from_min_size(corner, cells * cell), cell, size }
    }

    /// The box of a cell, counted from the bottom left.
    pub fn square(&self, at: Vec2) -> Rect {
        Rect::from_min_size(
            self.inside.left_bottom() + vec2(at.x, -at.y - 1.0) * self.cell,
            Vec2::splat(self.cell),
        )
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let cells = ((point - self.inside.left_bottom()) * vec2(1.0, -1.0) / self.cell).floor();
        self.size.cell(cells.x as i32, cells.y as i32)
    }

    pub fn ui(&self, context: &mut FrameContext, skin_context: SkinContext) {
        let looks = &skin_context.skin.board;
        context.canvas.panel(&looks.picture, self.inside.expand(looks.rim));
        let hides_grid =
            context.save.skins.get(skin_context.id).is_some_and(|choices| choices.hides_grid);
        if let Some(grid) = looks.grid.filter(|_| !hides_grid) {
            let pixels = context.canvas.pixels_per_unit();
            let thin = (pixels * 0.75).floor().max(1.0) / pixels;
            let corners = (1..self.size.width.max(self.size.height))
                .map(|line| self.inside.min + Vec2::splat(f32::from(line) * self.cell));
            let lines = corners.flat_map(|at| {
                [
                    self.inside.with_min_x(at.x).with_max_x(at.x + thin),
                    self.inside.with_min_y(at.y).with_max_y(at.y + thin),
                ]
            });
            for line in lines.filter(|line| self.inside.expand(-thin).intersects(*line)) {
                context.canvas.fill(line, 0.0, color(grid));
            }
        }
    }
}
