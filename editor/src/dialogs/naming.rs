//! Asks for the id of something new, copied or renamed.

use egui::Ui;
use rorocube_schemas::{Changes, Kind, Sources};
use rorocube_tools::project::{self, ContentRef, Refusal, StageKind};

use super::{answer_ui, field_ui};
use crate::{
    action::Action,
    context::PanelContext,
    names::{kind_names, refusal, stage_kind_name},
    widgets::named,
};

const SUGGESTED: &str = "new-";

pub(crate) struct Naming {
    purpose: Purpose,
    /// What is to be.
    thing: ContentRef,
    /// Why the last try failed.
    failure: Option<String>,
}

pub(super) enum Purpose {
    /// With the kind of stage, should it be one.
    Create(StageKind),
    Duplicate(ContentRef),
    Rename(ContentRef),
    GameId,
}

/// The id that a new thing has until one is typed. No code would do for a language.
pub(super) fn suggestion(kind: Kind, sources: &Sources) -> ContentRef {
    match kind {
        Kind::Language => ContentRef::new(kind, ""),
        _ => ContentRef::new(kind, &format!("{SUGGESTED}{}", kind.name())).made_free(sources),
    }
}

fn choice_ui(ui: &mut Ui, is_chosen: bool, name: String) -> bool {
    named(ui.selectable_label(is_chosen, &name), t!("common.choose-choice", choice = name))
        .clicked()
}

impl Naming {
    pub(super) fn new(purpose: Purpose, thing: ContentRef) -> Self {
        Self { purpose, thing, failure: None }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let (heading, confirm) = match &self.purpose {
            Purpose::Create(_) => {
                (t!("common.new-kind", kind = kind_names(self.thing.kind).0), t!("naming.create"))
            }
            Purpose::Duplicate(old) => {
                (t!("naming.duplicate-id", id = old.id), t!("common.duplicate"))
            }
            Purpose::Rename(old) => (t!("naming.rename-id", id = old.id), t!("naming.rename")),
            Purpose::GameId => (t!("naming.games-id"), t!("naming.use-this-id")),
        };
        ui.heading(heading);
        let mut has_chosen = false;
        match &self.purpose {
            Purpose::Create(_) => has_chosen = self.kinds_ui(ui, context),
            Purpose::Rename(old) => drop(ui.weak(t!(
                "naming.uses-change-with-count",
                count = context.memo(ui.ctx(), "renamed uses", old.clone(), || {
                    old.uses(context.sources).len()
                })
            ))),
            Purpose::GameId => drop(ui.label(t!("naming.names-folder-games-saves"))),
            Purpose::Duplicate(_) => {}
        }
        field_ui(ui, &mut self.thing.id, t!("naming.new-id"), f32::INFINITY, has_chosen);
        let is_untouched = self.thing.id.is_empty()
            || matches!(&self.purpose, Purpose::Rename(old) if *old == self.thing);
        let objection =
            context.memo(ui.ctx(), "objection", self.thing.clone(), || match self.purpose {
                Purpose::GameId => self.changes(context.sources).err(),
                _ => self.thing.check_free(context.sources).err(),
            });
        let shown = Option::as_ref(&objection).filter(|_| !is_untouched).map(|cause| match cause {
            Refusal::BadId(_) if self.thing.kind == Kind::Game => {
                t!("naming.use-small-letters-digits")
            }
            _ => refusal(cause),
        });
        ui.colored_label(
            ui.visuals().error_fg_color,
            shown.or(self.failure.clone()).unwrap_or_default(),
        );

        match answer_ui(ui, confirm, objection.is_none()) {
            Some(true) => {}
            answer => return answer.is_none(),
        }
        let shown = Some(self.thing.clone()).filter(|thing| thing.kind != Kind::Game);
        let changes = self.changes(context.sources);
        self.failure = changes
            .map(|changes| context.ask(Action::Change(changes, shown)))
            .err()
            .as_ref()
            .map(refusal);
        self.failure.is_some()
    }

    fn changes(&self, sources: &Sources) -> Result<Changes, Refusal> {
        let id = &self.thing.id;
        match &self.purpose {
            Purpose::Create(kind) if self.thing.kind == Kind::Stage => {
                project::create_stage(sources, id, *kind)
            }
            Purpose::Create(_) => project::create(sources, &self.thing),
            Purpose::Duplicate(old) => project::duplicate(sources, old, id),
            Purpose::Rename(old) => project::rename(sources, old, id),
            Purpose::GameId => project::set_game_id(sources, id),
        }
    }

    /// Tells whether a choice has just been made, so that typing replaces the id again.
    fn kinds_ui(&mut self, ui: &mut Ui, context: &PanelContext) -> bool {
        let mut has_chosen = false;
        ui.horizontal_wrapped(|ui| {
            let files = Kind::files().filter(|kind| !kind.is_single() && *kind != Kind::Replay);
            for kind in files.chain([Kind::Language]) {
                if choice_ui(ui, self.thing.kind == kind, kind_names(kind).0) {
                    self.thing =
                        match self.thing.id.starts_with(SUGGESTED) || self.thing.id.is_empty() {
                            true => suggestion(kind, context.sources),
                            false => ContentRef::new(kind, &self.thing.id),
                        };
                    has_chosen = true;
                }
            }
        });
        ui.separator();
        // The row is there for every kind, so that the field does not move.
        ui.horizontal(|ui| match (&mut self.purpose, self.thing.kind) {
            (Purpose::Create(chosen), Kind::Stage) => {
                for &kind in StageKind::ALL {
                    if choice_ui(ui, *chosen == kind, stage_kind_name(kind)) {
                        (*chosen, has_chosen) = (kind, true);
                    }
                }
            }
            (_, Kind::Language) => drop(ui.weak(t!("naming.type-code-such-as"))),
            _ => drop(ui.weak(t!("naming.players-never-see-id"))),
        });
        has_chosen
    }
}
