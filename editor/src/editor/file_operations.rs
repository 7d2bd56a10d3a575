//! What reaches outside the editor: imports, sheets, recorded tests and shipping.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, FontId, Id, LayerId, Order, Ui};
use rorocube_schemas::{Changes, Kind, SourceFile, atomic, folder, ron};
use rorocube_tools::{
    project::{self, ContentRef},
    sheet, ship,
};

use super::Editor;
use crate::{
    action::{Action, FileOperation},
    dialogs::Dialog,
    job::Job,
    names::refusal,
    style,
};

impl Editor {
    pub(super) fn ask_for_path(&mut self, operation: FileOperation) {
        let beside = |name: &str| self.workspace.root.with_file_name(name).display().to_string();
        let usual = match operation {
            FileOperation::ImportAsset | FileOperation::FindProject => String::new(),
            FileOperation::ExportSheet | FileOperation::ImportSheet => beside("translations.csv"),
            FileOperation::Ship => beside("dist"),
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
                t!("Drop pictures, sounds or a sheet of translations to import them"),
                FontId::proportional(24.0),
                style::ACCENT,
            );
        }
        let import = |path: &Path| {
            let is_sheet =
                ["csv", "tsv"].contains(&folder::extension(&path.to_string_lossy()).as_str());
            Action::Outside(
                if is_sheet { FileOperation::ImportSheet } else { FileOperation::ImportAsset },
                path.to_owned(),
            )
        };
        let dropped: Vec<_> = ui.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        // Aseprite's JSON brings its picture with it.
        let is_brought = |path: &&PathBuf| {
            **path != path.with_extension("json") && dropped.contains(&path.with_extension("json"))
        };
        dropped.iter().filter(|path| !is_brought(path)).map(|path| import(path)).collect()
    }

    pub(super) fn run_errand(&mut self, operation: FileOperation, path: &Path, ctx: &Context) {
        self.workspace.refresh();
        let outcome = match operation {
            FileOperation::ImportAsset => self.import_asset(path, ctx),
            FileOperation::FindProject => self
                .workspace
                .relocate(path, ctx, &mut self.notices)
                .map(|()| t!("The project is open again.")),
            _ if self.workspace.is_broken() => {
                Err(t!("Mend the errors in the Problems panel first."))
            }
            FileOperation::ExportSheet => self.export_sheet(path),
            FileOperation::ImportSheet => self.import_sheet(path),
            FileOperation::Ship => self.ship(path, ctx),
        };
        match outcome {
            Ok(done) => self.notices.tell(done),
            Err(failure) => self.notices.warn(failure),
        }
    }

    fn import_asset(&mut self, path: &Path, ctx: &Context) -> Result<String, String> {
        let (changes, thing) =
            project::import(&self.workspace.sources, path, self.selection.file.as_deref())
                .map_err(|cause| refusal(&cause))?;
        let done = t!("Imported as \"{id}\".", id = thing.id);
        self.act(Action::Change(changes, Some(thing)), ctx);
        Ok(done)
    }

    fn export_sheet(&self, path: &Path) -> Result<String, String> {
        let failure = |cause: &dyn std::fmt::Display| {
            t!("{file} was not saved: {cause}", file = path.display(), cause = cause)
        };
        let (bases, changes) = self.workspace.documents.unsaved();
        let bytes = sheet::export_to(
            &rorocube_schemas::text::Ledger::as_if_saved(&self.workspace.sources, &bases, &changes),
            path,
        )
        .map_err(|cause| failure(&cause))?;
        atomic::write(path, &bytes).map_err(|cause| failure(&cause))?;
        Ok(t!("Wrote {file}.", file = path.display()))
    }

    fn import_sheet(&mut self, path: &Path) -> Result<String, String> {
        const LISTED: usize = 5;
        let failure = |cause: String| {
            t!("{file} cannot be imported: {cause}", file = path.display(), cause = cause)
        };
        let bytes = sheet::read(path).map_err(|cause| failure(cause.to_string()))?;
        let imported = sheet::import(&self.workspace.sources, &path.to_string_lossy(), &bytes)
            .map_err(|problems| {
                failure(
                    problems
                        .iter()
                        .take(LISTED)
                        .map(|problem| format!("\n{} ({})", problem.message, problem.help))
                        .collect(),
                )
            })?;
        imported.notes.into_iter().take(LISTED).for_each(|note| self.notices.warn(note));
        self.workspace.apply(&imported.changes);
        Ok(t!("Cells imported: {count}.", count = imported.cells))
    }

    fn ship(&mut self, out: &Path, ctx: &Context) -> Result<String, String> {
        if ship::lies_in(out, &self.workspace.root) {
            return Err(t!("Name a folder outside the content folder."));
        }
        let (sources, out, locale) =
            (self.workspace.sources.clone(), out.to_owned(), self.preferences.language);
        self.shipping = Some(Job::start(ctx, move || {
            locale.speak();
            ship::ship(&sources, None, &out)
                .map_err(|cause| t!("The game was not shipped: {cause}", cause = cause))?;
            Ok(t!("The game is ready in {folder}.", folder = out.display()))
        }));
        Ok(t!("Checking and packing…"))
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
            Ok(()) => self.notices.tell(t!("The run is saved as {file}.", file = path)),
            Err(cause) => self.notices.not_saved(&path, &cause),
        }
    }
}
