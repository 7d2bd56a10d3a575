//! A ruleset's scoring, with the points that the rules give for each size of chain.

use egui::{Grid, RichText, ScrollArea, Ui};
use egui_plot::Line;
use rorocube_sim::turn::burst_points;

use crate::{
    form::{Form, Slot},
    style,
    widgets::{heading_ui, size_plot},
};

const SIZES: u32 = 9;

pub(super) fn score_ui(ui: &mut Ui, form: &mut Form, score: &Slot) {
    heading_ui(ui, t!("scoring.scoring"));
    form.fields_ui(ui, score, &[]);
    let Some(rules) = form.context.content.and_then(|content| content.rulesets.get(form.file.id()))
    else {
        return;
    };
    let sizes = rules.chains.cubes..rules.chains.cubes + SIZES;
    let cases = [
        (t!("scoring.one-chain"), 1, 1),
        (t!("scoring.two-together"), 2, 1),
        (t!("scoring.combo-step-2"), 1, 2),
        (t!("scoring.combo-step-3"), 1, 3),
    ];
    let points = |size: u32, chains: usize, step: u32| {
        burst_points(&rules.score, std::iter::repeat_n(size, chains), step)
    };
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("points").spacing([12.0, 4.0]).striped(true).show(ui, |ui| {
            ui.weak(t!("common.cells-in-chain"));
            sizes.clone().for_each(|size| drop(ui.strong(size.to_string())));
            ui.end_row();
            for ((name, chains, step), ink) in cases.iter().zip(style::INKS) {
                ui.label(RichText::new(name).color(ink));
                sizes
                    .clone()
                    .for_each(|size| drop(ui.label(points(size, *chains, *step).to_string())));
                ui.end_row();
            }
        });
    });
    size_plot("points", 170.0).show(ui, |plot| {
        for ((name, chains, step), ink) in cases.iter().zip(style::INKS) {
            let curve: Vec<_> = sizes
                .clone()
                .map(|size| [size.into(), points(size, *chains, *step) as f64])
                .collect();
            plot.line(Line::new(name.clone(), curve).color(ink).width(2.0));
        }
    });
}
