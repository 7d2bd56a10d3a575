//! The editor's window: an open project, or the choice of one.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use rorocube_assets::WatchError;
use rorocube_desktop::{Devices, home, window_options};
use rorocube_schemas::{Kind, folder, link};

use crate::{
    Editor,
    locale::Locale,
    preferences::Preferences,
    recent, style,
    welcome::{BuiltIn, Chosen, Welcome},
};

struct Window {
    editor: Option<Editor>,
    welcome: Welcome,
    built_in: BuiltIn,
    locale: Locale,
}

/// Opens `folder`; or, with none, offers the recent projects, a blank game and a copy of the `built_in` one.
pub fn run(folder: Option<PathBuf>, built_in: Vec<(String, &'static [u8])>) -> eframe::Result {
    let needed =
        built_in.iter().filter(|(path, _)| Kind::of_path(path) != Some(Kind::Scenario)).cloned();
    let options =
        window_options(link(&folder::from_memory(needed)).content.as_deref(), [1440.0, 880.0]);
    let create = |creation: &eframe::CreationContext| {
        style::apply(&creation.egui_ctx);
        let locale = chosen_locale();
        let welcome = Welcome::new(home().as_deref(), locale);
        let mut window = Window { editor: None, welcome, built_in, locale };
        folder.map_or(Ok(()), |folder| window.open(&folder, &creation.egui_ctx))?;
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    eframe::run_native("ROROCUBE editor", options, Box::new(create))
}

fn chosen_locale() -> Locale {
    Preferences::load(home().as_deref(), Locale::of_system()).0.language
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.editor.iter_mut().for_each(|editor| editor.guard_closing(ctx));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.iter_mut().for_each(Editor::exit);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let Some(editor) = &mut self.editor else { return self.welcome_ui(ui) };
        editor.ui(ui);
        if editor.is_left() {
            (self.editor, self.locale) = (None, chosen_locale());
            self.welcome = Welcome::new(home().as_deref(), self.locale);
            ui.ctx().request_repaint();
        }
    }
}

impl Window {
    fn open(&mut self, folder: &Path, ctx: &Context) -> Result<(), WatchError> {
        let home = home();
        let mut editor =
            Editor::open_in(self.locale, folder, home.as_deref(), Devices::open(ctx), ctx)?;
        editor.load_in_background();
        if let Some(Err(cause)) = home.map(|home| recent::add(&home, editor.root())) {
            editor.warn(t!("window.recent-projects-cannot-be", cause = cause));
        }
        self.editor = Some(editor);
        Ok(())
    }

    fn welcome_ui(&mut self, ui: &mut Ui) {
        self.locale.speak();
        style::keep_fonts(ui.ctx(), self.locale);
        let Some(Chosen { folder, notes }) = self.welcome.ui(ui, &self.built_in) else { return };
        self.welcome.failure = self.open(&folder, ui.ctx()).err().map(|cause| cause.to_string());
        if let Some(editor) = self.editor.as_mut().filter(|_| !notes.is_empty()) {
            editor.tell(notes.join("\n"));
        }
        ui.ctx().request_repaint();
    }
}
