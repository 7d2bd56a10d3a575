//! Places for a whole cast, however many boxes the theme has for it.

use egui::{Rect, Vec2, vec2};
use rorocube_schemas::model::Area;

use crate::paint::rect;

/// The first `count` boxes. If there are too few, everyone stands in two rows, in the room that the boxes take
/// on each side of `middle`.
pub(super) fn places(boxes: &[Area], count: usize, middle: f32) -> Vec<Rect> {
    let boxes: Vec<_> = boxes.iter().copied().map(rect).collect();
    let Some(figure) = boxes.first().filter(|_| count > boxes.len()) else {
        return boxes.into_iter().take(count).collect();
    };
    let side = |is_right: bool| {
        let own = boxes.iter().copied().filter(|area| (area.center().x > middle) == is_right);
        own.reduce(Rect::union)
    };
    let sides: Vec<_> = [false, true].into_iter().filter_map(side).collect();
    let each = count.div_ceil(sides.len());
    (0..count)
        .map(|index| place(sides[index % sides.len()], figure.size(), index / sides.len(), each))
        .collect()
}

/// Neighbours alternate between the back and the front, and overlap by half.
fn place(room: Rect, figure: Vec2, index: usize, count: usize) -> Rect {
    let size = figure * (room.width() * 2.0 / (count + 1) as f32 / figure.x).min(1.0);
    let spare = room.size() - size;
    let (back, front) = ((spare.y - size.y / 2.0).max(0.0), spare.y);
    let along = index as f32 / count.saturating_sub(1).max(1) as f32;
    let offset = vec2(spare.x * along, if index % 2 == 1 { front } else { back });
    Rect::from_min_size(room.min + offset, size)
}
