//! The speakers and gamepads, as the game's window and the editor both use them.

use std::sync::mpsc::Receiver;

use egui::{Context, Event};
use rorocube_assets::MediaLoader;
use rorocube_game::Game;
use rorocube_pads::Pads;
use rorocube_schemas::{Content, model::CueId};

use crate::{output::Output, pads};

/// The speakers and gamepads, as far as this machine has them.
#[derive(Default)]
pub struct Devices {
    output: Output,
    /// None, if no devices are wanted.
    window: Option<Context>,
    pads: Pads,
    pad_events: Option<Receiver<gilrs::Event>>,
    audition: Option<CueId>,
    /// For the speakers, which are replaced when a device is plugged in again.
    loader: MediaLoader,
}

impl Devices {
    /// Opens what there is. A gamepad wakes this window.
    pub fn open(ctx: &Context) -> Self {
        Self {
            output: Output::open(),
            window: Some(ctx.clone()),
            pads: Pads::default(),
            pad_events: Some(pads::listen(ctx)),
            audition: None,
            loader: MediaLoader::default(),
        }
    }

    /// Decodes sounds through this loader from now on.
    pub fn set_loader(&mut self, loader: MediaLoader) {
        self.loader = loader;
    }

    /// Whether there is a sound device.
    pub fn has_sound(&self) -> bool {
        self.output.speakers.is_some()
    }

    /// Gives the game what the gamepads have done. Call it before the game's frame.
    pub fn feed(&mut self, game: &mut Game) {
        self.pads.pass_on(self.pad_events.iter().flat_map(Receiver::try_iter), game);
    }

    /// Has this cue play from its start in place of the game's tune, even if that is silenced; or ends that.
    pub fn audition(&mut self, cue: Option<CueId>, content: &Content) {
        if let Some(speakers) = &mut self.output.speakers {
            speakers.set_tune(None, content);
        }
        self.audition = cue;
    }

    /// Plays what the game has asked for, unless `silent`. Call it after the game's frame.
    pub fn sound(&mut self, game: &mut Game, silent: bool) {
        if let Some(ctx) = &self.window {
            let (now, is_back) =
                ctx.input(|input| (input.time, input.events.contains(&Event::WindowFocused(true))));
            if let Some(seconds) = self.output.maintain(now, is_back) {
                ctx.request_repaint_after_secs(seconds as f32);
            }
        }
        game.set_speaking(self.output.speakers.as_ref().is_some_and(|it| it.is_speaking()));
        let (sounds, voice) = (game.take_sounds(), game.take_voice());
        let (content, Some(speakers)) = (game.content(), &mut self.output.speakers) else { return };
        speakers.set_loader(self.loader.clone());
        let volumes =
            if silent { (0.0, 0.0) } else { game.save().settings.volumes(&content.game.defaults) };
        speakers.set_volumes(if self.audition.is_some() { (1.0, 0.0) } else { volumes });
        speakers
            .set_tune(self.audition.as_ref().or(game.tune().filter(|_| volumes.0 > 0.0)), content);
        sounds.iter().for_each(|cue| speakers.play(cue, content));
        voice.iter().for_each(|cue| speakers.speak(cue.as_ref(), content));
        if speakers.update(content) {
            self.window.iter().for_each(Context::request_repaint);
        }
    }
}
