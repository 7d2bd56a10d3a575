//! Asks for the id of something new, copied or renamed.

use egui::Ui;
use rorocube_schemas::Kind;
use rorocube_tools::project::{self, ContentRef};

use super::{answer_ui, field_ui};
use crate::{
    action::Action,
    context::PanelContext,
    names::{kind_names, refusal},
};

pub(crate) struct Naming {
    purpose: Purpose,
    /// What is to be.
    thing: ContentRef,
    /// Why the last try failed.
    failure: Option<String>,
}

pub(super) enum Purpose {
    Create,
    Duplicate(ContentRef),
    Rename(ContentRef),
}

impl Naming {
    pub(super) fn new(purpose: Purpose, thing: ContentRef) -> Self {
        Self { purpose, thing, failure: None }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let (heading, confirm) = match &self.purpose {
            Purpose::Create => {
                (t!("New: {kind}", kind = kind_names(self.thing.kind).0), t!("Create"))
            }
            Purpose::Duplicate(old) => (t!("Duplicate \"{id}\"", id = old.id), t!("Duplicate")),
            Purpose::Rename(old) => (t!("Rename \"{id}\"", id = old.id), t!("Rename")),
        };
        ui.heading(heading);
        match &self.purpose {
            Purpose::Create => drop(ui.horizontal_wrapped(|ui| self.kinds_ui(ui, context))),
            Purpose::Rename(old) => drop(ui.weak(t!(
                "Uses that change with it: {count}",
                count = context.memo(ui.ctx(), "renamed uses", old.clone(), || {
                    old.uses(context.sources).len()
                })
            ))),
            Purpose::Duplicate(_) => {}
        }
        field_ui(ui, &mut self.thing.id, t!("The new id"), f32::INFINITY);
        let is_unchanged = matches!(&self.purpose, Purpose::Rename(old) if *old == self.thing);
        let objection = context.memo(ui.ctx(), "objection", self.thing.clone(), || {
            self.thing.check_free(context.sources).err()
        });
        let shown = Option::as_ref(&objection)
            .filter(|_| !is_unchanged)
            .map(refusal)
            .or(self.failure.clone());
        ui.colored_label(ui.visuals().error_fg_color, shown.unwrap_or_default());

        let Some(is_confirmed) = answer_ui(ui, confirm, objection.is_none()) else { return true };
        let changes = match &self.purpose {
            _ if !is_confirmed => return false,
            Purpose::Create => project::create(context.sources, &self.thing),
            Purpose::Duplicate(old) => project::duplicate(context.sources, old, &self.thing.id),
            Purpose::Rename(old) => project::rename(context.sources, old, &self.thing.id),
        };
        self.failure = changes
            .map(|changes| context.ask(Action::Change(changes, Some(self.thing.clone()))))
            .err()
            .as_ref()
            .map(refusal);
        self.failure.is_some()
    }

    fn kinds_ui(&mut self, ui: &mut Ui, context: &PanelContext) {
        let files = Kind::files().filter(|kind| !kind.is_single() && *kind != Kind::Replay);
        for kind in files.chain([Kind::Language]) {
            let choice = ui.selectable_label(self.thing.kind == kind, kind_names(kind).0);
            if crate::widgets::named(choice, t!("choose {choice}", choice = kind_names(kind).0))
                .clicked()
            {
                let is_suggested = self.thing.id.starts_with("new-");
                let id = if is_suggested {
                    format!("new-{}", kind.name())
                } else {
                    self.thing.id.clone()
                };
                self.thing = ContentRef { kind, id }.made_free(context.sources);
            }
        }
    }
}
