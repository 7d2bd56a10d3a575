//! The editor's window, and its offer to start a project when none is named.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, TextEdit, Ui};
use rorocube_assets::WatchError;
use rorocube_desktop::{Devices, home, window_options};
use rorocube_schemas::{Kind, folder, link};
use rorocube_tools::template::{self, ToolSource};

use crate::{Editor, locale::Locale, style};

type Files = Vec<(String, &'static [u8])>;

struct Window {
    editor: Option<Editor>,
    built_in: Files,
    locale: Locale,
    /// What has been typed as the folder to start or open.
    folder: String,
    failure: Option<String>,
}

/// Opens `folder`; or, with none, offers to start a project from the `built_in` content.
pub fn run(folder: Option<PathBuf>, built_in: Files) -> eframe::Result {
    let needed =
        built_in.iter().filter(|(path, _)| Kind::of_path(path) != Some(Kind::Scenario)).cloned();
    let options =
        window_options(link(&folder::from_memory(needed)).content.as_deref(), [1440.0, 880.0]);
    let create = |creation: &eframe::CreationContext| {
        style::apply(&creation.egui_ctx);
        let suggested =
            std::env::current_dir().unwrap_or_default().join("my-rorocube").display().to_string();
        let mut window = Window {
            editor: None,
            built_in,
            locale: Locale::of_system(),
            folder: suggested,
            failure: None,
        };
        folder.map_or(Ok(()), |folder| window.open(&folder, &creation.egui_ctx))?;
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    eframe::run_native("ROROCUBE editor", options, Box::new(create))
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.editor.iter_mut().for_each(|editor| editor.guard_closing(ctx));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.iter_mut().for_each(Editor::exit);
    }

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
    fn open(&mut self, folder: &Path, ctx: &Context) -> Result<(), WatchError> {
        let mut editor =
            Editor::open_in(self.locale, folder, home().as_deref(), Devices::open(ctx), ctx)?;
        editor.load_in_background();
        self.editor = Some(editor);
        Ok(())
    }

    fn welcome_ui(&mut self, ui: &mut Ui) {
        self.locale.speak();
        style::keep_fonts(ui.ctx(), self.locale);
        ui.add_space(ui.available_height() / 3.0);
        ui.heading(t!("Start a project"));
        let label = ui.label(t!("The game's own stages, words, pictures and sounds are copied into this folder, for you to change:"));
        ui.add(TextEdit::singleline(&mut self.folder).desired_width(560.0).margin(6))
            .labelled_by(label.id);
        let folder = PathBuf::from(self.folder.trim());
        let exists = folder::meant_by(&folder).join(Kind::Game.home()).exists();
        let is_clicked = ui
            .button(if exists {
                t!("Open the project that is there")
            } else {
                t!("Start the project")
            })
            .clicked();
        if is_clicked || ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let started = if exists {
                Ok(())
            } else {
                template::start_project(&folder, &template::with_figures(&self.built_in))
                    .map_err(|cause| cause.to_string())
            };
            self.failure = started
                .and_then(|()| self.open(&folder, ui.ctx()).map_err(|cause| cause.to_string()))
                .err();
            if let Some(editor) =
                self.editor.as_mut().filter(|_| !exists && ToolSource::of_this_program().is_none())
            {
                editor.warn(t!("To have GitHub check this project, fill in ROROCUBE_GIT at the top of .github/workflows/content.yml."));
            }
        }
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, failure);
        }
    }
}
