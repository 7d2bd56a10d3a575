//! The bar along the top, and the notices under it.

use std::fmt::Display;

use egui::{Align, Layout, MenuBar, Ui};
use rorocube_schemas::Kind;
use rorocube_tools::project::Thing;

use crate::{action::Action, command::Command, desk::Desk, dialogs::Dialog, locale::Locale, style};

pub(crate) fn menu_ui(ui: &mut Ui, desk: &mut Desk, selected: Option<Kind>, locale: Locale) {
    let (unsaved, documents) = (
        desk.documents.modified().map(|(path, _)| path.as_str()).collect::<Vec<_>>(),
        desk.documents,
    );
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button(t!("Project"), |ui| {
            let commands = [
                Command::New,
                Command::ImportAsset,
                Command::ExportSheet,
                Command::ImportSheet,
                Command::Ship,
            ];
            commands.into_iter().for_each(|command| drop(desk.command_ui(ui, command, true)));
        });
        ui.menu_button(t!("Edit"), |ui| {
            file_commands_ui(ui, desk, selected);
            ui.separator();
            desk.command_ui(ui, Command::Back, true);
        });
        ui.menu_button(t!("View"), |ui| {
            [Command::StandardLayout, Command::SplitLayout]
                .into_iter()
                .for_each(|command| drop(desk.command_ui(ui, command, true)));
            ui.separator();
            for (choice, name) in Locale::ALL {
                if ui.radio(choice == locale, name).clicked() {
                    desk.ask(Action::Speak(choice));
                }
            }
        });
        ui.separator();
        desk.command_ui(ui, Command::Save, !unsaved.is_empty());
        desk.command_ui(ui, Command::Undo, documents.can_step(true));
        desk.command_ui(ui, Command::Redo, documents.can_step(false));
        ui.separator();
        desk.command_ui(ui, Command::Search, true);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match unsaved.len() {
            0 => ui.weak(t!("Everything is saved.")),
            count => ui
                .colored_label(style::ACCENT, t!("Unsaved files: {count}", count = count))
                .on_hover_text(unsaved.join("\n")),
        });
    });
}

/// What can be done to the open file, whose kind this is.
pub(crate) fn file_commands_ui(ui: &mut Ui, desk: &mut Desk, kind: Option<Kind>) {
    for command in [Command::Duplicate, Command::Rename, Command::Delete, Command::FindUses] {
        desk.command_ui(ui, command, kind.is_some_and(|kind| !kind.is_single()));
    }
}

/// The same, for anything.
pub(crate) fn thing_commands_ui(ui: &mut Ui, desk: &mut Desk, thing: &Thing) {
    for command in [Command::Duplicate, Command::Rename, Command::Delete, Command::FindUses] {
        if ui.add_enabled(!thing.kind.is_single(), egui::Button::new(command.label())).clicked() {
            desk.actions.extend(about(command, thing, desk.sources));
        }
    }
}

/// What one of those commands asks for.
pub(crate) fn about(
    command: Command,
    thing: &Thing,
    sources: &rorocube_schemas::Sources,
) -> Option<Action> {
    Some(match command {
        _ if thing.kind.is_single() => return None,
        Command::Duplicate => Action::Ask(Dialog::duplicate(thing, sources)),
        Command::Rename => Action::Ask(Dialog::rename(thing)),
        Command::Delete => Action::Ask(Dialog::Delete(thing.clone())),
        _ => Action::FindUses(thing.clone()),
    })
}

/// What went wrong, or was done, until it is dismissed or the next save.
#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    is_warning: bool,
    /// A button of its own, and what that does.
    offer: Option<(String, Command)>,
}

impl Notices {
    pub fn warn(&mut self, text: String) {
        if self.0.iter().all(|notice| notice.text != text) {
            self.0.push(Notice { text, is_warning: true, offer: None });
        }
    }

    /// Says that something has been done, in place of the last such notice.
    pub fn tell(&mut self, text: String) {
        self.0.retain(|notice| notice.is_warning);
        self.0.push(Notice { text, is_warning: false, offer: None });
    }

    pub fn offer(&mut self, text: String, label: String, command: Command) {
        self.0.push(Notice { text, is_warning: true, offer: Some((label, command)) });
    }

    /// Takes back the offers, once they would no longer do what they say.
    pub fn withdraw_offers(&mut self) {
        self.0.retain(|notice| notice.offer.is_none());
    }

    pub fn not_saved(&mut self, file: &str, cause: &dyn Display) {
        self.warn(t!("{file} was not saved: {cause}", file = file, cause = cause));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.0.retain(|notice| {
            let row = ui.horizontal_wrapped(|ui| {
                ui.colored_label(
                    if notice.is_warning { ui.visuals().warn_fg_color } else { style::GOOD },
                    &notice.text,
                );
                let taken = notice.offer.as_ref().filter(|(label, _)| ui.button(label).clicked());
                taken.inspect(|(_, command)| desk.ask(Action::Run(*command)));
                !ui.button(if notice.offer.is_some() { t!("Keep them") } else { t!("Dismiss") })
                    .clicked()
            });
            row.inner
        });
    }
}
