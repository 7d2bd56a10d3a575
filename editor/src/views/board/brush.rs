//! The tool in hand, and what a stroke of it does.

use rorocube_schemas::model::{Cell, Cube, Jewel, Token};

use super::canvas::{Canvas, Flip, Region, Tile, line};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Pencil,
    Line,
    Fill,
    Erase,
    Select,
    /// Lays down what has been copied.
    Paste,
    Frame,
    /// Marks the cells that `ClearMarked` asks for.
    Mark,
}

#[derive(Default)]
pub(super) struct Brush {
    pub tool: Tool,
    pub tile: Option<Tile>,
    pub last_color: Option<Jewel>,
    pub selection: Option<Region>,
    pub copy: Option<Canvas>,
    pub stroke: Option<Stroke>,
    /// How many strokes have begun, which names the one in hand to the history.
    pub strokes: u64,
}

/// All that happens from a press of the pointer to its release.
pub(super) struct Stroke {
    tool: Tool,
    /// What it paints. With nothing, it erases.
    tile: Option<Tile>,
    /// The board as the stroke found it.
    before: Canvas,
    /// The cells that it has passed over.
    path: Vec<Cell>,
    /// The selection, if the stroke began inside it and so moves it.
    carried: Option<Region>,
}

/// What is being painted.
pub(super) struct Work {
    pub canvas: Canvas,
    /// Where the frame has been put.
    pub frame: Option<Cell>,
    pub marked: Vec<Cell>,
    pub stays_full: bool,
}

impl Brush {
    /// The colour of the tile in hand, or else the last that it had.
    pub fn color(&self) -> Jewel {
        self.tile.and_then(Tile::color).or(self.last_color).unwrap_or(Jewel(0))
    }

    /// Takes a tile to paint with, and a tool that paints.
    pub fn take(&mut self, tile: Tile) {
        (self.last_color, self.tile) = (Some(self.color()), Some(tile.lifted()));
        if ![Tool::Line, Tool::Fill].contains(&self.tool) {
            self.tool = Tool::Pencil;
        }
    }

    /// Keeps the kind or the shape in hand, and gives it the colour of a plain tile.
    pub fn recolor(&mut self, plain: Tile) {
        let is_painting = [Tool::Pencil, Tool::Line, Tool::Fill].contains(&self.tool);
        self.take(match (self.tile.filter(|tile| is_painting && tile.color().is_some()), plain) {
            (Some(Tile::Cube(cube)), Tile::Cube(Cube { color, .. })) => {
                Tile::Cube(Cube { color, ..cube })
            }
            (Some(Tile::Piece(token)), Tile::Piece(Token { color, .. }))
                if color != token.color =>
            {
                Tile::Piece(Token { color, ..token })
            }
            _ => plain,
        });
    }

    /// Begins a stroke. One that `erases` does so in the shape of the tool.
    pub fn press(&mut self, work: &mut Work, cell: Cell, erases: bool) {
        let (tool, tile) = match self.tool {
            Tool::Mark => {
                (Tool::Mark, self.tile.filter(|_| !erases && !work.marked.contains(&cell)))
            }
            Tool::Line | Tool::Fill if erases => (self.tool, None),
            tool if erases || tool == Tool::Erase => (Tool::Pencil, None),
            tool => (tool, self.tile),
        };
        if tile.is_none() && work.stays_full && tool != Tool::Mark {
            return;
        }
        let carried = self.selection.filter(|region| tool == Tool::Select && region.contains(cell));
        self.stroke =
            Some(Stroke { tool, tile, before: work.canvas.clone(), path: vec![cell], carried });
        self.strokes += 1;
        self.apply(work);
    }

    pub fn drag(&mut self, work: &mut Work, cell: Cell) {
        if let Some(Stroke { path, .. }) = &mut self.stroke
            && let Some(&last) = path.last().filter(|last| **last != cell)
        {
            // A quick hand crosses several cells between two events.
            path.extend(line(last, cell).skip(1));
            self.apply(work);
        }
    }

    pub fn release(&mut self) {
        if self.stroke.take().is_some_and(|stroke| stroke.tool == Tool::Paste) {
            self.tool = Tool::Select;
        }
    }

    /// Works the whole stroke out again, since a line or a move takes back what it had done.
    fn apply(&mut self, work: &mut Work) -> Option<()> {
        let stroke = self.stroke.as_ref()?;
        let (first, last) = (*stroke.path.first()?, *stroke.path.last()?);
        let canvas = &mut work.canvas;
        canvas.clone_from(&stroke.before);
        match (stroke.tool, stroke.carried) {
            (Tool::Pencil | Tool::Erase, _) => {
                canvas.paint(stroke.path.iter().copied(), stroke.tile)
            }
            (Tool::Line, _) => canvas.paint(line(first, last), stroke.tile),
            (Tool::Fill, _) => {
                let bounds = self.selection.filter(|region| region.contains(first));
                canvas.fill(first, stroke.tile, bounds.unwrap_or(canvas.all()));
            }
            (Tool::Select, None) => {
                self.selection = Some(canvas.enclosing(Region::between(first, last)))
            }
            (Tool::Select, Some(region)) => {
                let moved = |corner: u8, from: u8, to: u8| (corner + to).saturating_sub(from);
                let corner = Cell(
                    moved(region.corner.0, first.0, last.0),
                    moved(region.corner.1, first.1, last.1),
                );
                self.selection = Some(canvas.shift(region, corner, work.stays_full));
            }
            (Tool::Paste, _) => self.selection = Some(canvas.paste(self.copy.as_ref()?, last)),
            (Tool::Frame, _) => work.frame = Some(last),
            (Tool::Mark, _) => {
                work.marked.retain(|cell| !stroke.path.contains(cell));
                work.marked.extend(stroke.path.iter().filter(|_| stroke.tile.is_some()));
            }
        }
        Some(())
    }

    /// The selection, or else the whole stack.
    pub fn scope(&self, canvas: &Canvas) -> Region {
        self.selection.unwrap_or(canvas.stack())
    }

    /// Mirrors the copy that is about to be pasted, or else what is in scope.
    pub fn flip(&mut self, canvas: &mut Canvas, flip: Flip) {
        match self.copy.as_mut().filter(|_| self.tool == Tool::Paste) {
            Some(copy) => copy.flip(copy.all(), flip),
            None => canvas.flip(self.scope(canvas), flip),
        }
    }

    /// Moves the selection by a cell.
    pub fn nudge(&mut self, work: &mut Work, (right, up): (i8, i8)) {
        self.selection = self.selection.map(|region| {
            let Cell(x, y) = region.corner;
            let corner = Cell(x.saturating_add_signed(right), y.saturating_add_signed(up));
            work.canvas.shift(region, corner, work.stays_full)
        });
    }
}
