//! The speakers and gamepads, as the game's window and the editor both use them.

use egui::Context;
use kira::AudioManagerSettings;
use rorocube_game::Game;
use rorocube_schemas::{Content, model::CueId};

use crate::{Speakers, pads::Pads};

/// The speakers and gamepads, as far as this machine has them.
#[derive(Default)]
pub struct Devices {
    speakers: Option<Speakers>,

    pads: Pads,
    audition: Option<CueId>,
}

impl Devices {
    /// Opens what there is. A gamepad wakes this window.
    pub fn open(ctx: &Context) -> Self {
        Self {
            speakers: Speakers::new(AudioManagerSettings::default()),
            pads: Pads::open(ctx),
            audition: None,
        }
    }

    /// Whether there is a sound device.
    pub fn has_sound(&self) -> bool {
        self.speakers.is_some()
    }

    /// Gives the game what the gamepads have done. Call it before the game's frame.
    pub fn feed(&mut self, game: &mut Game) {
        self.pads.poll(game);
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
