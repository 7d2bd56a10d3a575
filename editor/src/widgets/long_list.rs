//! A column of items of any heights, of which only those in view are drawn.

use egui::{Align, Id, Ui, UiBuilder};

/// Up to this many are all drawn.
const FEW: usize = 40;
/// Stands for an item's height until it has been drawn.
const GUESS: f32 = 60.0;

/// What a list keeps from frame to frame.
#[derive(Clone, Default)]
struct ListState {
    heights: Vec<f32>,
    /// The widget that has the keyboard, and the item that it is in, if it is in one.
    focus: Option<(Id, Option<usize>)>,
}

/// `sought` is an item to draw wherever it is, so that it can be scrolled to. So is the one that has
/// the keyboard, or it would lose it; and so are its neighbours, for Tab to reach.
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
    let ListState { mut heights, focus } =
        ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    heights.resize(count, GUESS);
    let (view, mut skipped, mut drawn) = (ui.clip_rect().y_range(), 0.0, Vec::new());
    for (index, height) in heights.iter_mut().enumerate() {
        let top = ui.cursor().top() + skipped;
        let is_held =
            focus.and_then(|(_, item)| item).is_some_and(|item| item.abs_diff(index) <= 1);
        if sought != Some(index) && !is_held && (top > view.max || top + *height < view.min) {
            skipped += *height;
            continue;
        }
        ui.add_space(std::mem::take(&mut skipped));
        // Its widgets keep their ids however many before it are left out.
        let item =
            ui.scope_builder(UiBuilder::new().scope_id(id.with(index)), |ui| draw(ui, index));
        drawn.push((index, item.response.rect));
        *height = ui.cursor().top() - top;
    }
    ui.add_space(skipped);
    let focus = ui.memory(|memory| memory.focused()).and_then(|widget| match focus {
        Some((known, _)) if known == widget => focus,
        _ => {
            let area = ui.ctx().read_response(widget)?.rect;
            let item = drawn
                .iter()
                .find(|(_, item)| item.contains(area.center()))
                .map(|(index, _)| *index);
            if item.is_some() && !ui.is_rect_visible(area) {
                ui.scroll_to_rect(area, Some(Align::Center));
            }
            Some((widget, item))
        }
    });
    ui.data_mut(|data| data.insert_temp(id, ListState { heights, focus }));
}
