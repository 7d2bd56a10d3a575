//! Asks for a file or folder outside the project.

use std::path::{Path, PathBuf};

use egui::Ui;
use rfd::FileDialog;

use super::{answer_ui, field_ui};
use crate::{
    action::{Action, Errand},
    desk::Desk,
};

pub(super) fn path_ui(ui: &mut Ui, desk: &mut Desk, errand: Errand, path: &mut String) -> bool {
    let (heading, about, confirm) = match errand {
        Errand::ImportAsset => (
            t!("Import a picture or sound"),
            t!("An SVG, PNG, WAV, Ogg or MIDI file. It is copied into the project."),
            t!("Import"),
        ),
        Errand::ExportSheet => (
            t!("Export translations"),
            t!("A CSV file for a spreadsheet, with a row for each line."),
            t!("Export"),
        ),
        Errand::ImportSheet => (
            t!("Import translations"),
            t!("The changed cells become unsaved edits, which Undo takes back."),
            t!("Import"),
        ),
        Errand::Ship => (
            t!("Ship the game"),
            t!(
                "A folder to hand to a player: the game, your content as you see it, and the licences."
            ),
            t!("Ship"),
        ),
    };
    ui.heading(heading);
    ui.label(about);
    ui.horizontal(|ui| {
        field_ui(ui, path, t!("The path"), 350.0);
        if ui.button(t!("Browse…")).clicked()
            && let Some(chosen) = browse(errand, Path::new(path))
        {
            *path = chosen.display().to_string();
        }
    });
    // A path that is copied from a file manager may come in quotes.
    let named = PathBuf::from(path.trim().trim_matches('"'));
    let replaces = errand == Errand::ExportSheet && named.is_file();
    if replaces {
        ui.colored_label(ui.visuals().warn_fg_color, t!("That file exists, and will be replaced."));
    }
    let answer = answer_ui(ui, confirm, named != Path::new(""));
    if answer == Some(true) {
        desk.ask(Action::Outside(errand, named));
    }
    answer.is_none()
}

fn browse(errand: Errand, near: &Path) -> Option<PathBuf> {
    let dialog = FileDialog::new().set_directory(near.parent().unwrap_or(near));
    match errand {
        Errand::ImportAsset => dialog.pick_file(),
        Errand::ExportSheet => {
            dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
        }
        Errand::ImportSheet => dialog.add_filter("CSV", &["csv", "tsv", "txt"]).pick_file(),
        Errand::Ship => dialog.pick_folder(),
    }
}
