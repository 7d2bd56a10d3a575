//! A line of text, with its languages side by side and what is wrong with each.

use egui::{FontId, Frame, Key, KeyboardShortcut, Modifiers, RichText, TextEdit, Ui};
use rorocube_schemas::{Code, Problem, defaults, model::LanguageId, ron::Edit};

use super::{Form, Slot};
use crate::{
    action::{Action, Request},
    locale::message,
    style,
    widgets::{Icon, named},
};

/// Languages that would get less than this go on to another row.
const LEAST_WIDTH: f32 = 130.0;

impl Form<'_, '_> {
    /// Enter is left to the caller, who can see it with [`Self::has_caret`]. Shift+Enter breaks the line.
    pub fn text_ui(&mut self, ui: &mut Ui, slot: &Slot) {
        let is_sought = |code: &LanguageId| {
            self.reveal.is_some_and(|reveal| reveal.path == slot.path.key(&code.0))
        };
        let mut languages = self.context.languages.clone();
        languages.retain(|code| !self.context.hidden_languages.contains(code) || is_sought(code));
        if languages.is_empty() {
            languages.push(self.context.source_language());
        }
        let across =
            ((ui.available_width() / LEAST_WIDTH) as usize).clamp(1, languages.len().max(1));
        ui.vertical(|ui| {
            for row in languages.chunks(across) {
                ui.columns(across, |columns| {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(ui, language)| self.cell_ui(ui, slot, language));
                });
            }
        });
    }

    /// The language of a line that the caret is in.
    pub fn has_caret(&self, ui: &Ui, slot: &Slot) -> Option<LanguageId> {
        let is_focused = |language: &&LanguageId| {
            ui.memory(|memory| memory.has_focus(self.cell_id(slot, language)))
        };
        self.context.languages.iter().find(is_focused).cloned()
    }

    fn cell_id(&self, slot: &Slot, language: &LanguageId) -> egui::Id {
        // A default line keeps the caret as it becomes the project's own.
        egui::Id::unique((defaults::own_path(&self.file.path), &slot.path, language))
    }

    fn cell_ui(&mut self, ui: &mut Ui, slot: &Slot, language: &LanguageId) {
        let (path, id) = (slot.path.key(&language.0), self.cell_id(slot, language));
        let problems = self.context.problems_at(&self.file.path, &path);
        let is_missing = problems.iter().any(|problem| problem.code == Code::MissingText);
        let mut words = [slot.written, slot.fallback.filter(|_| !is_missing)]
            .into_iter()
            .find_map(|text| text?.get(&language.0)?.as_str())
            .unwrap_or_default()
            .to_owned();
        let edge = match problems.first() {
            _ if ui.memory(|memory| memory.has_focus(id)) => style::ACCENT,
            Some(problem) => style::tone(ui.visuals(), problem).gamma_multiply(0.7),
            None => ui.visuals().extreme_bg_color,
        };
        let edit = TextEdit::multiline(&mut words)
            .id(id)
            .font(FontId::new(13.5, style::family_for(ui.ctx(), &language.0)))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .hint_text(language.0.clone())
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .frame(
                Frame::new()
                    .fill(ui.visuals().extreme_bg_color)
                    .stroke((1.0, edge))
                    .corner_radius(4)
                    .inner_margin(4),
            );
        let response = named(ui.add(edit), &path);
        if self
            .reveal
            .is_some_and(|reveal| reveal.focus && reveal.frames < 2 && reveal.path == path)
        {
            response.request_focus();
        }
        if response.hovered() {
            let name = self
                .context
                .content
                .and_then(|content| content.game.language(language))
                .map_or("", |found| &found.name);
            self.help = Some(format!(
                "{name} ({language}):  {}",
                crate::locale::translate(&slot.shape.doc)
            ));
        }
        if response.changed() {
            self.edits.push(Edit::Set(path.clone(), words.into()));
        }
        if response.changed() || response.gained_focus() || response.clicked() {
            let follow = Request::Follow {
                file: self.file.path.clone(),
                line: slot.path.clone(),
                language: language.clone(),
            };
            self.context.ask(Action::Preview(follow));
        }
        problems.iter().for_each(|problem| self.tag_ui(ui, problem, slot, language));
    }

    fn tag_ui(&mut self, ui: &mut Ui, problem: &Problem, slot: &Slot, language: &LanguageId) {
        let tag = match problem.code {
            Code::MissingText => t!("lines.missing"),
            Code::StaleText => t!("lines.stale"),
            Code::Overflow => t!("lines.overflows-box"),
            Code::MissingGlyph => t!("lines.character-not-in-fonts"),
            Code::Placeholder => t!("lines.placeholder-wrong"),
            _ => message(&problem.message),
        };
        ui.horizontal(|ui| {
            let label = ui.add(
                egui::Label::new(
                    RichText::new(&tag).small().color(style::tone(ui.visuals(), problem)),
                )
                .truncate(),
            );
            named(label, format!("{}: {tag}", problem.path))
                .on_hover_text(message(&problem.message));
            let hint = t!("lines.this-translation-still-holds");
            if problem.code == Code::StaleText
                && named(Icon::Accept.ui(ui, &hint), format!("accept {}", problem.path)).clicked()
            {
                self.context.ask(Action::Accept {
                    file: self.file.path.clone(),
                    line: slot.path.clone(),
                    language: language.clone(),
                });
            }
        });
    }
}
