//! One folder or file of the list: opening, picking and dragging it.

use egui::{Atom, Button, Key, RichText, Sense, Ui, vec2};
use rorocube_schemas::{Kind, defaults, ron::ValuePath};
use rorocube_tools::project::{ContentRef, Place};

use super::{
    Files,
    tree::{self, Row},
};
use crate::{
    action::Action,
    command::Command,
    context::PanelContext,
    dialogs::Dialog,
    menu::thing_commands_ui,
    style,
    views::DraggedStage,
    widgets::{Icon, named},
};

const INDENT: f32 = 12.0;

impl Files {
    fn inside(&self, folder: &str) -> Vec<String> {
        self.listed
            .0
            .values()
            .flatten()
            .filter(|path| tree::is_inside(path, folder))
            .cloned()
            .collect()
    }

    /// Tells whether it has been folded or unfolded.
    pub(super) fn folder_ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        row: &Row,
        count: usize,
    ) -> bool {
        let name = row.path.rsplit('/').next().unwrap_or_default();
        let mut text = RichText::new(format!("    {name}")).strong();
        if let Some(problem) = context.problems.first_under(&row.path) {
            text = text.color(style::tone(ui.visuals(), problem));
        }
        ui.add_space(INDENT * row.depth as f32);
        let button =
            Button::new((text, RichText::new(count.to_string()).small().weak(), Atom::grow()));
        let button =
            ui.add_sized(ui.available_size(), button.truncate().frame_when_inactive(false));
        let button = named(button, t!("row.folder-folder", folder = row.path));
        let icon = if self.unfolded.contains(&row.path) { Icon::Open } else { Icon::Closed };
        icon.paint(
            ui.painter(),
            button.rect.left_center() + vec2(9.0, 0.0),
            ui.visuals().weak_text_color(),
        );

        let takes_them =
            self.dragged.iter().all(|path| Kind::of_path(path) == Kind::of_path(&row.path));
        if !self.dragged.is_empty() && takes_them && button.contains_pointer() {
            ui.painter().rect_stroke(
                button.rect,
                4.0,
                (1.5, style::ACCENT),
                egui::StrokeKind::Inside,
            );
            if ui.input(|input| input.pointer.any_released()) {
                let folder = row.path.split_once('/').map_or("", |(_, folder)| folder).to_owned();
                context.ask(Action::Move(std::mem::take(&mut self.dragged), folder));
            }
        }
        button.context_menu(|ui| {
            if ui.button(t!("common.select-all")).clicked() {
                self.pick(self.inside(&row.path));
            }
            if ui.button(Command::Move.label()).clicked() {
                context.ask(Action::Ask(Dialog::moving(self.inside(&row.path))));
            }
            if ui.button(Command::Delete.label()).clicked() {
                context.ask(Action::Ask(Dialog::delete_files(
                    &self.inside(&row.path),
                    context.sources,
                )));
            }
        });
        if button.clicked() && ui.input(|input| input.modifiers.command) {
            self.pick(self.inside(&row.path));
        } else if button.clicked() && !self.unfolded.remove(&row.path) {
            self.unfolded.insert(row.path.clone());
        }
        button.clicked()
    }

    pub(super) fn file_ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        rows: &[Row],
        index: usize,
    ) {
        let Row { path, depth, .. } = &rows[index];
        let Some(file) = defaults::find(context.sources, path) else { return };
        let Some(thing) = ContentRef::of(file) else { return };
        let mut text = RichText::new(format!("    {}", thing.id));
        if defaults::is_default(path) {
            text = text.italics().weak();
        }
        if let Some(problem) = context.problems.of(path).next() {
            text = text.color(style::tone(ui.visuals(), problem));
        }
        let is_picked = self.picked.contains(path);
        let is_lit = is_picked || self.picked.is_empty() && self.shown.as_ref() == Some(path);
        // Files of every kind are found together, and may share a name.
        let kind = RichText::new(if self.filter.is_empty() { "" } else { thing.kind.home() })
            .small()
            .weak();
        ui.add_space(INDENT * *depth as f32);
        let button = Button::selectable(is_lit, (text, Atom::grow(), kind))
            .truncate()
            .sense(Sense::click_and_drag());
        let row = named(ui.add_sized(ui.available_size(), button), &thing.id).on_hover_text(path);
        if context.documents.get(path).is_some_and(|document| document.is_modified()) {
            ui.painter().circle_filled(row.rect.left_center() + vec2(9.0, 0.0), 3.0, style::ACCENT);
        }
        let together = self.picked().filter(|_| {
            is_picked && (row.drag_started() || row.hovered() || row.context_menu_opened())
        });
        if row.drag_started() && !defaults::is_default(path) {
            self.dragged = together.clone().unwrap_or(vec![path.clone()]);
        }
        if thing.kind == Kind::Stage {
            row.dnd_set_drag_payload(DraggedStage { id: thing.id.clone(), from: None });
        }
        row.context_menu(|ui| match together {
            Some(_) => [Command::Move, Command::Delete]
                .into_iter()
                .for_each(|command| drop(context.command_ui(ui, command, true))),
            None => thing_commands_ui(ui, context, &thing),
        });
        if row.hovered()
            && is_lit
            && !ui.ctx().egui_wants_keyboard_input()
            && ui.input(|input| input.key_pressed(Key::Delete))
        {
            context.ask(Action::Run(Command::Delete));
        }
        if !row.clicked() {
            return;
        }
        let modifiers = ui.input(|input| input.modifiers);
        let anchor = rows.iter().position(|row| Some(&row.path) == self.anchor.as_ref());
        if let Some(anchor) = anchor.filter(|_| modifiers.shift) {
            self.picked.retain(|_| modifiers.command);
            for row in &rows[anchor.min(index)..=anchor.max(index)] {
                self.pick(if row.count.is_some() {
                    self.inside(&row.path)
                } else {
                    vec![row.path.clone()]
                });
            }
        } else if modifiers.command {
            // The open file is lit as if it were picked, so it is the first of them.
            let open = self
                .shown
                .clone()
                .filter(|open| self.picked.is_empty() && rows.iter().any(|row| row.path == *open));
            self.pick(open);
            if !self.picked.remove(path) {
                self.pick([path.clone()]);
            }
            self.anchor = Some(path.clone());
        } else {
            self.picked.clear();
            self.anchor = Some(path.clone());
            context.ask(Action::Go(Place::of(file, ValuePath::default())));
        }
    }
}
