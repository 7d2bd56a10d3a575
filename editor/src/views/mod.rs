//! The Form panel: one file, in the view that suits its kind. Each view leaves what it does not
//! draw itself to the generated form, so a new field needs no code here.

mod assets;
mod attacks;
mod board;
mod campaign;
mod family;
mod puzzle;
mod scoring;
mod screenplay;
mod waveforms;

use egui::{Align, Frame, Layout, Panel, RichText, ScrollArea, Ui};
use rorocube_schemas::{
    Kind, SourceFile,
    ron::{Edit, ValuePath},
};
use serde_json::json;

pub(crate) use self::campaign::DraggedStage;
use self::{assets::Browser, attacks::Range, board::Brush};
use crate::{
    action::{Action, Request},
    command::Command,
    desk::Desk,
    form::{Form, Reveal, Slot, inherited},
    locale::translate,
    names::kind_names,
    widgets::{Icon, heading_ui, named},
};

/// What the views remember from frame to frame.
#[derive(Default)]
pub(crate) struct Views {
    brush: Brush,
    browser: Browser,
    range: Range,
    puzzle: puzzle::Workshop,
    help: Option<String>,
}

impl Views {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, file: &SourceFile, reveal: Option<&Reveal>) {
        let Some((kind, parsed)) = file.kind.zip(file.parsed.as_ref()) else {
            header_ui(ui, desk, file);
            ui.weak(t!("This file is not RON at the moment. Mend it in the RON panel, and its form comes back."));
            return;
        };
        header_ui(ui, desk, file);
        let fallback = desk
            .content
            .zip(file.document())
            .and_then(|(content, document)| inherited(document, content));
        let root = Slot {
            path: ValuePath::default(),
            shape: kind.shape(),
            written: Some(&parsed.value),
            fallback: fallback.as_ref(),
            inherits: false,
            removable: false,
        };
        Panel::bottom("help")
            .exact_size(44.0)
            .resizable(false)
            .frame(Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }))
            .show(ui, |ui| {
                ui.label(
                    RichText::new(self.help.as_deref().unwrap_or(translate(&root.shape.doc)))
                        .size(12.0)
                        .weak(),
                );
            });

        let mut form = Form { desk, file, edits: Vec::new(), gesture: None, reveal, help: None };
        ui.push_id(&file.path, |ui| match kind {
            Kind::Art | Kind::Audio => self.browser.ui(ui, &mut form, &root),
            _ => scrolled(ui, "form", |ui| self.kind_ui(ui, &mut form, kind, &root)),
        });
        self.help = form.help.take();
        form.finish();
    }

    fn kind_ui(&mut self, ui: &mut Ui, form: &mut Form, kind: Kind, root: &Slot) {
        match kind {
            Kind::Stage | Kind::Scenario | Kind::Demo => {
                let mut hidden = family::ui(ui, form, root);
                if !hidden.contains(&"frame") {
                    self.brush.ui(ui, form, root);
                    hidden.extend(["board", "frame"]);
                }
                if let Some(puzzle) = root.named("puzzle").filter(|puzzle| puzzle.written.is_some())
                {
                    self.puzzle.ui(ui, form, &puzzle);
                    hidden.push("puzzle");
                }
                ui.separator();
                form.fields_ui(ui, root, &hidden);
            }
            Kind::Dialogue => {
                form.fields_ui(ui, root, &["script"]);
                root.named("script").inspect(|script| screenplay::script_ui(ui, form, script));
            }
            Kind::Character => {
                listing_ui(ui, form, "cast", t!("In the character select"));
                form.fields_ui(ui, root, &["lines"]);
                heading_ui(ui, t!("Lines"));
                root.named("lines").inspect(|lines| screenplay::lines_ui(ui, form, lines));
            }
            Kind::Campaign => {
                listing_ui(ui, form, "campaigns", t!("In the Start menu"));
                listing_ui(ui, form, "more_games", t!("In the \"More games\" menu"));
                form.fields_ui(ui, root, &["chapters"]);
                root.named("chapters")
                    .inspect(|chapters| campaign::chapters_ui(ui, form, chapters));
            }
            Kind::Help => {
                listing_ui(ui, form, "help", t!("In the Help menu"));
                form.fields_ui(ui, root, &[]);
            }
            Kind::Attacks => {
                root.named("rows").inspect(|rows| self.range.ui(ui, form, rows));
                ui.separator();
                form.fields_ui(ui, root, &["rows"]);
            }
            Kind::Ruleset => {
                root.named("score").inspect(|score| scoring::score_ui(ui, form, score));
                ui.separator();
                form.fields_ui(ui, root, &["score"]);
            }
            Kind::Text => {
                if let Some(lines) = root.named("lines") {
                    lines.entries().iter().for_each(|(id, line)| form.slot_ui(ui, id, line));
                }
                form.fields_ui(ui, root, &["lines"]);
            }
            Kind::Replay | Kind::Translations => {
                drop(ui.weak(t!("The tools write this file. The RON panel shows it.")))
            }
            _ => form.fields_ui(ui, root, &[]),
        }
    }
}

/// Leaves room for the scroll bar, which floats over the right edge.
fn scrolled<R>(ui: &mut Ui, name: &str, draw: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = Frame::new().inner_margin(egui::Margin { right: 10, left: 2, top: 2, bottom: 24 });
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, |ui| inside.show(ui, draw).inner)
        .inner
}

fn header_ui(ui: &mut Ui, desk: &mut Desk, file: &SourceFile) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = Icon::More.framed_ui(ui, &t!("More for this file"));
            egui::Popup::menu(&more).show(|ui| crate::menu::file_commands_ui(ui, desk, file.kind));
            match file.kind {
                Some(
                    Kind::Stage
                    | Kind::Dialogue
                    | Kind::Campaign
                    | Kind::Character
                    | Kind::Help
                    | Kind::FallRules
                    | Kind::SwapRules
                    | Kind::Skin,
                ) => drop(desk.command_ui(ui, Command::Play, true)),
                Some(Kind::Bot) if ui.button(t!("Let it play")).clicked() => {
                    desk.ask(Action::Preview(Request::HandTo(file.id().into())))
                }
                _ => {}
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                named(
                    ui.add(
                        egui::Label::new(RichText::new(file.id()).heading().strong()).truncate(),
                    ),
                    t!("Open file: {file}", file = file.path),
                )
                .on_hover_text(&file.path);
                ui.add(
                    egui::Label::new(
                        RichText::new(file.kind.map(|kind| kind_names(kind).0).unwrap_or_default())
                            .weak(),
                    )
                    .truncate(),
                );
            });
        });
    });
    conflict_ui(ui, desk, &file.path);
    ui.separator();
}

pub(crate) fn conflict_ui(ui: &mut Ui, desk: &mut Desk, path: &str) {
    let Some(stored) = desk.documents.conflicts.get(path) else { return };
    Frame::group(ui.style()).stroke((1.0, ui.visuals().warn_fg_color)).show(ui, |ui| {
        let what = match stored {
            Some(_) => t!("This file has changed on disk, and you have unsaved edits to it."),
            None => t!("This file has been deleted on disk, and you have unsaved edits to it."),
        };
        ui.colored_label(ui.visuals().warn_fg_color, what);
        if let Some(text) = stored.as_ref().and_then(|file| file.text.as_deref()) {
            ui.collapsing(t!("What is on disk"), |ui| {
                ScrollArea::both().max_height(200.0).show(ui, |ui| ui.monospace(text))
            });
        }
        ui.horizontal(|ui| {
            let choices = [
                (
                    true,
                    t!("Save mine"),
                    t!("What is on disk is kept beside it, with .theirs added to its name"),
                ),
                (false, t!("Take the disk's"), t!("Undo brings your edits back")),
            ];
            for (keep_edits, label, hint) in choices {
                if ui.button(label).on_hover_text(hint).clicked() {
                    desk.ask(Action::Resolve { file: path.to_owned(), keep_edits });
                }
            }
        });
    });
}

/// Whether one of `game.ron`'s menus lists this file.
fn listing_ui(ui: &mut Ui, form: &mut Form, menu: &str, label: String) {
    let Some(game) = form.desk.sources.get(Kind::Game.home()).and_then(|file| file.parsed.as_ref())
    else {
        return;
    };
    let (ids, own) = (game.value.get(menu).and_then(|ids| ids.as_array()), json!(form.file.id()));
    let place = ids.and_then(|ids| ids.iter().position(|id| *id == own));
    if ui.checkbox(&mut place.is_some(), label).clicked() {
        let edit = match (place, ids) {
            (Some(place), _) => Edit::Remove(ValuePath::from(menu).index(place)),
            (None, Some(ids)) => Edit::Set(ValuePath::from(menu).index(ids.len()), own),
            (None, None) => Edit::Set(menu.into(), json!([own])),
        };
        form.desk.ask(Action::Edit {
            file: Kind::Game.home().to_owned(),
            edits: vec![edit],
            gesture: None,
        });
    }
}
