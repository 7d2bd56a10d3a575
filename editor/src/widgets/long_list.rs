//! A column of items of any heights, of which only those in view are drawn.

use egui::{Id, Ui};

/// Up to this many are all drawn, so that the keyboard can move through them.
const FEW: usize = 40;
/// Stands for an item's height until it has been drawn.
const GUESS: f32 = 60.0;

/// `sought` is an item to draw wherever it is, so that it can be scrolled to.
pub(crate) fn long_list_ui(
    ui: &mut Ui,
    id: Id,
    count: usize,
    sought: Option<usize>,
    mut draw: impl FnMut(&mut Ui, usize),
) {
    if count <= FEW {
        return (0..count).for_each(|index| draw(ui, index));
    }
    let mut heights: Vec<f32> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    heights.resize(count, GUESS);
    let (view, mut skipped) = (ui.clip_rect().y_range(), 0.0);
    for (index, height) in heights.iter_mut().enumerate() {
        let top = ui.cursor().top() + skipped;
        if sought != Some(index) && (top > view.max || top + *height < view.min) {
            skipped += *height;
            continue;
        }
        ui.add_space(std::mem::take(&mut skipped));
        // Its widgets keep their ids however many before it are left out.
        ui.scope_builder(egui::UiBuilder::new().scope_id(id.with(index)), |ui| draw(ui, index));
        *height = ui.cursor().top() - top;
    }
    ui.add_space(skipped);
    ui.data_mut(|data| data.insert_temp(id, heights));
}
