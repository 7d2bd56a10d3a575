//! An open project: its panels, and how they act on each other.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use egui::{
    Button, CentralPanel, Context, Id, Key, KeyboardShortcut, Modal, Modifiers, Panel, ScrollArea,
    Ui, ViewportCommand,
};
use rorocube_desktop::Devices;
use rorocube_game::{Game, LiveContent, WatchError};
use rorocube_schemas::{Kind, Problem, Sources, ron::Edit};

use crate::{
    deep::DeepChecks,
    documents::Documents,
    drafts::{self, Drafts},
    form::Form,
    preview::Preview,
    problems::problems_ui,
    text_pane::text_ui,
    tree::Tree,
};

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

/// The editor, with one content folder open.
pub struct Editor {
    root: PathBuf,
    live: LiveContent,
    /// The files with their unsaved edits, as of the last link.
    sources: Sources,
    documents: Documents,
    drafts: Option<Drafts>,
    deep: DeepChecks,
    /// None until the content is first sound.
    preview: Option<Preview>,
    devices: Devices,
    tree: Tree,
    selected: Option<String>,
    /// Bytes of the selected file for the text pane to go to.
    jump: Option<Range<usize>>,
    /// What went wrong, or was recovered, until it is dismissed.
    messages: Vec<String>,
    closing: Closing,
}

#[derive(PartialEq)]
enum Closing {
    No,
    Asking,
    Yes,
}

impl Editor {
    /// Opens a content folder. Unsaved edits are kept under `home`, and those of an earlier run restored from it.
    pub fn open(
        folder: &Path,
        home: Option<&Path>,
        devices: Devices,
        ctx: &Context,
    ) -> Result<Self, WatchError> {
        let waker = ctx.clone();
        let live = LiveContent::watch(folder, move || waker.request_repaint())?;
        let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let (mut documents, mut messages) = (Documents::default(), Vec::new());
        let claimed = home.map(|home| Drafts::claim(home, &root)).transpose();
        let mut drafts = claimed.unwrap_or_else(|error| {
            messages.push(format!("Unsaved edits would not survive a crash: {error}"));
            None
        });
        if let Some(Err(error)) = drafts.as_mut().map(|drafts| drafts.restore(&mut documents)) {
            messages.push(format!("Unsaved edits from last time could not be restored: {error}"));
        }
        let restored: Vec<_> = documents.modified().map(|(path, _)| path.clone()).collect();
        if !restored.is_empty() {
            messages.push(format!(
                "Unsaved edits from last time are back in {}. Save them, or undo to drop them.",
                restored.join(", ")
            ));
        }

        let preview = live.content().map(Preview::new);
        let playing = preview.as_ref().and_then(|preview| {
            Some(
                preview.game.content().stages.get(&preview.game.whereabouts().stage?)?.file.clone(),
            )
        });
        let selected = restored
            .into_iter()
            .next()
            .or(playing)
            .or(live.problems().first().map(|problem| problem.file.clone()));
        let (sources, mut deep) = (live.sources(), DeepChecks::default());
        deep.request(sources.clone());
        let tree = Tree::default();
        Ok(Self {
            root,
            live,
            sources,
            documents,
            drafts,
            deep,
            preview,
            devices,
            tree,
            selected,
            jump: None,
            messages,
            closing: Closing::No,
        })
    }

    /// The game in the preview.
    pub fn game(&self) -> Option<&Game> {
        self.preview.as_ref().map(|preview| &preview.game)
    }

    /// Runs and draws one frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.follow_files();
        if self.deep.poll() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
        let problems: Vec<_> =
            self.live.problems().iter().chain(&self.deep.problems).cloned().collect();

        let saves = Panel::top("toolbar").show(ui, |ui| self.toolbar_ui(ui)).inner;
        Panel::left("tree").default_size(190.0).show(ui, |ui| {
            ui.add_space(ui.spacing().item_spacing.y);
            let clicked = self.tree.ui(
                ui,
                &self.sources,
                &self.documents,
                &problems,
                self.selected.as_deref(),
            );
            self.selected = clicked.or(self.selected.take());
        });
        Panel::right("preview").default_size(ui.available_width() * 0.54).min_size(300.0).show(
            ui,
            |ui| {
                Panel::bottom("problems")
                    .resizable(true)
                    .default_size(ui.available_height() * 0.26)
                    .show(ui, |ui| {
                        if let Some(problem) = problems_ui(ui, &problems) {
                            (self.selected, self.jump) =
                                (Some(problem.file.clone()), Some(problem.span.clone()));
                        }
                    });
                CentralPanel::default().show(ui, |ui| match &mut self.preview {
                    Some(preview) => preview.ui(
                        ui,
                        &mut self.devices,
                        self.live.problems().iter().any(Problem::is_error),
                    ),
                    None => drop(ui.centered_and_justified(|ui| {
                        ui.label("The game starts here as soon as the errors below are mended.")
                    })),
                });
            },
        );
        CentralPanel::default().show(ui, |ui| self.document_ui(ui, &problems));

        // Last, so that it takes in what was typed in this same frame.
        if saves {
            self.save();
        }
        self.closing_ui(ui);
        let now = ui.input(|input| input.time);
        match self
            .drafts
            .as_mut()
            .filter(|_| self.closing != Closing::Yes)
            .map(|drafts| drafts.keep(&self.documents, now))
        {
            Some(Ok(false)) => {
                ui.ctx().request_repaint_after(Duration::from_secs_f64(drafts::INTERVAL))
            }
            Some(Err(error)) => {
                self.tell(format!("Unsaved edits would not survive a crash: {error}"))
            }
            Some(Ok(true)) | None => {}
        }
    }

    fn follow_files(&mut self) {
        // Twice, since a file that has changed on disk can change which edits stand in for it.
        for _ in 0..2 {
            self.documents.sync(&mut self.live);
            if self.live.poll() {
                self.sources = self.live.sources();
                self.deep.request(self.sources.clone());
            }
        }
        if let Some(content) = self.live.content() {
            self.preview.get_or_insert_with(|| Preview::new(content)).game.set_content(content);
        }
    }

    fn tell(&mut self, message: String) {
        if !self.messages.contains(&message) {
            self.messages.push(message);
        }
    }

    /// Tells whether everything was saved.
    fn save(&mut self) -> bool {
        self.messages = self.documents.save_all(&self.root);
        self.messages.is_empty()
    }

    /// Tells whether saving was asked for.
    fn toolbar_ui(&mut self, ui: &mut Ui) -> bool {
        // Redo first: a shortcut also matches with Shift held.
        let [redo, redo_too, undo, mut save] = [REDO, REDO_TOO, UNDO, SAVE]
            .map(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut)));
        ui.horizontal(|ui| {
            let unsaved = self.documents.modified().count();
            let mut button = |label, shortcut, enabled| {
                ui.add_enabled(enabled, Button::new(label))
                    .on_hover_text(ui.ctx().format_shortcut(shortcut))
                    .clicked()
            };
            save |= button("Save all", &SAVE, unsaved > 0);
            for (label, shortcut, back, keyed) in
                [("Undo", &UNDO, true, undo), ("Redo", &REDO, false, redo || redo_too)]
            {
                if (button(label, shortcut, self.documents.can_step(back)) || keyed)
                    && let Some((path, place)) = self.documents.step(back)
                {
                    (self.selected, self.jump) = (Some(path), Some(place..place));
                }
            }
            ui.separator();
            match unsaved {
                0 => ui.weak("Everything is saved."),
                _ => ui
                    .colored_label(ui.visuals().warn_fg_color, format!("Unsaved files: {unsaved}")),
            };
        });
        self.messages.retain(|message| {
            let row = ui.horizontal_wrapped(|ui| {
                ui.colored_label(ui.visuals().warn_fg_color, message);
                !ui.button("Dismiss").clicked()
            });
            row.inner
        });
        save
    }

    fn document_ui(&mut self, ui: &mut Ui, problems: &[Problem]) {
        let Some(file) = self.selected.as_ref().and_then(|path| self.sources.get(path)).cloned()
        else {
            ui.weak("Pick a file on the left.");
            return;
        };
        let (path, now) = (file.path.as_str(), ui.input(|input| input.time));
        self.documents.open(self.live.stored().get(path).unwrap_or(&file));
        ui.horizontal(|ui| {
            ui.heading(path);
            match (&mut self.preview, file.kind) {
                (Some(preview), Some(Kind::Stage)) if ui.button("Play this").clicked() => {
                    preview.open(&file.id().into(), false)
                }
                (Some(preview), Some(Kind::Dialogue)) if ui.button("Play this").clicked() => {
                    preview.game.open_script(&file.id().into(), 0)
                }
                _ => {}
            }
        });
        self.conflict_ui(ui, path);
        let Some(document) =
            self.documents.get(path).filter(|document| document.current.text.is_some())
        else {
            ui.weak("This file cannot be edited as text. The list of problems says why.");
            return;
        };

        let text = Panel::bottom("text").resizable(true).default_size(ui.available_height() * 0.42);
        // A click elsewhere takes the keyboard from the pane, so the jump waits for the next frame.
        let jump = self.jump.take_if(|_| !ui.input(|input| input.pointer.any_click()));
        let typed = text.show(ui, |ui| text_ui(ui, document, problems, jump)).inner;
        let form = ScrollArea::vertical().id_salt(path).auto_shrink(false);
        let Form { edits, beat_to_show, .. } = form
            .show(ui, |ui| {
                Form::ui(ui, document, &self.sources, self.live.content().map(|content| &**content))
            })
            .inner;

        if let Some((preview, beat)) = self.preview.as_mut().zip(beat_to_show) {
            preview.game.open_script(&file.id().into(), beat);
        }
        if let Some(view) = typed {
            let gesture = document.typed_line(&view).map(|line| (format!("line {line}"), now));
            self.documents.change(path, gesture, |document| document.set_view(&view));
        }
        for edit in edits {
            let gesture =
                if let Edit::Set(place, _) = &edit { Some((place.to_string(), now)) } else { None };
            self.documents.change(path, gesture, |document| document.edit(&edit));
        }
    }

    fn conflict_ui(&mut self, ui: &mut Ui, path: &str) {
        let Some(stored) = self.documents.conflicts.get(path).cloned() else { return };
        egui::Frame::group(ui.style()).stroke((1.0, ui.visuals().warn_fg_color)).show(ui, |ui| {
            let what = if stored.is_some() { "changed" } else { "been deleted" };
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("This file has {what} on disk, and you have unsaved edits to it."),
            );
            if let Some(text) = stored.as_ref().and_then(|file| file.text.as_deref()) {
                ui.collapsing("What is on disk", |ui| {
                    ScrollArea::both().max_height(200.0).show(ui, |ui| ui.monospace(text))
                });
            }
            ui.horizontal(|ui| {
                let keep = ui.button("Save mine").on_hover_text(
                    "What is on disk is kept beside it, with .theirs added to its name",
                );
                if keep.clicked()
                    && let Err(error) = self.documents.keep_edits(path, &self.root)
                {
                    self.tell(format!("{path} was not saved: {error}"));
                }
                let hint = if stored.is_some() {
                    "Undo brings your edits back"
                } else {
                    "The file stays deleted, and your edits are dropped"
                };
                if ui.button("Take the disk's").on_hover_text(hint).clicked() {
                    self.documents.take_stored(path);
                }
            });
        });
    }

    fn closing_ui(&mut self, ui: &mut Ui) {
        let unsaved: Vec<_> = self.documents.modified().map(|(path, _)| path.clone()).collect();
        if ui.input(|input| input.viewport().close_requested())
            && self.closing != Closing::Yes
            && !unsaved.is_empty()
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.closing = Closing::Asking;
        }
        if self.closing != Closing::Asking {
            return;
        }
        Modal::new(Id::unique("closing")).show(ui.ctx(), |ui| {
            ui.heading("Save before closing?");
            ui.label(unsaved.join("\n"));
            ui.horizontal(|ui| {
                let [save, discard, cancel] = ["Save and close", "Close without saving", "Cancel"]
                    .map(|label| ui.button(label).clicked());
                if save && self.save() || discard {
                    // A draft that cannot be deleted is only offered back next time.
                    let _ = self.drafts.as_ref().map(Drafts::discard);
                    self.closing = Closing::Yes;
                    ui.send_viewport_cmd(ViewportCommand::Close);
                } else if save || cancel {
                    self.closing = Closing::No;
                }
            });
        });
    }
}
