//! A character's own lines.

use egui::Ui;
use rorocube_schemas::{
    model::LanguageId,
    ron::{Edit, ValuePath},
};
use rorocube_tools::project::fresh_id;
use serde_json::{Value, json};

use super::{entered, more_ui};
use crate::{
    action::Action,
    form::{Form, Slot},
};

/// What a character says outside scripts.
pub(in crate::views) fn lines_ui(ui: &mut Ui, form: &mut Form, lines: &Slot) {
    form.whole_ui(lines, |form, lines| {
        let add = |form: &mut Form, index: usize, when: Option<&Value>, language: LanguageId| {
            let Some(shape) = lines.shape.at(&ValuePath::from("0").0) else { return };
            let mut line = form.blank(shape);
            line[field!(CharacterLine::when)] =
                when.unwrap_or(&line[field!(CharacterLine::when)]).clone();
            (line[field!(CharacterLine::id)], line[field!(Say::text)]) =
                (json!(fresh_id()), json!({ &language.0: "" }));
            form.edits.push(Edit::Insert(lines.path.index(index), line));
            form.context.ask(Action::Focus(
                lines.path.index(index).key(field!(Say::text)).key(&language.0),
            ));
        };
        form.items_ui(ui, lines, |form, ui, line| {
            let (Some(when), Some(text), Some((_, index))) = (
                line.named(field!(CharacterLine::when)),
                line.named(field!(Say::text)),
                line.path.split_index(),
            ) else {
                return;
            };
            let is_unfolded = ui.horizontal_wrapped(|ui| {
                form.inline_ui(ui, &when);
                if let Some(condition) = line.named(field!(CharacterLine::only_if)) {
                    super::condition_ui(ui, form, &condition);
                }
                more_ui(ui, form, line)
            });
            if let Some(language) = entered(ui, form, &text) {
                add(form, index + 1, when.shown(), language);
            }
            form.text_ui(ui, &text);
            if is_unfolded.inner {
                form.fields_ui(
                    ui,
                    line,
                    &[
                        field!(CharacterLine::when),
                        field!(CharacterLine::only_if),
                        field!(Say::text),
                    ],
                );
            }
        });
        if ui.button(t!("own-lines.add-line")).clicked() {
            add(form, lines.items().len(), None, form.context.source_language());
        }
    });
}
