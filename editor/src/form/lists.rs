//! Lists: adding to them, dragging their items into order, and taking items out.

use egui::{Align, DragAndDrop, Layout as Direction, Popup, Rect, Ui};
use rorocube_schemas::{
    Form as Layout, Kind, Role, Shape,
    model::{Color, Cube},
    ron::{Edit, ValuePath},
};
use rorocube_tools::project::ContentRef;
use serde_json::json;

use super::{Form, Slot};
use crate::{
    action::Action,
    dialogs::Dialog,
    names::label,
    style,
    widgets::{Icon, card, long_list_ui, named, problems_ui, swatch_ui},
};

/// The item being dragged.
struct Dragged(ValuePath);

impl Form<'_, '_> {
    pub fn list_ui(&mut self, ui: &mut Ui, list: &Slot) {
        self.items_ui(ui, list, |form, ui, item| form.body_ui(ui, item));
        self.add_ui(ui, list);
    }

    /// Each item on a card, which `draw` fills.
    pub fn items_ui(
        &mut self,
        ui: &mut Ui,
        list: &Slot,
        mut draw: impl FnMut(&mut Self, &mut Ui, &Slot),
    ) {
        // Cards within cards alternate, so that each can be told from the one around it.
        let depth = list
            .path
            .0
            .iter()
            .filter(|step| matches!(step, rorocube_schemas::ron::Step::Index(_)))
            .count();
        let frame = if depth % 2 == 1 { card().fill(ui.visuals().panel_fill) } else { card() };
        long_list_ui(
            ui,
            ui.make_persistent_id(&list.path),
            list.count(),
            self.sought_in(list),
            |ui, index| {
                let Some(item) = list.item(index) else { return };
                let shown = frame.show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        self.grip_ui(ui, list, &item);
                        let width = ui.available_width()
                            - ui.spacing().interact_size.y
                            - ui.spacing().item_spacing.x;
                        ui.allocate_ui_with_layout(
                            egui::vec2(width.max(0.0), 0.0),
                            Direction::top_down(Align::Min),
                            |ui| {
                                ui.set_min_width(width.max(0.0));
                                ui.push_id(&item.path, |ui| draw(self, ui, &item));
                                problems_ui(
                                    ui,
                                    &self.context.problems_at(&self.file.path, &item.path),
                                );
                            },
                        );
                        self.remove_ui(ui, list, &item);
                    })
                });
                self.drop_ui(ui, &item, shown.response.rect);
                self.mark(ui, &item, shown.response.rect);
            },
        );
    }

    fn grip_ui(&mut self, ui: &mut Ui, list: &Slot, item: &Slot) {
        let grip =
            named(Icon::Grip.ui(ui, &t!("lists.drag-to-move-or")), format!("move {}", item.path));
        grip.dnd_set_drag_payload(Dragged(item.path.clone()));
        let (Some((_, index)), count) = (item.path.split_index(), list.count()) else {
            return;
        };
        Popup::menu(&grip).show(|ui| {
            let edits = [
                (
                    t!("lists.move-up"),
                    index.checked_sub(1).map(|to| Edit::Move(item.path.clone(), to)),
                ),
                (
                    t!("lists.move-down"),
                    (index + 1 < count).then(|| Edit::Move(item.path.clone(), index + 1)),
                ),
                (
                    t!("common.duplicate"),
                    has_room(list)
                        .then(|| Edit::Insert(list.path.index(index + 1), Self::copy_of(item))),
                ),
            ];
            for (text, edit) in edits {
                let is_clicked = ui.add_enabled(edit.is_some(), egui::Button::new(text)).clicked();
                self.edits.extend(edit.filter(|_| is_clicked));
            }
        });
    }

    /// Takes an item of the same list that is dropped on this one's upper or lower half.
    fn drop_ui(&mut self, ui: &Ui, item: &Slot, area: Rect) {
        let area = area.expand2(egui::vec2(0.0, ui.spacing().item_spacing.y / 2.0));
        let dragged =
            DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|dragged| dragged.0.split_index());
        let pointer = ui
            .input(|input| input.pointer.interact_pos())
            .filter(|pointer| area.contains(*pointer));
        let (Some((home, from)), Some((list, index)), Some(pointer)) =
            (dragged, item.path.split_index(), pointer)
        else {
            return;
        };
        if home != list {
            return;
        }
        let is_after = pointer.y > area.center().y;
        ui.painter().hline(
            area.x_range(),
            if is_after { area.bottom() } else { area.top() },
            (2.5, style::ACCENT),
        );
        let gap = index + usize::from(is_after);
        let to = gap - usize::from(gap > from);
        if ui.input(|input| input.pointer.any_released()) && to != from {
            self.edits.push(Edit::Move(list.index(from), to));
        }
    }

    pub fn remove_ui(&mut self, ui: &mut Ui, list: &Slot, item: &Slot) {
        let button = ui.add_enabled_ui(can_spare(list), |ui| {
            named(Icon::Remove.ui(ui, &t!("common.take-this-out")), format!("remove {}", item.path))
        });
        // Whatever names a language has to go with it.
        let defined = id_field(item.shape).and_then(|(field, kind)| {
            Some(ContentRef::new(kind, item.written?.get(field)?.as_str()?))
        });
        match defined {
            _ if !button.inner.clicked() => {}
            Some(thing) => self.context.ask(Action::Ask(Dialog::delete(vec![thing]))),
            None => self.edits.push(Edit::Remove(item.path.clone())),
        }
    }

    fn add_ui(&mut self, ui: &mut Ui, list: &Slot) {
        let Layout::List(item, ..) = &list.shape.unwrapped().form else { return };
        if has_room(list)
            && named(
                Icon::Add.framed_ui(ui, &t!("common.add-one")),
                format!("add to {}", list.path),
            )
            .clicked()
        {
            match id_field(item) {
                Some((_, kind)) => {
                    self.context.ask(Action::Ask(Dialog::create(kind, self.context.sources)))
                }
                None => self.edits.push(Edit::Set(list.path.index(list.count()), self.blank(item))),
            }
        }
    }

    /// Small items in a row. Colours that are each listed at most once are switched on and off.
    pub(super) fn chips_ui(&mut self, ui: &mut Ui, list: &Slot) {
        let colors =
            list.written.and_then(|value| serde_json::from_value::<Vec<Color>>(value.clone()).ok());
        let is_set = matches!(list.shape.unwrapped().form, Layout::List(_, _, most) if most == Color::ALL.len());
        if let Some((colors, content)) = colors.filter(|_| is_set).zip(self.context.content) {
            for color in Color::ALL {
                let place = colors.iter().position(|listed| *listed == color);
                let (swatch, area) =
                    swatch_ui(ui, 30.0, place.is_some(), &label(&format!("{color:?}")));
                let mut painter = ui.painter().clone();
                painter.set_opacity(if place.is_some() { 1.0 } else { 0.3 });
                self.context.sprite_painter.cube(&painter, content, Cube::plain(color), area);
                let is_clicked = named(swatch, format!("{}.{color:?}", list.path)).clicked();
                match place.filter(|_| can_spare(list)) {
                    _ if !is_clicked => {}
                    Some(place) => self.edits.push(Edit::Remove(list.path.index(place))),
                    None if place.is_some() => {}
                    // In their usual order, so that switching one off and on again leaves no diff.
                    None => self.edits.push(Edit::Insert(
                        list.path.index(colors.iter().filter(|listed| **listed < color).count()),
                        json!(color),
                    )),
                }
            }
            return;
        }
        for item in list.items() {
            self.inline_ui(ui, &item);
            if can_spare(list)
                && named(
                    Icon::Remove.ui(ui, &t!("common.take-this-out")),
                    format!("remove {}", item.path),
                )
                .clicked()
            {
                self.edits.push(Edit::Remove(item.path.clone()));
            }
            if matches!(item.shape.form, Layout::Text(_)) {
                ui.end_row();
            }
        }
        self.add_ui(ui, list);
    }
}

/// The field that gives an item an id which other files can name, and the kind of that id.
fn id_field(item: &Shape) -> Option<(&str, Kind)> {
    let Layout::Struct(fields) = &item.form else { return None };
    fields.iter().find_map(|field| match field.shape.form {
        Layout::Text(Role::Defines(kind)) => Some((field.name.as_str(), kind)),
        _ => None,
    })
}

pub(super) fn has_room(list: &Slot) -> bool {
    matches!(list.shape.unwrapped().form, Layout::List(_, _, most) if list.count() < most)
}

fn can_spare(list: &Slot) -> bool {
    matches!(list.shape.unwrapped().form, Layout::List(_, least, _) if list.count() > least)
}
