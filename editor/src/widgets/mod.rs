//! The pieces that panels are made of.

mod icons;
mod long_list;
mod picker;

use egui::{
    Color32, Frame, Rect, Response, RichText, Sense, TextFormat, TextStyle, Ui, Vec2, WidgetInfo,
    text::LayoutJob,
};
use rorocube_schemas::{Problem, model::Rgba};
use rorocube_sim::Ticks;

pub(crate) use self::{
    icons::Icon,
    long_list::long_list_ui,
    picker::{Choice, Portray, picker_ui},
};
use crate::{locale::message, style};

/// Gives a widget the name by which screen readers and tests find it.
pub(crate) fn named(response: Response, name: impl ToString) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| match node.role() {
        egui::Role::Label => node.set_value(name.to_string()),
        _ => node.set_label(name.to_string()),
    });
    response
}

/// The frame of one item among several.
pub(crate) fn card() -> Frame {
    Frame::new().fill(style::CARD).corner_radius(6).inner_margin(6)
}

pub(crate) fn heading_ui(ui: &mut Ui, text: String) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).size(15.0).color(style::ACCENT));
}

/// A square that can be chosen, for the caller to draw in. `hint` is also its name.
pub(crate) fn swatch_ui(ui: &mut Ui, side: f32, is_chosen: bool, hint: &str) -> (Response, Rect) {
    let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), is_chosen, hint));
    let fill = if is_chosen {
        ui.visuals().selection.bg_fill
    } else if response.hovered() || response.has_focus() {
        ui.visuals().widgets.hovered.bg_fill
    } else {
        style::CARD
    };
    ui.painter().rect(
        area,
        5.0,
        fill,
        (if is_chosen { 1.5 } else { 0.0 }, style::ACCENT),
        egui::StrokeKind::Inside,
    );
    (response.on_hover_text(hint), area.shrink(4.0))
}

/// Text in several colours.
pub(crate) fn runs(ui: &Ui, parts: impl IntoIterator<Item = (String, Color32)>) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, color) in parts {
        job.append(&text, 0.0, TextFormat::simple(TextStyle::Body.resolve(ui.style()), color));
    }
    job
}

/// Problems, under the value that they are about.
pub(crate) fn problems_ui(ui: &mut Ui, problems: &[&Problem]) {
    // Any number of them takes one id, or a warning's arrival would close a drop-down further on.
    if problems.is_empty() {
        return ui.skip_ahead_auto_ids(1);
    }
    ui.scope(|ui| {
        for problem in problems {
            let text =
                RichText::new(format!("{}: {}", message(&problem.message), message(&problem.help)))
                    .small();
            ui.add(egui::Label::new(text.color(style::tone(ui.visuals(), problem))).wrap());
        }
    });
}

/// Such as "1:05.3".
pub(crate) fn clock(time: Ticks) -> String {
    let tenths = u64::from(time.0) * 10 / u64::from(Ticks::PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub(crate) fn color(Rgba([r, g, b, _]): Rgba) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A plot that only shows, and leaves the wheel to the panel.
pub(crate) fn plot(name: &str, height: f32) -> egui_plot::Plot<'static> {
    egui_plot::Plot::new(name)
        .height(height)
        .include_y(0.0)
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .grid_color(Color32::from_gray(70))
}

/// The same, by size of chain.
pub(crate) fn size_plot(name: &str, height: f32) -> egui_plot::Plot<'static> {
    let marks = |input: egui_plot::GridInput| {
        let sizes = input.bounds.0.ceil() as i64..=input.bounds.1 as i64;
        sizes.map(|size| egui_plot::GridMark { value: size as f64, step_size: 3.0 }).collect()
    };
    plot(name, height).x_grid_spacer(marks).x_axis_label(t!("common.cells-in-chain"))
}
