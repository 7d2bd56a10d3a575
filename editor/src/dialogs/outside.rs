//! Asks for a file or folder outside the project.

use std::path::{Path, PathBuf};

use egui::Ui;
use rfd::FileDialog;
use rorocube_tools::{project::Purpose, sheet};

use super::{answer_ui, field_ui};
use crate::{
    action::{Action, FileOperation},
    context::PanelContext,
    locale::message,
};

/// Between several paths in one field. Windows allows it in no file's name.
const SEPARATOR: &str = " | ";

/// A path as it is typed, or copied from a file manager, which may put it in quotes.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

pub(crate) struct PathPrompt {
    pub(super) operation: FileOperation,
    pub(super) path: String,
    /// The file chooser does not say whether it was cancelled or never opened.
    pub(super) browsed_in_vain: bool,
}

impl PathPrompt {
    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let (heading, about, confirm) = wording(&self.operation);
        ui.heading(heading);
        ui.label(about);
        ui.horizontal(|ui| {
            field_ui(ui, &mut self.path, t!("outside.path"), 370.0, false);
            if ui.button(t!("common.browse")).clicked() {
                let chosen = browse(&self.operation, Path::new(&self.path));
                self.browsed_in_vain = chosen.is_none();
                let texts = chosen.map(|paths| {
                    Vec::from_iter(paths.iter().map(|path| path.display().to_string()))
                });
                self.path = texts.map_or(self.path.clone(), |texts| texts.join(SEPARATOR));
            }
        });
        if self.browsed_in_vain && cfg!(target_os = "linux") {
            ui.label(t!("outside.nothing-was-chosen-if"));
        }
        if let FileOperation::Ship { zip, web } = &mut self.operation {
            let was_web = *web;
            ui.radio_value(web, false, t!("outside.program-for-computers-like"));
            ui.radio_value(web, true, t!("outside.web-site-for-phones"));
            // One folder cannot hold both, so the suggested one follows the choice.
            match self.path.strip_suffix(if was_web { "dist-web" } else { "dist" }) {
                Some(start) if *web != was_web => {
                    self.path = format!("{start}{}", if *web { "dist-web" } else { "dist" })
                }
                _ => {}
            }
            ui.checkbox(zip, t!("outside.also-make-zip-file"));
        }
        let named = typed_path(&self.path);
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
                        t!(
                            "outside.replacing-file-would-lose",
                            cause = message(&cause.to_string())
                        ),
                    );
                    // Only a button of its own will do, so that Enter cannot lose a translator's work.
                    if ui.button(t!("outside.replace-anyway")).clicked() {
                        context.ask(Action::Outside(self.operation.clone(), vec![named]));
                        return false;
                    }
                    return answer_ui(ui, confirm, false).is_none();
                }
                None => {
                    drop(ui.colored_label(
                        ui.visuals().warn_fg_color,
                        t!("outside.file-exists-and-will"),
                    ))
                }
            }
        }
        let answer = answer_ui(ui, confirm, named != Path::new(""));
        if answer == Some(true) {
            let paths = self.path.split(SEPARATOR).map(typed_path).collect();
            context.ask(Action::Outside(self.operation.clone(), paths));
        }
        answer.is_none()
    }
}

/// The heading, the explanation and the button.
fn wording(operation: &FileOperation) -> (String, String, String) {
    match operation {
        FileOperation::Import(Purpose::Poses(_)) => (
            t!("outside.import-poses"),
            t!("outside.pictures-whose-names-end"),
            t!("outside.import"),
        ),
        FileOperation::Import(Purpose::Fonts(_)) => {
            (t!("outside.import-font"), t!("outside.ttf-or-otf-file"), t!("outside.import"))
        }
        FileOperation::Import(Purpose::Logo | Purpose::Icon) => {
            (t!("outside.import-picture"), t!("outside.svg-png-jpeg-webp"), t!("outside.import"))
        }
        FileOperation::Import(_) => (
            t!("outside.import-pictures-sounds-or"),
            t!("outside.files-or-folder-them"),
            t!("outside.import"),
        ),
        FileOperation::ExportSheet => (
            t!("outside.export-translations"),
            t!("outside.csv-file-for-spreadsheet"),
            t!("outside.export"),
        ),
        FileOperation::ImportSheet => (
            t!("outside.import-translations"),
            t!("outside.changed-cells-become-unsaved"),
            t!("outside.import"),
        ),
        FileOperation::Ship { .. } => {
            (t!("outside.ship-game"), t!("outside.folder-to-hand-to"), t!("outside.ship"))
        }
        FileOperation::FindProject => {
            (t!("outside.find-project"), t!("outside.folder-has-been-moved"), t!("common.open"))
        }
    }
}

fn browse(operation: &FileOperation, near: &Path) -> Option<Vec<PathBuf>> {
    let dialog = FileDialog::new().set_directory(near.parent().unwrap_or(near));
    let chosen = match operation {
        FileOperation::Import(Purpose::Logo | Purpose::Icon) => dialog.pick_file(),
        FileOperation::Import(_) => return dialog.pick_files(),
        FileOperation::ExportSheet => {
            dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
        }
        FileOperation::ImportSheet => {
            dialog.add_filter("CSV, XLSX, PO", &["csv", "tsv", "txt", "xlsx", "po"]).pick_file()
        }
        FileOperation::Ship { .. } | FileOperation::FindProject => dialog.pick_folder(),
    };
    Some(vec![chosen?])
}
