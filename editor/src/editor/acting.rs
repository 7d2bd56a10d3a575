//! Carries out what the panels, the menus and the keys have asked for.

use egui::Context;
use rorocube_game::Destination;
use rorocube_schemas::{
    Changes, Kind, defaults,
    model::LanguageId,
    ron::{Edit, ValuePath},
    text::{self, Ledger},
};
use rorocube_tools::project::{self, ContentRef, Place};

use super::Editor;
use crate::{
    action::{self, Action, FileOperation, Reach, Request},
    command::Command,
    dialogs::{Deletion, Dialog, Replace, Search},
    dock::{Layout, Pane},
    documents::{Gesture, typed_line, view},
    form::Reveal,
    menu,
    names::refusal,
};

impl Editor {
    pub(super) fn act(&mut self, action: Action, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        if matches!(
            action,
            Action::Edit { .. }
                | Action::Type { .. }
                | Action::Change(..)
                | Action::Move(..)
                | Action::Outside(..)
                | Action::Resolve { .. }
                | Action::Accept { .. }
        ) {
            self.notices.withdraw_offers();
        }
        match action {
            Action::Edit { file, edits, gesture } => {
                let gesture = gesture.map(|gesture| match gesture {
                    action::Gesture::Typing(path) => (path, now),
                    // No time passes within a stroke.
                    action::Gesture::Stroke(number) => (format!("stroke {number}"), 0.0),
                });
                self.edit(&file, &edits, gesture)
            }
            Action::Type { file, view: new } => {
                let old = self
                    .workspace
                    .sources
                    .get(&file)
                    .and_then(|file| file.text.as_deref())
                    .map(view);
                let gesture = old
                    .and_then(|old| typed_line(&old, &new))
                    .map(|line| (format!("line {line}"), now));
                self.workspace.change(&file, gesture, |document| document.set_view(&new));
            }
            Action::Change(changes, thing) => {
                self.workspace.apply(&changes);
                if let Some(thing) = thing {
                    self.act(Action::GoTo(thing), ctx);
                }
                self.leave_missing_file();
            }
            Action::Move(paths, folder) => {
                let sources = &self.workspace.sources;
                let open = self.selection.file.as_ref().filter(|open| paths.contains(open));
                let open = open.and_then(|path| ContentRef::of(sources.get(path)?));
                let moved = project::move_files(sources, &paths, &folder);
                self.act(
                    moved.map_or_else(
                        |cause| Action::Warn(refusal(&cause)),
                        |it| Action::Change(it, open),
                    ),
                    ctx,
                );
            }
            Action::Warn(text) => self.notices.warn(text),
            Action::ToggleLanguage(code) => {
                let hidden = &mut self.preferences.hidden_languages;
                match hidden.iter().position(|known| *known == code) {
                    Some(position) => drop(hidden.remove(position)),
                    None => hidden.push(code),
                }
            }
            Action::Resolve { file, keep_edits: false } => {
                self.workspace.documents.take_stored(&file)
            }
            Action::Resolve { .. } if !self.workspace.is_in_place() => {}
            Action::Resolve { file, keep_edits: true } => {
                if let Err(cause) = self.workspace.documents.keep_edits(&file, &self.workspace.root)
                {
                    self.notices.not_saved(&file, &cause);
                }
            }
            Action::Accept { file, line, language } => _ = self.accept(&file, &line, &language),
            Action::Go(place) => self.go(place, now),
            Action::GoTo(thing) => match thing.definition(&self.workspace.sources) {
                Ok(place) => self.go(place, now),
                Err(cause) => self.notices.warn(refusal(&cause)),
            },
            Action::Focus(path) => {
                self.selection.reveal = Some(Reveal { path, focus: true, frames: 0, since: now })
            }
            Action::FindUses(thing) => {
                self.selection.used = Some(thing);
                self.preferences.layout.show(Pane::Uses);
            }
            Action::Serve(Some(reach)) => self.serve(reach),
            Action::Serve(None) => self.server = None,
            Action::Ask(dialog) => self.dialog = Some(dialog),
            Action::Run(command) => self.run(command, ctx),
            Action::Speak(locale) => self.preferences.language = locale,
            Action::Outside(operation, paths) => self.run_errand(operation, &paths, ctx),
            Action::Preview(request) => {
                if let Some(preview) = &mut self.preview {
                    preview.request(request);
                }
            }
        }
    }

    /// An edit to a default is made to the project's own copy, which is then the file on show.
    fn edit(&mut self, file: &str, edits: &[Edit], gesture: Gesture) {
        let (sources, mut changes) = (&self.workspace.sources, Changes::default());
        let adopt = |edit: &Edit| project::adopt(sources, &mut changes, file, edit.path());
        let Some(own) = edits.iter().map(adopt).last() else { return };
        if changes.0.is_empty() {
            self.workspace.change(&own, gesture, |document| {
                edits.iter().for_each(|edit| document.edit(edit))
            });
        } else {
            edits.iter().for_each(|edit| _ = changes.edit(sources, &own, edit));
            self.workspace.apply(&changes);
        }
        if own != file && self.selection.file.as_deref() == Some(file) {
            self.selection.trail.extend(self.selection.file.replace(own));
        }
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        let sources = &self.workspace.sources;
        let file =
            self.selection.file.as_ref().and_then(|path| defaults::find(sources, path)).cloned();
        match command {
            Command::Save => _ = self.workspace.save(&mut self.notices),
            Command::Undo | Command::Redo => self.step(command == Command::Undo, ctx),
            Command::Search => self.dialog = Some(Dialog::Search(Search::default())),
            Command::Back => {
                self.selection.file = self.selection.trail.pop().or(self.selection.file.take())
            }
            Command::New => self.dialog = Some(Dialog::create(Kind::Stage, sources)),
            Command::Replace => {
                self.dialog = Some(Dialog::Replace(Replace::new(self.files.picked())))
            }
            Command::Prune => self.dialog = Some(Dialog::Delete(Deletion::Unused)),
            Command::OtherProject => self.leave(),
            Command::Move if self.files.picked().is_some() => {
                self.dialog = self.files.picked().map(Dialog::moving)
            }
            Command::Delete if self.files.picked().is_some() => {
                self.dialog = self.files.picked().map(|paths| Dialog::delete_files(&paths, sources))
            }
            Command::Duplicate
            | Command::Rename
            | Command::Move
            | Command::Delete
            | Command::FindUses => {
                let thing =
                    self.selection.at_caret.clone().or(file.and_then(|file| ContentRef::of(&file)));
                if let Some(action) = thing.and_then(|thing| menu::about(command, &thing, sources))
                {
                    self.act(action, ctx);
                }
            }
            Command::ImportAsset => self.ask_for_path(self.usual_import()),
            Command::ExportSheet => self.ask_for_path(FileOperation::ExportSheet),
            Command::ImportSheet => self.ask_for_path(FileOperation::ImportSheet),
            Command::Ship => self.ask_for_path(FileOperation::Ship { zip: false, web: false }),
            Command::Phone => {
                self.serve(self.server.as_ref().map_or(Reach::ThisMachine, |(_, reach)| *reach))
            }
            Command::Play => {
                let place =
                    file.zip(self.workspace.live.content()).and_then(|(file, content)| match file
                        .kind?
                    {
                        Kind::Stage => Some(Destination::Stage(file.id().into())),
                        _ => Destination::showing(&file, &ValuePath::default(), content)
                            .into_iter()
                            .next(),
                    });
                ctx.memory_mut(|memory| memory.stop_text_input());
                self.preferences.layout.show(Pane::Game);
                if let Some(place) = place {
                    self.act(Action::Preview(Request::Open(place)), ctx);
                }
            }
            Command::Hold => {
                if let Some(preview) = &mut self.preview {
                    preview.toggle_hold();
                }
            }
            Command::ReplayWithEdits => {
                if let Some(preview) = &mut self.preview {
                    preview.replay_with_edits();
                }
            }
            Command::SaveRun => self.save_run(),
            Command::StandardLayout => self.preferences.layout = Layout::standard(),
            Command::SplitLayout => self.preferences.layout = Layout::form_above_text(),
        }
    }

    fn step(&mut self, back: bool, ctx: &Context) {
        // A number being typed would be written again as its field lost the keyboard.
        let focused = ctx.memory(|memory| memory.focused());
        if let Some(id) = focused {
            ctx.data_mut(|data| data.remove::<String>(id));
        }
        self.notices.withdraw_offers();
        let place = self.workspace.documents.step(back);
        self.workspace.refresh();
        if let Some(place) = place {
            self.go(place, ctx.input(|input| input.time));
            if let Some(reveal) = &mut self.selection.reveal {
                reveal.focus = false;
            }
        }
        self.leave_missing_file();
    }

    /// Goes back to the last file that is still there.
    fn leave_missing_file(&mut self) {
        while self
            .selection
            .file
            .as_ref()
            .is_some_and(|path| defaults::find(&self.workspace.sources, path).is_none())
        {
            self.selection.file = self.selection.trail.pop();
        }
    }

    fn go(&mut self, mut place: Place, now: f64) {
        // The form of a project's file shows what it inherits from the default file of the same name.
        let namesake = self.workspace.sources.get(defaults::own_path(&place.file));
        if let Some(own) = namesake.filter(|own| own.path != place.file) {
            place = Place::of(own, place.path);
        }
        let (selection, layout) = (&mut self.selection, &mut self.preferences.layout);
        let left = selection.file.replace(place.file.clone());
        selection.trail.extend(left.filter(|left| *left != place.file));
        let has_form = defaults::find(&self.workspace.sources, &place.file).is_some_and(|file| {
            file.document().is_some()
                || file
                    .parsed
                    .as_ref()
                    .zip(file.kind)
                    .is_some_and(|(_, kind)| kind.shape().at(&place.path.0).is_some())
        });
        if !has_form {
            layout.show(Pane::Text);
        } else if !layout.is_shown(Pane::Text) {
            layout.show(Pane::Form);
        }
        let is_whole = place.path.0.is_empty() && has_form;
        let in_text = !has_form || !layout.is_shown(Pane::Form);
        selection.jump = (!is_whole).then_some((place.span, in_text));
        selection.reveal = (!is_whole).then_some(Reveal {
            path: place.path,
            focus: !in_text,
            frames: 0,
            since: now,
        });
    }

    fn accept(&mut self, file: &str, path: &ValuePath, language: &LanguageId) -> Option<()> {
        let sources = &self.workspace.sources;
        let mut ledger = Ledger::read(sources)?;
        let line = text::lines(sources.get(file)?).into_iter().find(|line| line.path == *path)?;
        ledger.accept(&line.completed(&text::languages(sources)), language);
        let changes = ledger.changes(sources);
        self.workspace.apply(&changes);
        Some(())
    }
}
