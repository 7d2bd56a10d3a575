//! The running game, with its speakers, gamepads and save.

use std::{sync::Arc, time::Duration};

use egui::{Ui, epaint::MarginF32};
use gilrs::Gilrs;
use kira::AudioManagerSettings;
use rorocube_assets::{AssetStore, MediaLoader};
use rorocube_audio::Speakers;
use rorocube_game::{Device, FileRequest, Game, Launch};
use rorocube_pads::Pads;
use rorocube_schemas::{Content, suggest};
use serde::Deserialize;

use crate::{archive::Replays, page, store::Store};

/// A browser says nothing when a gamepad's button goes down, so it is asked this often.
const PAD_POLL: Duration = Duration::from_millis(30);

/// What the page's address and the browser say.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    stage: Option<String>,
    seed: Option<String>,
    lang: Option<String>,
    /// The browser's, the most wanted first.
    languages: Vec<String>,
    is_touch: bool,
}

pub struct Session {
    pub game: Game,
    pub store: Store,
    /// `None` until a tap or a key, since a browser plays nothing before one.
    speakers: Option<Speakers>,
    /// `None` until one is connected, since a page that may not use them would fail on asking.
    pub gamepads: Option<Gilrs>,
    pads: Pads,
    loader: MediaLoader,
    /// What the page was last told: the screen, the score, the title and the language.
    shown: Option<[String; 4]>,
    is_full_screen: bool,
}

fn require<'a>(
    what: &str,
    named: Option<&str>,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), String> {
    match named.filter(|id| known.clone().all(|own| own != *id)) {
        Some(id) => Err(format!("there is no {what} `{id}`; {}", suggest(id, known))),
        None => Ok(()),
    }
}

impl Session {
    /// Fails, and says why, if the address names something that the game does not have.
    pub fn start(
        content: &Arc<Content>,
        assets: &AssetStore,
        options: &Options,
    ) -> Result<Self, String> {
        rorocube_game::set_word_finder(crate::page::word_starts);
        let (about, stages) = (&content.game, Vec::from_iter(content.stages.keys()));
        require("stage", options.stage.as_deref(), stages.iter().map(|id| id.0.as_str()))?;
        require(
            "language",
            options.lang.as_deref(),
            about.languages.iter().map(|it| it.code.0.as_str()),
        )?;
        let seed = options.seed.as_ref().map(|text| {
            text.parse().map_err(|_| format!("the seed `{text}` is not a whole number"))
        });
        let seed = seed.transpose()?;

        let (store, mut save, notices) = Store::open(about);
        let nearest = about
            .nearest_language(&options.languages)
            .or((about.languages.len() == 1).then_some(0));
        let settled =
            options.lang.as_deref().or(nearest.map(|index| about.languages[index].code.0.as_str()));
        save.settings.language = save.settings.language.or(settled.map(Into::into));
        // A page can fill the screen only in answer to a tap.
        save.settings.full_screen = false;
        let language = options.lang.as_deref().map(Into::into);
        let launch = Launch {
            seed: seed.unwrap_or(js_sys::Date::now() as u64),
            same_seed: seed.is_some(),
            language,
        };

        let (mut game, loader) = (
            Game::new(content.clone(), save, launch),
            MediaLoader::in_background(assets, Duration::ZERO),
        );
        game.set_in_browser();
        game.set_loader(loader.clone());
        game.set_archive(Box::new(Replays));
        game.set_device(if options.is_touch { Device::Touch } else { Device::Keys });
        if let Some(stage) = &options.stage {
            game.open_stage(&stage.as_str().into(), true);
        }
        game.load_first();
        notices.into_iter().for_each(|notice| game.notify(notice));
        Ok(Self {
            game,
            store,
            speakers: None,
            gamepads: None,
            pads: Pads::default(),
            loader,
            shown: None,
            is_full_screen: false,
        })
    }

    pub fn open_speakers(&mut self) {
        if self.speakers.is_none() {
            self.speakers = Speakers::new(AudioManagerSettings::default());
            self.speakers.iter_mut().for_each(|speakers| speakers.set_loader(self.loader.clone()));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        if let Some(gamepads) = &mut self.gamepads {
            self.pads.pass_on(std::iter::from_fn(|| gamepads.next_event()), &mut self.game);
            ui.ctx().request_repaint_after(PAD_POLL);
        }
        if let [top, right, bottom, left] = page::insets()[..] {
            self.game.set_insets(MarginF32 { left, right, top, bottom });
        }
        self.game.ui(ui, true);
        if self.play_sounds() {
            ui.ctx().request_repaint();
        }
        self.keep_save();
        for request in self.game.take_file_requests() {
            match request {
                FileRequest::Download(name, bytes) => page::offer_file(&name, &bytes),
                _ => page::pick_file(),
            }
        }
        self.tell_the_page();
    }

    pub fn keep_save(&mut self) {
        if let Some(notice) = self.store.keep(self.game.save()) {
            self.game.notify(notice);
        }
    }

    /// Tells whether any is still on its way.
    fn play_sounds(&mut self) -> bool {
        self.game.set_speaking(self.speakers.as_ref().is_some_and(|it| it.is_speaking()));
        let (sounds, voice, game) = (self.game.take_sounds(), self.game.take_voice(), &self.game);
        let Some(speakers) = &mut self.speakers else { return false };
        let (content, (music, effects)) =
            (game.content(), game.save().settings.volumes(&game.content().game.defaults));
        speakers.set_volumes((music, effects));
        speakers.set_tune(game.tune().filter(|_| music > 0.0), content);
        sounds.iter().filter(|_| effects > 0.0).for_each(|cue| speakers.play(cue, content));
        voice
            .iter()
            .for_each(|cue| speakers.speak(cue.as_ref().filter(|_| effects > 0.0), content));
        speakers.update(content)
    }

    fn tell_the_page(&mut self) {
        let (game, language) = (&self.game, self.game.language());
        let (screen, about) = (game.screen_info().screen, &game.content().game);
        // A screen that has no score of its own, such as the results, keeps the last.
        let last_score = self.shown.as_ref().map_or("0".into(), |shown| shown[1].clone());
        let score = game.play().map_or(last_score, |play| play.score().to_string());
        let now = [
            screen.to_owned(),
            score,
            rorocube_schemas::text::plain(about.name.get(&language, about)).into_owned(),
            language.0,
        ];
        if game.is_shown() && screen != "loading" && self.shown.as_ref() != Some(&now) {
            page::show_game(&now[0], &now[1], &now[2], &now[3]);
            self.shown = Some(now);
        }
        let is_full_screen = game.save().settings.full_screen;
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            page::set_full_screen(is_full_screen);
        }
    }
}
