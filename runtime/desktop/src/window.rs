//! The player's window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use egui::{ViewportBuilder, ViewportCommand};
use gilrs::Gilrs;
use kira::AudioManagerSettings;
use rorocube_game::{Game, Launch, LiveContent, Notice, Picture, Save};
use rorocube_schemas::{
    Content,
    model::{CueId, LanguageId, StageId, Word},
};

use crate::{ReplayFolder, Speakers, Store, home, keyboard, pads::Pads};

/// The speakers and gamepads, as far as this machine has them.
#[derive(Default)]
pub struct Devices {
    speakers: Option<Speakers>,
    gilrs: Option<Gilrs>,
    pads: Pads,
    audition: Option<CueId>,
}

impl Devices {
    /// Opens what there is.
    pub fn open() -> Self {
        Self {
            speakers: Speakers::new(AudioManagerSettings::default()),
            gilrs: Gilrs::new().ok(),
            ..Self::default()
        }
    }

    /// Whether there is a sound device.
    pub fn has_sound(&self) -> bool {
        self.speakers.is_some()
    }

    /// Gives the game what the gamepads have done. Call it before the game's frame.
    pub fn feed(&mut self, game: &mut Game) {
        if let Some(gilrs) = &mut self.gilrs {
            self.pads.poll(gilrs, game);
        }
    }

    /// Has this cue play from its start in place of the game's tune, even if that is silenced; or ends that.
    pub fn audition(&mut self, cue: Option<CueId>, content: &Content) {
        if let Some(speakers) = &mut self.speakers {
            speakers.set_tune(None, content);
        }
        self.audition = cue;
    }

    /// Plays what the game has asked for, unless `silent`. Call it after the game's frame.
    pub fn sound(&mut self, game: &mut Game, silent: bool) {
        let sounds = game.take_sounds();
        let (content, Some(speakers)) = (game.content(), &mut self.speakers) else { return };
        let volumes =
            if silent { (0.0, 0.0) } else { game.save().settings.volumes(&content.game.defaults) };
        speakers.set_volumes(if self.audition.is_some() { (1.0, 0.0) } else { volumes });
        speakers
            .set_tune(self.audition.as_ref().or(game.tune().filter(|_| volumes.0 > 0.0)), content);
        sounds.iter().for_each(|cue| speakers.play(cue, content));
    }
}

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
        .with_min_inner_size([400.0, 300.0])
        .with_icon(icon.unwrap_or_default());
    eframe::NativeOptions { viewport, ..eframe::NativeOptions::default() }
}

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
        eprintln!("error: cannot show the replay {}", notice.detail);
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
    live: LiveContent,
    content: Arc<Content>,
    opening: Opening,
    seed: Option<u64>,
    language: Option<LanguageId>,
) -> eframe::Result {
    let (store, mut save, notice) = match home().map(|folder| Store::open(&folder)) {
        Some((store, save, notice)) => (Some(store), save, notice),
        None => (
            None,
            Save::default(),
            Some(Notice { word: Word::NoticeSaveFailed, detail: "ROROCUBE_HOME".into() }),
        ),
    };
    keyboard::read_labels(&mut save.settings);
    let devices = Devices::open();
    let no_sound = (!devices.has_sound() && !save.settings.muted)
        .then(|| Notice { word: Word::NoticeNoSound, detail: String::new() });

    let by_chance =
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    let mut game = Game::new(
        content.clone(),
        save,
        Launch { seed: seed.unwrap_or(by_chance), same_seed: seed.is_some(), language },
    );
    notice.into_iter().chain(no_sound).for_each(|notice| game.notify(notice));
    home().inspect(|home| game.set_archive(Box::new(ReplayFolder::new(home))));
    match opening {
        Opening::Title => {}
        Opening::Stage(stage) => _ = game.open_stage(&stage, true),
        Opening::Replay(path) => watch(&mut game, &path),
    }
    let title = content.game.name.get(&game.language(), &content.game).to_owned();
    let options = window_options(
        Some(&content),
        [content.theme.layout.width, content.theme.layout.height].map(|side| side * 1.2),
    );
    let window =
        Window { live, game, devices, store, shown: (title.clone(), false), has_focus: false };
    eframe::run_native(&title, options, Box::new(|_| Ok(Box::new(window))))
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.live.poll() {
            self.live
                .problems()
                .iter()
                .for_each(|problem| eprintln!("{}\n", problem.render(false)));
            self.live.content().inspect(|content| self.game.set_content(content));
        }
        self.devices.feed(&mut self.game);
        for focused in
            ui.input(|input| input.events.iter().filter_map(focus_change).collect::<Vec<_>>())
        {
            if std::mem::replace(&mut self.has_focus, focused) && !focused {
                self.game.interrupt();
            }
        }
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            watch(&mut self.game, &path);
        }
        self.game.ui(ui, true);
        if let Some(problem) = self.live.problems().iter().find(|problem| problem.is_error()) {
            ui.painter().debug_text(
                ui.ctx().content_rect().left_bottom(),
                egui::Align2::LEFT_BOTTOM,
                egui::Color32::LIGHT_RED,
                problem,
            );
        }
        self.devices.sound(&mut self.game, false);
        if let Some(notice) = self.store.as_mut().and_then(|store| store.keep(self.game.save())) {
            self.game.notify(notice);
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
        self.store.iter_mut().for_each(|store| drop(store.keep(self.game.save())));
    }
}

fn focus_change(event: &egui::Event) -> Option<bool> {
    if let egui::Event::WindowFocused(focused) = event { Some(*focused) } else { None }
}
