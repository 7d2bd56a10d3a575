//! What reaches outside the editor: imports, sheets, recorded tests and shipping.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, FontId, Id, LayerId, Order, Ui};
use rorocube_schemas::{Changes, Kind, SourceFile, atomic, folder, ron};
use rorocube_tools::{
    project::{self, ContentRef, Purpose},
    sheet, ship,
};

use super::Editor;
use crate::{
    action::{Action, FileOperation},
    dialogs::Dialog,
    job::Job,
    locale::message,
    names::refusal,
    notices::some_of,
    style,
};

impl Editor {
    pub(super) fn ask_for_path(&mut self, operation: FileOperation) {
        let beside = |name: &str| self.workspace.root.with_file_name(name).display().to_string();
        let usual = match operation {
            FileOperation::Import(_) | FileOperation::FindProject => String::new(),
            FileOperation::ExportSheet | FileOperation::ImportSheet => beside("translations.csv"),
            FileOperation::Ship { .. } => beside("dist"),
        };
        self.dialog = Some(Dialog::outside(operation, usual));
    }

    /// Says what dropping would do while files are over the window, and imports those that are dropped.
    pub(super) fn dropped_files(&self, ui: &Ui) -> Vec<Action> {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let (painter, area) = (
                ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("dropping"))),
                ui.ctx().content_rect(),
            );
            painter.rect_filled(area, 0.0, style::GUTTER.gamma_multiply(0.8));
            painter.text(
                area.center(),
                Align2::CENTER_CENTER,
                t!("file-operations.drop-pictures-sounds-fonts"),
                FontId::proportional(24.0),
                style::ACCENT,
            );
        }
        let dropped = ui.input(|input| {
            Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()))
        });
        let (sheets, assets): (Vec<_>, Vec<_>) = (dropped.into_iter()).partition(|path| {
            ["csv", "tsv", "xlsx", "po"]
                .contains(&folder::extension(&path.to_string_lossy()).as_str())
        });
        let sheets =
            sheets.into_iter().map(|path| Action::Outside(FileOperation::ImportSheet, vec![path]));
        sheets
            .chain((!assets.is_empty()).then(|| Action::Outside(self.usual_import(), assets)))
            .collect()
    }

    /// What is imported goes to the open manifest, if that takes it.
    pub(super) fn usual_import(&self) -> FileOperation {
        FileOperation::Import(self.selection.file.clone().map_or(Purpose::Any, Purpose::Manifest))
    }

    pub(super) fn run_errand(
        &mut self,
        operation: FileOperation,
        paths: &[PathBuf],
        ctx: &Context,
    ) {
        self.workspace.refresh();
        let Some(path) = paths.first() else { return };
        let outcome = match operation {
            FileOperation::Import(purpose) => self.import_assets(paths, &purpose, ctx),
            FileOperation::FindProject => self
                .workspace
                .relocate(path, ctx, &mut self.notices)
                .map(|()| t!("file-operations.project-open-again")),
            _ if self.workspace.is_broken() => Err(t!("common.mend-errors-in-problems")),
            FileOperation::ExportSheet => self.export_sheet(path),
            FileOperation::ImportSheet => self.import_sheet(path),
            FileOperation::Ship { zip, web } => self.ship(path, (zip, web), ctx),
        };
        match outcome {
            Ok(done) => self.notices.tell(done),
            Err(failure) => self.notices.warn(failure),
        }
    }

    fn import_assets(
        &mut self,
        paths: &[PathBuf],
        purpose: &Purpose,
        ctx: &Context,
    ) -> Result<String, String> {
        let imported = project::import_all(&self.workspace.sources, paths, purpose)
            .map_err(|cause| refusal(&cause))?;
        imported.notes.iter().for_each(|note| self.notices.warn(message(note)));
        self.act(Action::Change(imported.changes, imported.shown), ctx);
        Ok(t!("file-operations.imported-as-id", id = some_of(imported.names.iter(), "\", \"")))
    }

    fn export_sheet(&self, path: &Path) -> Result<String, String> {
        let failure = |cause: &dyn std::fmt::Display| {
            t!(
                "common.file-was-not-saved",
                file = path.display(),
                cause = message(&cause.to_string())
            )
        };
        let (bases, changes) = self.workspace.documents.unsaved();
        let sources =
            rorocube_schemas::text::Ledger::as_if_saved(&self.workspace.sources, &bases, &changes);
        let bytes = match rorocube_schemas::link(&sources).content {
            Some(content) => sheet::Export::default().to_file(&content, path),
            None => sheet::export_to(&sources, path),
        };
        let bytes = bytes.map_err(|cause| failure(&cause))?;
        atomic::write(path, &bytes).map_err(|cause| failure(&cause))?;
        Ok(t!("file-operations.wrote-file", file = path.display()))
    }

    fn import_sheet(&mut self, path: &Path) -> Result<String, String> {
        const LISTED: usize = 5;
        let failure = |cause: String| {
            t!("common.file-cannot-be-imported", file = path.display(), cause = cause)
        };
        let bytes = sheet::read(path).map_err(|cause| failure(cause.to_string()))?;
        let imported = sheet::import(&self.workspace.sources, &path.to_string_lossy(), &bytes)
            .map_err(|problems| {
                failure(
                    problems
                        .iter()
                        .take(LISTED)
                        .map(|problem| {
                            format!("\n{} ({})", message(&problem.message), message(&problem.help))
                        })
                        .collect(),
                )
            })?;
        imported.notes.into_iter().take(LISTED).for_each(|note| self.notices.warn(message(&note)));
        self.workspace.apply(&imported.changes);
        Ok(t!("file-operations.cells-imported-count", count = imported.cells))
    }

    fn ship(
        &mut self,
        out: &Path,
        (zip, web): (bool, bool),
        ctx: &Context,
    ) -> Result<String, String> {
        if ship::lies_in(out, &self.workspace.root) {
            return Err(t!("file-operations.name-folder-outside-content"));
        }
        let (sources, out, locale) =
            (self.workspace.sources.clone(), out.to_owned(), self.preferences.language);
        self.shipping = Some(Job::start(ctx, move || {
            locale.speak();
            let mut options = ship::Options::default();
            (options.zip, options.web) = (zip, web);
            let shipped = ship::ship_with(&sources, &out, &options).map_err(|cause| {
                t!("file-operations.game-was-not-shipped", cause = message(&cause.to_string()))
            })?;
            let mut done = t!("file-operations.game-ready-in-folder", folder = out.display());
            done.extend(
                shipped.zip.map(|zip| t!("file-operations.send-file", file = zip.display())),
            );
            Ok((done, shipped.warnings.iter().map(|warning| message(warning)).collect()))
        }));
        Ok(t!("file-operations.checking-and-packing"))
    }

    /// Writes the run as a replay, which `roro test` then holds the content to.
    pub(super) fn save_run(&mut self) {
        let Some((replay, score)) = self.preview.as_mut().and_then(|preview| preview.record())
        else {
            return;
        };
        let thing = ContentRef::new(Kind::Replay, &format!("{}-run", replay.stage))
            .made_free(&self.workspace.sources);
        let path = format!("{}/recorded/{}.ron", Kind::Replay.home(), thing.id);
        let text =
            format!("// It ends with {score} points.\n{}", ron::to_document(Kind::Replay, &replay));
        let mut changes = Changes::default();
        changes.put(SourceFile::new(&path, text.as_bytes().into()));
        self.workspace.apply(&changes);
        self.notices.withdraw_offers();
        if !self.workspace.is_in_place() {
            return;
        }
        match self.workspace.documents.save(&path, &self.workspace.root) {
            Ok(()) => self.notices.tell(t!("file-operations.run-saved-as-file", file = path)),
            Err(cause) => self.notices.not_saved(&path, &cause),
        }
    }
}
