//! What the editor shows while no project is open: the recent ones, and the templates for a new one.

use std::path::{Path, PathBuf};

use egui::{Button, CentralPanel, Grid, Key, RichText, ScrollArea, TextEdit, Ui, vec2};
use rorocube_schemas::{Document, Kind, defaults, folder};
use rorocube_tools::{
    project::suggested_identity,
    template::{self, Draft, ToolSource},
};

use crate::{
    dialogs::typed_path,
    locale::{Locale, message},
    recent, style,
    widgets::{card, heading_ui, named, runs},
};

pub(crate) type BuiltIn = Vec<(String, &'static [u8])>;

const WIDTH: f32 = 940.0;

pub(crate) struct Welcome {
    /// The name and the content folder of each recent project that is still there.
    recent: Vec<(String, PathBuf)>,
    template: Template,
    name: String,
    /// Those of the default languages that are ticked, and the codes that have been typed.
    languages: (Vec<String>, String),
    /// The folder for a new project, once it has been typed. Until then it follows the name.
    folder: Option<String>,
    /// The folder to open.
    existing: String,
    pub failure: Option<String>,
    is_new: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Template {
    Blank,
    Sample,
    Stock,
}

/// A project to open, and what its designer should know.
pub(crate) struct Chosen {
    pub folder: PathBuf,
    pub notes: Vec<String>,
}

fn name_of(content: &Path) -> Option<String> {
    let file = folder::read_file(Kind::Game.home(), &content.join(Kind::Game.home()));
    match file.document() {
        Some(Document::Game(game)) => {
            Some(game.name.get(&game.languages.first()?.code.0.as_str().into(), game).into())
        }
        // One that is broken is opened to be mended.
        _ => file.text.is_some().then(|| content.display().to_string()),
    }
}

impl Welcome {
    pub fn new(home: Option<&Path>, locale: Locale) -> Self {
        let recent = home.map(recent::list).unwrap_or_default().into_iter();
        locale.speak();
        Self {
            recent: recent.filter_map(|folder| Some((name_of(&folder)?, folder))).collect(),
            template: Template::Blank,
            name: t!("welcome.my-game"),
            languages: (vec![locale.code()], String::new()),
            folder: None,
            existing: String::new(),
            failure: None,
            is_new: true,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, built_in: &BuiltIn) -> Option<Chosen> {
        let page = |ui: &mut Ui| {
            ui.add_space((ui.clip_rect().height() - 570.0).max(0.0) / 3.0);
            ui.set_max_width(WIDTH.min(ui.available_width()));
            ui.label(RichText::new(t!("welcome.rorocube-editor")).size(28.0).strong());
            ui.add_space(12.0);
            let chosen = ui.columns(2, |columns| {
                let [left, right] = columns else { return None };
                let frame = card().inner_margin(16);
                let started = frame.show(left, |ui| self.new_ui(ui, built_in)).inner;
                frame.show(right, |ui| self.recent_ui(ui)).inner.or(started)
            });
            if let Some(failure) = &self.failure {
                ui.colored_label(ui.visuals().error_fg_color, failure);
            }
            chosen
        };
        CentralPanel::default()
            .show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| ui.vertical_centered(page).inner).inner
            })
            .inner
    }

    fn new_ui(&mut self, ui: &mut Ui, built_in: &BuiltIn) -> Option<Chosen> {
        ui.set_min_size(vec2(ui.available_width(), 410.0));
        heading_ui(ui, t!("welcome.start-game"));
        let templates = [
            (Template::Blank, t!("welcome.blank"), t!("welcome.one-stage-and-one")),
            (Template::Sample, t!("welcome.lantern-garden"), t!("welcome.small-game-with-cubes")),
            (Template::Stock, t!("welcome.copy-rorocube"), t!("welcome.every-stage-line-and")),
        ];
        for (template, name, about) in templates {
            if two_lines_ui(ui, (&name, &about), self.template == template).clicked() {
                self.template = template;
            }
        }
        ui.add_space(8.0);
        let usual =
            || std::env::current_dir().unwrap_or_default().join(suggested_identity(&self.name).0);
        let mut folder = self.folder.clone().unwrap_or_else(|| usual().display().to_string());
        let mut is_entered = false;
        Grid::new("new project").num_columns(2).spacing([10.0, 8.0]).show(ui, |ui| {
            let mut row = |ui: &mut Ui, name: String, text: &mut String, hint: String| {
                let caption = ui.label(name);
                let mut field = TextEdit::singleline(text)
                    .hint_text(hint)
                    .desired_width(f32::INFINITY)
                    .margin(5)
                    .show(ui);
                if std::mem::take(&mut self.is_new) {
                    field.response.request_focus();
                    field
                        .state
                        .cursor
                        .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
                    field.state.store(ui.ctx(), field.response.id);
                }
                is_entered |=
                    field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                ui.end_row();
                field.response.response.labelled_by(caption.id).changed()
            };
            row(ui, t!("welcome.name"), &mut self.name, String::new());
            if row(ui, t!("welcome.folder"), &mut folder, String::new()) {
                self.folder = Some(folder.clone());
            }
            ui.label(t!("common.languages"));
            ui.horizontal_wrapped(|ui| languages_ui(ui, &mut self.languages.0));
            ui.end_row();
            row(ui, t!("welcome.others"), &mut self.languages.1, t!("welcome.codes-such-as-es"));
        });
        ui.add_space(8.0);
        let button = Button::new(t!("welcome.start-game-2"))
            .fill(ui.visuals().selection.bg_fill)
            .min_size(vec2(140.0, 30.0));
        if !ui.add(button).clicked() && !is_entered {
            return None;
        }
        let started = self.start(typed_path(&folder), built_in);
        started.map_err(|cause| self.failure = Some(message(&cause))).ok()
    }

    fn start(&self, folder: PathBuf, built_in: &BuiltIn) -> Result<Chosen, String> {
        let typed = self
            .languages
            .1
            .split([' ', ',', ';'])
            .filter(|code| !code.is_empty())
            .map(str::to_owned);
        let languages: Vec<_> = self.languages.0.iter().cloned().chain(typed).collect();
        let draft = match self.template {
            Template::Sample => Draft::sample(Some(&self.name), &languages),
            Template::Blank => Draft::blank(&self.name, &languages),
            Template::Stock => Draft::copy(built_in, Some(&self.name), &languages),
        };
        let draft = draft.map_err(|cause| cause.to_string())?;
        template::start_project(&folder, &draft.files()).map_err(|cause| cause.to_string())?;
        let unfilled =
            ToolSource::of_this_program().is_none().then(|| t!("welcome.to-have-github-check"));
        Ok(Chosen {
            folder,
            notes: draft.notes.iter().map(|note| message(note)).chain(unfilled).collect(),
        })
    }

    fn recent_ui(&mut self, ui: &mut Ui) -> Option<Chosen> {
        ui.set_min_size(vec2(ui.available_width(), 410.0));
        heading_ui(ui, t!("welcome.open-project"));
        let mut chosen = None;
        for (name, content) in &self.recent {
            let project =
                content.parent().filter(|_| content.ends_with("content")).unwrap_or(content);
            if two_lines_ui(ui, (name, &project.display().to_string()), false).clicked() {
                chosen = Some(content.clone());
            }
        }
        if self.recent.is_empty() {
            ui.weak(t!("welcome.projects-you-open-are"));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.existing).hint_text(t!("welcome.projects-folder"));
            let field = named(
                ui.add(field.desired_width(ui.available_width() - 160.0).margin(5)),
                t!("welcome.projects-folder"),
            );
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add_enabled(!self.existing.is_empty(), Button::new(t!("common.open"))).clicked()
                || is_entered
            {
                chosen = Some(typed_path(&self.existing));
            }
            if ui.button(t!("common.browse")).clicked() {
                chosen = rfd::FileDialog::new().pick_folder();
            }
        });
        let folder = chosen?;
        if !folder::meant_by(&folder).join(Kind::Game.home()).exists() {
            self.failure = Some(t!("common.there-no-project-in", folder = folder.display()));
            return None;
        }
        Some(Chosen { folder, notes: Vec::new() })
    }
}

/// The first that is ticked is the one that text is written in.
fn languages_ui(ui: &mut Ui, ticked: &mut Vec<String>) {
    for language in defaults::languages() {
        let position = ticked.iter().position(|code| *code == language.code.0);
        if ui.checkbox(&mut position.is_some(), &language.name).clicked() {
            match position {
                Some(position) => drop(ticked.remove(position)),
                None => ticked.push(language.code.0.clone()),
            }
        }
    }
}

fn two_lines_ui(ui: &mut Ui, (name, about): (&str, &str), is_chosen: bool) -> egui::Response {
    let weak = if is_chosen { style::ACCENT } else { ui.visuals().weak_text_color() };
    let text = runs(
        ui,
        [(format!("{name}\n"), ui.visuals().strong_text_color()), (about.to_owned(), weak)],
    );
    let button = Button::selectable(is_chosen, (text, egui::Atom::grow()))
        .wrap()
        .min_size(vec2(ui.available_width(), 42.0));
    named(ui.add(button), name)
}
