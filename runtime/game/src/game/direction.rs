//! What a host can do to the game that a player cannot: jump, stop time, rewind and look inside.

use egui::Pos2;
use rorocube_schemas::model::{BotId, Color, DifficultyId, StageId};
use rorocube_sim::{Inspection, Play, Ticks};

use super::Game;
use crate::{
    Destination,
    context::Seeds,
    flow::Then,
    journey::Journey,
    screens::{Directed, Go, Screen},
};

impl Game {
    /// Goes straight to a stage, by way of its script if `with_script`. Tells whether there is such a stage.
    pub fn open_stage(&mut self, stage: &StageId, with_script: bool) -> bool {
        let Some(journey) = Journey::to_stage(stage, &self.content) else { return false };
        let then = if with_script { Then::Scene(0) } else { Then::Play };
        self.go(Go::Home);
        self.go(Go::Into(journey.screen(then, &self.content)));
        true
    }

    /// Goes straight to a screen, with no fade or countdown. Tells whether there is such a screen.
    pub fn open(&mut self, destination: &Destination) -> bool {
        let Some(screens) = destination.screens(&self.content) else { return false };
        self.cut_to(screens);
        if !matches!(destination, Destination::Arcade(..)) {
            self.skip(Ticks::ZERO);
        }
        true
    }

    /// Puts these screens on the title, with no fade.
    pub(crate) fn cut_to(&mut self, screens: Vec<Box<dyn Screen>>) {
        self.go(Go::Home);
        self.screens.extend(screens);
        (self.since_change, self.is_veiled) = (f32::MAX, false);
    }

    /// Shows `play`, a game of `stage` at any tick, and goes on from there. Any recording that it has left
    /// plays until a key is pressed.
    pub fn resume(&mut self, stage: &StageId, play: Play) {
        let is_there = self.play().is_some() && self.screen_info().stage.as_ref() == Some(stage);
        if is_there || self.open(&Destination::Stage(stage.clone())) {
            let (content, mode) = (self.content.clone(), self.save.mode(&self.content));
            if let Some(screen) = self.playing() {
                screen.resume(play, mode, &content);
            }
        }
    }

    /// The position of the player's pace in the content's list.
    pub fn pace(&self) -> usize {
        self.save.mode(&self.content).pace
    }

    /// The player's difficulty.
    pub fn difficulty(&self) -> DifficultyId {
        self.save.mode(&self.content).difficulty
    }

    /// Chooses the difficulty of every stage from the next on, as the settings do.
    pub fn set_difficulty(&mut self, difficulty: DifficultyId) {
        self.save.settings.difficulty = Some(difficulty);
    }

    /// Stops or starts time during play, leaving the board in view.
    pub fn hold(&mut self, held: bool) {
        self.held = held;
    }

    /// Plays stages this many times as fast.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    /// Has a bot play in the player's place, or gives the controls back.
    pub fn set_autopilot(&mut self, bot: Option<BotId>) {
        self.autopilot = bot;
    }

    /// Has the next frame skip any countdown and run this many ticks, if a stage is being played.
    pub fn skip(&mut self, ticks: Ticks) {
        if let Some(screen) = self.playing() {
            screen.skip(ticks);
        }
        self.since_change = f32::MAX;
    }

    /// Sets the seed of every stage from the next on.
    pub fn set_seed(&mut self, seed: u64) {
        self.seeds = Seeds { next: seed, fixed: true };
    }

    /// Sends the player the attack of a chain of this colour and size, if a stage is being played.
    pub fn fire(&mut self, color: Color, cells: u32) {
        self.meddle(|play| play.fire(color, cells));
    }

    /// Drops the rest of the recording that is playing.
    pub fn take_over(&mut self) {
        self.meddle(Play::take_over);
    }

    /// The cube or block at a point of the window.
    pub fn inspect(&mut self, point: Pos2) -> Option<Inspection> {
        let point = self.to_screen.inverse() * point;
        self.playing()?.inspect(point)
    }

    fn meddle(&mut self, mut change: impl FnMut(&mut Play)) {
        let content = self.content.clone();
        if let Some(screen) = self.playing() {
            screen.meddle(&content, &mut change);
        }
    }

    fn playing(&mut self) -> Option<&mut dyn Directed> {
        self.screens.last_mut()?.directed()
    }
}
