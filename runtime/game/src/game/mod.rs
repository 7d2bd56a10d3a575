//! The whole game, as its hosts see it.

mod browser;
mod direction;
mod form;
mod input;
mod replays;
mod rest;
mod story;

use std::sync::Arc;

use egui::{Color32, Context, Rect, Ui, emath::TSTransform, epaint::MarginF32, vec2};
use rorocube_assets::MediaLoader;
use rorocube_schemas::{
    Content,
    model::{BotId, CueId, DialogueId, LanguageId, LocalId, StageId, Word},
};
use rorocube_sim::Play;

pub use self::{browser::FileRequest, form::Form};
use crate::{
    Device, Save,
    archive::Recorder,
    context::{FrameContext, Seeds},
    controls::{Controls, InputMode},
    keysets::Keyset,
    paint::{Canvas, Drawn, Fonts, TextureCache, color, fitting, rect},
    pointers::Pointers,
    save::SaveWriter,
    screens::{Go, Loading, Question, Screen, Title},
    speech::Said,
};

/// A longer frame counts as this long: the game slows down, rather than racing to catch up.
const LONGEST_FRAME: f32 = 0.1;
/// How long the window must keep its size before pictures are rendered again to suit it.
const RESIZE_SETTLES: f32 = 0.15;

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

/// Something that the host has to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The text.
    pub word: Word,
    /// What stands for its placeholder.
    pub detail: String,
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
    proof: Option<Vec<Drawn>>,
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
            let first = if is_settled { Question::Sound } else { Question::Language(0) };
            screens.push(Box::new(first.into_screen()));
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

    /// Tells whether egui has just been given new fonts.
    pub(crate) fn install_fonts(&mut self, ctx: &Context, content: &Content) -> bool {
        // A host whose graphics were lost starts again with another context.
        if self.window.replace(ctx.clone()).is_some_and(|old| old != *ctx) {
            self.fonts = Fonts::default();
            self.texture_cache.forget_textures();
            (self.last_frame, self.is_veiled) = (None, true);
        }
        let is_starting =
            self.is_veiled || self.screens.last().is_some_and(|screen| screen.is_loading());
        let language = self.language();
        self.fonts.install(ctx, content, (&language, is_starting), &mut self.texture_cache.loader)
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
            self.leave_screens(first_lost);
        }
    }

    /// Runs and draws one frame in all of `ui`'s room. It reads the keyboard only if `listening`.
    pub fn ui(&mut self, ui: &mut Ui, listening: bool) {
        let area = ui.available_rect_before_wrap();
        let room = area - self.insets;
        let content = self.content_for(room.size());
        ui.advance_cursor_after_rect(area);
        self.install_fonts(ui.ctx(), &content);
        let now = ui.input(|input| input.time);
        let elapsed =
            ((now - self.last_frame.replace(now).unwrap_or(now)) as f32).clamp(0.0, LONGEST_FRAME);
        let speed = if self.held { 0.0 } else { self.speed };
        let seconds = if self.is_in_play() { elapsed * speed } else { elapsed };
        let seconds = if self.was_hidden { 0.0 } else { seconds };
        // Wrapped, so that it keeps its precision however long the game stays open.
        (self.time, self.since_change) =
            ((self.time + seconds) % 3600.0, self.since_change + elapsed);
        self.read_keys(ui, listening);
        self.read_pointers(ui, area);
        let layout = &content.theme.layout;
        let Some(to_screen) =
            fitting(vec2(layout.width, layout.height), room, ui.pixels_per_point())
        else {
            return;
        };
        self.to_screen = to_screen;
        let go = self.screen_ui(ui, &content, area, (seconds, elapsed));
        if let Some(go) = go {
            self.go(go);
        }
        std::mem::take(&mut self.recorder.notices)
            .into_iter()
            .for_each(|notice| self.notify(notice));
        self.texture_cache.collect(ui.ctx());
        self.texture_cache.end_frame();
        self.ask_for_frame(ui, elapsed);
    }

    fn is_in_play(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_in_play())
    }

    /// Lays out one frame without its pictures, and gives its text.
    pub(crate) fn proof(&mut self, ui: &mut Ui) -> Vec<Drawn> {
        self.proof = Some(Vec::new());
        self.ui(ui, false);
        self.sounds.clear();
        self.proof.take().unwrap_or_default()
    }

    fn screen_ui(
        &mut self,
        ui: &Ui,
        content: &Content,
        area: Rect,
        (seconds, elapsed): (f32, f32),
    ) -> Option<Go> {
        let (language, chosen) = (self.language(), self.save.settings.language.clone());
        let detail = self.settle_detail(self.to_screen.scaling * ui.pixels_per_point(), elapsed);
        let screen = self.screens.last_mut()?;
        let (keyset, repeat) =
            (screen.keyset(content), self.save.settings.repeat(&content.game.defaults));
        let presses = self.controls.take(
            elapsed,
            self.save.bindings(&keyset, &content.game),
            repeat,
            screen.input_mode(),
        );
        let players = [0, 1].map(|side| {
            self.players[side].take(
                elapsed,
                self.save.bindings(&Keyset::Player(side), &content.game),
                repeat,
                InputMode::Play,
            )
        });
        let canvas = Canvas {
            content,
            theme: &content.theme,
            painter: ui.painter_at(area),
            texture_cache: &mut self.texture_cache,
            to_screen: self.to_screen,
            room: area - self.insets,
            detail,
            font: Fonts::family(ui.ctx(), &language),
            time: self.time,
            calm: self.save.settings.reduced_motion,
            proof: self.proof.as_mut(),
        };
        let mut context = FrameContext {
            content,
            theme: &content.theme,
            canvas,
            ui,
            save: SaveWriter::new(&mut self.save, content),
            language,
            presses,
            device: self.device,
            pointers: &mut self.pointers,
            gestures: Vec::new(),
            least_button: content.theme.screens.least_button,
            files: self.files.as_mut(),
            seconds,
            sounds: &mut self.sounds,
            said: &mut self.said,
            seeds: &mut self.seeds,
            autopilot: self.autopilot.as_ref(),
            buttons: None,
            players,
            recorder: &mut self.recorder,
            watching: false,
            keyset,
        };
        context.canvas.fill(context.canvas.visible(), 0.0, Color32::BLACK);
        let go = screen.ui(&mut context);

        self.is_veiled &= context.canvas.texture_cache.is_incomplete() || self.fonts.is_loading();
        self.was_hidden = self.is_veiled;
        if self.is_veiled && self.since_change < f32::MAX {
            self.since_change = 0.0;
        }
        let fade = match self.is_veiled {
            true => 1.0,
            false if context.canvas.calm => 0.0,
            false => 1.0 - self.since_change / content.theme.timing.fade_ms.seconds(),
        };
        if fade > 0.0 {
            context.canvas.fill(
                context.canvas.visible(),
                0.0,
                color(content.theme.palette.ink).gamma_multiply(fade * fade),
            );
        }
        if let Some((notice, shown)) = self.notices.first_mut() {
            let text = ["{file}", "{cause}"]
                .iter()
                .fold(context.word(notice.word).to_owned(), |text, slot| {
                    text.replace(slot, &notice.detail)
                });
            context.note(&text, rect(content.theme.layout.page.notice), content.theme.text.small);
            // A page covers the game while it loads.
            *shown += if self.is_veiled || screen.is_loading() { 0.0 } else { elapsed };
        }
        self.notices.retain(|(_, shown)| *shown < content.theme.timing.notice_ms.seconds());
        if self.save.settings.language != chosen {
            self.language = None;
        }
        go
    }

    fn settle_detail(&mut self, wanted: f32, elapsed: f32) -> f32 {
        let (detail, last_wanted, steady) = self.detail.get_or_insert((wanted, wanted, 0.0));
        *steady =
            if std::mem::replace(last_wanted, wanted) == wanted { *steady + elapsed } else { 0.0 };
        if *steady >= RESIZE_SETTLES {
            *detail = wanted;
        }
        *detail
    }

    fn go(&mut self, go: Go) {
        let leaving_fades = self.screen_fades();
        let was_loading = self.screens.last().is_some_and(|screen| screen.is_loading());
        self.still = 0.0;
        let kept = match go {
            Go::Into(_) | Go::Quit => self.screens.len(),
            Go::Instead(_) | Go::Back => self.screens.len() - 1,
            Go::Leave => self
                .screens
                .iter()
                .position(|screen| screen.screen_info().stage.is_some())
                .unwrap_or(1),
            Go::Home => 1,
        };
        self.leave_screens(kept);
        match go {
            Go::Into(screen) | Go::Instead(screen) => self.screens.push(screen),
            Go::Quit => self.quitting = true,
            Go::Back | Go::Leave | Go::Home => {}
        }
        let fades = leaving_fades && self.screen_fades();
        self.since_change = if fades { 0.0 } else { f32::MAX };
        self.is_veiled = fades || was_loading;
    }

    fn screen_fades(&self) -> bool {
        self.screens.last().is_none_or(|screen| screen.fades())
    }

    /// The language in use.
    pub fn language(&self) -> LanguageId {
        let game = &self.content.game;
        let wanted = self
            .language
            .iter()
            .chain(&self.save.settings.language)
            .find(|code| game.language(code).is_some());
        wanted.cloned().unwrap_or_else(|| game.languages[0].code.0.as_str().into())
    }

    /// Shows the game in a language, without changing the player's setting.
    pub fn set_language(&mut self, language: LanguageId) {
        self.language = Some(language);
    }

    /// If a new player is being asked for their language, puts the cursor on the nearest to these, which are a
    /// system's, the most wanted first.
    pub fn suggest_language(&mut self, wanted: &[String]) {
        let is_asked = self.save.settings.language.is_none()
            && self.language.is_none()
            && self.content.game.languages.len() > 1;
        if let Some(position) = self
            .content
            .game
            .nearest_language(wanted)
            .filter(|_| is_asked && self.screen_info().screen == "question")
        {
            self.screens.pop();
            self.screens.push(Box::new(Question::Language(position).into_screen()));
        }
    }

    /// The notices that are on show or waiting.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().map(|(notice, _)| notice)
    }

    /// Shows a notice, after any others that are waiting.
    pub fn notify(&mut self, notice: Notice) {
        if self.notices.iter().all(|(waiting, _)| *waiting != notice) {
            self.notices.push((notice, 0.0));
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
