//! The project's files, by kind.

use std::collections::BTreeSet;

use egui::{Align, Button, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
use rorocube_schemas::{Kind, SourceFile, Sources, defaults, ron::ValuePath};
use rorocube_tools::project::{ContentRef, Place};

use crate::{
    action::Action,
    context::PanelContext,
    dialogs::Dialog,
    menu::thing_commands_ui,
    names::kind_names,
    style,
    views::DraggedStage,
    widgets::{Icon, named},
};

#[derive(Default)]
pub(crate) struct Files {
    filter: String,
    unfolded: BTreeSet<Kind>,
    /// The file that was selected when the list was last drawn.
    shown: Option<String>,
}

enum Row<'a> {
    Heading(Kind, usize),
    File(&'a SourceFile),
}

/// Replays share the scenarios' folder, and are listed with them.
fn group_of(file: &SourceFile) -> Option<Kind> {
    file.kind.and(Kind::of_path(&file.path))
}

/// A kind's files: the project's, and then the defaults that have no namesake there to show them.
fn listed(kind: Kind, sources: &Sources) -> impl Iterator<Item = &SourceFile> {
    let standard = kind.with_defaults(sources).take_while(|file| defaults::is_default(&file.path));
    let unshown = standard.filter(|file| !sources.contains_key(defaults::own_path(&file.path)));
    kind.at_home(sources).chain(unshown).map(|file| &**file)
}

impl Files {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext, selected: Option<&str>) {
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(t!("Find a file"))
            .desired_width(f32::INFINITY);
        named(ui.add(field), t!("Find a file"));
        let is_new = self.shown.as_deref() != selected;
        if is_new {
            self.shown = selected.map(str::to_owned);
            self.unfolded
                .extend(selected.and_then(|path| group_of(defaults::find(context.sources, path)?)));
        }

        let rows = self.rows(context);
        let (height, pitch) = (ui.spacing().interact_size.y, ui.spacing().interact_size.y + 1.0);
        ui.spacing_mut().item_spacing.y = pitch - height;
        let sought = rows.iter().position(|row| {
            is_new && matches!(row, Row::File(file) if Some(file.path.as_str()) == selected)
        });
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            rows.len(),
            |ui, visible| {
                if let Some(row) = sought {
                    let top =
                        ui.cursor().min + vec2(0.0, (row as f32 - visible.start as f32) * pitch);
                    ui.scroll_to_rect(egui::Rect::from_min_size(top, vec2(1.0, pitch)), None);
                }
                for row in &rows[visible] {
                    ui.allocate_ui_with_layout(
                        vec2(ui.available_width(), height),
                        Layout::left_to_right(Align::Center),
                        |ui| match *row {
                            Row::Heading(kind, count) => drop(
                                ui.push_id(kind, |ui| self.heading_ui(ui, context, kind, count)),
                            ),
                            Row::File(file) => drop(ui.push_id(&file.path, |ui| {
                                file_ui(ui, context, file, selected == Some(&file.path))
                            })),
                        },
                    );
                }
            },
        );
    }

    fn rows<'a>(&self, context: &PanelContext<'a>) -> Vec<Row<'a>> {
        let (filter, mut rows) = (self.filter.to_lowercase(), Vec::new());
        for kind in Kind::files().filter(|kind| *kind != Kind::Replay) {
            let files: Vec<_> = listed(kind, context.sources)
                .filter(|file| filter.is_empty() || file.path.to_lowercase().contains(&filter))
                .collect();
            if !kind.is_single() && (filter.is_empty() || !files.is_empty()) {
                rows.push(Row::Heading(kind, files.len()));
            }
            if kind.is_single() || !filter.is_empty() || self.unfolded.contains(&kind) {
                rows.extend(files.into_iter().map(Row::File));
            }
        }
        rows
    }

    fn heading_ui(&mut self, ui: &mut Ui, context: &mut PanelContext, kind: Kind, count: usize) {
        let ((one, all), is_open) =
            (kind_names(kind), self.unfolded.contains(&kind) || !self.filter.is_empty());
        let size = vec2(ui.available_width() - 28.0, ui.spacing().interact_size.y);
        let text = (
            RichText::new(format!("    {all}")).strong(),
            RichText::new(count.to_string()).small().weak(),
            egui::Atom::grow(),
        );
        let heading = named(
            ui.add_sized(size, Button::new(text).truncate().frame_when_inactive(false)),
            &all,
        );
        if is_open { Icon::Open } else { Icon::Closed }.paint(
            ui.painter(),
            heading.rect.left_center() + vec2(9.0, 0.0),
            ui.visuals().weak_text_color(),
        );
        if heading.clicked() && !self.unfolded.remove(&kind) {
            self.unfolded.insert(kind);
        }
        if Icon::Add.ui(ui, &t!("New: {kind}", kind = one)).clicked() {
            context.ask(Action::Ask(Dialog::create(kind, context.sources)));
        }
    }
}

fn file_ui(ui: &mut Ui, context: &mut PanelContext, file: &SourceFile, is_selected: bool) {
    let Some(thing) = ContentRef::of(file) else { return };
    let name = if thing.kind.is_single() { kind_names(thing.kind).0 } else { thing.id.clone() };
    let mut text = RichText::new(format!("    {name}"));
    if defaults::is_default(&file.path) {
        text = text.italics().weak();
    }
    if let Some(problem) = context.problems.of(&file.path).next() {
        text = text.color(style::tone(ui.visuals(), problem));
    }
    let sense = if thing.kind == Kind::Stage { Sense::click_and_drag() } else { Sense::click() };
    let button =
        Button::selectable(is_selected, (text, egui::Atom::grow())).truncate().sense(sense);
    let row = named(ui.add_sized(ui.available_size(), button), &name).on_hover_text(&file.path);
    if context.documents.get(&file.path).is_some_and(|document| document.is_modified()) {
        ui.painter().circle_filled(row.rect.left_center() + vec2(9.0, 0.0), 3.0, style::ACCENT);
    }
    row.dnd_set_drag_payload(DraggedStage { id: thing.id.clone(), from: None });
    row.context_menu(|ui| thing_commands_ui(ui, context, &thing));
    if row.clicked() {
        context.ask(Action::Go(Place::of(file, ValuePath::default())));
    }
}
