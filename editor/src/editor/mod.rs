//! An open project: one frame of its panels, from the files to the screen.

mod acting;
mod closing;
mod file_operations;
mod serving;

use std::{ops::Range, path::Path, time::Duration};

use egui::{CentralPanel, Context, Frame, Panel, Ui};
use rorocube_assets::{MediaLoader, WatchError};
use rorocube_desktop::Devices;
use rorocube_game::{Game, SpritePainter};
use rorocube_schemas::{defaults, folder, text};
use rorocube_tools::{project::ContentRef, web::Server};

use self::closing::Closing;
use crate::{
    action::{Action, Reach, Request},
    command::Command,
    context::PanelContext,
    dialogs::Dialog,
    dock::{Pane, dock_ui},
    form::Reveal,
    ime::Composition,
    job::Job,
    locale::Locale,
    menu::menu_ui,
    notices::{Notices, lost_folder_ui, some_of},
    panels::{self, Balance, Files, Problems},
    preferences::{Preferences, PreferencesStore},
    preview::Preview,
    style,
    views::{Views, conflict_ui},
    workspace::Workspace,
};

/// The editor, with one content folder open.
pub struct Editor {
    workspace: Workspace,
    /// None until the content is first sound.
    preview: Option<Preview>,
    devices: Devices,
    preferences: Preferences,
    store: PreferencesStore,
    /// How the game and the thumbnails get their pictures.
    loader: MediaLoader,
    sprite_painter: SpritePainter,
    files: Files,
    problems: Problems,
    views: Views,
    balance: Balance,
    notices: Notices,
    composition: Composition,
    selection: Selection,
    dialog: Option<Dialog>,
    shipping: Option<Job<Shipment>>,
    server: Option<(Server, Reach)>,
    closing: Closing,
}

/// The news that the game has been shipped, and its warnings; or why it has not.
type Shipment = Result<(String, Vec<String>), String>;

/// Where the designer is.
#[derive(Default)]
struct Selection {
    file: Option<String>,
    /// The files that were open before, the last last.
    trail: Vec<String>,
    /// A value for the form to show, and the same for the text pane, with whether it takes the keyboard.
    reveal: Option<Reveal>,
    jump: Option<(Range<usize>, bool)>,
    /// The id under the text pane's caret.
    at_caret: Option<ContentRef>,
    /// Whose uses are listed.
    used: Option<ContentRef>,
}

impl Editor {
    /// Opens a content folder. The layout and unsaved edits are kept under `home`, and those of an
    /// earlier run restored from it.
    pub fn open(
        folder: &Path,
        home: Option<&Path>,
        devices: Devices,
        ctx: &Context,
    ) -> Result<Self, WatchError> {
        Self::open_in(Locale::English, folder, home, devices, ctx)
    }

    /// `locale` is the language to speak until the designer chooses one.
    pub(crate) fn open_in(
        locale: Locale,
        folder: &Path,
        home: Option<&Path>,
        devices: Devices,
        ctx: &Context,
    ) -> Result<Self, WatchError> {
        let ((preferences, store), mut notices) =
            (Preferences::load(home, locale), Notices::default());
        preferences.language.speak();
        let workspace = Workspace::open(&folder::meant_by(folder), home, ctx, &mut notices)?;
        let restored: Vec<_> =
            workspace.documents.modified().map(|(path, _)| path.clone()).collect();
        if !restored.is_empty() {
            notices.offer(
                t!("editor.unsaved-edits-from-last", files = some_of(restored.iter(), ", ")),
                t!("editor.drop-them"),
                Command::Undo,
            );
        }
        let preview = workspace.live.content().map(Preview::new);
        let playing = preview.as_ref().and_then(|preview| {
            let stage = preview.game.content().stages.get(&preview.game.screen_info().stage?)?;
            Some(stage.file.path.clone())
        });
        let broken = workspace.live.problems().first().map(|problem| problem.file.clone());
        Ok(Self {
            selection: Selection {
                file: restored.into_iter().next().or(playing).or(broken),
                ..Selection::default()
            },
            workspace,
            preview,
            devices,
            preferences,
            store,
            loader: MediaLoader::default(),
            sprite_painter: SpritePainter::default(),
            files: Files::default(),
            problems: Problems::default(),
            views: Views::default(),
            balance: Balance::default(),
            notices,
            composition: Composition::default(),
            dialog: None,
            shipping: None,
            server: None,
            closing: Closing::No,
        })
    }

    /// Has pictures and sounds decoded on other threads, so that no frame waits long for them.
    pub(crate) fn load_in_background(&mut self) {
        const PICTURE_PATIENCE: Duration = Duration::from_millis(4);
        const SOUND_PATIENCE: Duration = Duration::from_millis(1);
        let store = self.workspace.live.store();
        self.loader = MediaLoader::in_background(store, PICTURE_PATIENCE);
        self.devices.set_loader(MediaLoader::in_background(store, SOUND_PATIENCE));
        self.sprite_painter.set_loader(self.loader.clone());
        self.preview.iter_mut().for_each(|preview| preview.game.set_loader(self.loader.clone()));
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.notices.warn(text);
    }

    pub(crate) fn tell(&mut self, text: String) {
        self.notices.tell(text);
    }

    /// The content folder.
    pub(crate) fn root(&self) -> &Path {
        &self.workspace.root
    }

    /// Keeps the deep checks from starting, or lets them. A test that is not about them is quicker without.
    #[doc(hidden)]
    pub fn hold_deep_checks(&mut self, is_held: bool) {
        self.workspace.holds_checks = is_held;
    }

    /// The game in the preview.
    pub fn game(&self) -> Option<&Game> {
        self.preview.as_ref().map(|preview| &preview.game)
    }

    /// Runs and draws one frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.begin_frame(&ctx);
        let is_covered = self.dialog.is_some() || self.closing == Closing::Asking;
        let keyed = if is_covered { Vec::new() } else { ctx.input_mut(Command::pressed) };
        let mut actions = Vec::new();
        self.panels_ui(ui, &mut actions, is_covered);

        // Edits come first, so that a save or a jump takes in what was typed in this same frame.
        actions.sort_by_key(|action| !matches!(action, Action::Edit { .. } | Action::Type { .. }));
        actions.extend(keyed.into_iter().map(Action::Run).chain(self.dropped_files(ui)));
        if !actions.is_empty() {
            ctx.request_repaint();
        }
        let open = self.selection.file.clone();
        let first = self.preview.as_ref().map_or(0, Preview::pending);
        actions.into_iter().for_each(|action| self.act(action, &ctx));
        if let Some((file, preview)) = self.selection.file.clone().zip(self.preview.as_mut())
            && Some(&file) != open.as_ref()
            && preview.pending() == first
        {
            preview.request(Request::Show(file));
        }
        self.closing_ui(ui);
        self.end_frame(ui);
    }

    fn begin_frame(&mut self, ctx: &Context) {
        self.preferences.language.speak();
        if ctx.global_style().visuals.faint_bg_color != style::CARD {
            style::apply(ctx);
        }
        style::keep_fonts(ctx, self.preferences.language);
        self.composition.guard(ctx);
        self.workspace.follow_files(ctx);
        if let Some(content) = self.workspace.live.content() {
            self.server.iter().for_each(|(server, _)| server.publish(content));
            let preview = self.preview.get_or_insert_with(|| {
                let mut preview = Preview::new(content);
                preview.game.set_loader(self.loader.clone());
                preview
            });
            preview.begin_frame(content, &mut self.devices, ctx.input(|input| input.time));
        }
        match Job::finish(&mut self.shipping) {
            Some(Ok((done, warnings))) => {
                self.notices.tell(done);
                warnings.into_iter().for_each(|warning| self.notices.warn(warning));
            }
            Some(Err(failure)) => self.notices.warn(failure),
            None => {}
        }
    }

    fn end_frame(&mut self, ui: &Ui) {
        let layout = &mut self.preferences.layout;
        if let Some(preview) = &mut self.preview {
            preview.end_frame(ui, &mut self.devices, layout.is_shown(Pane::Game));
        }
        if !layout.is_shown(Pane::Balance) {
            self.balance.rest();
        }
        self.sprite_painter.end_frame();
        self.workspace.keep_drafts(ui.ctx(), &mut self.notices);
        if !ui.input(|input| input.pointer.any_down())
            && let Err(cause) = self.store.keep(&self.preferences)
        {
            self.notices.warn(t!("editor.layout-cannot-be-remembered", cause = cause));
        }
    }

    fn panels_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>, is_covered: bool) {
        let (workspace, selection) = (&self.workspace, &mut self.selection);
        let mut context = PanelContext {
            sources: &workspace.sources,
            content: workspace.live.content(),
            documents: &workspace.documents,
            problems: &workspace.problems,
            languages: text::languages(
                workspace.live.content().map_or(&workspace.sources, |content| &content.sources),
            ),
            hidden_languages: &self.preferences.hidden_languages,
            listening: self.preview.as_ref().and_then(|preview| preview.listening.clone()),
            difficulty: self
                .preview
                .as_ref()
                .map_or_else(rorocube_schemas::model::DifficultyId::original, |it| {
                    it.game.difficulty()
                }),
            sprite_painter: &mut self.sprite_painter,
            actions,
        };
        let file = selection
            .file
            .as_ref()
            .and_then(|path| defaults::find(&workspace.sources, path))
            .map(|file| &**file);
        Panel::top("menu").show(ui, |ui| {
            menu_ui(ui, &mut context, file.and_then(|file| file.kind), self.preferences.language);
            if workspace.is_lost {
                return lost_folder_ui(ui, &mut context, &workspace.root);
            }
            // A file that has been renamed or deleted here cannot be opened to settle its conflict.
            for path in workspace
                .documents
                .conflicts
                .keys()
                .filter(|path| !workspace.sources.contains_key(*path))
            {
                ui.strong(path);
                ui.push_id(path, |ui| conflict_ui(ui, &mut context, path));
            }
        });

        let tasks = workspace.problems.tasks(&context.languages);
        let badge = |pane| match pane {
            Pane::Problems if tasks > 0 => format!(" ({tasks})"),
            _ => String::new(),
        };
        let has_form = self.preferences.layout.is_shown(Pane::Form);
        selection.at_caret = None;
        let mut pane_ui = |ui: &mut Ui, pane| match (pane, file) {
            (Pane::Files, _) => self.files.ui(ui, &mut context, selection.file.as_deref()),
            (Pane::Form | Pane::Text, None) => {
                ui.weak(t!("editor.pick-file-in-files"));
            }
            (Pane::Form, Some(file)) => {
                self.views.ui(ui, &mut context, file, selection.reveal.as_ref());
                if let Some(reveal) = &mut selection.reveal {
                    reveal.frames = reveal.frames.saturating_add(1);
                }
            }
            (Pane::Text, Some(file)) => {
                if !has_form {
                    conflict_ui(ui, &mut context, &file.path);
                }
                selection.at_caret = panels::text_ui(ui, &mut context, file, selection.jump.take());
            }
            (Pane::Game, _) => match &mut self.preview {
                Some(preview) => preview.ui(
                    ui,
                    &mut context,
                    &mut self.devices,
                    workspace.is_broken(),
                    is_covered,
                ),
                None => {
                    drop(ui.centered_and_justified(|ui| ui.label(t!("editor.game-starts-here-as"))))
                }
            },
            (Pane::Problems, _) => self.problems.ui(ui, &mut context, workspace.is_checking()),
            (Pane::Uses, _) => panels::uses_ui(ui, &mut context, selection.used.as_ref()),
            (Pane::Inspector, _) => panels::inspector_ui(
                ui,
                self.preview.as_ref().and_then(|preview| preview.inspection.as_ref()),
            ),
            (Pane::Graph, _) => panels::graph_ui(ui, &mut context, file),
            (Pane::Variables, _) => {
                panels::variables_ui(ui, &mut context, self.preview.as_mut().map(|it| &mut it.game))
            }
            (Pane::Balance, _) => self.balance.ui(ui, &mut context, file),
        };
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(ui, |ui| dock_ui(ui, &mut self.preferences.layout, &badge, &mut pane_ui));
        self.notices.ui(ui, &mut context);
        self.dialog.take_if(|dialog| !dialog.ui(ui, &mut context));
    }
}
