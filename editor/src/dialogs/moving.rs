//! Asks which folder some files are to go to.

use std::collections::BTreeSet;

use egui::Ui;
use rorocube_schemas::Kind;
use rorocube_tools::project;

use super::{answer_ui, field_ui};
use crate::{action::Action, context::PanelContext, names::refusal};

/// More folders than this are typed, and not offered.
const OFFERED: usize = 30;

pub(crate) struct Moving {
    pub(super) paths: Vec<String>,
    /// Inside each file's kind's home.
    pub(super) folder: String,
}

impl Moving {
    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let sources = context.sources;
        ui.heading(t!("moving.files-to-move-count", count = self.paths.len()));
        ui.label(t!("moving.pick-folder-or-name"));
        let known = context.memo(ui.ctx(), "folders", self.paths.clone(), || {
            let kinds: BTreeSet<_> =
                self.paths.iter().filter_map(|path| Kind::of_path(path)).collect();
            let files = kinds.into_iter().flat_map(|kind| kind.at_home(sources));
            let folders = files.filter_map(|file| {
                Some(file.path.split_once('/')?.1.rsplit_once('/')?.0.to_owned())
            });
            folders.collect::<BTreeSet<_>>()
        });
        ui.horizontal_wrapped(|ui| {
            for folder in known.iter().take(OFFERED) {
                ui.selectable_value(&mut self.folder, folder.clone(), folder);
            }
        });
        field_ui(ui, &mut self.folder, t!("moving.folder"), f32::INFINITY, false);
        let objection =
            context.memo(ui.ctx(), "folder", (self.paths.clone(), self.folder.clone()), || {
                project::move_files(sources, &self.paths[..self.paths.len().min(1)], &self.folder)
                    .err()
            });
        ui.colored_label(
            ui.visuals().error_fg_color,
            Option::as_ref(&objection).map(refusal).unwrap_or_default(),
        );
        let answer = answer_ui(ui, t!("moving.move"), objection.is_none());
        if answer == Some(true) {
            context.ask(Action::Move(self.paths.clone(), self.folder.clone()));
        }
        answer.is_none()
    }
}
