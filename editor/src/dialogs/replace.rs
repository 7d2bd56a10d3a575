//! Find and replace, with each change shown before it is made.

use std::collections::BTreeSet;

use egui::{Color32, Label, RichText, ScrollArea, TextEdit, Ui};

use super::{answer_ui, field_ui};
use crate::{
    action::Action,
    context::PanelContext,
    replacing::{Hit, Query, Scope},
    style,
    widgets::{Choice, named, picker_ui, runs},
};

/// How many characters are shown before the first match.
const LEAD: usize = 24;

#[derive(Default)]
pub(crate) struct Replace {
    query: Query,
    /// The positions of the hits that are to be left as they are.
    skipped: BTreeSet<usize>,
}

impl Replace {
    /// In these files, or else in all.
    pub fn new(files: Option<Vec<String>>) -> Self {
        Self { query: Query { files, ..Query::default() }, ..Self::default() }
    }

    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.heading(match &self.query.files {
            Some(files) => t!("replace.replace-in-selected-files", count = files.len()),
            None => t!("replace.find-and-replace"),
        });
        let before = self.query.clone();
        self.query_ui(ui, context);
        let search = Query { replacement: String::new(), ..self.query.clone() };
        if search != (Query { replacement: String::new(), ..before }) {
            self.skipped.clear();
        }
        let hits = context.memo(ui.ctx(), "replacing", search, || self.query.hits(context.sources));
        let list =
            ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        list.show_rows(ui, ui.spacing().interact_size.y, hits.len(), |ui, visible| {
            visible.for_each(|index| drop(ui.horizontal(|ui| self.hit_ui(ui, index, &hits[index]))))
        });
        let chosen = || {
            hits.iter()
                .enumerate()
                .filter(|(index, _)| !self.skipped.contains(index))
                .map(|(_, hit)| hit)
        };
        let count: usize = chosen().map(|hit| hit.matches.len()).sum();
        ui.weak(t!("replace.to-be-replaced-count", count = count));
        // Enter in the first field must not delete every match before its replacement is typed.
        if self.query.replacement.is_empty() {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        }
        let answer = answer_ui(ui, t!("replace.replace"), count > 0);
        if answer == Some(true) {
            context.ask(Action::Change(self.query.changes(context.sources, chosen()), None));
        }
        answer.is_none()
    }

    fn query_ui(&mut self, ui: &mut Ui, context: &PanelContext) {
        let query = &mut self.query;
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 60.0) / 2.0;
            field_ui(ui, &mut query.sought, t!("replace.what-to-find"), width, false);
            ui.label("→");
            let field = TextEdit::singleline(&mut query.replacement)
                .hint_text(t!("replace.what-to-put-in"));
            named(ui.add(field.desired_width(width).margin(6)), t!("replace.what-to-put-in"));
        });
        ui.horizontal(|ui| {
            let name = |scope: &Scope| match scope {
                Scope::Lines => t!("replace.lines-in-every-language"),
                Scope::Language(code) => t!("replace.lines-in-language", language = code),
                Scope::Ron => t!("replace.files-whole-text"),
            };
            let languages = context.languages.iter().cloned().map(Scope::Language);
            let scopes: Vec<_> =
                [Scope::Lines].into_iter().chain(languages).chain([Scope::Ron]).collect();
            let choices = || scopes.iter().map(|scope| Choice::plain(&name(scope))).collect();
            if let Some(picked) =
                picker_ui(ui, &t!("replace.where-to-look"), name(&query.scope), choices, None)
            {
                query.scope =
                    scopes.into_iter().find(|scope| name(scope) == picked).unwrap_or_default();
            }
            ui.checkbox(&mut query.matches_case, t!("replace.match-case"));
            ui.checkbox(&mut query.whole_words, t!("replace.whole-words"));
        });
    }

    fn hit_ui(&mut self, ui: &mut Ui, index: usize, hit: &Hit) {
        let mut is_chosen = !self.skipped.contains(&index);
        if named(ui.checkbox(&mut is_chosen, ""), format!("replace {index}")).clicked()
            && !self.skipped.remove(&index)
        {
            self.skipped.insert(index);
        }
        let name = hit.file.rsplit('/').next().unwrap_or_default();
        ui.allocate_ui(egui::vec2(130.0, ui.spacing().interact_size.y), |ui| {
            ui.set_min_width(130.0);
            ui.add(Label::new(RichText::new(name).small().weak()).truncate())
        });
        let lead = hit.before[..hit.matches[0].start]
            .char_indices()
            .rev()
            .nth(LEAD)
            .map_or(0, |(at, _)| at);
        let (mut parts, mut end) = (Vec::<(String, Color32)>::new(), lead);
        let (plain, old) = (ui.visuals().text_color(), ui.visuals().error_fg_color);
        for span in &hit.matches {
            parts.push((hit.before[end..span.start].replace('\n', " "), plain));
            parts.extend([
                (hit.before[span.clone()].to_owned(), old),
                (self.query.replacement.clone(), style::GOOD),
            ]);
            end = span.end;
        }
        parts.push((hit.before[end..].replace(['\n', '\r'], " "), plain));
        let mut text = runs(ui, parts);
        let struck = text.sections.iter_mut().filter(|section| section.format.color == old);
        struck.for_each(|section| section.format.strikethrough = egui::Stroke::new(1.0, old));
        ui.add(Label::new(text).truncate());
    }
}
