//! Shows all that a deletion would take, before it is made.

use egui::{ScrollArea, Ui};
use rorocube_schemas::{Kind, Sources};
use rorocube_tools::project::{self, ContentRef, Removal};

use super::answer_ui;
use crate::{
    action::Action,
    context::PanelContext,
    names::{kind_names, refusal},
    panels::line_of,
};

const PLACES_LISTED: usize = 6;

#[derive(Clone, PartialEq)]
pub(crate) enum Deletion {
    Things { things: Vec<ContentRef>, cascade: bool },
    Unused,
}

impl Deletion {
    fn heading(&self) -> String {
        match self {
            Self::Unused => t!("removal.remove-what-unused"),
            Self::Things { things, .. } => match &things[..] {
                [thing] => t!(
                    "removal.delete-kind-id",
                    kind = kind_names(thing.kind).0.to_lowercase(),
                    id = thing.id
                ),
                _ => t!("removal.delete-these-count-files", count = things.len()),
            },
        }
    }

    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.heading(self.heading());
        if let Self::Things { cascade, .. } = self {
            ui.checkbox(cascade, t!("removal.also-delete-what-depends"));
        }
        let sources = context.sources;
        let plan = context.memo(ui.ctx(), "deletion", self.clone(), || {
            let removal = match &*self {
                Self::Things { things, cascade } => project::remove(sources, things, *cascade),
                Self::Unused => project::prune(sources),
            };
            removal.map(|removal| (casualties(&removal), removal))
        });
        // A misspelt id would make the thing that it means look unused.
        let is_unsure = *self == Self::Unused && context.problems.has_load_errors();
        let can_confirm = match &*plan {
            _ if is_unsure => {
                ui.colored_label(ui.visuals().error_fg_color, t!("common.mend-errors-in-problems"));
                false
            }
            Err(cause) => {
                ui.colored_label(ui.visuals().error_fg_color, refusal(cause));
                false
            }
            Ok((casualties, removal)) => plan_ui(ui, sources, casualties, removal),
        };
        let answer = answer_ui(ui, t!("removal.delete"), can_confirm);
        if let (Some(true), Ok((_, removal))) = (answer, &*plan) {
            context.ask(Action::Change(removal.changes.clone(), None));
        }
        answer.is_none()
    }
}

fn casualties(removal: &Removal) -> Vec<String> {
    let files =
        removal.changes.0.iter().filter(|(_, file)| file.is_none()).map(|(path, _)| path.clone());
    let entries =
        removal.entries.iter().map(|entry| format!("{}: {}", kind_names(entry.kind).0, entry.id));
    entries.chain(files).collect()
}

/// Tells whether it can be carried out.
fn plan_ui(ui: &mut Ui, sources: &Sources, casualties: &[String], removal: &Removal) -> bool {
    if casualties.is_empty() {
        ui.label(t!("removal.everything-in-use"));
        return false;
    }
    let edited = removal.changes.0.values().flatten().count();
    ui.label(t!("removal.things-go-count-other", count = casualties.len(), edited = edited));
    let height = ui.text_style_height(&egui::TextStyle::Body);
    ScrollArea::vertical().max_height(170.0).auto_shrink([false, true]).show_rows(
        ui,
        height,
        casualties.len(),
        |ui, visible| {
            casualties[visible].iter().for_each(|name| {
                drop(ui.add(egui::Label::new(egui::RichText::new(name).weak()).truncate()))
            })
        },
    );
    let (count, after) = (removal.dangling.len(), removal.changes.over(sources));
    let loses_words = removal.dangling.iter().any(|(_, thing)| thing.kind == Kind::Language);
    if loses_words {
        let text = t!("removal.lines-are-written-in", count = count);
        ui.colored_label(ui.visuals().error_fg_color, text);
    } else if count > 0 {
        let text = t!("removal.places-still-name-and", count = count);
        ui.colored_label(ui.visuals().warn_fg_color, text);
    }
    for (place, _) in removal.dangling.iter().take(PLACES_LISTED) {
        ui.weak(format!("{}:{}", place.file, line_of(place, &after).0));
    }
    !loses_words
}
