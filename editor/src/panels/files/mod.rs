//! The project's files: its kinds at the top, and the folders of one kind under them.

mod row;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align, Button, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use rorocube_schemas::{Kind, Sources, defaults, differences, ron::ValuePath};
use rorocube_tools::project::Place;

use self::tree::Row;
use crate::{
    action::Action,
    command::Command,
    context::PanelContext,
    dialogs::Dialog,
    names::kind_names,
    style,
    widgets::{Icon, named},
};

/// The kinds that are listed even while the project has none.
const USUAL: [Kind; 4] = [Kind::Stage, Kind::Campaign, Kind::Dialogue, Kind::Character];
/// The least room for a kind's name.
const KIND_SIZE: egui::Vec2 = vec2(84.0, 19.0);

#[derive(Default)]
pub(crate) struct Files {
    filter: String,
    /// The kind whose files are listed.
    kind: Option<Kind>,
    unfolded: BTreeSet<String>,
    /// The files that have been picked, to be moved or deleted together.
    picked: BTreeSet<String>,
    /// Where a range that is picked with Shift starts.
    anchor: Option<String>,
    /// The files that are being dragged.
    dragged: Vec<String>,
    /// The file that was open when the list was last drawn.
    shown: Option<String>,
    /// The paths of each kind in order, and the files that they were listed from.
    listed: (BTreeMap<Kind, Vec<String>>, Sources),
    /// Worked out again when the paths, the kind, the filter or the folds change.
    rows: Option<Vec<Row>>,
}

impl Files {
    /// The files that have been picked, if they are more than the one that is open.
    pub fn picked(&self) -> Option<Vec<String>> {
        let is_more = self.picked.iter().any(|path| Some(path) != self.shown.as_ref());
        is_more.then(|| self.picked.iter().cloned().collect())
    }

    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext, open: Option<&str>) {
        self.follow(context.sources);
        let is_new = self.shown.as_deref() != open;
        if is_new {
            self.reveal(open);
        }
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(t!("files.find-file"))
            .desired_width(f32::INFINITY);
        self.rows.take_if(|_| named(ui.add(field), t!("files.find-file")).changed());
        if self.filter.is_empty() {
            self.kinds_ui(ui, context, self.kind.unwrap_or(Kind::Stage));
        }
        let kind = self.kind.unwrap_or(Kind::Stage);
        ui.separator();
        self.heading_ui(ui, context, kind);

        let rows = self.rows.take().unwrap_or_else(|| self.list(kind));
        let (height, pitch) = (ui.spacing().interact_size.y, ui.spacing().interact_size.y + 1.0);
        ui.spacing_mut().item_spacing.y = pitch - height;
        let sought = rows.iter().position(|row| is_new && Some(row.path.as_str()) == open);
        let mut is_refolded = false;
        ScrollArea::vertical().id_salt(kind).auto_shrink(false).show_rows(
            ui,
            height,
            rows.len(),
            |ui, visible| {
                if let Some(row) = sought {
                    let top =
                        ui.cursor().min + vec2(0.0, (row as f32 - visible.start as f32) * pitch);
                    ui.scroll_to_rect(egui::Rect::from_min_size(top, vec2(1.0, pitch)), None);
                }
                for index in visible {
                    let size = vec2(ui.available_width(), height);
                    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                        ui.push_id(&rows[index].path, |ui| match rows[index].count {
                            Some(count) => {
                                is_refolded |= self.folder_ui(ui, context, &rows[index], count)
                            }
                            None => self.file_ui(ui, context, &rows, index),
                        })
                    });
                }
            },
        );
        self.rows = Some(rows).filter(|_| !is_refolded);
        if !ui.input(|input| input.pointer.any_down()) {
            self.dragged.clear();
        }
    }

    /// Lists the files again if any has come or gone. An edit to one changes nothing here.
    fn follow(&mut self, sources: &Sources) {
        let (paths, known) = &mut self.listed;
        if paths.is_empty()
            || differences(known, sources).any(|change| change.old.and(change.new).is_none())
        {
            let kinds = Kind::files().filter(|kind| *kind == Kind::Scenario || !kind.is_test());
            *paths = kinds.map(|kind| (kind, tree::paths(kind, sources))).collect();
            self.picked.retain(|path| sources.contains_key(path));
            self.rows = None;
        }
        *known = sources.clone();
    }

    fn reveal(&mut self, open: Option<&str>) {
        (self.shown, self.rows) = (open.map(str::to_owned), None);
        self.anchor.clone_from(&self.shown);
        self.picked.clear();
        self.kind = open.and_then(Kind::of_path).filter(|kind| !kind.is_single()).or(self.kind);
        self.unfolded.extend(open.into_iter().flat_map(tree::folders_of).map(str::to_owned));
    }

    fn list(&self, kind: Kind) -> Vec<Row> {
        if self.filter.is_empty() {
            return tree::rows(&self.listed.0[&kind], &self.unfolded);
        }
        let filter = self.filter.to_lowercase();
        let found =
            self.listed.0.values().flatten().filter(|path| path.to_lowercase().contains(&filter));
        found.map(|path| Row { path: path.clone(), depth: 0, count: None }).collect()
    }

    /// Every kind stays in view, however many files the chosen one has.
    fn kinds_ui(&mut self, ui: &mut Ui, context: &mut PanelContext, chosen: Kind) {
        let is_listed = |(kind, paths): &(&Kind, &Vec<String>)| {
            **kind != Kind::Translations && (!paths.is_empty() || USUAL.contains(kind))
        };
        let kinds: Vec<_> = self.listed.0.iter().filter(is_listed).map(|(kind, _)| *kind).collect();
        let across = ((ui.available_width() / KIND_SIZE.x) as usize).max(1);
        let size = vec2(ui.available_width() / across as f32, KIND_SIZE.y);
        let unsaved: BTreeSet<_> =
            context.documents.modified().filter_map(|(path, _)| Kind::of_path(path)).collect();
        ui.scope(|ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
                (vec2(0.0, 0.0), vec2(4.0, 0.0), size.y);
            for row in kinds.chunks(across) {
                ui.horizontal(|ui| {
                    for &kind in row {
                        let name = kind_names(kind).1;
                        let mut text = RichText::new(&name).size(12.0);
                        if let Some(problem) = context.problems.first_in(kind) {
                            text = text.color(style::tone(ui.visuals(), problem));
                        }
                        let is_chosen = kind == chosen
                            || kind.is_single()
                                && self.shown.as_deref().and_then(Kind::of_path) == Some(kind);
                        let button =
                            Button::selectable(is_chosen, (text, egui::Atom::grow())).truncate();
                        let button = named(ui.add_sized(size, button), &name);
                        if unsaved.contains(&kind) {
                            ui.painter().circle_filled(
                                button.rect.right_center() - vec2(4.0, 0.0),
                                2.0,
                                style::ACCENT,
                            );
                        }
                        if button.clicked() {
                            self.choose(context, kind);
                        }
                    }
                });
            }
        });
    }

    fn choose(&mut self, context: &mut PanelContext, kind: Kind) {
        if kind.is_single() {
            let file =
                self.listed.0[&kind].first().and_then(|path| defaults::find(context.sources, path));
            context
                .actions
                .extend(file.map(|file| Action::Go(Place::of(file, ValuePath::default()))));
        } else {
            (self.kind, self.rows) = (Some(kind), None);
        }
    }

    fn heading_ui(&mut self, ui: &mut Ui, context: &mut PanelContext, kind: Kind) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let more = Icon::More.ui(ui, &t!("files.more-for-these-files"));
                egui::Popup::menu(&more).show(|ui| {
                    if ui.button(t!("common.select-all")).clicked() {
                        let found = self.list(kind).into_iter().map(|row| row.path);
                        let all = if self.filter.is_empty() {
                            self.listed.0[&kind].clone()
                        } else {
                            found.collect()
                        };
                        self.pick(all);
                    }
                    for command in [Command::Move, Command::Delete] {
                        context.command_ui(ui, command, self.picked().is_some());
                    }
                });
                if Icon::Add.ui(ui, &t!("common.new-kind", kind = kind_names(kind).0)).clicked() {
                    context.ask(Action::Ask(Dialog::create(kind, context.sources)));
                }
                let title = match self.picked() {
                    Some(picked) => t!("files.selected-count", count = picked.len()),
                    None if self.filter.is_empty() => {
                        format!("{} ({})", kind_names(kind).1, self.listed.0[&kind].len())
                    }
                    None => t!("files.found"),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(title).strong()).truncate())
                });
            });
        });
    }

    /// Defaults, and the files that a project cannot do without, cannot be picked.
    fn pick(&mut self, paths: impl IntoIterator<Item = String>) {
        let can_go = |path: &String| {
            !defaults::is_default(path) && Kind::of_path(path).is_some_and(|kind| !kind.is_single())
        };
        self.picked.extend(paths.into_iter().filter(can_go));
    }
}
