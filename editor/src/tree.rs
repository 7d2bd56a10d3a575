//! The project's files, by kind.

use egui::{CollapsingHeader, RichText, ScrollArea, TextEdit, Ui};
use rorocube_schemas::{Kind, Problem, SourceFile, Sources};

use crate::documents::Documents;

#[derive(Default)]
pub(crate) struct Tree {
    filter: String,
    /// The file that was selected when the tree was last drawn.
    shown: Option<String>,
}

impl Tree {
    /// Gives the file that was clicked.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        sources: &Sources,
        documents: &Documents,
        problems: &[Problem],
        selected: Option<&str>,
    ) -> Option<String> {
        let filter = ui.add(
            TextEdit::singleline(&mut self.filter)
                .hint_text("Find a file")
                .desired_width(f32::INFINITY),
        );
        filter
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Find a file"));
        let (filter, is_new) = (self.filter.to_lowercase(), self.shown.as_deref() != selected);
        self.shown = selected.map(str::to_owned);

        let mut clicked = None;
        let mut file_ui = |ui: &mut Ui, file: &SourceFile, name: &str| {
            let is_modified =
                documents.get(&file.path).is_some_and(|document| document.is_modified());
            let mut label =
                RichText::new(if is_modified { format!("{name} *") } else { name.to_owned() });
            if problems.iter().any(|problem| problem.file == file.path && problem.is_error()) {
                label = label.color(ui.visuals().error_fg_color);
            }
            let is_selected = selected == Some(&file.path);
            let response = ui.selectable_label(is_selected, label).on_hover_text(&file.path);
            if is_selected && is_new {
                response.scroll_to_me(None);
            }
            clicked = response.clicked().then(|| file.path.clone()).or(clicked.take());
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            // Replays share the scenarios' folder, and are listed with them.
            for kind in Kind::files().filter(|kind| *kind != Kind::Replay) {
                let belongs = |file: &&SourceFile| {
                    file.kind.is_some_and(|own| own.home() == kind.home())
                        && file.path.to_lowercase().contains(&filter)
                };
                let files: Vec<_> = sources.values().map(|file| &**file).filter(belongs).collect();
                if let [file] = files[..]
                    && file.path == kind.home()
                {
                    file_ui(ui, file, &file.path);
                } else if !files.is_empty() {
                    let reveal = !filter.is_empty()
                        || is_new && files.iter().any(|file| selected == Some(&file.path));
                    let header =
                        CollapsingHeader::new(format!("{} ({})", kind.home(), files.len()))
                            .id_salt(kind.home());
                    header
                        .open(reveal.then_some(true))
                        .show(ui, |ui| files.iter().for_each(|file| file_ui(ui, file, file.id())));
                }
            }
        });
        clicked
    }
}
