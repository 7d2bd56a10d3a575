//! One board on screen: its well, cubes and frame, and the effects that its happenings set off.

mod cubes;
mod demo;
mod effects;
pub(crate) mod kinds;
mod overlays;

use egui::{Pos2, Rect, Vec2, emath::GuiRounding, pos2, vec2};
use rorocube_schemas::model::{AttackKind, Cell, FrameShape, PuzzleTurn, Rules, SpriteId, Theme};
use rorocube_sim::{
    Ticks,
    turn::{Geometry, Happening, Side, Snapshot},
};

use self::effects::Effects;
pub(crate) use self::{
    cubes::still_cube_ui,
    demo::Demo,
    effects::{Effect, confetti_ui, motion, spray_ui},
    kinds::Figure,
};
use crate::{
    context::FrameContext,
    paint::{Canvas, color, ease},
};

pub(crate) fn seconds(ticks: Ticks) -> f32 {
    ticks.0 as f32 / Ticks::PER_SECOND as f32
}

/// The state that drawing a board needs and the rules do not keep: running effects, and when each
/// animation began. Times are seconds on the view's own clock, which stops when the game does.
pub(crate) struct BoardView {
    pub state: Snapshot,
    now: f32,
    effects: Effects,
    /// Where the frame was drawn when it last moved, in cells, and when that was.
    glide: (Vec2, f32),
    refused_at: f32,
    built_at: f32,
    fenced_at: f32,
}

/// What a board needs from its screen to be drawn in this frame.
#[derive(Clone, Copy)]
pub(crate) struct Showing<'a> {
    pub rules: &'a Rules,
    pub fence: &'a SpriteId,
    /// From 0 to 1, as the board builds itself at the start.
    pub built: f32,
    /// From 0 to 1, as a lost board turns black and white from the top.
    pub drained: f32,
}

/// Where a board's cells are on the canvas.
#[derive(Clone, Copy)]
pub(crate) struct Well {
    /// The board and its waiting row.
    pub inside: Rect,
    pub cell: f32,
    /// How far the stack has slid up, in cells.
    lift: f32,
}

impl Well {
    fn new(canvas: &Canvas, area: Rect, geometry: &Geometry) -> Self {
        let cells = vec2(geometry.width.into(), f32::from(geometry.height) + 1.0);
        let room = area.shrink(canvas.theme.layout.rim).size().max(cells);
        // A cell's side is rounded down to whole screen pixels, so that every cube is equally sharp.
        let pixels = canvas.pixels_per_unit();
        let cell = ((room / cells).min_elem() * pixels).floor().max(1.0) / pixels;
        let corner = (area.center() - cells * cell / 2.0).round_to_pixels(pixels);
        Self { inside: Rect::from_min_size(corner, cells * cell), cell, lift: 0.0 }
    }

    /// A point given in cells from the board's bottom-left corner.
    fn point(&self, cells: Vec2) -> Pos2 {
        pos2(
            self.inside.left() + cells.x * self.cell,
            self.inside.bottom() - (cells.y + 1.0 + self.lift) * self.cell,
        )
    }

    /// The column and row at a point of the canvas. The waiting row has no number.
    pub fn cell_at(&self, point: Pos2) -> Option<(u8, Option<u8>)> {
        let cells = (point - self.point(Vec2::ZERO)) / self.cell;
        self.inside
            .contains(point)
            .then_some((cells.x as u8, (cells.y <= 0.0).then_some(-cells.y as u8)))
    }

    /// The corner of a frame of this side whose middle is as near to a point of the canvas as can be.
    pub fn corner_around(&self, point: Pos2, side: u8) -> Cell {
        let cells = (point - self.point(Vec2::ZERO)) * vec2(1.0, -1.0) / self.cell;
        let corner = (cells - Vec2::splat(f32::from(side) / 2.0)).round();
        Cell(corner.x as u8, corner.y as u8)
    }

    pub fn cell_area(&self, cell: Cell) -> Rect {
        self.around(corner_of(cell) + Vec2::splat(0.5), Vec2::splat(1.0))
    }

    /// Marks where the frame should be, and which way to turn it.
    pub fn hint_ui(&self, canvas: &mut Canvas, turn: PuzzleTurn, side: u8, opacity: f32) {
        let side = Vec2::splat(side.into());
        let area = self.around(corner_of(turn.corner()) + side / 2.0, side);
        canvas.stretch(
            &canvas.theme.pictures.turn_hint,
            area,
            canvas.look().mirrored(!turn.is_clockwise()).faded(opacity),
        );
    }

    /// The box on the canvas that is `size` cells large, with its centre given in cells from the
    /// board's bottom-left corner.
    fn around(&self, center: Vec2, size: Vec2) -> Rect {
        Rect::from_center_size(self.point(center), size * self.cell)
    }
}

fn corner_of(Cell(x, y): Cell) -> Vec2 {
    vec2(x.into(), y.into())
}

impl BoardView {
    pub fn new(side: &Side) -> Self {
        let (state, never) = (side.snapshot(), f32::MIN);
        let glide = (corner_of(state.frame.corner), never);
        Self {
            state,
            now: 0.0,
            effects: Effects::default(),
            glide,
            refused_at: never,
            built_at: never,
            fenced_at: never,
        }
    }

    /// Takes the board's state after a tick, and starts the animations and effects of what happened
    /// in that tick.
    pub fn observe(&mut self, side: &Side, theme: &Theme) {
        let drawn_at = self.frame_corner(theme);
        let before = std::mem::replace(&mut self.state, side.snapshot());
        let risen = vec2(0.0, (self.state.rises - before.rises) as f32);
        if corner_of(self.state.frame.corner) != corner_of(before.frame.corner) + risen {
            self.glide = (drawn_at + risen, self.now);
        } else {
            self.glide.0 += risen;
        }
        if before.fence_rows == 0 && self.state.fence_rows > 0 {
            self.fenced_at = self.now;
        }
        for happening in side.happenings() {
            match happening {
                Happening::Refused => self.refused_at = self.now,
                Happening::Rose { built: true } => self.built_at = self.now,
                _ => self.effects.start(happening, &self.state, self.now, theme),
            }
        }
    }

    /// Has the frame shudder, as at a turn that the rules refuse.
    pub fn refuse(&mut self) {
        self.refused_at = self.now;
    }

    pub fn is_frame_empty(&self) -> bool {
        let Snapshot { frame, cubes, .. } = &self.state;
        let within = |at: u8, from: u8| (from..from + frame.side).contains(&at);
        !cubes
            .iter()
            .any(|it| within(it.cell.0, frame.corner.0) && within(it.cell.1, frame.corner.1))
    }

    /// Shows the side as it is now, with no tick having run.
    pub fn refresh(&mut self, side: &Side) {
        self.state = side.snapshot();
    }

    pub fn age(&mut self, seconds: f32, theme: &Theme) {
        self.now += seconds;
        self.effects.expire(self.now, theme);
    }

    fn frame_corner(&self, theme: &Theme) -> Vec2 {
        let (from, to) = (self.glide.0, corner_of(self.state.frame.corner));
        to + (from - to) * (1.0 - ease((self.now - self.glide.1) / theme.timing.glide_ms.seconds()))
    }

    /// Draws the board as large as fits in `area`.
    pub fn ui(&self, context: &mut FrameContext, area: Rect, showing: Showing) -> Well {
        let (theme, state, mut symbols) = (context.theme, &self.state, Vec::new());
        let mut well = Well::new(&context.canvas, area, &state.geometry);
        overlays::well_ui(&mut context.canvas, &well, state);

        let just_built = 1.0 - ease((self.now - self.built_at) / theme.timing.glide_ms.seconds());
        well.lift = state.slide.0.0 as f32 / state.slide.1.0.max(1) as f32 - just_built;
        context.canvas.clipped(well.inside, |canvas| {
            overlays::alarm_ui(canvas, &well, state, self.now);
            symbols = cubes::cubes_ui(canvas, &well, state, &showing, self.now);
            if let Some(own) = &state.kinds {
                let still = Well { lift: 0.0, ..well };
                kinds::marked_ui(canvas, &own.progress.counts.marked, |cell| still.cell_area(cell));
            }
            self.effects.bursts_ui(canvas, &well, self.now);
            overlays::fence_ui(canvas, &well, state, &showing, self.now - self.fenced_at);
        });
        let is_live = showing.built >= 1.0 && showing.drained <= 0.0;
        if is_live {
            overlays::shake_ui(&mut context.canvas, &well, state);
            self.frame_ui(&mut context.canvas, &well);
        }
        if context.save.settings.symbols {
            context.canvas.clipped(well.inside, |canvas| {
                symbols.into_iter().for_each(|(id, area, look)| canvas.stretch(id, area, look))
            });
        }
        self.effects.ui(context, &well, self.now);
        if is_live {
            overlays::attacks_ui(&mut context.canvas, &well, state, self.now);
        }
        well
    }

    fn frame_ui(&self, canvas: &mut Canvas, well: &Well) {
        // The frame's pictures include a margin, so they are drawn this many times the size of the
        // cells inside the frame.
        const MARGIN: f32 = 1.1;
        let (theme, style, frame) = (canvas.theme, &canvas.theme.board.frame, self.state.frame);
        let side = Vec2::splat(frame.side.into());
        let mut center = self.frame_corner(theme) + side / 2.0;
        center.y = center.y.min(f32::from(self.state.geometry.height) - side.y / 2.0 - well.lift);

        let mut look = canvas.look().at(self.now);
        let nudge = (self.now - self.refused_at) / theme.timing.nudge_ms.seconds();
        if nudge < 1.0 {
            look = look.tinted(color(theme.palette.danger));
            center.x += if canvas.calm {
                0.0
            } else {
                let swing = (nudge * f32::from(style.nudge_swings) * std::f32::consts::PI).sin();
                swing * (1.0 - nudge) * style.nudge_distance
            };
        } else if self.state.suffers(AttackKind::Blind) && overlays::flashes(canvas, self.now) {
            look = look.tinted(color(theme.palette.faint)).scaled(if canvas.calm {
                1.0
            } else {
                style.blind_scale
            });
        }
        let picture = match (frame.shape, frame.side) {
            (FrameShape::Diamond, _) => &theme.pictures.diamond_frame,
            (FrameShape::Square, ..=2) => &theme.pictures.frame,
            (FrameShape::Square, _) => &theme.pictures.large_frame,
        };
        canvas.stretch(picture, well.around(center, side * MARGIN), look);
    }
}
