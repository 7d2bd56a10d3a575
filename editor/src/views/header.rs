//! The head of a file's form: its name, its commands, and any conflict with the disk.

use egui::{Align, Frame, Layout, RichText, ScrollArea, Ui};
use rorocube_schemas::{Kind, SourceFile, defaults};

use crate::{
    action::{Action, Request},
    command::Command,
    context::PanelContext,
    names::kind_names,
    widgets::{Icon, named},
};

pub(super) fn header_ui(ui: &mut Ui, context: &mut PanelContext, file: &SourceFile) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = Icon::More.framed_ui(ui, &t!("header.more-for-this-file"));
            egui::Popup::menu(&more)
                .show(|ui| crate::menu::file_commands_ui(ui, context, file.kind));
            match file.kind {
                Some(
                    Kind::Stage
                    | Kind::Dialogue
                    | Kind::Campaign
                    | Kind::Character
                    | Kind::Help
                    | Kind::FallRules
                    | Kind::SwapRules
                    | Kind::Skin
                    | Kind::Cube,
                ) => drop(context.command_ui(ui, Command::Play, true)),
                Some(Kind::Bot) if ui.button(t!("header.let-play")).clicked() => {
                    context.ask(Action::Preview(Request::HandTo(file.id().into())))
                }
                _ => {}
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                named(
                    ui.add(
                        egui::Label::new(RichText::new(file.id()).heading().strong()).truncate(),
                    ),
                    t!("header.open-file-file", file = file.path),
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
    if defaults::is_default(&file.path) {
        ui.weak(t!("header.this-default-whatever-you"));
    }
    conflict_ui(ui, context, &file.path);
    ui.separator();
}

pub(crate) fn conflict_ui(ui: &mut Ui, context: &mut PanelContext, path: &str) {
    let Some(stored) = context.documents.conflicts.get(path) else { return };
    Frame::group(ui.style()).stroke((1.0, ui.visuals().warn_fg_color)).show(ui, |ui| {
        let what = match stored {
            Some(_) => t!("header.this-file-has-changed"),
            None => t!("header.this-file-has-been"),
        };
        ui.colored_label(ui.visuals().warn_fg_color, what);
        if let Some(text) = stored.as_ref().and_then(|file| file.text.as_deref()) {
            ui.collapsing(t!("header.what-on-disk"), |ui| {
                ScrollArea::both().max_height(200.0).show(ui, |ui| ui.monospace(text))
            });
        }
        ui.horizontal(|ui| {
            let choices = [
                (true, t!("header.save-mine"), t!("header.what-on-disk-kept")),
                (false, t!("header.take-disks"), t!("header.undo-brings-your-edits")),
            ];
            for (keep_edits, label, hint) in choices {
                if ui.button(label).on_hover_text(hint).clicked() {
                    context.ask(Action::Resolve { file: path.to_owned(), keep_edits });
                }
            }
        });
    });
}
