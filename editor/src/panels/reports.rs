//! The panels that list things: uses, and a cube's components.

use egui::{Button, Color32, Grid, RichText, ScrollArea, Ui};
use rorocube_schemas::Sources;
use rorocube_sim::Inspection;
use rorocube_tools::project::{ContentRef, Place};

use crate::{action::Action, context::PanelContext, names::kind_names, style, widgets::runs};

/// More than this are counted, not listed.
const LISTED: usize = 200;

/// Rows that each lead to a place.
fn places_ui(
    ui: &mut Ui,
    context: &mut PanelContext,
    (rows, count): (impl Iterator<Item = (Place, Vec<(String, Color32)>)>, usize),
) {
    let more = count.saturating_sub(LISTED);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (place, parts) in rows.take(LISTED) {
            if ui.add(Button::new(runs(ui, parts)).wrap().frame_when_inactive(false)).clicked() {
                context.ask(Action::Go(place));
            }
        }
        if more > 0 {
            ui.weak(t!("common.and-count-more", count = more));
        }
    });
}

/// The number and the text of the line that a place is on.
pub(crate) fn line_of<'a>(place: &Place, sources: &'a Sources) -> (usize, &'a str) {
    let text = sources.get(&place.file).and_then(|file| file.text.as_deref()).unwrap_or_default();
    let above = text[..text.floor_char_boundary(place.span.start)].matches('\n').count();
    (above + 1, text.lines().nth(above).unwrap_or_default().trim())
}

pub(crate) fn uses_ui(ui: &mut Ui, context: &mut PanelContext, thing: Option<&ContentRef>) {
    let Some(thing) = thing else {
        ui.weak(t!("reports.choose-find-uses-on"));
        return;
    };
    let (sources, ink) = (context.sources, ui.visuals().text_color());
    let uses = context.memo(ui.ctx(), "uses", thing.clone(), || thing.uses(sources));
    ui.strong(t!(
        "reports.kind-id-uses-count",
        kind = kind_names(thing.kind).0,
        id = thing.id,
        count = uses.len()
    ));
    let rows = uses.iter().cloned().map(|place| {
        let (number, line) = line_of(&place, sources);
        let parts = vec![
            (format!("{}:{number}  ", place.file), style::ACCENT),
            (line.chars().take(90).collect(), ink),
        ];
        (place, parts)
    });
    places_ui(ui, context, (rows, uses.len()));
}

pub(crate) fn inspector_ui(ui: &mut Ui, inspection: Option<&Inspection>) {
    let Some(inspection) = inspection else {
        ui.weak(t!("reports.point-at-cube-in"));
        return;
    };
    ui.strong(t!("reports.entity-entity", entity = inspection.entity));
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("components").striped(true).show(ui, |ui| {
            for (name, value) in &inspection.components {
                ui.label(RichText::new(*name).color(style::ACCENT));
                ui.monospace(value);
                ui.end_row();
            }
        });
    });
}
