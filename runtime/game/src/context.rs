//! What a screen is given for a frame.

use egui::Ui;
use rorocube_schemas::{
    Content,
    model::{BotId, ButtonLooks, Control, CueId, LanguageId, Theme},
};

use crate::{
    archive::Recorder, controls::Presses, keysets::Keyset, paint::Canvas, save::SaveWriter,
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
    pub on_pad: bool,
    /// Seconds since the last frame.
    pub seconds: f32,
    pub sounds: &'a mut Vec<CueId>,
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
