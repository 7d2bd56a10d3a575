//! Panels in tabs and splits, which are dragged into place.
//!
//! It is written here because neither `egui_dock` nor `egui_tiles` has a release for this egui.

mod layout;

use egui::{
    Button, CursorIcon, DragAndDrop, Id, LayerId, Order, Pos2, Rect, Sense, Ui, UiBuilder, vec2,
};

use self::layout::Zone;
pub(crate) use self::layout::{Layout, Pane};
use crate::{style, widgets::named};

const GAP: f32 = 4.0;
const TAB_HEIGHT: f32 = 28.0;
/// No divider leaves a part less than this.
const LEAST_ROOM: f32 = 90.0;

/// Draws the panels that are in front, each by `pane_ui`. `badge` gives what follows a tab's title.
pub(crate) fn dock_ui(
    ui: &mut Ui,
    layout: &mut Layout,
    badge: &dyn Fn(Pane) -> String,
    pane_ui: &mut dyn FnMut(&mut Ui, Pane),
) {
    let area = ui.available_rect_before_wrap();
    ui.painter().rect_filled(area, 0.0, style::GUTTER);
    let mut dock = Dock { badge, pane_ui, dropped: None };
    dock.part_ui(ui, layout, area, Id::unique("dock"));
    ui.advance_cursor_after_rect(area);
    if let Some((pane, neighbour, zone)) = dock.dropped {
        layout.dock(pane, neighbour, zone);
    }
}

struct Dock<'a> {
    badge: &'a dyn Fn(Pane) -> String,
    pane_ui: &'a mut dyn FnMut(&mut Ui, Pane),
    dropped: Option<(Pane, Pane, Zone)>,
}

impl Dock<'_> {
    fn part_ui(&mut self, ui: &mut Ui, layout: &mut Layout, area: Rect, id: Id) {
        let (is_row, share, parts) = match layout {
            Layout::Tabs { panes, shown } => return self.tabs_ui(ui, panes, shown, area),
            Layout::Split { is_row, share, parts } => (*is_row, share, parts),
        };
        let axis = usize::from(!is_row);
        let margin = (LEAST_ROOM / area.size()[axis].max(1.0)).min(0.5);
        let at = (area.min[axis] + area.size()[axis] * share.clamp(margin, 1.0 - margin)).round();
        let (mut first, mut second, mut divider) = (area, area, area);
        (first.max[axis], second.min[axis]) = (at - GAP / 2.0, at + GAP / 2.0);
        (divider.min[axis], divider.max[axis]) = (first.max[axis], second.min[axis]);
        self.part_ui(ui, &mut parts[0], first, id.with(0));
        self.part_ui(ui, &mut parts[1], second, id.with(1));

        let cursor = if is_row { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
        let response = ui.interact(divider, id, Sense::DRAG).on_hover_and_drag_cursor(cursor);
        if response.hovered() || response.dragged() {
            ui.painter().rect_filled(divider, 0.0, style::ACCENT);
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            *share = ((pointer[axis] - area.min[axis]) / area.size()[axis].max(1.0))
                .clamp(margin, 1.0 - margin);
        }
    }

    fn tabs_ui(&mut self, ui: &mut Ui, panes: &[Pane], shown: &mut usize, area: Rect) {
        let (bar, body) = area.split_top_bottom_at_y(area.top() + TAB_HEIGHT);
        let along = egui::Layout::left_to_right(egui::Align::Max);
        let mut bar_ui = ui.new_child(
            UiBuilder::new()
                .max_rect(bar)
                .layout(along)
                .scope_id(Id::unique(("tabs", panes.first()))),
        );
        bar_ui.set_clip_rect(bar);
        bar_ui.spacing_mut().item_spacing.x = 2.0;
        for (index, pane) in panes.iter().enumerate() {
            let visuals = ui.visuals();
            let (fill, ink) = if index == *shown {
                (visuals.panel_fill, visuals.strong_text_color())
            } else {
                (style::GUTTER, visuals.weak_text_color())
            };
            let title = egui::RichText::new(format!(" {}{} ", pane.title(), (self.badge)(*pane)))
                .color(ink);
            let corners = egui::CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
            let tab = Button::new(title)
                .fill(fill)
                .corner_radius(corners)
                .min_size(vec2(0.0, TAB_HEIGHT - 2.0));
            let response = named(
                bar_ui.add(tab.sense(Sense::CLICK | Sense::DRAG)),
                t!("dock.panel-panel", panel = pane.title()) + &(self.badge)(*pane),
            );
            response.dnd_set_drag_payload(*pane);
            *shown = if response.clicked() { index } else { *shown };
        }

        let Some(&pane) = panes.get(*shown) else { return };
        ui.painter().rect_filled(body, 0.0, ui.visuals().panel_fill);
        let mut body_ui =
            ui.new_child(UiBuilder::new().max_rect(body.shrink(8.0)).scope_id(Id::unique(pane)));
        body_ui.set_clip_rect(body);
        if body_ui.max_rect().is_positive() {
            (self.pane_ui)(&mut body_ui, pane);
        }
        self.drop_ui(ui, panes, area, body);
    }

    fn drop_ui(&mut self, ui: &Ui, panes: &[Pane], area: Rect, body: Rect) {
        let pointer = ui
            .input(|input| input.pointer.interact_pos())
            .filter(|pointer| area.contains(*pointer));
        let Some((pane, pointer)) = DragAndDrop::payload::<Pane>(ui.ctx()).zip(pointer) else {
            return;
        };
        let Some(neighbour) = panes.iter().find(|other| **other != *pane) else { return };
        let (zone, target) = zone_at(pointer, body);
        let painter =
            ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("docking")));
        painter.rect(
            target,
            4.0,
            style::ACCENT.gamma_multiply(0.25),
            (2.0, style::ACCENT),
            egui::StrokeKind::Inside,
        );
        if ui.input(|input| input.pointer.any_released()) {
            self.dropped = Some((*pane, *neighbour, zone));
        }
    }
}

/// The edge that the pointer is near, if any, and the room that a panel would get there.
fn zone_at(pointer: Pos2, body: Rect) -> (Zone, Rect) {
    const EDGE: f32 = 0.25;
    let at = (pointer - body.min) / body.size();
    let ((left, right), (above, below)) =
        (body.split_left_right_at_fraction(0.5), body.split_top_bottom_at_fraction(0.5));
    let edges = [
        (at.x, Zone::Left, left),
        (1.0 - at.x, Zone::Right, right),
        (at.y, Zone::Above, above),
        (1.0 - at.y, Zone::Below, below),
    ];
    let nearest = edges
        .into_iter()
        .filter(|edge| body.contains(pointer) && edge.0 < EDGE)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map_or((Zone::Among, body), |(_, zone, target)| (zone, target))
}
