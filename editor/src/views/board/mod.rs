//! Painting a starting board, with the game's own cubes.

mod canvas;

use egui::{Color32, Pos2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use rorocube_schemas::{
    Content, Kind,
    model::{Bond, Cell, Color, Cube, Direction, Drawing, Item, TurnSetup},
};
use rorocube_sim::Play;
use serde::Deserialize;
use serde_json::json;

use self::canvas::{Canvas, size_of};
use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    names::label,
    style,
    widgets::{Icon, swatch_ui},
};

const SWATCH: f32 = 36.0;
/// The most room that the board takes.
const ROOM: Vec2 = vec2(300.0, 300.0);

pub(super) struct Brush {
    tool: Tool,
    color: Color,
    /// The last cell of the stroke in hand, and where the pointer was.
    stroke: Option<(Cell, Pos2)>,
    strokes: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    /// Its colour, if it has one, is the brush's.
    Paint(Cube),
    Erase,
    Frame,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Paint(Cube::plain(Color::Red)),
            color: Color::Red,
            stroke: None,
            strokes: 0,
        }
    }
}

fn tools() -> [(Tool, String); 13] {
    let plain = Cube::plain(Color::Red);
    let item = |item| Tool::Paint(Cube { item: Some(item), ..plain });
    let whole = |size| Tool::Paint(Cube { bond: Bond::parts(size, None).next(), ..plain });
    [
        (Tool::Paint(plain), t!("Plain cube")),
        (item(Item::Arrow(Direction::Up)), t!("Arrow up")),
        (item(Item::Arrow(Direction::Right)), t!("Arrow right")),
        (item(Item::Arrow(Direction::Down)), t!("Arrow down")),
        (item(Item::Arrow(Direction::Left)), t!("Arrow left")),
        (item(Item::Cross), t!("Cross")),
        (item(Item::Sun), t!("Sun")),
        (whole((2, 1)), t!("Wide pair")),
        (whole((1, 2)), t!("Tall pair")),
        (whole((2, 2)), t!("Rock")),
        (Tool::Paint(Cube::default()), t!("Grey")),
        (Tool::Frame, t!("Place the frame")),
        (Tool::Erase, t!("Eraser")),
    ]
}

impl Brush {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, root: &Slot) {
        let Some((board, frame)) =
            root.named(field!(Terms::board)).zip(root.named(field!(Terms::frame)))
        else {
            return;
        };
        let drawing = board.shown().and_then(|value| Drawing::deserialize(value).ok());
        let known = form.context.content.and_then(|content| {
            let setup = super::family::setup_of(form)?.turn()?.clone();
            let cubes = drawing
                .as_ref()
                .map_or(Ok(Vec::new()), |drawing| drawing.cubes(&setup.rules.board))
                .ok()?;
            Some((content, Canvas::new(&setup.rules.board, cubes), setup))
        });
        let Some((content, before, setup)) = known else {
            // What cannot be painted is mended as text.
            return [(&board, "board"), (&frame, "frame")]
                .into_iter()
                .for_each(|(slot, name)| form.slot_ui(ui, &label(name), slot));
        };

        let (mut canvas, first) = (before.clone(), form.edits.len());
        let row = ui.horizontal_top(|ui| {
            self.grid_ui(ui, form, content, &mut canvas, &frame, setup.rules.frame.side);
            ui.vertical(|ui| {
                self.palette_ui(ui, form, content, &setup);
                ui.horizontal_wrapped(|ui| {
                    buttons_ui(ui, &mut canvas, &setup);
                    form.reset_ui(ui, &board);
                });
                ui.horizontal_wrapped(|ui| {
                    ui.label(label("frame"));
                    form.optional_ui(ui, &frame);
                });
                let is_dealt = drawing.is_none() && form.file.kind == Some(Kind::Stage);
                ui.label(RichText::new(hint(is_dealt)).small().weak());
                form.problems_within_ui(ui, &board.path);
                form.problems_within_ui(ui, &frame.path);
            });
        });
        form.mark(ui, &board, row.response.rect);
        if canvas != before {
            form.edits.extend(canvas.edits(&board.path, drawing.as_ref()));
            form.gesture = self.stroke.map(|_| format!("stroke {}", self.strokes));
        }
        if form.edits.len() > first && form.file.kind == Some(Kind::Stage) {
            form.context.ask(Action::Preview(Request::ShowBoard(form.file.id().into())));
        }
    }

    fn colored(&self, cube: Cube) -> Cube {
        Cube { color: cube.color.and(Some(self.color)), ..cube }
    }

    fn palette_ui(&mut self, ui: &mut Ui, form: &mut Form, content: &Content, setup: &TurnSetup) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal_wrapped(|ui| {
            for color in Color::ALL {
                let name =
                    t!("Paint in {colour}", colour = label(&format!("{color:?}")).to_lowercase());
                let (swatch, area) = swatch_ui(ui, SWATCH, self.color == color, &name);
                let mut painter = ui.painter().clone();
                painter.set_opacity(if setup.terms.colors.contains(&color) { 1.0 } else { 0.45 });
                form.context.sprite_painter.cube(&painter, content, Cube::plain(color), area);
                if swatch.clicked() {
                    self.color = color;
                    if !matches!(self.tool, Tool::Paint(Cube { color: Some(_), .. })) {
                        self.tool = Self::default().tool;
                    }
                }
            }
        });
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for (tool, name) in tools() {
                if tool == Tool::Paint(Cube::default()) {
                    ui.end_row();
                }
                let (swatch, area) = swatch_ui(ui, SWATCH, self.tool == tool, &name);
                match tool {
                    Tool::Paint(cube) => {
                        let cells = vec2(size_of(cube).0.into(), size_of(cube).1.into());
                        let area = Rect::from_center_size(
                            area.center(),
                            area.size() * cells / cells.max_elem(),
                        );
                        form.context.sprite_painter.cube(
                            ui.painter(),
                            content,
                            self.colored(cube),
                            area,
                        );
                    }
                    Tool::Frame => form.context.sprite_painter.stretch(
                        ui.painter(),
                        content,
                        &content.theme.pictures.frame,
                        area,
                    ),
                    Tool::Erase => {
                        Icon::Remove.paint(ui.painter(), area.center(), ui.visuals().text_color())
                    }
                }
                self.tool = if swatch.clicked() { tool } else { self.tool };
            }
        });
        ui.add_space(4.0);
    }

    fn grid_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        content: &Content,
        canvas: &mut Canvas,
        frame: &Slot,
        side: u8,
    ) {
        let cells = vec2(canvas.size.0.into(), canvas.size.1.into());
        let pitch = (ROOM.min(vec2(ui.available_width() / 2.0, ROOM.y)) / cells)
            .min_elem()
            .floor()
            .max(4.0);
        let (area, response) = ui.allocate_exact_size(cells * pitch, Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, t!("Starting board")));
        let cell_at = |point: Pos2| {
            Cell(((point.x - area.left()) / pitch) as u8, ((area.bottom() - point.y) / pitch) as u8)
        };
        let covered = |Cell(x, y), size: (u8, u8)| {
            let corner = pos2(
                area.left() + f32::from(x) * pitch,
                area.bottom() - f32::from(y + size.1) * pitch,
            );
            Rect::from_min_size(corner, vec2(size.0.into(), size.1.into()) * pitch)
        };

        let is_down = response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked();
        let pointer =
            response.interact_pointer_pos().filter(|pointer| is_down && area.contains(*pointer));
        let erases =
            response.secondary_clicked() || ui.input(|input| input.pointer.secondary_down());
        let picks = ui.input(|input| input.modifiers.alt);
        self.strokes += u64::from(ui.input(|input| input.pointer.any_pressed()));
        let last = self.stroke.take();
        if let Some(pointer) = pointer {
            // A quick hand crosses several cells in one frame.
            let (mut cell, from) = last.map_or((None, pointer), |(cell, from)| (Some(cell), from));
            let steps = (from.distance(pointer) / pitch * 2.0).ceil().max(1.0);
            for step in 1..=steps as u32 {
                let next = canvas.fitted(cell_at(from.lerp(pointer, step as f32 / steps)), (1, 1));
                match if erases { Tool::Erase } else { self.tool } {
                    _ if cell.replace(next) == Some(next) => {}
                    _ if picks => {
                        if let Some(cube) = canvas.at(next) {
                            self.pick_up(cube);
                        }
                    }
                    Tool::Erase => canvas.erase(next),
                    Tool::Paint(cube) => {
                        canvas.put(canvas.fitted(next, size_of(cube)), self.colored(cube))
                    }
                    Tool::Frame => {
                        form.set(frame, json!(canvas.fitted(next, (side, side))));
                        form.gesture = Some(format!("stroke {}", self.strokes));
                    }
                }
            }
            self.stroke = cell.map(|cell| (cell, pointer));
        }

        let (painter, sprite_painter) = (ui.painter(), &mut *form.context.sprite_painter);
        for (x, y) in (0..canvas.size.1).flat_map(|y| (0..canvas.size.0).map(move |x| (x, y))) {
            // A cube at rest in the top row loses the game.
            let fill = if y + 1 == canvas.size.1 {
                Color32::from_rgb(0x45, 0x22, 0x2C)
            } else {
                style::GUTTER
            };
            painter.rect_filled(covered(Cell(x, y), (1, 1)).shrink(0.5), 2.0, fill);
        }
        canvas.wholes().for_each(|(cell, cube)| {
            sprite_painter.cube(painter, content, cube, covered(cell, size_of(cube)))
        });
        let frame_picture = &content.theme.pictures.frame;
        if let Some(corner) = frame.shown().and_then(|value| Cell::deserialize(value).ok()) {
            sprite_painter.stretch(
                painter,
                content,
                frame_picture,
                covered(canvas.fitted(corner, (side, side)), (side, side)).expand(2.0),
            );
        }
        if let Some(cell) =
            response.hover_pos().map(|pointer| canvas.fitted(cell_at(pointer), (1, 1)))
        {
            let mut ghost = painter.clone();
            ghost.set_opacity(0.55);
            match self.tool {
                Tool::Paint(cube) => sprite_painter.cube(
                    &ghost,
                    content,
                    self.colored(cube),
                    covered(canvas.fitted(cell, size_of(cube)), size_of(cube)),
                ),
                Tool::Frame => sprite_painter.stretch(
                    &ghost,
                    content,
                    frame_picture,
                    covered(canvas.fitted(cell, (side, side)), (side, side)),
                ),
                Tool::Erase => {
                    Icon::Remove.paint(painter, covered(cell, (1, 1)).center(), Color32::WHITE)
                }
            }
        }
    }

    fn pick_up(&mut self, cube: Cube) {
        self.color = cube.color.unwrap_or(self.color);
        let bond = cube.bond.and_then(|bond| Bond::parts(bond.size, None).next());
        self.tool = Tool::Paint(Cube { color: cube.color.and(Some(Color::Red)), bond, ..cube });
    }
}

/// The rows that the rules would deal.
fn dealt(setup: &TurnSetup, seed: u64) -> Canvas {
    let mut undrawn = setup.clone();
    undrawn.terms_mut().board = None;
    let cubes = Play::new(undrawn.into(), seed).sides()[0].snapshot().cubes;
    Canvas::new(&setup.rules.board, cubes.iter().map(|cube| (cube.cell, cube.cube)))
}

fn buttons_ui(ui: &mut Ui, canvas: &mut Canvas, setup: &TurnSetup) {
    let deals = t!("Fill the starting rows at random, to paint over");
    if ui.button(t!("Deal")).on_hover_text(deals).clicked() {
        *canvas = dealt(setup, ui.ctx().cumulative_frame_nr());
    }
    if ui.button(t!("Settle")).on_hover_text(t!("Let floating cubes fall")).clicked() {
        canvas.settle();
    }
    if ui.button(t!("Clear")).clicked() {
        *canvas = Canvas::new(&setup.rules.board, []);
    }
}

fn hint(is_dealt: bool) -> String {
    match is_dealt {
        true => {
            t!("This stage deals its rows at random. Paint here to give it a board of its own.")
        }
        false => t!("Drag to paint, right-click to erase, and Alt-click to pick up a cube."),
    }
}
