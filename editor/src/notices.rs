//! The notices under the menu bar.

use std::{fmt::Display, path::Path};

use egui::Ui;

use crate::{
    action::{Action, FileOperation},
    command::Command,
    context::PanelContext,
    dialogs::Dialog,
    style,
};

/// How many files a notice or a hint names.
const NAMED: usize = 12;

/// The first few of some files.
pub(crate) fn some_of<'a>(mut paths: impl Iterator<Item = &'a String>, separator: &str) -> String {
    let named: Vec<_> = paths.by_ref().take(NAMED).map(String::as_str).collect();
    named.into_iter().chain(paths.next().map(|_| "…")).collect::<Vec<_>>().join(separator)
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

    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.0.retain(|notice| {
            let row = ui.horizontal_wrapped(|ui| {
                ui.colored_label(
                    if notice.is_warning { ui.visuals().warn_fg_color } else { style::GOOD },
                    &notice.text,
                );
                let taken = notice.offer.as_ref().filter(|(label, _)| ui.button(label).clicked());
                context.actions.extend(taken.map(|(_, command)| Action::Run(*command)));
                !ui.button(if notice.offer.is_some() { t!("Keep them") } else { t!("Dismiss") })
                    .clicked()
            });
            row.inner
        });
    }
}

/// Stays for as long as the project is not where it was opened.
pub(crate) fn lost_folder_ui(ui: &mut Ui, context: &mut PanelContext, root: &Path) {
    ui.horizontal_wrapped(|ui| {
        let text = t!("The project is no longer in {folder}. Your unsaved edits are kept, and can be saved once it is found.", folder = root.display());
        ui.colored_label(ui.visuals().error_fg_color, text);
        if ui.button(t!("Find the project…")).clicked() {
            context.ask(Action::Ask(Dialog::outside(FileOperation::FindProject, String::new())));
        }
    });
}
