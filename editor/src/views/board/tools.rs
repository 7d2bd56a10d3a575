//! The painter's buttons, palette and keys.

use egui::{Context, Event, Key, Modifiers, Rect, Ui, vec2};
use rorocube_game::SpritePainter;

use super::{
    brush::{Brush, Tool, Work},
    canvas::{Canvas, Flip, Tile},
    surface::Surface,
};
use crate::widgets::{Icon, swatch_ui};

const SWATCH: f32 = 36.0;
const TOOL: f32 = 28.0;

/// The tools that a family has, each with its picture, its name and its key.
fn tools(surface: &Surface) -> Vec<(Tool, Icon, String, Key)> {
    let mut tools = vec![
        (Tool::Pencil, Icon::Pencil, t!("tools.pencil"), Key::B),
        (Tool::Line, Icon::Line, t!("tools.straight-line"), Key::L),
        (Tool::Fill, Icon::Fill, t!("tools.fill-area"), Key::G),
        (Tool::Erase, Icon::Eraser, t!("tools.eraser"), Key::E),
        (Tool::Select, Icon::Select, t!("tools.select-and-move"), Key::S),
        (Tool::Frame, Icon::Frame, t!("tools.place-frame"), Key::F),
        (Tool::Mark, Icon::Mark, t!("tools.mark-cells-to-clear"), Key::M),
    ];
    tools.retain(|(tool, ..)| match tool {
        Tool::Erase => !surface.stays_full(),
        Tool::Mark => surface.has_marked_cells,
        Tool::Frame => surface.setup.turn().is_some(),
        _ => true,
    });
    tools
}

impl Brush {
    /// Puts down whatever does not suit this board, which may not be the one that was last painted.
    pub(super) fn suit(&mut self, surface: &Surface, canvas: &Canvas) {
        let palette = surface.palette(self.color()).concat();
        let is_offered = |tile: &Tile| palette.iter().any(|(offered, _)| offered == tile);
        self.tile = self.tile.filter(is_offered).or(palette.first().map(|(tile, _)| *tile));
        self.copy.take_if(|copy| surface.read_copy(&text_of(surface, copy)).is_none());
        let is_whole =
            |region: &super::canvas::Region| region.cells().all(|cell| canvas.all().contains(cell));
        self.selection = self.selection.filter(is_whole).map(|region| canvas.enclosing(region));
        let is_pasting = self.tool == Tool::Paste && self.copy.is_some();
        if !is_pasting && tools(surface).iter().all(|(tool, ..)| *tool != self.tool) {
            self.tool = Tool::default();
        }
    }

    pub(super) fn tools_ui(&mut self, ui: &mut Ui, surface: &Surface, work: &mut Work) {
        for (tool, icon, name, key) in tools(surface) {
            let (swatch, area) = swatch_ui(ui, TOOL, self.tool == tool, &name);
            icon.paint(ui.painter(), area.center(), ui.visuals().strong_text_color());
            if swatch.on_hover_text(key.name()).clicked() {
                self.tool = tool;
                self.selection.take_if(|_| tool != Tool::Fill);
            }
        }
        ui.add_space(8.0);
        if Icon::Copy.framed_ui(ui, &t!("tools.copy-selection-or-whole")).clicked() {
            self.copy_out(ui.ctx(), surface, &work.canvas);
        }
        let paste = |ui: &mut Ui| Icon::Paste.framed_ui(ui, &t!("tools.paste-where-you-click"));
        if ui.add_enabled_ui(self.copy.is_some(), paste).inner.clicked() {
            self.tool = Tool::Paste;
        }
        let flips = [
            (Flip::LeftRight, Icon::FlipLeftRight, t!("tools.mirror-left-and-right")),
            (Flip::UpDown, Icon::FlipUpDown, t!("tools.mirror-up-and-down")),
        ];
        for (flip, icon, name) in flips {
            if icon.framed_ui(ui, &name).clicked() {
                self.flip(&mut work.canvas, flip);
            }
        }
    }

    pub(super) fn palette_ui(
        &mut self,
        ui: &mut Ui,
        sprites: &mut SpritePainter,
        surface: &Surface,
    ) {
        for (group, tiles) in surface.palette(self.color()).into_iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (tile, name) in tiles {
                    let color = tile.color().filter(|_| group == 0);
                    let is_chosen =
                        color.map_or(self.tile == Some(tile), |color| color == self.color());
                    let (swatch, area) = swatch_ui(ui, SWATCH, is_chosen, &name);
                    let mut painter = ui.painter().clone();
                    painter.set_opacity(if color.is_some() && surface.is_foreign(tile) {
                        0.45
                    } else {
                        1.0
                    });
                    let cells = vec2(tile.size().0.into(), tile.size().1.into());
                    let area = Rect::from_center_size(
                        area.center(),
                        area.size() * cells / cells.max_elem(),
                    );
                    surface.draw(sprites, &painter, tile, area);
                    match color {
                        _ if !swatch.clicked() => {}
                        Some(_) => self.recolor(tile),
                        None => self.take(tile),
                    }
                }
            });
            ui.add_space(4.0);
        }
    }

    /// The copy goes to the system's clipboard too, as the rows that a file would have.
    fn copy_out(&mut self, ctx: &Context, surface: &Surface, canvas: &Canvas) {
        let copy = canvas.copy(self.scope(canvas));
        ctx.copy_text(text_of(surface, &copy));
        self.copy = Some(copy);
    }

    /// Call it while the board has the keyboard.
    pub(super) fn read_keys(&mut self, ui: &Ui, surface: &Surface, work: &mut Work) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let mut erases =
            pressed(Modifiers::NONE, Key::Delete) | pressed(Modifiers::NONE, Key::Backspace);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Copy | Event::Cut => {
                    self.copy_out(ui.ctx(), surface, &work.canvas);
                    erases |= event == Event::Cut;
                }
                Event::Paste(text) => {
                    self.copy = surface.read_copy(&text).or(self.copy.take());
                    self.tool = Tool::Paste;
                }
                _ => {}
            }
        }
        if let Some(region) = self.selection.filter(|_| erases && !work.stays_full) {
            work.canvas.paint(region.cells(), None);
        }
        if pressed(Modifiers::COMMAND, Key::A) {
            (self.tool, self.selection) = (Tool::Select, Some(work.canvas.stack()));
        }
        if pressed(Modifiers::NONE, Key::Escape) {
            self.selection = None;
            self.tool = if self.tool == Tool::Paste { Tool::Select } else { self.tool };
        }
        let steps = [
            (Key::ArrowLeft, (-1, 0)),
            (Key::ArrowRight, (1, 0)),
            (Key::ArrowUp, (0, 1)),
            (Key::ArrowDown, (0, -1)),
        ];
        for (_, step) in steps.into_iter().filter(|(key, _)| pressed(Modifiers::NONE, *key)) {
            self.nudge(work, step);
        }
        for (key, flip) in [(Key::H, Flip::LeftRight), (Key::V, Flip::UpDown)] {
            if pressed(Modifiers::NONE, key) {
                self.flip(&mut work.canvas, flip);
            }
        }
        let chosen = tools(surface).into_iter().find(|(.., key)| pressed(Modifiers::NONE, *key));
        self.tool = chosen.map_or(self.tool, |(tool, ..)| tool);
    }
}

fn text_of(surface: &Surface, copy: &Canvas) -> String {
    surface.drawing(copy).0.into_iter().map(|row| row.0 + "\n").collect()
}
