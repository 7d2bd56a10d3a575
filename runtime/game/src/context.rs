//! What a screen is given for a frame.

use egui::Ui;
use rorocube_schemas::{
    Content,
    model::{BotId, ButtonLooks, Control, CueId, LanguageId, Theme, Word},
};

use crate::{
    Device, FileRequest,
    archive::Recorder,
    controls::Presses,
    keysets::Keyset,
    paint::Canvas,
    pointers::{Contact, Pointers, Role},
    save::SaveWriter,
    speech::Said,
};

pub(crate) struct FrameContext<'a> {
    pub content: &'a Content,
    pub theme: &'a Theme,
    pub canvas: Canvas<'a>,
    pub ui: &'a Ui,
    pub save: SaveWriter<'a>,
    pub language: LanguageId,
    pub presses: Presses,
    /// The same keys and buttons, as each of two players has them.
    pub players: [Presses; 2],
    pub recorder: &'a mut Recorder,
    /// A stage is only being shown: it takes no input, and leaves nothing in the save.
    pub watching: bool,
    /// The bindings that are named, and changed.
    pub keyset: Keyset,
    pub device: Device,
    pub pointers: &'a mut Pointers,
    /// What the game on screen calls the gesture for each control, where that is not the turning game's.
    pub gestures: Vec<(Control, Word)>,
    /// The least height of a button, in the units of the canvas that is being drawn on.
    pub least_button: f32,
    /// What the player has asked a browser to do with files. `None` on a desktop, where they lie in a folder.
    pub files: Option<&'a mut Vec<FileRequest>>,
    /// Seconds since the last frame.
    pub seconds: f32,
    pub sounds: &'a mut Vec<CueId>,
    pub said: &'a mut Said,
    pub seeds: &'a mut Seeds,
    /// A bot that plays in the player's place.
    pub autopilot: Option<&'a BotId>,
    /// A skin's, in place of the theme's.
    pub buttons: Option<&'a ButtonLooks>,
}

/// The seeds of the games to come.
pub(crate) struct Seeds {
    pub next: u64,
    /// Whether every game has the same one.
    pub fixed: bool,
}

impl Seeds {
    pub fn take(&mut self) -> u64 {
        let seed = self.next;
        self.next = seed.wrapping_add((!self.fixed).into());
        seed
    }
}

impl FrameContext<'_> {
    pub fn play(&mut self, cue: &CueId) {
        if !self.sounds.contains(cue) {
            self.sounds.push(cue.clone());
        }
    }

    /// This frame's changes to the contacts that did not begin on a button, on the canvas.
    pub fn contacts(&self) -> Vec<Contact> {
        let free = self
            .pointers
            .changes
            .iter()
            .filter(|it| !self.watching && matches!(it.role, None | Some(Role::Board)));
        free.map(|contact| contact.transformed(self.canvas.to_screen.inverse())).collect()
    }

    /// How soon a pointer may move the frame or a piece again, which is as soon as a held key would. A pointer
    /// stops exactly, as nobody could with a key that repeats very fast, so it gains nothing from that setting.
    pub fn step_seconds(&self) -> f32 {
        let defaults = &self.content.game.defaults;
        self.save.settings.repeat(defaults).1.seconds().max(defaults.repeat_every_ms.seconds())
    }

    pub fn pressed(&self, control: Control) -> bool {
        self.presses.controls.contains(&control)
    }

    /// Whether one of two players has pressed it, by their own bindings.
    pub fn either_pressed(&self, control: Control) -> bool {
        self.players.iter().any(|presses| presses.controls.contains(&control))
    }

    /// The presses of `forward`, less those of `backward`.
    pub fn steps(&self, backward: Control, forward: Control) -> isize {
        self.presses
            .controls
            .iter()
            .map(|&control| isize::from(control == forward) - isize::from(control == backward))
            .sum()
    }

    pub fn confirmed(&self) -> bool {
        self.pressed(Control::Cw) || self.pressed(Control::Build)
    }
}
