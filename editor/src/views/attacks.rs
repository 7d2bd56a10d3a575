//! An attack table's rows, with plots of what it sends, and a range to fire it on.

use egui::{Button, DragValue, Popup, PopupCloseBehavior, RichText, Ui};
use egui_plot::{Line, Points};
use rorocube_schemas::{
    Content, Form as Layout, limits,
    model::{Attack, AttackKind, AttackTable, Color, Cube, Scale},
    ron::Edit,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    locale::translate,
    names::label,
    widgets::{Icon, card, color, heading_ui, named, size_plot, swatch_ui},
};

/// The least room for a row's name, and for a field with its value.
const NAME_WIDTH: f32 = 70.0;
const CELL_WIDTH: f32 = 140.0;
/// The plots go at least this far.
const PLOTTED_CELLS: u32 = 14;

/// The size of chain whose attack is fired.
#[derive(Default)]
pub(super) struct Range(Option<u32>);

impl Range {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, rows: &Slot) {
        rows.entries().iter().for_each(|(name, row)| row_ui(ui, form, name, row));
        form.problems_within_ui(ui, &rows.path);
        if let Layout::Map(role, _) = &rows.shape.form
            && let Some(name) = form.new_key_ui(ui, rows, *role)
        {
            let row = json!({ field!(AttackRow::min_cells): 1, "effect": AttackKind::Grey, "amount": { "base": 1 } });
            form.edits.push(Edit::Set(rows.path.key(&name), row));
        }
        let Some((content, table)) = form
            .context
            .content
            .and_then(|content| Some((content, content.attack_tables.get(form.file.id())?)))
        else {
            return;
        };
        heading_ui(ui, t!("attacks.fire-at-preview"));
        self.fire_ui(ui, form, content, table);
        heading_ui(ui, t!("attacks.what-each-size-chain"));
        ui.columns(2, |columns| {
            plot_ui(&mut columns[0], content, table, t!("attacks.amount"), |attack| {
                attack.amount.into()
            });
            plot_ui(&mut columns[1], content, table, t!("attacks.seconds"), |attack| {
                f64::from(attack.ms) / 1000.0
            });
        });
    }

    fn fire_ui(&mut self, ui: &mut Ui, form: &mut Form, content: &Content, table: &AttackTable) {
        let users = content.stages.iter().filter(|(_, stage)| {
            stage.setup(0).turn().is_some_and(|setup| setup.rules.attacks.0 == form.file.id())
        });
        let mut stages = users.map(|(id, _)| id).peekable();
        if stages.peek().is_none() {
            ui.weak(t!("attacks.no-stage-uses-this"));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let cells = self.0.get_or_insert(table.scripted_cells.of(1));
            let caption = ui.label(t!("attacks.chain"));
            ui.add(DragValue::new(cells).range(1..=limits::BOARD_CELLS).speed(0.1))
                .labelled_by(caption.id);
            for color in Color::ALL {
                let (swatch, area) = swatch_ui(
                    ui,
                    36.0,
                    false,
                    &t!(
                        "attacks.fire-colour",
                        colour = label(&format!("{color:?}")).to_lowercase()
                    ),
                );
                form.context.sprite_painter.cube(ui.painter(), content, Cube::plain(color), area);
                let sent: Vec<_> = table
                    .sent_by(color, *cells, *cells)
                    .map(|attack| label(&format!("{:?}", attack.kind)))
                    .collect();
                if swatch
                    .on_hover_text(if sent.is_empty() {
                        t!("attacks.sends-nothing")
                    } else {
                        sent.join(", ")
                    })
                    .clicked()
                {
                    form.context.ask(Action::Preview(Request::Fire {
                        stages: stages.by_ref().cloned().collect(),
                        color,
                        cells: *cells,
                    }));
                }
            }
        });
    }
}

/// One row on a card, whose fields wrap so that none is cut off. Those that are not set wait in its fold.
fn row_ui(ui: &mut Ui, form: &mut Form, name: &str, row: &Slot) {
    let is_removed = row.written.is_some_and(Value::is_null);
    let own =
        row.named(field!(AttackRow::color)).and_then(|cell| Color::deserialize(cell.shown()?).ok());
    // The names are the plots' key.
    let ink =
        form.context.content.map_or(ui.visuals().text_color(), |content| ink_of(own, content));
    let head = |ui: &mut Ui, form: &mut Form| {
        if is_removed {
            ui.label(RichText::new(name).strikethrough().weak());
            ui.weak(t!("attacks.taken-out-what-this"));
            return form.reset_ui(ui, row);
        }
        let button =
            Button::new(RichText::new(name).color(ink)).min_size(egui::vec2(NAME_WIDTH, 0.0));
        let head = named(ui.add(button), format!("more of {}", row.path))
            .on_hover_text(t!("common.more-about-this"));
        fold_ui(ui, &head, |ui| form.fields_ui(ui, row, &[]));
        form.mark(ui, row, head.rect);
        if row.fallback.is_some()
            && named(
                Icon::Remove.ui(ui, &t!("common.take-this-out")),
                format!("remove {}", row.path),
            )
            .clicked()
        {
            form.edits.push(Edit::Set(row.path.clone(), Value::Null));
        }
        form.reset_ui(ui, row);
        cells_ui(ui, form, row);
    };
    card().show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.push_id(name, |ui| ui.horizontal_wrapped(|ui| head(ui, form)))
    });
}

fn cells_ui(ui: &mut Ui, form: &mut Form, row: &Slot) {
    let least = row.named(field!(AttackRow::min_cells)).and_then(|cells| cells.shown()?.as_u64());
    let least = least.unwrap_or(1).min(limits::BOARD_CELLS as u64) as u32;
    for field in row.fields() {
        let cell = row.field(field);
        if cell.shown().is_none_or(|value| field.default.as_ref() == Some(value)) {
            continue;
        }
        // A name must not be left at the end of a line, away from its value.
        if ui.available_size_before_wrap().x < CELL_WIDTH {
            ui.end_row();
        }
        let unit = if field.name.ends_with("_ms") { " (ms)" } else { "" };
        let area = ui.horizontal(|ui| {
            ui.label(RichText::new(label(&field.name) + unit).small().weak())
                .on_hover_text(translate(&field.shape.doc));
            let (Layout::Struct(_), Some(scale)) = (&cell.shape.unwrapped().form, scale_of(&cell))
            else {
                return form.inline_ui(ui, &cell);
            };
            let sizes = least..least + if scale.base < 100 { 3 } else { 1 };
            let figures: Vec<_> = sizes.map(|cells| scale.of(cells).to_string()).collect();
            let summary =
                if scale.step == 0 { figures[0].clone() } else { figures.join(", ") + "…" };
            let button = named(ui.button(summary), format!("more of {}", cell.path));
            fold_ui(ui, &button, |ui| {
                form.fields_ui(ui, &cell, &[]);
                form.reset_ui(ui, &cell);
            });
        });
        form.mark(ui, &cell, area.response.rect);
    }
}

/// A form that opens under a button, and stays open while its own pickers are used.
fn fold_ui(ui: &Ui, button: &egui::Response, draw: impl FnOnce(&mut Ui)) {
    let mut is_open = ui.data(|data| data.get_temp(button.id)).unwrap_or(false) != button.clicked();
    let closes = if Popup::is_any_open(ui.ctx()) || button.clicked() {
        PopupCloseBehavior::IgnoreClicks
    } else {
        PopupCloseBehavior::CloseOnClickOutside
    };
    Popup::from_response(button)
        .id(button.id.with("fold"))
        .open_bool(&mut is_open)
        .close_behavior(closes)
        .width(480.0)
        .show(draw);
    ui.data_mut(|data| data.insert_temp(button.id, is_open));
}

/// A scale may be partly written and partly inherited.
fn scale_of(slot: &Slot) -> Option<Scale> {
    let fields = slot
        .fields()
        .iter()
        .filter_map(|field| Some((&field.name, slot.field(field).shown()?.clone())));
    Scale::deserialize(fields.collect::<serde_json::Value>()).ok().filter(|_| !slot.is_unset())
}

fn ink_of(chain: Option<Color>, content: &Content) -> egui::Color32 {
    chain.map_or(egui::Color32::LIGHT_GRAY, |own| color(content.theme.cubes.colors[own].tint))
}

fn plot_ui(
    ui: &mut Ui,
    content: &Content,
    table: &AttackTable,
    name: String,
    figure: fn(Attack) -> f64,
) {
    let most = table.rows.values().map(|row| row.min_cells + 2).fold(PLOTTED_CELLS, u32::max);
    ui.label(RichText::new(&name).small().weak());
    size_plot(&name, 190.0).show(ui, |plot| {
        for (index, (id, row)) in table.rows.iter().enumerate() {
            let alone = AttackTable { rows: [(id.clone(), row.clone())].into(), ..table.clone() };
            let sent = (1..=most).filter_map(|cells| {
                Some([
                    cells.into(),
                    figure(alone.sent_by(row.color.unwrap_or(Color::Red), cells, cells).next()?),
                ])
            });
            let points: Vec<[f64; 2]> = sent.filter(|point| point[1] > 0.0).collect();
            let ink = ink_of(row.color, content);
            if !points.is_empty() {
                // Each smaller than the last, so that rows with the same figures all show.
                plot.line(Line::new(id.0.clone(), points.clone()).color(ink));
                plot.points(
                    Points::new(id.0.clone(), points)
                        .color(ink)
                        .radius((6.5 - index as f32 * 0.75).max(2.0)),
                );
            }
        }
    });
}
