//! Asks for a file or folder outside the project.

use std::path::{Path, PathBuf};

use egui::Ui;
use rfd::FileDialog;
use rorocube_tools::sheet;

use super::{answer_ui, field_ui};
use crate::{
    action::{Action, FileOperation},
    context::PanelContext,
};

pub(crate) struct PathPrompt {
    pub(super) operation: FileOperation,
    pub(super) path: String,
    /// The file chooser does not say whether it was cancelled or never opened.
    pub(super) browsed_in_vain: bool,
}

impl PathPrompt {
    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let (heading, about, confirm) = wording(self.operation);
        ui.heading(heading);
        ui.label(about);
        ui.horizontal(|ui| {
            field_ui(ui, &mut self.path, t!("The path"), 350.0);
            if ui.button(t!("Browse…")).clicked() {
                let chosen = browse(self.operation, Path::new(&self.path));
                self.browsed_in_vain = chosen.is_none();
                self.path = chosen.map_or(self.path.clone(), |chosen| chosen.display().to_string());
            }
        });
        if self.browsed_in_vain && cfg!(target_os = "linux") {
            ui.label(t!("Nothing was chosen. If no window opened, install xdg-desktop-portal or zenity, or type the path."));
        }
        // A path that is copied from a file manager may come in quotes.
        let named = PathBuf::from(self.path.trim().trim_matches('"'));
        if self.operation == FileOperation::ExportSheet && named.is_file() {
            let (sources, changed) =
                (context.sources, named.metadata().and_then(|file| file.modified()).ok());
            let loss = context.memo(ui.ctx(), "unimported", (named.clone(), changed), || {
                sheet::unimported(sources, &named)
            });
            match &*loss {
                Some(cause) => {
                    ui.colored_label(
                        ui.visuals().error_fg_color,
                        t!("Replacing that file would lose work: {cause}.", cause = cause),
                    );
                    // Only a button of its own will do, so that Enter cannot lose a translator's work.
                    if ui.button(t!("Replace it anyway")).clicked() {
                        context.ask(Action::Outside(self.operation, named));
                        return false;
                    }
                    return answer_ui(ui, confirm, false).is_none();
                }
                None => drop(ui.colored_label(
                    ui.visuals().warn_fg_color,
                    t!("That file exists, and will be replaced."),
                )),
            }
        }
        let answer = answer_ui(ui, confirm, named != Path::new(""));
        if answer == Some(true) {
            context.ask(Action::Outside(self.operation, named));
        }
        answer.is_none()
    }
}

/// The heading, the explanation and the button.
fn wording(operation: FileOperation) -> (String, String, String) {
    match operation {
        FileOperation::ImportAsset => (
            t!("Import a picture or sound"),
            t!(
                "SVG, PNG, JPEG, WebP or GIF; the JSON of an Aseprite sheet; or WAV, Ogg, MP3, FLAC or MIDI. It is copied into the project."
            ),
            t!("Import"),
        ),
        FileOperation::ExportSheet => (
            t!("Export translations"),
            t!("A CSV file for a spreadsheet, with a row for each line."),
            t!("Export"),
        ),
        FileOperation::ImportSheet => (
            t!("Import translations"),
            t!("The changed cells become unsaved edits, which Undo takes back."),
            t!("Import"),
        ),
        FileOperation::Ship => (
            t!("Ship the game"),
            t!(
                "A folder to hand to a player: the game, your content as you see it, and the licences."
            ),
            t!("Ship"),
        ),
        FileOperation::FindProject => {
            (t!("Find the project"), t!("The folder that it has been moved to."), t!("Open"))
        }
    }
}

fn browse(operation: FileOperation, near: &Path) -> Option<PathBuf> {
    let dialog = FileDialog::new().set_directory(near.parent().unwrap_or(near));
    match operation {
        FileOperation::ImportAsset => dialog.pick_file(),
        FileOperation::ExportSheet => {
            dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
        }
        FileOperation::ImportSheet => dialog.add_filter("CSV", &["csv", "tsv", "txt"]).pick_file(),
        FileOperation::Ship | FileOperation::FindProject => dialog.pick_folder(),
    }
}
