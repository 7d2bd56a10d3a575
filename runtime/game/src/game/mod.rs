//! The whole game, as its hosts see it.

mod browser;
mod direction;
mod form;
mod frame;
mod input;
mod language;
mod navigation;
mod notices;
mod replays;
mod rest;
mod story;

use std::sync::Arc;

use egui::{Context, emath::TSTransform, epaint::MarginF32};
use rorocube_assets::MediaLoader;
use rorocube_schemas::{
    Content,
    model::{BotId, CueId, DialogueId, LanguageId, LocalId, StageId},
};
use rorocube_sim::Play;

pub use self::{browser::FileRequest, form::Form, notices::Notice};
use crate::{
    Device, Save,
    archive::Recorder,
    context::Seeds,
    controls::Controls,
    paint::{Fonts, Proof, TextureCache},
    pointers::Pointers,
    screens::{Loading, Question, Screen, Title, first_choices},
    speech::Said,
};

/// How a game starts.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The seed of the first stage played.
    pub seed: u64,
    /// Whether every stage has that seed, rather than each the next.
    pub same_seed: bool,
    /// Is used in place of the player's setting, until they choose one.
    pub language: Option<LanguageId>,
}

/// What is on screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenInfo {
    /// Such as `title`, `script`, `play` or `results`.
    pub screen: &'static str,
    /// The stage that it belongs to.
    pub stage: Option<StageId>,
    /// The script being read, the id of its page, and that page's words.
    pub page: Option<(DialogueId, Option<LocalId>, String)>,
}

/// The game.
pub struct Game {
    content: Arc<Content>,
    /// The same in its tall form, once a window has called for that.
    tall: Option<Arc<Content>>,
    form: Option<Form>,
    insets: MarginF32,
    save: Save,
    /// The last is shown, and going back reveals the one before. The first is the title.
    pub(crate) screens: Vec<Box<dyn Screen>>,
    controls: Controls,
    /// The same input, as each of two players has it.
    players: [Controls; 2],
    pointers: Pointers,
    device: Device,
    /// What a browser has yet to do. `None` on a desktop.
    files: Option<Vec<FileRequest>>,
    recorder: Recorder,
    /// The context that has the textures and the fonts.
    window: Option<Context>,
    texture_cache: TextureCache,
    fonts: Fonts,
    seeds: Seeds,
    language: Option<LanguageId>,
    autopilot: Option<BotId>,
    sounds: Vec<CueId>,
    said: Said,
    /// Each with the seconds for which it has been shown.
    notices: Vec<(Notice, f32)>,
    held: bool,
    /// How many times as fast as life a stage is played.
    speed: f32,
    /// From the canvas to the window, as of the last frame.
    to_screen: TSTransform,
    proof: Option<Proof>,
    quitting: bool,
    time: f32,
    last_frame: Option<f64>,
    since_change: f32,
    /// Whether the screen is new, and is hidden until a frame has had all its pictures.
    is_veiled: bool,
    /// Whether the last frame was hidden for that reason. No time passes until the player can see.
    was_hidden: bool,
    /// Seconds since anything happened, and whether that alone can stop it drawing.
    still: f32,
    dozes: bool,
    /// The detail that pictures have, the one that the window wants, and for how long it has.
    detail: Option<(f32, f32, f32)>,
}

impl Game {
    /// A game that loads, asks a new player's first questions, and shows the title.
    pub fn new(content: Arc<Content>, mut save: Save, launch: Launch) -> Self {
        save.follow_renames(&content);
        let mut screens: Vec<Box<dyn Screen>> =
            vec![Box::new(Title::default()), Box::new(Loading::default())];
        if save.settings.language.is_none() {
            let is_settled = launch.language.is_some() || content.game.languages.len() == 1;
            screens.push(match is_settled {
                true => first_choices(&content),
                false => Box::new(Question::Language(0).into_screen()),
            });
        }
        Self {
            content,
            tall: None,
            form: None,
            insets: MarginF32::ZERO,
            pointers: Pointers::default(),
            device: Device::default(),
            files: None,
            window: None,
            was_hidden: false,
            save,
            screens,
            controls: Controls::default(),
            players: Default::default(),
            recorder: Recorder::default(),
            texture_cache: TextureCache::default(),
            fonts: Fonts::default(),
            seeds: Seeds { next: launch.seed, fixed: launch.same_seed },
            language: launch.language,
            autopilot: None,
            sounds: Vec::new(),
            said: Said::default(),
            notices: Vec::new(),
            held: false,
            speed: 1.0,
            to_screen: TSTransform::IDENTITY,
            proof: None,
            quitting: false,
            time: 0.0,
            last_frame: None,
            since_change: f32::MAX,
            is_veiled: true,
            still: 0.0,
            dozes: false,
            detail: None,
        }
    }

    /// Decodes and rasterises through this loader from now on. Without one, each frame waits for all that it shows.
    pub fn set_loader(&mut self, loader: MediaLoader) {
        self.texture_cache.loader = loader;
    }

    /// Swaps in new content, keeping the board and the page wherever that makes sense.
    pub fn set_content(&mut self, content: &Arc<Content>) {
        if Arc::ptr_eq(&self.content, content) {
            return;
        }
        (self.content, self.tall, self.still) = (content.clone(), None, 0.0);
        self.save.follow_renames(content);
        self.texture_cache.forget_all_but(&content.sources);
        if let Some(first_lost) = self.screens.iter_mut().position(|screen| !screen.reload(content))
        {
            self.leave_screens(first_lost, false);
        }
    }

    /// The sounds to start since this was last called.
    pub fn take_sounds(&mut self) -> Vec<CueId> {
        std::mem::take(&mut self.sounds)
    }

    /// The tune that should be playing.
    pub fn tune(&self) -> Option<&CueId> {
        self.screens.iter().rev().find_map(|screen| screen.tune(&self.content)).flatten()
    }

    /// Whether the player has asked to quit since this was last called.
    pub fn take_quit(&mut self) -> bool {
        std::mem::take(&mut self.quitting)
    }

    /// What should be kept. A host stores it whenever it changes.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// Takes a save in place of its own, when another copy of the game has added to it.
    pub fn set_save(&mut self, save: Save) {
        self.save = save;
    }

    /// The content in use.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The game being played on screen.
    pub fn play(&self) -> Option<&Play> {
        self.screens.last()?.play()
    }

    /// What is on screen.
    pub fn screen_info(&self) -> ScreenInfo {
        self.screens.last().map(|screen| screen.screen_info()).unwrap_or_default()
    }
}
