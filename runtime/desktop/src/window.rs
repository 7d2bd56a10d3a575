//! The player's window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use egui::{Color32, FontId, ViewportBuilder, ViewportCommand};

use rorocube_assets::{LiveContent, MediaLoader, Picture};
use rorocube_game::{Game, Launch, Notice, Save};
use rorocube_schemas::{
    Content, Problem,
    model::{LanguageId, StageId, Word},
};

use crate::{Devices, ReplayFolder, Store, console, home, keyboard, save_folder};

// How long a frame waits for each kind of load. Most end within that, and so show in the frame that asked.
const RELOAD_PATIENCE: Duration = Duration::from_millis(4);
const PICTURE_PATIENCE: Duration = Duration::from_millis(8);
const SOUND_PATIENCE: Duration = Duration::from_millis(1);

/// A window of this size with the game's icon.
pub fn window_options(content: Option<&Content>, size: [f32; 2]) -> eframe::NativeOptions {
    const ICON_SIDE: u32 = 128;
    let icon = content.and_then(|content| {
        Picture::decode(&content.sprites.get(&content.theme.pictures.icon)?.file)
            .ok()?
            .icon(ICON_SIDE)
    });
    let viewport = ViewportBuilder::default()
        .with_inner_size(size)
        .with_min_inner_size([300.0, 300.0])
        .with_icon(icon.unwrap_or_default());
    let event_loop_builder = Some(Box::new(configure_event_loop) as eframe::EventLoopBuilderHook);
    eframe::NativeOptions { viewport, event_loop_builder, ..eframe::NativeOptions::default() }
}

/// winit takes dropped files only through X11, so a Wayland desktop's Xwayland is used where there is one.
#[cfg(target_os = "linux")]
fn configure_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    if std::env::var_os("WAYLAND_DISPLAY").is_some() && x11rb::connect(None).is_ok() {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
}

/// The standard menu's Quit ends the program without asking it. Without that menu, egui gets Cmd-Q, and
/// asks the window to close.
#[cfg(target_os = "macos")]
fn configure_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn configure_event_loop(_: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {}

/// What the window shows first.
#[derive(Debug)]
#[non_exhaustive]
pub enum Opening {
    /// The title.
    Title,
    /// A stage.
    Stage(StageId),
    /// The replay in a file.
    Replay(PathBuf),
}

/// Shows the replay in a file. The game says so if it cannot, and so does standard error.
fn watch(game: &mut Game, path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Err(notice) = game.watch(&name, ReplayFolder::read_file(path)) {
        console::note(&format!("error: cannot show the replay {}", notice.detail));
    }
}

struct Window {
    live: LiveContent,
    game: Game,
    devices: Devices,
    store: Option<Store>,
    /// What the window was last told: its title, and whether to fill the screen.
    shown: (String, bool),
    /// A new window is told that it lacks focus before it has ever had it, and that is no reason to pause.
    has_focus: bool,
}

/// Opens the window and plays until the player quits. `content` is `live`'s own, which must have some.
pub fn run(
    mut live: LiveContent,
    content: Arc<Content>,
    opening: Opening,
    seed: Option<u64>,
    language: Option<LanguageId>,
) -> eframe::Result {
    let folder = home()
        .ok_or("ROROCUBE_HOME".to_owned())
        .and_then(|home| save_folder(&home, &content.game).map_err(|error| error.to_string()));
    let (store, mut save, notice) = match folder.as_deref().map(Store::open) {
        Ok((store, save, notice)) => (Some(store), save, notice),
        Err(cause) => {
            let notice = Notice { word: Word::NoticeSaveFailed, detail: cause.clone() };
            (None, Save::default(), Some(notice))
        }
    };
    keyboard::read_labels(&mut save.settings);
    let by_chance =
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    let mut game = Game::new(
        content.clone(),
        save,
        Launch { seed: seed.unwrap_or(by_chance), same_seed: seed.is_some(), language },
    );
    game.suggest_language(&Vec::from_iter(sys_locale::get_locales()));
    if let Ok(folder) = &folder {
        game.set_archive(Box::new(ReplayFolder::new(folder)));
    }
    match opening {
        Opening::Title => {}
        Opening::Stage(stage) => _ = game.open_stage(&stage, true),
        Opening::Replay(path) => watch(&mut game, &path),
    }
    if let Some(notice) = notice {
        game.notify(notice);
    }
    let title =
        rorocube_schemas::text::plain(content.game.name.get(&game.language(), &content.game))
            .into_owned();
    let mut options = window_options(
        Some(&content),
        [content.theme.layout.width, content.theme.layout.height].map(|side| side * 1.2),
    );
    options.viewport.app_id = Some(content.game.program_name().to_owned());
    let shown = (title.clone(), false);
    let create = |creation: &eframe::CreationContext| {
        let (mut devices, ctx) = (Devices::open(&creation.egui_ctx), creation.egui_ctx.clone());
        game.set_loader(MediaLoader::in_background(live.store(), PICTURE_PATIENCE));
        devices.set_loader(MediaLoader::in_background(live.store(), SOUND_PATIENCE));
        live.set_wake(move || ctx.request_repaint());
        if !devices.has_sound() && !game.save().settings.muted {
            game.notify(Notice { word: Word::NoticeNoSound, detail: String::new() });
        }
        Ok(Box::new(Window { live, game, devices, store, shown, has_focus: false })
            as Box<dyn eframe::App>)
    };
    eframe::run_native(&title, options, Box::new(create))
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.live.poll_within(RELOAD_PATIENCE) {
            self.live
                .problems()
                .iter()
                .for_each(|problem| console::note(&(problem.render(false) + "\n")));
            if let Some(content) = self.live.content() {
                self.game.set_content(content);
            }
        }
        if self.live.is_loading() {
            ui.ctx().request_repaint();
        }
        self.devices.feed(&mut self.game);
        for focused in
            ui.input(|input| input.events.iter().filter_map(focus_change).collect::<Vec<_>>())
        {
            if std::mem::replace(&mut self.has_focus, focused) && !focused {
                self.game.interrupt();
            }
            // The player may be coming back from another window of the game.
            if let Some(save) = self
                .store
                .as_mut()
                .filter(|_| focused)
                .and_then(|store| store.refreshed(self.game.save()))
            {
                self.game.set_save(save);
            }
        }
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            watch(&mut self.game, &path);
        }
        self.game.ui(ui, true);
        if let Some(problem) = self.live.problems().iter().find(|problem| problem.is_error()) {
            error_ui(ui, problem);
        }
        self.devices.sound(&mut self.game, false);
        if let Some(notice) = self.store.as_mut().and_then(|store| store.keep(self.game.save())) {
            self.game.notify(notice);
            ui.ctx().request_repaint();
        }
        if let Some(wait) = self.store.as_ref().and_then(Store::next_try) {
            ui.ctx().request_repaint_after(wait);
        }

        let about = &self.game.content().game;
        let (title, full_screen) =
            (about.name.get(&self.game.language(), about), self.game.save().settings.full_screen);
        if self.shown.0 != title {
            self.shown.0 = title.to_owned();
            ui.send_viewport_cmd(ViewportCommand::Title(title.to_owned()));
        }
        if std::mem::replace(&mut self.shown.1, full_screen) != full_screen {
            ui.send_viewport_cmd(ViewportCommand::Fullscreen(full_screen));
        }
        if self.game.take_quit() {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.game.close();
        if let Some(store) = &mut self.store {
            store.keep(self.game.save());
        }
    }
}

fn focus_change(event: &egui::Event) -> Option<bool> {
    if let egui::Event::WindowFocused(focused) = event { Some(*focused) } else { None }
}

/// A strip along the foot of the window, while the watched files are broken.
fn error_ui(ui: &egui::Ui, problem: &Problem) {
    const MARGIN: f32 = 8.0;
    let window = ui.ctx().content_rect();
    let text = ui.painter().layout(
        problem.to_string(),
        FontId::proportional(16.0),
        Color32::WHITE,
        window.width() - 2.0 * MARGIN,
    );
    let strip = window.with_min_y(window.bottom() - text.size().y - 2.0 * MARGIN);
    ui.painter().rect_filled(strip, 0.0, Color32::DARK_RED);
    ui.painter().galley(strip.shrink(MARGIN).min, text, Color32::WHITE);
}
