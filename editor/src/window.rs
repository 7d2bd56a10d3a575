//! The editor's window, and its offer to start a project when none is named.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Color32, Context, TextEdit, Ui};
use rorocube_desktop::{Devices, home, window_options};
use rorocube_schemas::{atomic, folder, link};

use crate::Editor;

type Files = Vec<(String, &'static [u8])>;

struct Window {
    editor: Option<Editor>,
    built_in: Files,
    /// What has been typed as the folder to start or open.
    folder: String,
    failure: Option<String>,
}

/// Opens `folder`; or, with none, offers to start a project from the `built_in` content.
pub fn run(folder: Option<PathBuf>, built_in: Files) -> eframe::Result {
    let options = window_options(
        link(&folder::from_memory(built_in.clone())).content.as_deref(),
        [1440.0, 880.0],
    );
    let create = |creation: &eframe::CreationContext| {
        style(&creation.egui_ctx);
        let editor = folder
            .map(|folder| {
                Editor::open(&folder, home().as_deref(), Devices::open(), &creation.egui_ctx)
            })
            .transpose()?;
        let folder = std::env::current_dir()
            .unwrap_or_default()
            .join("my-rorocube")
            .join("content")
            .display()
            .to_string();
        Ok(Box::new(Window { editor, built_in, folder, failure: None }) as Box<dyn eframe::App>)
    };
    eframe::run_native("ROROCUBE editor", options, Box::new(create))
}

fn style(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing.y = 5.0;
        style.spacing.button_padding = egui::vec2(7.0, 2.0);
        style.visuals.panel_fill = Color32::from_rgb(0x23, 0x1F, 0x2C);
        style.visuals.extreme_bg_color = Color32::from_rgb(0x16, 0x13, 0x1D);
        style.visuals.selection.bg_fill = Color32::from_rgb(0x55, 0x3C, 0x8C);
        style.visuals.error_fg_color = Color32::from_rgb(0xFF, 0x73, 0x6E);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xC4, 0xC0, 0xCC);
    });
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        match &mut self.editor {
            Some(editor) => editor.ui(ui),
            None => drop(
                CentralPanel::default()
                    .show(ui, |ui| ui.vertical_centered(|ui| self.welcome_ui(ui))),
            ),
        }
    }
}

impl Window {
    fn welcome_ui(&mut self, ui: &mut Ui) {
        ui.add_space(ui.available_height() / 3.0);
        ui.heading("Start a project");
        let label = ui.label("The game's own stages, words, pictures and sounds are copied into this folder, for you to change:");
        ui.add(TextEdit::singleline(&mut self.folder).desired_width(560.0)).labelled_by(label.id);
        let folder = PathBuf::from(self.folder.trim());
        let exists = folder.join(rorocube_schemas::Kind::Game.home()).exists();
        if ui
            .button(if exists { "Open the project that is there" } else { "Start the project" })
            .clicked()
        {
            let copied = if exists { Ok(()) } else { copy_into(&folder, &self.built_in) };
            match copied.and_then(|()| {
                Editor::open(&folder, home().as_deref(), Devices::open(), ui.ctx())
                    .map_err(|error| error.to_string())
            }) {
                Ok(editor) => self.editor = Some(editor),
                Err(failure) => self.failure = Some(failure),
            }
        }
        self.failure
            .as_ref()
            .inspect(|failure| drop(ui.colored_label(ui.visuals().error_fg_color, *failure)));
    }
}

fn copy_into(folder: &Path, files: &Files) -> Result<(), String> {
    if folder.as_os_str().is_empty()
        || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err("Name a folder that is new or empty, so that nothing is overwritten.".into());
    }
    files.iter().try_for_each(|(path, bytes)| {
        let target = folder.join(path);
        atomic::write(&target, bytes)
            .map_err(|error| format!("Cannot write {}: {error}", target.display()))
    })
}
